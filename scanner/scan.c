#include "scanner/scan.h"

#include "lib/base/codec.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

/* For each rule and severity. Finding a flag's line takes a pass over its file, so these bounds also keep the time
 * linear. What is dropped is never worse than what is kept, and is counted in the message. */
enum { FLAGS_A_FILE = 10, NOTES_A_FILE = 2, FLAGS_A_SKILL = 100 };

struct tally {
    size_t count, last_kept; /* from 1 */
};

struct text scan_inner_text(const struct text *parent, struct span origin, const char *wrapping, struct slice bytes)
{
    struct text inner = *parent;
    inner.bytes = bytes;
    inner.language = language_of_file(SLICE(""), bytes);
    inner.parent = parent;
    inner.origin = origin;
    inner.wrapping = wrapping;
    inner.is_member = inner.is_plain = false;
    inner.depth++;
    return inner;
}

void scan_queue(struct scan *scan, struct text inner)
{
    if (inner.depth > LIMIT_ENCODINGS || scan->queue.count == LIMIT_INNER_TEXTS) {
        scan_unread(scan, "coverage/unread", inner.parent,
                    "it passes the limit on the depth or number of encoded parts");
        return;
    }
    struct text *kept = ARENA_NEW(scan->arena, struct text);
    *kept = inner;
    LIST_PUSH(scan->arena, &scan->queue, kept);
}

bool scan_count_unpacked(struct scan *scan, size_t files, size_t bytes)
{
    struct error err;
    scan->unpacked_files += files;
    scan->unpacked_bytes += bytes;
    if (!scan->failure && !bundle_check_size(scan->unpacked_files, scan->unpacked_bytes, &err))
        scan->failure = arena_printf(scan->arena, "with its archives opened it %s", err.message);
    return !scan->failure;
}

bool scan_ships(const struct scan *scan, struct slice name)
{
    LIST_EACH (file, scan->files)
        if (slice_equal(path_name(slice_of(file->path)), name))
            return true;
    return false;
}

static struct tally *tally_of(struct scan *scan, const struct flag *flag, const char *file)
{
    AUTO_ARENA *scratch = arena_open();
    struct slice key = slice_of(arena_printf(scratch, "%s %d %s", flag->rule->id, flag->severity, file));
    struct tally *tally = map_get(&scan->tallies, key);
    if (!tally) {
        tally = ARENA_NEW(scan->arena, struct tally);
        map_put(scan->arena, &scan->tallies, arena_copy(scan->arena, key), tally);
    }
    return tally;
}

static size_t most_in_a_file(const struct flag *flag)
{
    return flag->severity < SEVERITY_MEDIUM ? NOTES_A_FILE : FLAGS_A_FILE;
}

void scan_flag(struct scan *scan, struct flag flag)
{
    if (scan->usage && scan->usage->wants_redacted_texts && strcmp(flag.rule->threat, "shipped-credential") == 0)
        LIST_PUSH(scan->arena, &scan->credentials, flag);
    if (flag.text->quoted && flag.severity >= SEVERITY_MEDIUM && strcmp(flag.rule->threat, "unread") != 0 &&
        !slice_starts(slice_of(flag.rule->id), "local/")) {
        const struct rule *note = rule_get("prompt/quoted-attack");
        flag = (struct flag){
            .rule = note, .severity = note->severity, .text = flag.text, .span = flag.span, .detail = flag.rule->id};
    }
    struct tally *in_file = tally_of(scan, &flag, flag.text->file), *in_skill = tally_of(scan, &flag, "");
    if (++in_file->count > most_in_a_file(&flag) || ++in_skill->count > FLAGS_A_SKILL) {
        struct flag *kept = &scan->flags.items[(in_file->last_kept ? in_file : in_skill)->last_kept - 1];
        kept->dropped += in_file->last_kept != 0;
        /* It now stands for this one too, so allowing its host must not excuse it. */
        kept->host = kept->host && slice_is(slice_of(flag.host), kept->host) ? kept->host : NULL;
        return;
    }
    in_file->last_kept = in_skill->last_kept = scan->flags.count + 1;
    flag.detail = flag.detail ? utf8_string(scan->arena, utf8_prefix(slice_of(flag.detail), 300)) : NULL;
    LIST_PUSH(scan->arena, &scan->flags, flag);
}

