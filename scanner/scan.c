#include "scanner/scan.h"

#include "lib/base/utf8.h"

/* For each rule and severity. Finding a flag's line takes a pass over its file, so these bounds also keep the time
 * linear. What is dropped is never worse than what is kept, and is counted in the message. */
enum { FLAGS_A_FILE = 10, NOTES_A_FILE = 2, FLAGS_A_SKILL = 100 };

struct tally {
    size_t count, last_kept;
};

const struct text *scan_file_text(struct scan *scan, const char *path, struct slice bytes)
{
    struct text *text = ARENA_NEW(scan->arena, struct text);
    *text = (struct text){.file = path, .bytes = bytes, .language = language_of_file(slice_of(path), bytes)};
    return text;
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
    struct tally *in_file = tally_of(scan, &flag, flag.text->file);
    if (++in_file->count > most_in_a_file(&flag) || ++tally_of(scan, &flag, "")->count > FLAGS_A_SKILL)
        return;
    in_file->last_kept = scan->flags.count;
    flag.detail = flag.detail ? utf8_string(scan->arena, utf8_prefix(slice_of(flag.detail), 300)) : NULL;
    LIST_PUSH(scan->arena, &scan->flags, flag);
}

void scan_flag_rule(struct scan *scan, const char *rule, const struct text *text, struct span span, const char *detail)
{
    const struct rule *found = rule_get(rule);
    scan_flag(scan, (struct flag){found, found->severity, text, span, detail, {0}});
}

void scan_unread(struct scan *scan, const char *rule, const struct text *text, const char *reason)
{
    const struct gaps *unread = &scan->report->unread;
    if (!unread->count || strcmp(LIST_LAST(unread)->file, text->file) != 0)
        LIST_PUSH(scan->arena, &scan->report->unread, {text->file, reason});
    scan_flag_rule(scan, rule, text, (struct span){0, 0}, reason);
}

/* Points at the file's own bytes; each wrapping on the way in becomes a step that shows what was inside. */
static struct place locate(struct scan *scan, const struct text *text, struct span span, struct steps *path)
{
    struct place place = place_in_text(scan->arena, text->file, text->bytes, span.start, span.end);
    if (!text->parent)
        return place;
    struct place outer = locate(scan, text->parent, (struct span){text->start, text->end}, path);
    LIST_PUSH(scan->arena, path,
              {outer.file, outer.line, arena_printf(scan->arena, "inside %s: %s", text->wrapping, place.excerpt)});
    return outer;
}

static struct finding to_finding(struct scan *scan, size_t index)
{
    const struct flag *flag = &scan->flags.items[index];
    struct steps path = {0};
    struct place place = locate(scan, flag->text, flag->span, &path);
    struct finding finding = finding_make(scan->arena, flag->rule, place, flag->detail);
    LIST_EACH (step, &flag->path)
        LIST_PUSH(scan->arena, &path, *step);
    finding.severity = flag->severity;
    finding.path = path;
    const struct tally *tally = tally_of(scan, flag, flag->text->file);
    if (tally->last_kept == index && tally->count > most_in_a_file(flag))
        finding.message = arena_printf(scan->arena, "%s (and %zu more in this file)", finding.message,
                                       tally->count - most_in_a_file(flag));
    return finding;
}

void scan_finish(struct scan *scan)
{
    struct findings all = {0};
    struct map causes = {0};
    for (size_t i = 0; i < scan->flags.count; i++)
        LIST_PUSH(scan->arena, &all, to_finding(scan, i));
    findings_sort(&all);
    /* One threat on one line is one cause, however many checks saw it. The worst of them stands for it. */
    LIST_EACH (finding, &all) {
        const char *cause = arena_printf(scan->arena, "%s %zu %s", rule_get(finding->rule)->threat, finding->place.line,
                                         finding->place.file);
        if (map_add(scan->arena, &causes, slice_of(cause)))
            LIST_PUSH(scan->arena, &scan->report->findings, *finding);
    }
}
