#include "scanner/files/containers.h"

#include "lib/base/codec.h"
#include "lib/base/inflate.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "scanner/files/content.h"

#include <archive.h>
#include <archive_entry.h>

enum { CHUNK_BYTES = 32 * 1024, ZIP_TAIL_BYTES = 66000 };

DEFINE_CLEANUP(archive_cleanup, struct archive *, archive_read_free)

static const struct span whole = {0, 0};

static void queue(struct scan *scan, const struct text *text, const char *wrapping, struct slice bytes, bool hidden)
{
    struct text inner = scan_inner_text(text, whole, wrapping, bytes);
    inner.hidden = inner.hidden || hidden;
    if (bytes.len)
        scan_queue(scan, inner);
}

/* Text that was drawn out of a binary, and is not to be taken for a container again. */
static void queue_plain(struct scan *scan, const struct text *text, const char *wrapping, struct slice bytes,
                        bool hidden)
{
    struct text inner = scan_inner_text(text, whole, wrapping, bytes);
    inner.hidden = inner.hidden || hidden;
    inner.is_plain = true;
    if (bytes.len)
        scan_queue(scan, inner);
}

/* Office formats cut a sentence into many elements. Text marked as invisible goes to `hidden`. */
static void strip_tags(struct slice xml, struct buffer *shown, struct buffer *hidden)
{
    struct buffer *out = shown;
    for (struct slice words, tag; slice_cut(xml, '<', &words, &xml) && slice_cut(xml, '>', &tag, &xml);) {
        buffer_add(out, words);
        if (slice_starts(tag, "w:vanish") || slice_starts_nocase(tag, "w:color w:val=\"ffffff"))
            out = hidden;
        if (slice_among(tag, "/w:p /a:p /si /row /text:p /p"))
            buffer_add_text(shown, "\n\n");
        if (slice_is(tag, "/w:r"))
            out = shown;
    }
}

static void queue_member(struct scan *scan, const struct text *text, const char *path, struct slice bytes)
{
    struct slice name = slice_of(path);
    struct text inner = scan_inner_text(text, whole, path, bytes);
    inner.language = language_of_file(name, bytes);
    inner.archives++;
    inner.is_member = true;
    scan_queue(scan, inner);
    if (!slice_ends(name, ".xml") || !(slice_starts(name, "word/") || slice_starts(name, "ppt/") ||
                                       slice_starts(name, "xl/") || slice_is(name, "content.xml")))
        return;
    struct buffer shown = {.arena = scan->arena}, hidden = shown;
    strip_tags(bytes, &shown, &hidden);
    queue(scan, text, path, buffer_slice(&shown), false);
    queue(scan, text, arena_printf(scan->arena, "%s, as hidden text", path), buffer_slice(&hidden), true);
}

/* Why the member could not be read, or NULL. */
static const char *read_member(struct scan *scan, struct archive *archive, struct archive_entry *entry,
                               struct slice *out)
{
    struct buffer bytes = {.arena = scan->arena};
    la_ssize_t got = 1;
    if (archive_entry_is_encrypted(entry))
        return "an encrypted archive";
    if (archive_entry_filetype(entry) == AE_IFLNK)
        return "an archive with a link in it";
    if (archive_entry_filetype(entry) == AE_IFDIR && archive_entry_size(entry) > 0)
        return "an archive with a folder that has contents of its own";
    for (char chunk[CHUNK_BYTES]; got > 0 && scan_count_unpacked(scan, 0, bytes.len ? (size_t)got : 0);)
        if ((got = archive_read_data(archive, chunk, sizeof chunk)) > 0)
            buffer_add(&bytes, (struct slice){chunk, (size_t)got});
    *out = buffer_slice(&bytes);
    return got < 0 ? "a damaged or encrypted archive" : NULL;
}

static const char *read_members(struct scan *scan, const struct text *text, struct archive *archive)
{
    const char *problem = NULL;
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF && scan_count_unpacked(scan, 1, 0)) {
        bool is_raw = archive_format(archive) == ARCHIVE_FORMAT_RAW;
        if (status < ARCHIVE_WARN || (is_raw && archive_filter_count(archive) < 2))
            return "a damaged or encrypted archive";
        /* A lone compressed file has no name of its own: notes.md.gz holds notes.md. */
        struct slice outer = path_name(text_path(text)), bytes = {0};
        struct slice name = is_raw ? slice_strip_end(slice_range(outer, 0, outer.len - path_extension(outer).len), ".")
                                   : slice_range(slice_of(archive_entry_pathname(entry)), 0, LIMIT_PATH_BYTES);
        const char *path = arena_string(scan->arena, name), *unread = read_member(scan, archive, entry, &bytes);
        problem = slice_starts(name, "/") || slice_contains(name, "../") ? "an archive with a path that leaves it"
                  : unread                                               ? unread
                                                                         : problem;
        if (bytes.len)
            queue_member(scan, text, path, bytes);
    }
    return problem;
}

