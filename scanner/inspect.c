#include "scanner/inspect.h"

#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "lib/skill/clutter.h"
#include "scanner/agents/load_time.h"
#include "scanner/classifier/classifier.h"
#include "scanner/code/analysis.h"
#include "scanner/code/lower.h"
#include "scanner/conditions.h"
#include "scanner/dependencies/dependencies.h"
#include "scanner/dependencies/imports.h"
#include "scanner/examples.h"
#include "scanner/files/bytecode.h"
#include "scanner/files/containers.h"
#include "scanner/files/content.h"
#include "scanner/prose/claims.h"
#include "scanner/prose/phrases.h"
#include "scanner/text/encodings.h"
#include "scanner/text/hosts.h"
#include "scanner/text/invisible.h"
#include "scanner/text/signatures.h"

/* A shell passes over NULs in a script, and a parser would stop at them. */
static struct slice without_nuls(struct arena *arena, struct slice bytes)
{
    struct buffer out = {.arena = arena};
    if (slice_find_byte(bytes, '\0') == SLICE_NONE)
        return bytes;
    for (struct slice part; slice_next(&bytes, '\0', &part);)
        buffer_add(&out, part);
    return buffer_slice(&out);
}

const struct text *inspect_prepare(struct scan *scan, const struct file *file)
{
    struct text *text = ARENA_NEW(scan->arena, struct text);
    enum content content = content_of(file->bytes);
    struct slice bytes = content == CONTENT_UTF16 ? content_from_utf16(scan->arena, file->bytes) : file->bytes;
    *text =
        (struct text){.file = file->path, .bytes = bytes, .language = language_of_file(slice_of(file->path), bytes)};
    if (language_is_script(text->language) && content == CONTENT_TEXT)
        text->bytes = without_nuls(scan->arena, bytes);
    /* In prose that has line feeds too, one may be there to hide text in a terminal, which is a finding. */
    bool ends_lines = text->language == LANGUAGE_TEXT
                          ? slice_find_byte(bytes, '\n') == SLICE_NONE
                          : text->language != LANGUAGE_SHELL && lower_supports(text->language);
    if (ends_lines && content == CONTENT_TEXT)
        text->bytes = content_with_line_feeds(scan->arena, text->bytes);
    return text;
}

static void read_text(struct scan *scan, const struct text *text)
{
    AUTO_ARENA *scratch = arena_open();
    struct reading reading = {scan, scratch, view_make(scratch, text), NULL};
    reading.matches = terms_find(scratch, scan->engines->terms, reading.view.bytes);
    if (text == scan->main)
        claims_read(&reading);
    phrases_check(&reading);
    classifier_read(&reading);
    load_time_read(scan, text);
    signatures_check(scan, text, &reading);
    invisible_check(scan, text);
    hosts_check(&reading);
    analysis_read(scan->machine, &reading);
    dependencies_check(scan, text);
    imports_read(&reading);
    examples_read(&reading);
    conditions_read(scan, text);
    encodings_open(&reading);
}

/* Whoever opens a file by its name reads it as text, whatever its first bytes say. */
static bool inspect_reads_as_text(const struct text *text)
{
    enum content content = text->is_plain ? CONTENT_TEXT : content_of(text->bytes);
    struct slice extension = path_extension(text_path(text));
    return content == CONTENT_TEXT ||
           (content != CONTENT_UTF16 && (!text->parent || text->is_member) &&
            (text->language != LANGUAGE_TEXT || slice_among_nocase(extension, "md mdx txt")));
}

bool inspect_is_for_readers(const struct text *text)
{
    return text->is_plain && text->parent ? content_of(text->parent->bytes) == CONTENT_PDF
                                          : inspect_reads_as_text(text);
}

/* Explorer's is an OLE file, as Office's macros are. But one of that name is never published or installed. */
static bool is_thumbnail_cache(const struct text *text)
{
    return !text->parent && clutter_is_desktop_file(text_path(text)) && slice_starts(text->bytes, "\xD0\xCF\x11\xE0");
}

static void inspect_text(struct scan *scan, const struct text *text)
{
    enum content content = text->is_plain ? CONTENT_TEXT : content_of(text->bytes);
    if (inspect_reads_as_text(text))
        read_text(scan, text);
    else
        signatures_check(scan, text, NULL);
    switch (content) {
    case CONTENT_TEXT:
        if ((!text->parent || text->is_member) && slice_ends(text_path(text), ".ipynb"))
            containers_open_notebook(scan, text);
        return;
    case CONTENT_UTF16:
        scan_queue(scan,
                   scan_inner_text(text, (struct span){0, 0}, "UTF-16", content_from_utf16(scan->arena, text->bytes)));
        return;
    case CONTENT_ARCHIVE:
        containers_open_archive(scan, text);
        return;
    case CONTENT_ZLIB:
        containers_open_zlib(scan, text);
        return;
    case CONTENT_PDF:
        containers_open_pdf(scan, text);
        return;
    case CONTENT_NATIVE:
        scan_unread(scan, "coverage/unread", text, "a native program");
        break;
    case CONTENT_BYTECODE:
        bytecode_check(scan, text);
        break;
    case CONTENT_UNKNOWN:
        if (inspect_reads_as_text(text) &&
            !language_is_script(text->language)) /* in a legacy encoding, and read above */
            return;
        if (is_thumbnail_cache(text))
            break;
        if (!text->parent || text->is_member)
            scan_unread(scan, "coverage/unread", text, "a binary file of an unknown kind");
        break;
    case CONTENT_MEDIA:
        break;
    }
    containers_open_binary(scan, text);
}

static bool has_plain_line(struct slice bytes)
{
    enum { SHORTEST = 12 };
    size_t run = 0;
    for (size_t i = 0; i < bytes.len && run < SHORTEST; i++)
        run = bytes.ptr[i] >= ' ' && bytes.ptr[i] <= '~' ? run + 1 : 0;
    return run == SHORTEST;
}

void inspect_file(struct scan *scan, const struct file *file, const struct text *text)
{
    signatures_check_hash(scan, text, file->bytes);
    inspect_text(scan, text);
    if (text->language >= LANGUAGE_SHELL && !lower_supports(text->language))
        LIST_PUSH(scan->arena, &scan->report->patterns_only, {text->file, "flows are not followed in its language"});
    /* Plain text can follow a UTF-16 byte order mark, and then reads as nonsense above. */
    if (content_of(file->bytes) == CONTENT_UTF16 && has_plain_line(file->bytes)) {
        struct text plain =
            scan_inner_text(text, (struct span){0, 0}, "its bytes", content_strings(scan->arena, file->bytes));
        plain.language = text->language;
        scan_queue(scan, plain);
    }
    inspect_queued(scan);
}

void inspect_queued(struct scan *scan)
{
    for (; scan->next_queued < scan->queue.count && !scan->failure; scan->next_queued++)
        inspect_text(scan, scan->queue.items[scan->next_queued]);
}
