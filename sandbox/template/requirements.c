#include "sandbox/template/requirements.h"

#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

static bool read_text(struct arena *arena, const char *path, struct slice *out, struct error *err)
{
    if (!fs_read_file(arena, AT_FDCWD, path, 32 * MEGABYTE, out, err))
        return false;
    slice_take_prefix(out, UTF8_BOM);
    return slice_find_byte(*out, '\0') == SLICE_NONE ||
           fail(err, ERROR_INPUT, "%s is UTF-16 or not text; save it as UTF-8", path);
}

/* Both tools write each package as a table that starts with its name and version. */
static struct slice pins_of_lock(struct arena *arena, struct slice lock)
{
    struct buffer out = {.arena = arena};
    for (size_t at; (at = slice_find(lock, SLICE("[[package]]"))) != SLICE_NONE;) {
        struct slice lines[4] = {0};
        lock = slice_from(lock, at);
        for (size_t i = 0; i < COUNT_OF(lines) && slice_next(&lock, '\n', &lines[i]); i++)
            lines[i] = slice_trim(lines[i]);
        bool is_project = slice_starts(lines[3], "source") && !slice_contains(lines[3], "registry");
        if (slice_take_prefix(&lines[1], "name = ") && slice_take_prefix(&lines[2], "version = ") && !is_project)
            buffer_printf(&out, "%.*s==%.*s\n", SLICE_ARGS(slice_strip(lines[1], "\"")),
                          SLICE_ARGS(slice_strip(lines[2], "\"")));
    }
    return buffer_slice(&out);
}

/* pip would run setup.py for a path or a URL, and an option could turn that back on for the rest. */
static bool names_only_a_package(struct slice line)
{
    struct slice requirement = slice_range(line, 0, slice_span_until(line, ";"));
    size_t name = slice_span(requirement, SET_ALNUM "._-");
    for (struct slice rest = line, word; slice_next_word(&rest, " \t\\", &word);)
        if (slice_starts(word, "-") && !slice_starts(word, "--hash="))
            return false;
    bool is_archive =
        slice_among_nocase(path_extension(slice_range(requirement, 0, name)), "gz zip tar tgz bz2 xz whl");
    return !is_archive && !slice_starts(line, ".") && slice_span_until(requirement, "/@$") == requirement.len;
}

bool requirements_read_pip(struct arena *arena, const char *path, struct slice *out, struct error *err)
{
    struct slice text;
    return read_text(arena, path, &text, err) && requirements_clean_pip(arena, path, text, out, err);
}

bool requirements_clean_pip(struct arena *arena, const char *path, struct slice text, struct slice *out,
                            struct error *err)
{
    struct buffer clean = {.arena = arena};
    struct slice line;
    text = slice_contains(text, "[[package]]") ? pins_of_lock(arena, text) : text;
    for (size_t number = 1; slice_next(&text, '\n', &line); number++) {
        line = slice_trim(slice_range(line, 0, slice_span_until(line, "#")));
        if (line.len && (!slice_only(line, SET_ALNUM " \t._-[],<>=!~*+();:'\"\\") || !names_only_a_package(line)))
            return fail(
                err, ERROR_INPUT,
                "%s: line %zu: '%.*s' is not a package of the index; a template takes no options, paths or URLs", path,
                number, SLICE_ARGS(utf8_prefix(line, 100)));
        /* The space keeps a continued line from finishing a word. */
        bool continues = slice_take_suffix(&line, "\\");
        buffer_printf(&clean, "%.*s%s\n", SLICE_ARGS(line), continues ? " \\" : "");
    }
    *out = buffer_slice(&clean);
    return slice_trim(*out).len || fail(err, ERROR_INPUT, "%s names no package", path);
}

static bool read_json(struct arena *arena, const char *path, json_t **out, struct error *err)
{
    struct slice text;
    return read_text(arena, path, &text, err) && (json_parse(text, out, err) || wrap(err, "%s", path));
}

/* `lock` may be NULL. False if `package` names none. */
static bool make_npm_files(struct arena *arena, const json_t *package, const json_t *lock, struct files *out)
{
    json_auto_t *manifest = json_object();
    for (struct slice rest = SLICE("dependencies devDependencies optionalDependencies overrides"), key;
         slice_next(&rest, ' ', &key);)
        if (json_object_size(json_object_getn(package, key.ptr, key.len)))
            json_object_setn(manifest, key.ptr, key.len, json_object_getn(package, key.ptr, key.len));
    *out = (struct files){0};
    LIST_PUSH(arena, out, {"package.json", slice_of(json_format(arena, manifest))});
    if (lock)
        LIST_PUSH(arena, out, {"package-lock.json", slice_of(json_format(arena, lock))});
    return json_object_size(manifest) > 0;
}

bool requirements_of_npm_lock(struct arena *arena, struct slice text, struct files *out, struct error *err)
{
    json_auto_t *lock = NULL;
    return json_parse(text, &lock, err) &&
           (make_npm_files(arena, json_object_get(json_object_get(lock, "packages"), ""), lock, out) ||
            fail(err, ERROR_INPUT, "the lock names no npm package"));
}

bool requirements_read_npm(struct arena *arena, const char *path, struct files *out, struct error *err)
{
    json_auto_t *given = NULL, *beside = NULL;
    const char *folder = path_folder(arena, path);
    if (!read_json(arena, path, &given, err))
        return false;
    bool is_lock = json_object_get(given, "lockfileVersion");
    const char *other = path_join(arena, folder, is_lock ? "package.json" : "package-lock.json");
    if (fs_exists(other) && !read_json(arena, other, &beside, err))
        return false;
    const json_t *lock = is_lock ? given : beside, *root = json_object_get(json_object_get(lock, "packages"), "");
    const json_t *package = !is_lock ? given : root ? root : beside;
    return make_npm_files(arena, package, lock, out) || fail(err, ERROR_INPUT, "%s names no package", path);
}
