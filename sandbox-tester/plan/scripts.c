#include "sandbox-tester/plan/scripts.h"

#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "sandbox-tester/plan/words.h"
#include "sandbox/jail.h"

struct candidates LIST_OF(struct script *);

static const struct {
    const char *extensions, *program;
} interpreters[] = {
    {"ps1 psm1", "pwsh"}, {"rb", "ruby"}, {"pl", "perl"}, {"php", "php"}, {"lua", "lua"},
};

/* NULL if none is known. */
static const char *interpreter_of(struct arena *arena, const struct file *file, enum language language)
{
    struct slice named = language_interpreter(file->bytes);
    if (language == LANGUAGE_SHELL)
        return slice_is(named, "sh") ? "sh" : "bash";
    if (language == LANGUAGE_PYTHON)
        return "python3";
    if (language == LANGUAGE_JAVASCRIPT || language == LANGUAGE_TYPESCRIPT)
        return "node";
    if (slice_only(named, SET_ALNUM ".-_"))
        return arena_string(arena, named);
    for (size_t i = 0; i < COUNT_OF(interpreters); i++)
        if (slice_among_nocase(path_extension(slice_of(file->path)), interpreters[i].extensions))
            return interpreters[i].program;
    return NULL;
}

/* A module that imports from its own package runs only as a part of it. */
static const char *as_module(struct arena *arena, const struct file *file)
{
    struct slice path = slice_of(file->path);
    struct buffer name = {.arena = arena};
    const char *own_import = arena_printf(arena, "\nfrom %.*s.", (int)slice_span_until(path, "/"), path.ptr);
    if (!(slice_contains(file->bytes, "\nfrom .") || slice_contains(file->bytes, own_import)) ||
        !slice_take_suffix(&path, ".py") || !slice_contains(path, "/") || !slice_only(path, SET_ALNUM "_/"))
        return NULL;
    for (struct slice part; slice_next(&path, '/', &part);)
        buffer_printf(&name, "%s%.*s", name.len ? "." : "-m ", SLICE_ARGS(part));
    return buffer_string(&name);
}

static struct script describe(struct arena *arena, const struct file *file, const char *folder)
{
    struct script script = {.file = file};
    enum language language = language_of_file(slice_of(file->path), file->bytes);
    const char *interpreter = interpreter_of(arena, file, language), *module = as_module(arena, file);
    const char *path = arena_printf(arena, "%s/%s", folder, words_quote(arena, file->path));
    if (language_is_native(file->bytes))
        script.obstacle = "native programs are not run";
    else if (!interpreter)
        script.obstacle = "no interpreter is known for it";
    else if (!jail_has_program(interpreter))
        script.obstacle = arena_printf(arena, "%s is not installed", interpreter);
    else if (language == LANGUAGE_TYPESCRIPT && !jail_has_program("esbuild"))
        script.obstacle = "esbuild is not installed";
    else
        script.launch = arena_printf(arena, "%s %s", interpreter, module ? module : path);
    return script;
}

/* Without its extension and case, and with hyphens for underscores. */
static struct slice stem_of(struct arena *arena, struct slice name)
{
    struct buffer stem = {.arena = arena};
    name = arena_lower(arena, name);
    if (language_is_script(language_of_label(path_extension(name))))
        name.len -= path_extension(name).len + 1;
    for (size_t i = 0; i < name.len; i++)
        buffer_add_byte(&stem, (char)(name.ptr[i] == '_' ? '-' : name.ptr[i]));
    return buffer_slice(&stem);
}

static void file_under(struct arena *arena, struct map *map, struct slice key, struct script *script)
{
    struct candidates *list = map_get(map, key);
    if (!list)
        map_put(arena, map, key, list = ARENA_NEW(arena, struct candidates));
    LIST_PUSH(arena, list, script);
}

struct scripts scripts_index(struct arena *arena, const struct bundle *bundle, const struct hints *hints,
                             const char *folder)
{
    const char *slug = path_name(slice_of(folder)).ptr;
    struct scripts scripts = {0};
    LIST_EACH (file, bundle_files(bundle))
        if (language_is_program(file))
            LIST_PUSH(arena, &scripts.all, describe(arena, file, folder));
    LIST_EACH (script, &scripts.all) {
        struct slice name = path_name(slice_of(script->file->path));
        file_under(arena, &scripts.names, name, script);
        file_under(arena, &scripts.stems, stem_of(arena, name), script);
    }
    LIST_EACH (hint, hints) {
        struct script *script = hint->kind == HINT_ALIAS ? scripts_find(&scripts, slice_of(hint->value)) : NULL;
        if (script && !map_get(&scripts.aliases, slice_of(hint->name)))
            map_put(arena, &scripts.aliases, slice_of(hint->name), script);
    }
    struct script *main = scripts.all.count == 1 ? scripts.all.items : NULL;
    for (struct slice rest = SLICE("./cli ./main ./index ./__main__"), name; !main && slice_next(&rest, ' ', &name);)
        main = scripts_find(&scripts, name);
    if (main && !scripts_find(&scripts, slice_of(slug)) && !jail_has_program(slug))
        map_put(arena, &scripts.aliases, slice_of(slug), main);
    return scripts;
}

static size_t common_ending(struct slice a, struct slice b)
{
    size_t len = 0;
    while (len < MIN(a.len, b.len) && a.ptr[a.len - 1 - len] == b.ptr[b.len - 1 - len])
        len++;
    return len;
}

struct script *scripts_find(const struct scripts *scripts, struct slice word)
{
    AUTO_ARENA *arena = arena_open();
    struct slice path = words_unquote(word), name = path_name(path);
    const struct candidates *list = map_get(&scripts->names, name);
    name = list ? name : slice_range(name, 0, slice_span_until(name, "@")); /* a package's version */
    struct script *best = list ? NULL : map_get(&scripts->aliases, name);
    if (best)
        return best;
    list = list ? list : map_get(&scripts->stems, stem_of(arena, name));
    if (!list || (slice_only(path, SET_ALNUM "_-") && jail_has_program(arena_string(arena, path))))
        return NULL;
    LIST_EACH (script, list)
        if (!best ||
            common_ending(slice_of((*script)->file->path), path) > common_ending(slice_of(best->file->path), path))
            best = *script;
    return best;
}
