#include "lib/skill/capability_list.h"

#include "generated/rule_lists.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/skill/host.h"
#include "lib/skill/service.h"
#include "lib/skill/tool.h"

enum { SIBLINGS_FOR_A_FOLDER = 3 };

static bool is_path(const struct capability *c)
{
    return c->kind == CAPABILITY_READ || c->kind == CAPABILITY_WRITE;
}

static bool every_run_has(const struct capability *c)
{
    struct slice value = slice_of(c->value);
    if (c->kind == CAPABILITY_EXEC)
        return tool_is_basic(value);
    if (capability_is_all_loopback(c)) /* a run has a loopback of its own */
        return true;
    return is_path(c) && (slice_among(value, "/tmp/ /var/tmp/") ||
                          (slice_starts(value, "/proc/") && !slice_contains(value, "environ")));
}

/* One name for each thing. */
static const char *usual_name(struct arena *arena, const struct capability *c)
{
    struct slice rest = slice_of(c->value);
    if (c->kind == CAPABILITY_EXEC && slice_is(rest, "python"))
        return "python3";
    if (c->kind == CAPABILITY_NETWORK && slice_is(host_split(rest).name, "127.0.0.1") &&
        slice_take_prefix(&rest, "127.0.0.1"))
        return arena_printf(arena, "localhost%.*s", SLICE_ARGS(rest));
    return c->value;
}

static void add_needs(struct arena *arena, const struct capability *program, struct capabilities *list)
{
    struct error malformed;
    for (struct slice rest = slice_of(tool_needs(slice_of(program->value))), text;
         slice_next_word(&rest, " ", &text);) {
        struct capability need;
        if (!capability_parse(arena, text, &need, &malformed))
            continue;
        need.evidence = CAPABILITY_FOUND;
        need.source = program->source;
        capabilities_add(arena, list, need);
    }
}

/* Several files in a program's own folder stand for the folder. One that many programs share is never named for them.
 */
static void add_folders(struct arena *arena, struct capabilities *list)
{
    struct capabilities folders = {0};
    struct map counts = {0};
    LIST_EACH (c, list) {
        struct slice folder = path_parent(slice_strip_end(slice_of(c->value), "/"));
        if (!is_path(c) || !slice_starts(folder, "~/") || slice_among(path_name(folder), list_shared_folders) ||
            slice_among(path_name(folder), list_guarded_folders))
            continue;
        struct capability whole = {c->kind, arena_printf(arena, "%.*s/", SLICE_ARGS(folder)), 0, c->source};
        struct slice key = slice_of(capability_format(arena, &whole));
        if (!map_get(&counts, key))
            map_put(arena, &counts, key, ARENA_NEW(arena, size_t));
        size_t *count = map_get(&counts, key);
        if (++*count == SIBLINGS_FOR_A_FOLDER)
            LIST_PUSH(arena, &folders, whole);
    }
    LIST_EACH (folder, &folders)
        capabilities_add(arena, list, *folder);
}

/* What was declared stays as it was written. Hosts stay too, since a reviewer may deny the wider pattern. */
static struct capabilities without_covered(struct arena *arena, struct capabilities *list)
{
    struct capabilities kept = {0};
    bool *is_covered = arena_alloc(arena, list->count + 1, sizeof *is_covered);
    LIST_EACH (narrow, list) {
        for (size_t i = 0; is_path(narrow) && !(narrow->evidence & CAPABILITY_DECLARED) && i < list->count; i++) {
            struct capability *wide = &list->items[i];
            if (wide == narrow || !capability_grants(wide, narrow))
                continue;
            is_covered[narrow - list->items] = true;
            wide->evidence |= wide->kind == narrow->kind ? narrow->evidence : 0;
        }
    }
    LIST_EACH (c, list)
        if (!is_covered[c - list->items])
            LIST_PUSH(arena, &kept, *c);
    return kept;
}

void capabilities_settle(struct arena *arena, struct capabilities *list)
{
    struct capabilities whole = {0};
    LIST_EACH (c, list) {
        struct capability named = *c;
        named.value = usual_name(arena, c);
        if (!every_run_has(c))
            capabilities_add(arena, &whole, named);
    }
    LIST_EACH (c, list)
        if (c->kind == CAPABILITY_EXEC)
            add_needs(arena, c, &whole);
    add_folders(arena, &whole);
    *list = without_covered(arena, &whole);
}

bool capability_is_unusual(const struct capability *c)
{
    struct slice value = slice_of(c->value);
    switch (c->kind) {
    case CAPABILITY_NETWORK:
        return slice_starts(value, "*") || slice_only(host_split(value).name, SET_DIGITS ".");
    case CAPABILITY_ENV:
        return service_of(value) != NULL;
    case CAPABILITY_EXEC:
        return slice_among(value, list_powerful_programs);
    case CAPABILITY_FETCH:
        return !slice_starts(value, "pkg:");
    case CAPABILITY_LISTEN:
        return true;
    default:
        return !slice_is(value, CAPABILITY_PROJECT);
    }
}

struct capabilities capabilities_for_reading(struct arena *arena, const struct capabilities *list)
{
    struct capabilities ordered = {0};
    unsigned unusual_kinds = 0;
    LIST_EACH (c, list)
        unusual_kinds |= (unsigned)capability_is_unusual(c) << c->kind;
    for (unsigned turn = 0; turn < 4 * CAPABILITY_KINDS; turn++) {
        bool wants_unusual_kind = turn < 2 * CAPABILITY_KINDS, wants_unusual = turn % 2 == 0;
        unsigned kind = turn / 2 % CAPABILITY_KINDS;
        LIST_EACH (c, list)
            if (c->kind == kind && (unusual_kinds >> kind & 1) == wants_unusual_kind &&
                capability_is_unusual(c) == wants_unusual)
                LIST_PUSH(arena, &ordered, *c);
    }
    return ordered;
}

const char *capability_gloss(const struct capability *c)
{
    if (c->kind == CAPABILITY_NETWORK && strcmp(c->value, "*") == 0)
        return " (hosts that are not known before it runs, so the others may not be all)";
    if (c->kind == CAPABILITY_LISTEN)
        return " (a server that the user's browser can reach)";
    return is_path(c) && strcmp(c->value, CAPABILITY_PROJECT) == 0 ? " (the user's project, and files named to it)"
                                                                   : "";
}