void scan_flag_rule(struct scan *scan, const char *rule, const struct text *text, struct span span, const char *detail)
{
    const struct rule *found = rule_get(rule);
    scan_flag(scan,
              (struct flag){.rule = found, .severity = found->severity, .text = text, .span = span, .detail = detail});
}

void scan_unread(struct scan *scan, const char *rule, const struct text *text, const char *reason)
{
    const struct gaps *unread = &scan->report->unread;
    if (!unread->count || strcmp(LIST_LAST(unread)->file, text->file) != 0)
        LIST_PUSH(scan->arena, &scan->report->unread, {text->file, reason});
    /* The digest ties a baseline's entry to this content. */
    if (scan->last_unread != text)
        scan->last_unread_digest = digest_of(text->bytes);
    scan->last_unread = text;
    scan_flag_rule(scan, rule, text, (struct span){0, 0},
                   arena_printf(scan->arena, "%s (sha256:%.20s)", reason, scan->last_unread_digest.hex));
}

static struct span span_in_file(const struct text *text, struct span span)
{
    return text->parent ? span_in_file(text->parent, text->origin) : span;
}

static const struct text *file_of(const struct text *text)
{
    return text->parent ? file_of(text->parent) : text;
}

struct span scan_span_of_line(const struct text *text, size_t line)
{
    struct slice rest = text->bytes, found = SLICE("");
    size_t start = 0;
    slice_take_prefix(&rest, UTF8_BOM);
    for (; line && rest.len; line--) {
        start = text->bytes.len - rest.len;
        slice_next(&rest, '\n', &found);
    }
    return (struct span){start, start + found.len};
}

size_t scan_line_of(const struct text *text, size_t offset)
{
    offset = span_in_file(text, (struct span){offset, offset}).start;
    return slice_count_byte(slice_range(file_of(text)->bytes, 0, offset), '\n') + 1;
}

void scan_capability(struct scan *scan, enum capability_kind kind, struct slice value, const struct text *text,
                     size_t offset)
{
    AUTO_ARENA *scratch = arena_open();
    struct slice key =
        slice_of(arena_printf(scratch, "%d%.*s", kind, SLICE_ARGS(slice_range(value, 0, LIMIT_PATH_BYTES + 1))));
    if (map_get(&scan->cited, key))
        return;
    struct citation source = {0};
    /* Finding a line takes a pass over its file. */
    if (scan->cited.count < 2 * LIMIT_CAPABILITIES) {
        size_t start = span_in_file(text, (struct span){offset, offset}).start;
        struct place place = place_in_text(scan->arena, text->file, file_of(text)->bytes, start, start);
        source =
            (struct citation){place.file, place.line, arena_string(scan->arena, slice_trim(slice_of(place.excerpt)))};
        map_add(scan->arena, &scan->cited, arena_copy(scan->arena, key));
    }
    report_add_capability(scan->arena, scan->report, kind, value, CAPABILITY_FOUND, source);
}

/* Points at the file's own bytes; each wrapping on the way in becomes a step that shows what was inside. */
static struct place locate(struct scan *scan, const struct text *text, struct span span, struct steps *path)
{
    struct place place = place_in_text(scan->arena, text->file, text->bytes, span.start, span.end);
    if (span.end == 0 && !codec_is_text(text->bytes))
        place = place_of_file(text->file, "");
    if (!text->parent)
        return place;
    struct place outer = locate(scan, text->parent, text->origin, path);
    const char *where =
        text->is_member ? arena_printf(scan->arena, "%s:%zu", text->wrapping, place.line) : text->wrapping;
    LIST_PUSH(scan->arena, path,
              {outer.file, outer.line,
               arena_printf(scan->arena, "inside %s%s%s", where, *place.excerpt ? ": " : "", place.excerpt)});
    return outer;
}