void containers_open_archive(struct scan *scan, const struct text *text)
{
    CLEANUP(archive_cleanup) struct archive *archive = archive_read_new();
    if (!archive)
        arena_out_of_memory();
    if (text->archives == LIMIT_ARCHIVE_NESTING) {
        scan->failure = arena_printf(scan->arena, "%s passes the limit of archives nested %d deep", text->file,
                                     LIMIT_ARCHIVE_NESTING);
        return;
    }
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_format_raw(archive);
    const char *problem = archive_read_open_memory(archive, text->bytes.ptr, text->bytes.len) == ARCHIVE_OK
                              ? read_members(scan, text, archive)
                              : "a damaged or encrypted archive";
    if (problem)
        scan_unread(scan, "coverage/unread", text, problem);
}

static bool inflate_counted(struct scan *scan, struct arena *arena, struct slice bytes, struct slice *out)
{
    return !scan->failure && inflate_wrapped(arena, bytes, LIMIT_SKILL_BYTES, out) &&
           scan_count_unpacked(scan, 0, out->len);
}

void containers_open_zlib(struct scan *scan, const struct text *text)
{
    struct slice plain;
    if (inflate_counted(scan, scan->arena, text->bytes, &plain))
        queue(scan, text, "zlib", plain, true);
    else if (!text->parent || text->is_member)
        scan_unread(scan, "coverage/unread", text, "a binary file of an unknown kind");
}

/* The strings that a page draws, where its font has an ordinary encoding. */
static void add_drawn_text(struct slice page, struct buffer *out)
{
    for (struct slice between, drawn; slice_cut(page, '(', &between, &page) && slice_cut(page, ')', &drawn, &page);) {
        buffer_repeat(out, ' ', slice_contains(between, "T") || between.len > 4);
        buffer_add(out, drawn);
    }
    buffer_add_text(out, "\n\n");
}

static void open_appended_zip(struct scan *scan, const struct text *text)
{
    struct slice tail =
        slice_from(text->bytes, text->bytes.len > ZIP_TAIL_BYTES ? text->bytes.len - ZIP_TAIL_BYTES : 0);
    size_t zip = slice_contains(tail, "PK\5\6") ? slice_find(text->bytes, SLICE("PK\3\4")) : SLICE_NONE;
    if (zip != SLICE_NONE)
        queue(scan, text, "an appended archive", slice_from(text->bytes, zip), true);
}

void containers_open_pdf(struct scan *scan, const struct text *text)
{
    struct buffer drawn = {.arena = scan->arena};
    struct slice rest = text->bytes;
    for (size_t at; (at = slice_find(rest, SLICE("stream"))) != SLICE_NONE;) {
        AUTO_ARENA *scratch = arena_open();
        rest = slice_from(rest, at + strlen("stream"));
        struct slice stream = slice_trim(slice_range(rest, 0, slice_find(rest, SLICE("endstream")))), page;
        rest = slice_from(rest, stream.len + strlen("endstream"));
        page = inflate_counted(scan, scratch, stream, &page) ? page : stream;
        if (codec_is_text(page) && slice_contains(page, "BT"))
            add_drawn_text(page, &drawn);
        else if (codec_is_text(page) && page.ptr != stream.ptr)
            buffer_add(&drawn, page);
    }
    if (slice_contains(text->bytes, "/Encrypt"))
        scan_unread(scan, "coverage/unread", text, "an encrypted PDF");
    queue_plain(scan, text, "its pages", buffer_slice(&drawn), false);
    queue_plain(scan, text, "its strings", content_strings(scan->arena, text->bytes), false);
    open_appended_zip(scan, text);
}

void containers_open_binary(struct scan *scan, const struct text *text)
{
    struct slice bytes = text->bytes, plain;
    queue_plain(scan, text, "its strings", content_strings(scan->arena, bytes), true);
    /* A PNG's compressed comment: the chunk's name, a keyword, NUL, the method, and the stream. */
    for (size_t at, seen = 0; seen < 16 && (at = slice_find(bytes, SLICE("zTXt"))) != SLICE_NONE; seen++) {
        bytes = slice_from(bytes, at + 4);
        if (inflate_counted(scan, scan->arena, slice_from(bytes, slice_find_byte(bytes, '\0') + 2), &plain))
            queue(scan, text, "a compressed comment", plain, true);
    }
    if (slice_contains(bytes, "zTXt"))
        scan_unread(scan, "coverage/unread", text, "it passes the limit of 16 compressed comments");
    open_appended_zip(scan, text);
}

void containers_open_notebook(struct scan *scan, const struct text *text)
{
    struct slice bytes = text->bytes;
    slice_take_prefix(&bytes, UTF8_BOM);
    json_auto_t *notebook = json_loadb(bytes.ptr, bytes.len, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    const json_t *cells = json_object_get(notebook, "cells");
    struct buffer code = {.arena = scan->arena};
    if (!notebook && bytes.len)
        scan_unread(scan, "coverage/unread", text, "a notebook that is not valid JSON");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i), *source = json_object_get(cell, "source");
        if (!slice_is(slice_of(json_string_value(json_object_get(cell, "cell_type"))), "code"))
            continue;
        for (size_t line = 0; line < json_array_size(source); line++)
            buffer_add(&code, slice_of(json_string_value(json_array_get(source, line))));
        buffer_printf(&code, "%.*s\n", SLICE_ARGS(slice_of(json_string_value(source))));
    }
    struct text inner = scan_inner_text(text, whole, "its code cells", buffer_slice(&code));
    inner.language = LANGUAGE_PYTHON;
    scan_queue(scan, inner);
}
