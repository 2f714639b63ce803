#include "lib/skill/bundle.h"

#include "lib/base/fs.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/language.h"
#include "lib/skill/limits.h"
#include "lib/skill/plugin.h"

struct bundle {
    struct files files;
    const struct file *main;
    struct slice listing;
    struct digest digest;
};

bool bundle_is_main_name(struct slice name)
{
    return slice_among_nocase(name, "skill.md skills.md");
}

static const char *path_problem(struct slice path)
{
    if (slice_starts(path, "/"))
        return "is absolute";
    for (struct slice rest = path; rest.len;) {
        int32_t point = utf8_next(&rest);
        if (point == UTF8_INVALID)
            return "is not UTF-8; rename the file, or pack it with a tool that stores UTF-8 names";
        if (utf8_is_control(point))
            return "holds a control character";
        if (point == '\\')
            return "holds a backslash, which is a separator on Windows";
    }
    for (struct slice rest = path, part; slice_next(&rest, '/', &part);) {
        if (slice_is(part, ".."))
            return "climbs out of its folder";
        if (part.len == 0 || slice_is(part, "."))
            return "has an empty part";
    }
    return path.len == 0 || slice_ends(path, "/") ? "has an empty part" : NULL;
}

bool bundle_check_path(struct slice path, struct error *err)
{
    struct slice shown = utf8_prefix(path, 160);
    const char *problem = path_problem(path);
    if (problem)
        return fail(err, ERROR_UNSAFE_PATH, "the path '%.*s' %s", SLICE_ARGS(shown), problem);
    if (slice_count_byte(path, '/') > LIMIT_FOLDER_DEPTH)
        return fail(err, ERROR_LIMIT, "the path '%.*s' passes the limit of %zu folders deep", SLICE_ARGS(shown),
                    LIMIT_FOLDER_DEPTH);
    bool too_long = path.len > LIMIT_PATH_BYTES;
    for (struct slice part; slice_next(&path, '/', &part);)
        too_long = too_long || part.len > LIMIT_NAME_BYTES;
    return !too_long || fail(err, ERROR_LIMIT, "the path '%.*s' passes the limit of %zu bytes a name or %zu in all",
                             SLICE_ARGS(shown), LIMIT_NAME_BYTES, LIMIT_PATH_BYTES);
}

bool bundle_check_size(size_t files, size_t bytes, struct error *err)
{
    if (files > LIMIT_SKILL_FILES)
        return fail(err, ERROR_LIMIT, "passes the limit of %zu files a skill", LIMIT_SKILL_FILES);
    if (bytes > LIMIT_SKILL_BYTES)
        return fail(err, ERROR_LIMIT, "passes the limit of %zu MB unpacked a skill", LIMIT_SKILL_BYTES / MEGABYTE);
    return true;
}

struct claim {
    struct slice spelling;
    bool is_folder;
};

/* On a file system that ignores case or normal form, the later of two such paths would replace the vetted one. */
static bool claim_path(struct arena *arena, struct map *claims, struct slice path, struct error *err)
{
    for (bool is_folder = false; path.len; path = path_parent(path), is_folder = true) {
        struct slice key = utf8_fold(arena, path);
        struct claim *claim = map_get(claims, key);
        if (slice_is(key, BUNDLE_RECEIPT_FOLDER))
            return fail(err, ERROR_UNSAFE_PATH, "the path '%.*s' is kept for the install receipt", SLICE_ARGS(path));
        if (claim && is_folder && claim->is_folder && slice_equal(claim->spelling, path))
            return true;
        if (claim)
            return fail(err, ERROR_UNSAFE_PATH, "the paths '%.*s' and '%.*s' collide", SLICE_ARGS(claim->spelling),
                        SLICE_ARGS(path));
        claim = ARENA_NEW(arena, struct claim);
        *claim = (struct claim){path, is_folder};
        map_put(arena, claims, key, claim);
    }
    return true;
}

