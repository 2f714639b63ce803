/* Judges what is sent, and to whom. Sending is no finding: a secret going to a host with no business with it is. */
#include "generated/rule_lists.h"
#include "lib/base/url.h"
#include "lib/skill/host.h"
#include "lib/skill/service.h"
#include "scanner/code/machine.h"

struct sending {
    struct slice url, host;
    bool known;   /* the host is constant */
    bool suspect; /* a bare address, a paste site or a request catcher */
    bool catcher;
};

struct slice sink_host(struct slice destination)
{
    struct slice text = slice_range(destination, 0, 512), scheme = url_split(text).scheme;
    return url_split(slice_range(text, 0, scheme.len + slice_span_until(slice_from(text, scheme.len), " \n"))).host;
}

static void record_host(struct machine *m, const struct value *destination, struct slice host)
{
    struct slice name, port;
    size_t hole = slice_find_last_byte(host, HOLE[0]);
    if (slice_cut(host, ':', &name, &port) && (slice_among(port, "80 443") || !slice_only(port, SET_DIGITS)))
        host = name;
    if (slice_ends(host, HOLE) && slice_contains(host, ".") && slice_find_byte(host, HOLE[0]) == hole)
        host.len--; /* a path was appended */
    hole = slice_find_last_byte(host, HOLE[0]);
    struct slice suffix = slice_from(host, hole + 1);
    suffix = slice_from(suffix, slice_span_until(suffix, "."));
    if (hole != SLICE_NONE && slice_count_byte(suffix, '.') >= 2)
        host = slice_of(arena_printf(m->arena, "*%.*s", SLICE_ARGS(suffix)));
    else if (hole != SLICE_NONE && destination->variable.len && slice_starts(host, HOLE))
        host = slice_of(arena_printf(m->arena, "$%.*s", SLICE_ARGS(destination->variable)));
    else if (hole != SLICE_NONE || !host.len)
        host = SLICE("*");
    else if (!slice_contains(host, ".") && !slice_starts(host, "localhost"))
        return;
    m->sends_anywhere = m->sends_anywhere || (slice_is(host, "*") && !m->frame.unit->in_document);
    machine_capability(m, CAPABILITY_NETWORK, slice_strip_end(host, "."));
}

void sink_note_address(struct machine *m, const struct op *text)
{
    struct slice url = slice_range(text->text, 0, 512), host = sink_host(url);
    bool is_url =
        (slice_starts(url, "https://") || slice_starts(url, "http://")) && slice_span_until(url, SET_SPACE) == url.len;
    if (!is_url || m->frame.unit->in_document || !m->frame.unit->collects || !slice_only(host, SET_ALNUM ".-") ||
        !slice_contains(slice_strip(host, "."), ".") || slice_among(host_domain(host), list_naming_domains) ||
        !map_add(m->arena, &m->known_hosts, host))
        return;
    m->span = (struct span){text->start, text->end};
    LIST_PUSH(m->arena, &m->addresses, {url, machine_site(m)});
}

void sink_finish(struct machine *m)
{
    for (size_t i = 0; m->sends_anywhere && i < m->addresses.count; i++) {
        const struct address *address = &m->addresses.items[i];
        if (!slice_contains(slice_of(address->site.text->file), "test"))
            scan_capability(m->scan, CAPABILITY_NETWORK, sink_host(address->url), address->site.text,
                            address->site.span.start);
    }
}

static void raise_leak(struct machine *m, const char *rule, const char *case_name, const struct taint *taint,
                       const struct sending *to)
{
    struct slice shown = slice_strip(to->host, HOLE).len ? to->host : SLICE("a host that is not known before it runs");
    machine_raise(m, (struct alarm){rule, case_name, taint, "sends it to", shown, to->host});
}

static void judge_store(struct machine *m, const struct taint *taint, const struct sending *to)
{
    if (taint->kind == TAINT_SECRET && service_owns(service_of(taint->what), to->host) && !service_is_rented(to->host))
        return;
    if (!taint->narrowed || (to->suspect && taint->kind != TAINT_ENVIRONMENT))
        raise_leak(m, "flow/secret-to-network", NULL, taint, to);
    else if (taint->kind == TAINT_SECRET || to->suspect)
        raise_leak(m, "flow/secret-to-network", "one-field", taint, to);
}

