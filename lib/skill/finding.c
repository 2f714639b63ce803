#include "lib/skill/finding.h"

#include "lib/base/utf8.h"
#include "lib/skill/digest.h"

/* An excerpt's bounds, in code points. */
enum { EXCERPT_BEFORE = 40, EXCERPT_MARKED = 120, EXCERPT_TOTAL = 160 };

struct finding finding_make(struct arena *arena, const struct rule *rule, struct place place, const char *detail)
{
    return (struct finding){
        .rule = rule->id,
        .severity = rule->severity,
        .stage = rule->stage,
        .place = place,
        .message = detail ? arena_printf(arena, "%s: %s", rule->message, detail) : rule->message,
        .why = rule->why,
        .fix = rule->fix,
    };
}

static void take_excerpt(struct arena *arena, struct slice before, struct slice after, size_t marked_bytes,
                         struct place *place)
{
    struct buffer excerpt = {.arena = arena};
    before = slice_from(before, slice_span(before, " \t"));
    size_t lead = utf8_count(before);
    if (lead > EXCERPT_BEFORE) {
        buffer_add_text(&excerpt, "…");
        before = slice_from(before, utf8_prefix(before, lead - EXCERPT_BEFORE + 1).len);
        lead = EXCERPT_BEFORE;
    }
    struct slice shown = utf8_prefix(after, EXCERPT_TOTAL - lead);
    buffer_add(&excerpt, before);
    buffer_add(&excerpt, shown);
    if (shown.len < after.len)
        buffer_add_text(&excerpt, "…");
    place->excerpt = utf8_string(arena, buffer_slice(&excerpt));
    place->mark_start = lead;
    place->mark_end = lead + MIN(utf8_count(slice_range(shown, 0, marked_bytes)), EXCERPT_MARKED);
}

struct place place_in_text(struct arena *arena, const char *file, struct slice text, size_t start, size_t end)
{
    struct slice earlier = slice_range(text, 0, start), lines, before, after, later;
    if (!slice_cut_last(earlier, '\n', &lines, &before)) {
        before = earlier;
        slice_take_prefix(&before, UTF8_BOM);
    }
    slice_cut(slice_from(text, start), '\n', &after, &later);
    struct place place = {.file = file, .line = slice_count_byte(earlier, '\n') + 1, .column = utf8_count(before) + 1};
    take_excerpt(arena, before, slice_strip_end(after, "\r"), end > start ? end - start : 0, &place);
    return place;
}

struct place place_of_file(const char *file, const char *excerpt)
{
    return (struct place){file, 1, 1, excerpt, 0, utf8_count(slice_of(excerpt))};
}

static int worst_first(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    int keys[] = {
        ORDER(b->severity, a->severity),         ORDER(a->stage, b->stage),
        strcmp(a->place.file, b->place.file),    ORDER(a->place.line, b->place.line),
        ORDER(a->place.column, b->place.column), strcmp(a->rule, b->rule),
        strcmp(a->message, b->message),
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i])
            return keys[i];
    return 0;
}

void findings_sort(struct findings *findings)
{
    LIST_SORT(findings, worst_first);
}

const char *step_format(struct arena *arena, const struct step *step)
{
    return step->line ? arena_printf(arena, "%s:%zu: %s", step->file, step->line, step->note) : step->note;
}

const char *finding_fingerprint(struct arena *arena, const char *skill, const struct finding *finding)
{
    struct buffer facts = {.arena = arena};
    buffer_printf(&facts, "%s\n%s\n%s\n%s\n%s", skill ? skill : "", finding->rule, finding->place.file,
                  finding->place.excerpt, finding->message);
    LIST_EACH (step, &finding->path)
        buffer_printf(&facts, "\n%s", step->note);
    struct digest digest = digest_of(buffer_slice(&facts));
    return arena_string(arena, (struct slice){digest.hex, FINGERPRINT_LEN});
}
