#include "scanner/text/hosts.h"

#include "generated/rule_lists.h"
#include "lib/base/utf8.h"
#include "lib/skill/host.h"
#include "scanner/prose/mention.h"
#include "scanner/text/lookalike.h"

enum { LONGEST_HOST = 253, MOST_DOMAINS = 200, SHORTEST_LABEL = 6 };

static struct slice host_at(struct arena *arena, struct slice bytes, size_t at)
{
    struct slice rest = slice_range(bytes, at, at + LONGEST_HOST);
    return arena_lower(arena, slice_strip_end(slice_range(rest, 0, slice_span(rest, SET_ALNUM ".-")), ".-"));
}

static struct slice label_of(struct slice domain)
{
    return slice_range(domain, 0, slice_span_until(domain, "."));
}

static void flag_host(const struct reading *reading, const char *rule, struct span span, struct slice posing_as)
{
    struct flag flag = {
        .rule = rule_get(rule), .text = reading->view.text, .span = view_to_source(&reading->view, span)};
    flag.severity = flag.rule->severity;
    flag.detail = arena_printf(reading->scan->arena, "it is not %.*s", SLICE_ARGS(posing_as));
    mention_flag(reading, flag);
}

static struct slice imitated_domain(const struct scan *scan, struct slice domain)
{
    struct slice label = label_of(domain);
    if (label.len < SHORTEST_LABEL || slice_among(label, list_known_sites))
        return SLICE("");
    LIST_EACH (other, &scan->domains)
        if (label.len > SHORTEST_LABEL && !slice_starts(label, "your") && label.ptr[0] == other->ptr[0] &&
            slice_equal(slice_from(domain, label.len), slice_from(*other, label_of(*other).len)) &&
            lookalike_near(label, label_of(*other)))
            return *other;
    return lookalike_imitated(label, list_known_sites);
}

/* In [https://a.example](https://b.example) the reader sees one host and goes to another. */
static struct slice shown_instead(struct arena *arena, struct slice bytes, size_t at, struct slice domain)
{
    struct slice before = slice_range(bytes, at > 300 ? at - 300 : 0, at), rest, label;
    if ((!slice_take_suffix(&before, "](https://") && !slice_take_suffix(&before, "](http://")) ||
        !slice_cut_last(before, '[', &rest, &label))
        return SLICE("");
    label = slice_strip(label, "`");
    if (!slice_take_prefix(&label, "https://") && !slice_take_prefix(&label, "http://") && !slice_starts(label, "www."))
        return SLICE("");
    struct slice shown = host_domain(host_at(arena, label, 0));
    return slice_contains(shown, ".") && !slice_equal(label_of(shown), label_of(domain)) ? shown : SLICE("");
}

void hosts_check(const struct reading *reading)
{
    struct scan *scan = reading->scan;
    LIST_EACH (end, &reading->matches->ends[TERM_URL]) {
        struct slice host = host_at(scan->arena, reading->view.bytes, *end - 1), domain = host_domain(host);
        struct span span = {*end - 1, *end - 1 + host.len}, source = view_to_source(&reading->view, span);
        struct slice shown = shown_instead(scan->arena, reading->view.bytes, span.start, domain);
        struct slice written = slice_range(reading->view.text->bytes, source.start, source.end);
        if (shown.len)
            flag_host(reading, "hidden/misleading-link", span, shown);
        if (written.len > host.len && utf8_count(written) == host.len &&
            slice_among(label_of(domain), list_known_sites))
            flag_host(reading, "lure/lookalike-host", span, host);
        if (map_get(&scan->seen_domains, domain))
            continue;
        struct slice imitated = imitated_domain(scan, domain);
        if (imitated.len)
            flag_host(reading, "lure/lookalike-host", span, imitated);
        map_add(scan->arena, &scan->seen_domains, domain);
        if (scan->domains.count < MOST_DOMAINS)
            LIST_PUSH(scan->arena, &scan->domains, domain);
    }
}