static bool check_files(const struct files *files, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct map claims = {0};
    size_t bytes = 0;
    LIST_EACH (file, files) {
        bytes += file->bytes.len;
        if (!bundle_check_size(files->count, bytes, err) || !bundle_check_path(slice_of(file->path), err) ||
            !claim_path(arena, &claims, slice_of(file->path), err))
            return false;
    }
    return true;
}

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct file *)a)->path, ((const struct file *)b)->path);
}

bool bundle_make(struct arena *arena, const struct files *files, const struct bundle **out, struct error *err)
{
    if (!check_files(files, err))
        return false;
    struct bundle *bundle = ARENA_NEW(arena, struct bundle);
    LIST_EACH (file, files)
        LIST_PUSH(arena, &bundle->files, *file);
    LIST_SORT(&bundle->files, by_path);

    struct buffer listing = {.arena = arena};
    LIST_EACH (file, &bundle->files) {
        struct slice path = slice_of(file->path);
        struct digest digest = digest_of(file->bytes);
        buffer_printf(&listing, "%s  %s\n", digest.hex, file->path);
        if (slice_is_nocase(path, "skill.md") || (!bundle->main && bundle_is_main_name(path)))
            bundle->main = file;
    }
    for (struct slice rest = SLICE(PLUGIN_MARKERS), marker; !bundle->main && slice_next(&rest, ' ', &marker);)
        bundle->main = bundle_find(bundle, marker);
    if (!bundle->main)
        return fail(err, ERROR_INPUT, "there is no SKILL.md that is a regular file");
    bundle->listing = buffer_slice(&listing);
    bundle->digest = digest_of(bundle->listing);
    *out = bundle;
    return true;
}

const struct files *bundle_files(const struct bundle *bundle)
{
    return &bundle->files;
}

const struct file *bundle_main(const struct bundle *bundle)
{
    return bundle->main;
}

bool bundle_is_plugin(const struct bundle *bundle)
{
    return plugin_is_marker(slice_of(bundle->main->path));
}

static int compare_with_path(const void *path, const void *file)
{
    return slice_compare(*(const struct slice *)path, slice_of(((const struct file *)file)->path));
}

const struct file *bundle_find(const struct bundle *bundle, struct slice path)
{
    if (!bundle->files.count)
        return NULL;
    return bsearch(&path, bundle->files.items, bundle->files.count, sizeof(struct file), compare_with_path);
}

struct slice bundle_listing(const struct bundle *bundle)
{
    return bundle->listing;
}

const struct digest *bundle_digest(const struct bundle *bundle)
{
    return &bundle->digest;
}

size_t bundle_size(const struct bundle *bundle)
{
    size_t bytes = 0;
    LIST_EACH (file, &bundle->files)
        bytes += file->bytes.len;
    return bytes;
}

bool bundle_is_executable(const struct file *file)
{
    return slice_starts(file->bytes, "#!") || language_is_native(file->bytes);
}

bool bundle_write(const struct bundle *bundle, int root, struct error *err)
{
    LIST_EACH (file, &bundle->files)
        if (!fs_create_file(root, file->path, file->bytes, bundle_is_executable(file) ? 0755 : 0644, err))
            return false;
    return true;
}

bool bundle_parse_listing(struct arena *arena, struct slice text, struct listing *out, struct error *err)
{
    *out = (struct listing){0};
    for (struct slice line, hex; slice_next(&text, '\n', &line);) {
        struct digest digest;
        if (!slice_take(&line, DIGEST_HEX_LEN, &hex) || !digest_parse(hex, &digest) || !slice_take_prefix(&line, "  "))
            return fail(err, ERROR_INPUT, "line %zu of the listing is not 'HASH  PATH'", out->count + 1);
        if (!bundle_check_path(line, err) || !bundle_check_size(out->count + 1, 0, err))
            return false;
        LIST_PUSH(arena, out, {arena_string(arena, line), digest});
    }
    return true;
}