static struct finding to_finding(struct scan *scan, const struct flag *flag)
{
    struct steps path = {0};
    struct place place = locate(scan, flag->text, flag->span, &path);
    struct finding finding = finding_make(scan->arena, flag->rule, place, flag->detail);
    LIST_EACH (step, &flag->steps)
        LIST_PUSH(scan->arena, &path, {step->text->file, scan_line_of(step->text, step->offset), step->note});
    finding.severity = flag->severity;
    finding.host = flag->host;
    finding.path = path;
    if (flag->dropped)
        finding.message = arena_printf(scan->arena, "%s (and %zu more in this file)", finding.message, flag->dropped);
    return finding;
}

struct cause {
    const struct flag *flag;
    struct span span; /* in the file */
    size_t line;
};

/* The worst first. Of equals, one that can show its path. */
static int by_weight(const void *left, const void *right)
{
    const struct flag *a = ((const struct cause *)left)->flag, *b = ((const struct cause *)right)->flag;
    if (a->severity != b->severity)
        return ORDER(b->severity, a->severity);
    return a->steps.count != b->steps.count ? ORDER(b->steps.count, a->steps.count) : ORDER(a, b);
}

static bool lies_on_path(const struct flag *flow, const struct flag *other)
{
    LIST_EACH (step, &flow->steps)
        if (step->text == other->text && step->offset >= other->span.start && step->offset <= other->span.end)
            return true;
    return false;
}

/* One threat in one place is one cause, however many checks saw it, and so are the steps of one flow. */
static bool same_cause(const struct cause *kept, const struct cause *other)
{
    const struct flag *a = kept->flag, *b = other->flag;
    /* That something is hidden, or in a hook, adds nothing once a worse finding says what it is. */
    bool is_setting =
        slice_among(slice_of(b->rule->id), "hidden/command supply/install-hook") && a->severity > b->severity;
    if (!is_setting && strcmp(a->rule->threat, b->rule->threat) != 0)
        return false;
    if (a->text->is_member && b->text->is_member && a->text != b->text)
        return false;
    bool together = kept->line == other->line || span_overlaps(kept->span, other->span);
    return (together && strcmp(a->text->file, b->text->file) == 0) || (!b->steps.count && lies_on_path(a, b));
}

/* A flow with no host goes to one that is not known. A phrase never has a host. */
static bool is_about_another_host(const struct flag *kept, const struct flag *other)
{
    return other->host ? !slice_is(slice_of(kept->host), other->host) : other->rule == kept->rule && other->steps.count;
}

void scan_finish(struct scan *scan)
{
    struct LIST_OF(struct cause) causes = {0};
    size_t kept = 0, earlier = scan->report->findings.count;
    LIST_EACH (flag, &scan->flags)
        LIST_PUSH(scan->arena, &causes,
                  {flag, span_in_file(flag->text, flag->span), scan_line_of(flag->text, flag->span.start)});
    LIST_SORT(&causes, by_weight);
    LIST_EACH (cause, &causes) {
        size_t i = 0;
        while (i < kept && !same_cause(&causes.items[i], cause))
            i++;
        /* A finding that stands for several hosts is about none of them, so allowing one does not excuse the rest. */
        if (i < kept && is_about_another_host(causes.items[i].flag, cause->flag))
            scan->report->findings.items[earlier + i].host = NULL;
        if (i < kept)
            continue;
        causes.items[kept++] = *cause;
        LIST_PUSH(scan->arena, &scan->report->findings, to_finding(scan, cause->flag));
    }
    findings_sort(&scan->report->findings);
}
