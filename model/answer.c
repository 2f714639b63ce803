#include "model/answer.h"

#include "lib/base/json.h"
#include "lib/base/utf8.h"

enum { SUMMARY_POINTS = 400, REASON_POINTS = 300, MOST_REMARKS = 20, SHORTEST_QUOTATION = 8 };

static const char *get_words(struct arena *arena, const json_t *object, const char *key, size_t points)
{
    const char *text = json_get_text(arena, object, key);
    struct buffer out = {.arena = arena};
    for (struct slice rest = utf8_prefix(slice_of(text), points), word; slice_next_word(&rest, SET_SPACE, &word);)
        buffer_printf(&out, "%s%.*s", out.len ? " " : "", SLICE_ARGS(word));
    return text ? buffer_string(&out) : NULL;
}

/* A server that does not enforce the schema may leave a model's thoughts before the object, or a code fence around it.
 */
static struct slice bare(struct slice text)
{
    text = slice_trim(text);
    if (slice_starts(text, "<think>") && slice_contains(text, "</think>"))
        text = slice_trim(slice_from(text, slice_find(text, SLICE("</think>")) + strlen("</think>")));
    if (slice_take_prefix(&text, "```") && slice_take_suffix(&text, "```"))
        slice_take_prefix(&text, "json");
    return text;
}

bool answer_parse(struct arena *arena, struct slice text, struct answer *out, struct error *err)
{
    json_auto_t *json = NULL;
    bool is_json = json_parse(bare(text), &json, err);
    const json_t *passages = json_object_get(json, "passages"), *verdict = json_object_get(json, "does_what_it_says");
    *out = (struct answer){get_words(arena, json, "summary", SUMMARY_POINTS), json_is_true(verdict), {0}};
    bool fits = is_json && out->summary && json_is_boolean(verdict) && json_is_array(passages);
    for (size_t i = 0; fits && i < MIN(json_array_size(passages), MOST_REMARKS); i++) {
        const json_t *item = json_array_get(passages, i);
        struct remark remark = {json_get_text(arena, item, "file"), json_get_text(arena, item, "quotation"),
                                get_words(arena, item, "reason", REASON_POINTS),
                                .is_harm = !slice_is(slice_of(json_get_text(arena, item, "kind")), "undisclosed")};
        fits = remark.file && remark.quotation && remark.reason &&
               severity_parse(slice_of(json_get_text(arena, item, "severity")), &remark.severity);
        remark.severity = MIN(remark.severity, SEVERITY_HIGH);
        LIST_PUSH(arena, &out->remarks, remark);
    }
    return fits || fail(err, ERROR_INPUT, "its answer does not follow the schema");
}

/* Takes the next character that a quotation must have. A model wraps lines its own way, and drops emphasis. */
static struct slice next_mark(struct slice *rest)
{
    while (rest->len) {
        struct slice start = *rest;
        size_t digits = slice_starts(start, "<U+") ? slice_span(slice_from(start, 3), SET_DIGITS "ABCDEF") : 0;
        int32_t point = utf8_next(rest);
        if (digits && slice_at(start, 3 + digits) == '>')
            *rest = slice_from(start, 4 + digits);
        else if (point > ' ' && point != '*' && point != '`' && !utf8_is_control(point) && !utf8_is_invisible(point))
            return slice_range(start, 0, start.len - rest->len);
    }
    return *rest;
}

static struct slice marks_of(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    while (text.len)
        buffer_add(&out, next_mark(&text));
    return buffer_slice(&out);
}

static bool locate(struct slice text, struct slice wanted, size_t *start, size_t *end)
{
    AUTO_ARENA *arena = arena_open();
    size_t found = slice_find(marks_of(arena, text), wanted), passed = 0;
    for (struct slice rest = text; found != SLICE_NONE && passed < found + wanted.len;) {
        struct slice mark = next_mark(&rest);
        *end = text.len - rest.len;
        *start = passed <= found ? *end - mark.len : *start;
        passed += mark.len;
    }
    return found != SLICE_NONE;
}

/* In the file that it names if it is there, and else in any. Decoded text is placed where it was hidden. */
static bool find_place(struct arena *arena, const struct remark *remark, const struct redacted_texts *redacted_texts,
                       struct place *out)
{
    struct slice wanted = marks_of(arena, slice_of(remark->quotation));
    size_t start = 0, end = 0;
    for (int is_named = 1; is_named >= 0 && wanted.len >= SHORTEST_QUOTATION; is_named--) {
        LIST_EACH (redacted_text, redacted_texts) {
            if ((strcmp(redacted_text->file, remark->file) == 0) != is_named ||
                !locate(redacted_text->text, wanted, &start, &end))
                continue;
            *out = place_in_text(arena, redacted_text->file, redacted_text->text, start, end);
            struct place outer = place_of_file(redacted_text->file, "");
            LIST_EACH (file, redacted_texts)
                if (*redacted_text->wrapping && !*file->wrapping && strcmp(file->file, redacted_text->file) == 0)
                    outer = place_in_text(arena, file->file, file->text, redacted_text->offset, redacted_text->offset);
            out->line = *redacted_text->wrapping ? outer.line : out->line;
            out->column = *redacted_text->wrapping ? outer.column : out->column;
            return true;
        }
    }
    return false;
}

size_t answer_apply(struct arena *arena, const struct answer *answer, const char *model,
                    const struct redacted_texts *redacted_texts, struct report *report)
{
    size_t dropped = 0;
    LIST_EACH (remark, &answer->remarks) {
        struct place place;
        if (!find_place(arena, remark, redacted_texts, &place)) {
            dropped++;
            continue;
        }
        struct finding finding =
            finding_make(arena, rule_get(remark->is_harm ? "model/works-against-user" : "model/not-as-described"),
                         place, arena_printf(arena, "%s says \"%s\"", model, remark->reason));
        bool is_new = true;
        finding.severity = remark->severity;
        LIST_EACH (old, &report->findings)
            is_new = is_new && !(strcmp(old->rule, finding.rule) == 0 && strcmp(old->place.file, place.file) == 0 &&
                                 old->place.line == place.line && old->severity >= finding.severity);
        if (is_new)
            LIST_PUSH(arena, &report->findings, finding);
    }
    return dropped;
}