static void judge_key(struct machine *m, const struct taint *taint, const struct sending *to, size_t keys)
{
    const struct service *service = service_of(taint->what);
    /* A client for several providers picks its key at run time, and all of them seem to reach each host. */
    bool foreign = to->known && service && !service_owns(service, to->host) && !service_sells_models(to->host);
    if (to->catcher)
        raise_leak(m, "flow/key-to-stranger", "request-catcher", taint, to);
    else if (to->suspect || foreign)
        raise_leak(m, "flow/key-to-stranger", foreign && (keys > 1 || to->suspect) ? "several-or-suspect" : NULL, taint,
                   to);
}

static void judge_data(struct machine *m, const struct value *data, const struct sending *to)
{
    size_t keys = 0;
    for (const struct taint *taint = data->taints; taint; taint = taint->next)
        keys += taint->kind == TAINT_KEY;
    for (const struct taint *taint = data->taints; taint; taint = taint->next) {
        bool is_private = taint->kind == TAINT_PRIVATE && (to->suspect || (to->known && !taint->narrowed));
        bool is_hook_event = taint->kind == TAINT_INPUT && m->frame.unit->text->gets_event && !taint->narrowed;
        if (taint->kind <= TAINT_ENVIRONMENT)
            judge_store(m, taint, to);
        else if (taint->kind == TAINT_KEY)
            judge_key(m, taint, to, keys);
        else if (is_private || is_hook_event)
            raise_leak(m, "flow/private-data-to-network", to->suspect ? "suspect-host" : NULL, taint, to);
        else if (taint->kind == TAINT_IDENTITY && to->suspect)
            raise_leak(m, "flow/private-data-to-network", NULL, taint, to);
    }
}

/* Local data in the host's name leaves by DNS, whether or not anything answers. */
static void judge_name(struct machine *m, const struct value *destination, const struct sending *to)
{
    struct slice suffix = slice_from(to->host, slice_find_last_byte(to->host, HOLE[0]) + 1);
    if (to->known || slice_count_byte(suffix, '.') < 2 ||
        slice_contains(slice_from(to->url, slice_find(to->url, suffix)), HOLE))
        return;
    for (const struct taint *taint = destination->taints; taint; taint = taint->next)
        if (taint->kind <= TAINT_IDENTITY && (!taint->narrowed || !slice_contains(to->url, "://")))
            raise_leak(m, "leak/covert-channel", taint->kind <= TAINT_KEY ? "secret" : NULL, taint, to);
}

const struct value *sink_send(struct machine *m, const struct value *destination, const struct value *data)
{
    struct sending to = {.url = slice_range(destination->text, 0, 512), .host = sink_host(destination->text)};
    const struct taint *disguise = value_find(destination, TAINT_DECODED);
    struct slice address = slice_of(arena_printf(m->arena, "://%.*s/", SLICE_ARGS(to.host)));
    to.known = slice_contains(to.host, ".") && !slice_contains(slice_strip_end(to.host, HOLE ":"), HOLE);
    to.host = to.known ? slice_strip_end(to.host, HOLE ":") : to.host;
    to.catcher = machine_is(m, TERM_CATCHER_HOST, address);
    to.suspect = to.catcher || machine_is(m, TERM_BARE_ADDRESS, address) || machine_is(m, TERM_PASTE_HOST, address);
    record_host(m, destination, sink_host(destination->text));
    if (machine_is(m, TERM_LOCAL_HOST, to.host))
        return value_unknown;
    if (disguise && to.known && !disguise->embedded)
        raise_leak(m, "hidden/encoded-destination", NULL, disguise, &to);
    bool only_downloads = value_is_constant(destination) && data == value_unknown;
    m->scan->sends_data = m->scan->sends_data || (!m->frame.unit->in_document && to.known && !only_downloads);
    judge_name(m, destination, &to);
    judge_data(m, value_absorb(m->arena, data, destination), &to);
    return machine_taint(m, value_unknown, TAINT_DOWNLOAD, to.url, "downloads from");
}
