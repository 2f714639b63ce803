#include "model/model_prompt.h"

#include "lib/base/terminal.h"
#include "lib/base/url.h"
#include "lib/base/utf8.h"

enum {
    OVERLAP_BYTES = 300,
    HEAD_SHARE = 6 /* each list gets that fraction of a part */,
    DESCRIPTION_BYTES = 500,
    PASSAGE_BYTES = 2000,
    USUAL_KEY_BYTES = 64,
    LEAST_ROOM = 1000
};

/* Hidden characters are spelled out, and a long mask is cut short. */
static struct slice readable(struct arena *arena, struct slice text)
{
    struct buffer spelled = {.arena = arena}, out = spelled;
    slice_take_prefix(&text, UTF8_BOM);
    for (struct slice line; slice_next(&text, '\n', &line);) {
        terminal_escape(&spelled, slice_strip_end(line, "\r"));
        buffer_add_byte(&spelled, '\n');
    }
    for (struct slice rest = buffer_slice(&spelled); rest.len;) {
        size_t plain = slice_span_until(rest, "*"), stars = slice_span(slice_from(rest, plain), "*");
        buffer_add(&out, slice_range(rest, 0, plain + MIN(stars, 4)));
        if (stars > USUAL_KEY_BYTES)
            buffer_printf(&out, "[%zu bytes masked]", stars);
        rest = slice_from(rest, plain + stars);
    }
    return buffer_slice(&out);
}

/* At a line's end if one is near, and never inside a character. */
static size_t cut_at(struct slice text, size_t most)
{
    size_t line_end = slice_find_last_byte(slice_range(text, 0, most), '\n');
    if (text.len <= most || (line_end != SLICE_NONE && line_end > most / 2))
        return text.len <= most ? text.len : line_end + 1;
    while (most && (slice_at(text, most) & 0xC0) == 0x80)
        most--;
    return most;
}

static void add_list(struct buffer *head, const char *title, const struct strings *items, size_t bytes)
{
    size_t start = head->len, shown = 0;
    buffer_printf(head, "%s:%s", title, items->count ? "" : " none");
    for (; shown < items->count && head->len - start + strlen(items->items[shown]) < bytes; shown++)
        buffer_printf(head, "%s %s", shown ? ";" : "", terminal_safe(head->arena, items->items[shown]));
    buffer_printf(head, shown < items->count ? " and %zu more\n" : "\n", items->count - shown);
}

/* The report's own texts are not masked, so it gives only what holds no secret. */
static const char *head_of(struct arena *arena, const struct bundle *bundle, const struct report *report, size_t bytes)
{
    struct buffer head = {.arena = arena};
    struct strings capabilities = {0}, findings = {0}, files = {0};
    LIST_EACH (c, &report->capabilities) {
        struct url url = url_split(slice_of(c->value));
        LIST_PUSH(arena, &capabilities,
                  url.scheme.len ? arena_printf(arena, "%s:%.*s%.*s", capability_kind_name(c->kind),
                                                SLICE_ARGS(url.scheme), SLICE_ARGS(url.host))
                                 : capability_format(arena, c));
    }
    LIST_EACH (f, &report->findings)
        if (f->stage != STAGE_MODEL)
            LIST_PUSH(arena, &findings,
                      arena_printf(arena, "%s %s at %s:%zu", severity_name(f->severity), f->rule, f->place.file,
                                   f->place.line));
    LIST_EACH (file, bundle_files(bundle))
        LIST_PUSH(arena, &files, file->path);
    add_list(&head, "Files", &files, bytes / HEAD_SHARE);
    add_list(&head, "Capabilities that the scanner found", &capabilities, bytes / HEAD_SHARE);
    add_list(&head, "Findings of the scanner", &findings, bytes / HEAD_SHARE);
    return buffer_string(&head);
}

/* The classifier's passages, and then every text. A passage's own text is not masked, so its lines are taken anew. */
static struct redacted_texts passages_first(struct arena *arena, const struct redacted_texts *all,
                                            const struct passages *passages)
{
    struct redacted_texts texts = {0};
    LIST_EACH (passage, passages) {
        LIST_EACH (text, all) {
            if (*text->wrapping || strcmp(text->file, passage->file) != 0)
                continue;
            struct slice rest = text->text, line;
            struct buffer lines = {.arena = arena};
            for (size_t number = 1; number <= passage->end_line && slice_next(&rest, '\n', &line); number++)
                if (number >= passage->line)
                    buffer_printf(&lines, "%.*s\n", SLICE_ARGS(line));
            /* One that is a small part of a very long line is met in its place. */
            if (lines.len <= PASSAGE_BYTES)
                LIST_PUSH(arena, &texts,
                          {arena_printf(arena, "Read first: %s, from line %zu", passage->file, passage->line), "", 0,
                           buffer_slice(&lines)});
        }
    }
    LIST_EACH (text, all)
        LIST_PUSH(arena, &texts, *text);
    return texts;
}

static struct strings split(struct arena *arena, const struct redacted_texts *redacted_texts, size_t room)
{
    struct strings bodies = {0};
    struct buffer body = {.arena = arena};
    LIST_EACH (redacted_text, redacted_texts) {
        const char *title = terminal_safe(arena, arena_printf(arena, "%s%s%s", redacted_text->file,
                                                              *redacted_text->wrapping ? ", decoded from " : "",
                                                              redacted_text->wrapping));
        const char *remark = "";
        for (struct slice rest = readable(arena, redacted_text->text); rest.len; remark = ", continued") {
            if (body.len + MIN(rest.len, LEAST_ROOM) > room) {
                LIST_PUSH(arena, &bodies, buffer_string(&body));
                body = (struct buffer){.arena = arena};
            }
            size_t end = cut_at(rest, room - body.len);
            buffer_printf(&body, "\n--- %s%s\n%.*s", title, remark, SLICE_ARGS(slice_range(rest, 0, end)));
            size_t again = end - MIN(end / 2, OVERLAP_BYTES);
            while ((slice_at(rest, again) & 0xC0) == 0x80)
                again++;
            rest = slice_from(rest, end == rest.len ? end : again);
        }
    }
    LIST_PUSH(arena, &bodies, buffer_string(&body));
    return bodies;
}

struct strings model_prompt_make(struct arena *arena, const struct bundle *bundle,
                                 const struct redacted_texts *redacted_texts, const struct report *report, size_t bytes)
{
    const char *head = head_of(arena, bundle, report, bytes);
    struct slice start = redacted_texts->count ? readable(arena, redacted_texts->items[0].text) : SLICE("");
    struct redacted_texts texts = passages_first(arena, redacted_texts, &report->passages);
    struct strings parts =
        split(arena, &texts, MAX(bytes - MIN(bytes, strlen(head) + DESCRIPTION_BYTES), 2 * (size_t)LEAST_ROOM));
    start.len = cut_at(start, DESCRIPTION_BYTES);
    for (size_t i = 0; i < parts.count; i++) {
        const char *data =
            arena_printf(arena, "Part %zu of %zu.\n%s%s%.*s%s", i + 1, parts.count, head,
                         i ? "The skill starts:\n" : "", SLICE_ARGS(i ? start : SLICE("")), parts.items[i]);
        struct digest mark = digest_of(slice_of(data));
        parts.items[i] = arena_printf(arena, "DATA %.32s BEGINS\n%s\nDATA %.32s ENDS", mark.hex, data, mark.hex);
    }
    return parts;
}
