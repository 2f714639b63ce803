#include "scanner/text/local_rules.h"

#include "lib/base/ascii.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

enum { SHORTEST_INDICATOR = 5 };

/* Threat feeds write hxxp://evil[.]example so that nobody follows it by accident. */
static void add_refanged(struct buffer *source, struct slice indicator)
{
    while (indicator.len) {
        struct slice byte = SLICE(".");
        if (slice_take_prefix(&indicator, "hxxp"))
            byte = SLICE("http");
        else if (!slice_take_prefix(&indicator, "[.]") && !slice_take_prefix(&indicator, "(.)"))
            slice_take(&indicator, 1, &byte);
        if (byte.len > 1 || ascii_is_alnum(slice_at(byte, 0)))
            buffer_add(source, byte);
        else
            buffer_printf(source, "\\x%02x", slice_at(byte, 0));
    }
}

static bool add_list(struct arena *arena, const char *path, struct slice text, struct local_rules *out,
                     struct error *err)
{
    struct buffer source = {.arena = arena}, name = source;
    struct digest hash;
    add_refanged(&name, path_name(slice_of(path)));
    for (size_t number = 1; text.len; number++) {
        struct slice line, comment;
        slice_next(&text, '\n', &line);
        line = slice_trim(line);
        if (slice_starts(line, "#") || !line.len)
            continue;
        comment = slice_from(line, slice_find(line, SLICE(" #")));
        line = slice_trim(slice_range(line, 0, line.len - comment.len));
        if (line.len < SHORTEST_INDICATOR || !utf8_valid(line) || slice_find_byte(line, '\0') != SLICE_NONE)
            return fail(err, ERROR_INPUT, "%s:%zu: an indicator is UTF-8 text of %d characters or more", path, number,
                        SHORTEST_INDICATOR);
        struct slice folded = utf8_fold(arena, line);
        if (digest_parse(folded, &hash)) {
            map_put(arena, &out->hashes, arena_copy(arena, slice_of(hash.hex)), path);
            continue;
        }
        buffer_printf(&source, "rule line_%zu { meta: id = \"local/indicator\" detail = \"%s:%zu\" strings: $mark = \"",
                      number, buffer_string(&name), number);
        add_refanged(&source, line);
        buffer_add_text(&source, "\" nocase fullword condition: $mark }\n");
    }
    LIST_PUSH(arena, &out->sources, {path, slice_of(buffer_string(&source))});
    return true;
}

/* Where lines end in a lone carriage return, the first comment would swallow the file. */
static struct slice with_line_feeds(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        bool ends_line = slice_at(text, i) == '\r' && slice_at(text, i + 1) != '\n';
        buffer_add_byte(&out, (char)(ends_line ? '\n' : text.ptr[i]));
    }
    return arena_copy(arena, buffer_slice(&out));
}

bool local_rules_read(struct arena *arena, const char *folder, struct local_rules *out, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    struct fs_entries entries;
    *out = (struct local_rules){0};
    if (!fs_open(AT_FDCWD, folder, O_DIRECTORY, &fd, err) || !fs_list(arena, fd, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        const char *path = path_join(arena, folder, entry->name);
        struct slice extension = path_extension(slice_of(path)), text;
        bool is_yara = slice_among_nocase(extension, "yar yara");
        if (entry->name[0] == '.' || (!is_yara && !slice_among_nocase(extension, "txt ioc")))
            continue;
        if (!fs_read_file(arena, AT_FDCWD, path, 32 * MEGABYTE, &text, err))
            return false;
        struct digest own = digest_of(text);
        out->digest = digest_of(slice_of(arena_printf(arena, "%s %s", out->digest.hex, own.hex)));
        slice_take_prefix(&text, UTF8_BOM);
        if (is_yara && slice_find_byte(text, '\0') != SLICE_NONE)
            return fail(err, ERROR_INPUT, "%s holds a NUL; save it as UTF-8", path);
        text = with_line_feeds(arena, text);
        if (is_yara)
            LIST_PUSH(arena, &out->sources, {path, text});
        else if (!add_list(arena, path, text, out, err))
            return false;
    }
    return out->sources.count || fail(err, ERROR_INPUT, "%s holds no .yar file and no .txt list of indicators", folder);
}
