#include "importer/fingerprint.h"

#include "lib/base/ascii.h"
#include "lib/base/json.h"
#include "lib/base/map.h"

/* JavaScript's localeCompare() in English, which sets case aside until all else is equal. */
static const char collation[] = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$" SET_DIGITS SET_LOWER;

static int weight(char byte)
{
    const char *found = byte ? strchr(collation, ascii_to_lower((unsigned char)byte)) : NULL;
    return found ? (int)(found - collation) + 1 : (unsigned char)byte;
}

static int by_locale(const void *left, const void *right)
{
    const char *a = ((const struct hashed_file *)left)->path, *b = ((const struct hashed_file *)right)->path;
    size_t i = 0;
    while (a[i] && weight(a[i]) == weight(b[i]))
        i++;
    return a[i] || b[i] ? ORDER(weight(a[i]), weight(b[i])) : strcmp(b, a);
}

/* As a walk meets them. */
static int by_folder(const void *left, const void *right)
{
    const char *a = ((const struct hashed_file *)left)->path, *b = ((const struct hashed_file *)right)->path;
    while (*a && *a == *b)
        a++, b++;
    return ORDER(*a == '/' ? 1 : (unsigned char)*a, *b == '/' ? 1 : (unsigned char)*b);
}

struct hashed_file fingerprint_file(const struct file *file)
{
    return (struct hashed_file){file->path, file->bytes.len, digest_of(file->bytes)};
}

bool fingerprint_is_dot_path(const char *path)
{
    return *path == '.' || strstr(path, "/.");
}

static struct digest hash_tree(struct arena *arena, struct hashed_files *files)
{
    json_auto_t *entries = json_array();
    struct map folders = {0};
    LIST_SORT(files, by_folder);
    LIST_EACH (file, files) {
        for (const char *slash = strchr(file->path, '/'); slash; slash = strchr(slash + 1, '/')) {
            struct slice folder = {file->path, (size_t)(slash - file->path)};
            if (map_add(arena, &folders, folder))
                json_array_append_new(entries,
                                      json_pack("{s:s%, s:s}", "path", folder.ptr, folder.len, "type", "directory"));
        }
        json_array_append_new(
            entries, json_pack("{s:s, s:s, s:s}", "path", file->path, "type", "file", "sha256", file->digest.hex));
    }
    size_t len = json_dumpb(entries, NULL, 0, JSON_COMPACT);
    char *text = arena_bytes(arena, len);
    return digest_of((struct slice){text, json_dumpb(entries, text, len, JSON_COMPACT)});
}

struct digest fingerprint_of(enum fingerprint_kind kind, struct hashed_files *files)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer lines = {.arena = arena};
    if (kind == FINGERPRINT_TREE)
        return hash_tree(arena, files);
    LIST_SORT(files, by_locale);
    LIST_EACH (file, files) {
        if (kind == FINGERPRINT_GITHUB) {
            buffer_printf(&lines, "\n%s", file->path);
            buffer_add_byte(&lines, 0);
            buffer_printf(&lines, "%zu", file->size);
            buffer_add_byte(&lines, 0);
            buffer_add_text(&lines, file->digest.hex);
        } else if (!fingerprint_is_dot_path(file->path)) {
            buffer_printf(&lines, "\n%s:%s", file->path, file->digest.hex);
        }
    }
    return digest_of(slice_from(buffer_slice(&lines), 1));
}
