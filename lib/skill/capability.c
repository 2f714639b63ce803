#include "lib/skill/capability.h"

#include "lib/base/buffer.h"
#include "lib/base/utf8.h"
#include "lib/skill/host.h"
#include "lib/skill/limits.h"

static bool is_variable(struct slice value)
{
    return slice_only(value, SET_ALNUM "_") && slice_span(value, SET_DIGITS) == 0;
}

static bool is_port(struct slice value)
{
    uint64_t number;
    return slice_to_number(value, &number) && number > 0 && number <= UINT16_MAX;
}

static bool is_listener(struct slice value)
{
    return slice_is(value, "*") || (is_port(value) && !slice_starts(value, "0"));
}

static bool is_host(struct slice value)
{
    struct slice host, port;
    if (slice_take_prefix(&value, "$"))
        return is_variable(value);
    if (!slice_ends(value, "]") && slice_cut_last(value, ':', &host, &port)) {
        if (!is_port(port))
            return false;
        value = host;
    }
    if (slice_take_prefix(&value, "["))
        return slice_take_suffix(&value, "]") && slice_only(value, SET_DIGITS "abcdefABCDEF:.");
    slice_take_prefix(&value, "*.");
    return slice_is(value, "*") || (slice_only(value, SET_ALNUM "-._") && slice_strip(value, ".").len == value.len &&
                                    !slice_contains(value, ".."));
}

static bool is_path(struct slice value)
{
    return (slice_starts(value, "/") || slice_starts(value, "~/") || slice_starts(value, CAPABILITY_PROJECT)) &&
           !slice_contains(value, "/../") && !slice_ends(value, "/..");
}

static bool is_program(struct slice value)
{
    return slice_only(value, SET_ALNUM "._+-@[") && !slice_among(value, ". ..");
}

static bool is_locator(struct slice value)
{
    return (slice_starts(value, "pkg:") || slice_contains(value, "://")) && !slice_contains(value, " ");
}

static const struct {
    const char *name;
    bool (*valid)(struct slice value);
    const char *expected;
} kinds[] = {
    [CAPABILITY_NETWORK] = {"network", is_host, "HOST[:PORT], *.SUFFIX, $VAR or *"},
    [CAPABILITY_ENV] = {"env", is_variable, "a variable's name"},
    [CAPABILITY_READ] = {"read", is_path, "a path from ./, ~/ or /"},
    [CAPABILITY_WRITE] = {"write", is_path, "a path from ./, ~/ or /"},
    [CAPABILITY_EXEC] = {"exec", is_program, "a program's name"},
    [CAPABILITY_FETCH] = {"fetch", is_locator, "a URL or a package URL"},
    [CAPABILITY_LISTEN] = {"listen", is_listener, "a port or *"},
};

const char *capability_kind_name(enum capability_kind kind)
{
    return kinds[kind].name;
}

const char *capability_format(struct arena *arena, const struct capability *capability)
{
    return arena_printf(arena, "%s:%s", kinds[capability->kind].name, capability->value);
}

static bool is_printable(struct slice text)
{
    while (text.len) {
        int32_t point = utf8_next(&text);
        if (point == UTF8_INVALID || utf8_is_control(point))
            return false;
    }
    return true;
}

/* One spelling for each path, so that a policy and a reviewer see what a run will get. */
static struct slice plain_path(struct arena *arena, struct slice path)
{
    struct buffer out = {.arena = arena};
    bool is_tree = slice_ends(path, "/");
    buffer_add_text(&out, slice_take_prefix(&path, "~") ? "~" : slice_take_prefix(&path, ".") ? "." : "");
    for (struct slice name; slice_next_word(&path, "/", &name);)
        if (!slice_is(name, "."))
            buffer_printf(&out, "/%.*s", SLICE_ARGS(name));
    buffer_add_text(&out, is_tree ? "/" : slice_contains(buffer_slice(&out), "/") ? "" : "/.");
    return buffer_slice(&out);
}

bool capability_make(struct arena *arena, enum capability_kind kind, struct slice value, struct capability *out,
                     struct error *err)
{
    if (value.len > LIMIT_PATH_BYTES || !is_printable(value) || !kinds[kind].valid(value))
        return fail(err, ERROR_INPUT, "'%s:%.*s' is not a capability: expected %s", kinds[kind].name,
                    SLICE_ARGS(utf8_prefix(value, 120)), kinds[kind].expected);
    if (kind == CAPABILITY_READ || kind == CAPABILITY_WRITE)
        value = plain_path(arena, value);
    bool folds = kind == CAPABILITY_NETWORK && !slice_starts(value, "$");
    *out = (struct capability){.kind = kind, .value = (folds ? utf8_fold(arena, value) : arena_copy(arena, value)).ptr};
    return true;
}

bool capability_parse(struct arena *arena, struct slice text, struct capability *out, struct error *err)
{
    struct slice kind, value;
    slice_cut(text, ':', &kind, &value);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (slice_is_nocase(slice_trim(kind), kinds[i].name))
            return capability_make(arena, (enum capability_kind)i, slice_trim(value), out, err);
    return fail(err, ERROR_INPUT,
                "'%.*s' is not a capability: expected network:, env:, read:, write:, exec:, fetch: or listen:",
                SLICE_ARGS(utf8_prefix(text, 120)));
}

bool capability_grants(const struct capability *wide, const struct capability *narrow)
{
    struct slice value = slice_of(wide->value), other = slice_of(narrow->value);
    if (wide->kind == CAPABILITY_NETWORK && narrow->kind == CAPABILITY_NETWORK)
        return host_covers(value, other);
    if (wide->kind == CAPABILITY_LISTEN && narrow->kind == CAPABILITY_LISTEN)
        return slice_is(value, "*") || slice_equal(value, other);
    bool is_as_strong = wide->kind == CAPABILITY_WRITE
                            ? narrow->kind == CAPABILITY_WRITE || narrow->kind == CAPABILITY_READ
                            : wide->kind == CAPABILITY_READ && narrow->kind == CAPABILITY_READ;
    /* A path inside the project is named because the project as a whole does not open it. */
    bool is_tree = slice_ends(value, "/") && !slice_is(value, CAPABILITY_PROJECT);
    return is_as_strong && (slice_equal(value, other) || (is_tree && slice_starts(other, wide->value)));
}

const char *capability_port(struct arena *arena, unsigned port)
{
    enum { FIRST_CHOSEN_PORT = 32768 };
    return port >= FIRST_CHOSEN_PORT ? "*" : arena_printf(arena, "%u", port);
}

bool capability_is_all_loopback(const struct capability *capability)
{
    struct slice value = slice_of(capability->value);
    return capability->kind == CAPABILITY_NETWORK && host_is_loopback(value) && !host_split(value).port.len;
}

bool capability_undoes_denial(const struct capability *kept, const struct capability *denied)
{
    if (kept->kind != CAPABILITY_NETWORK || denied->kind != CAPABILITY_NETWORK)
        return capability_grants(kept, denied);
    /* To deny a wide pattern and keep a part of it is how a reviewer narrows it. */
    return host_overlaps(slice_of(kept->value), slice_of(denied->value)) &&
           (capability_grants(kept, denied) || !capability_grants(denied, kept));
}

/* Whether it is in the list; `*at` is where it is or belongs. */
static bool locate(const struct capabilities *list, const struct capability *wanted, size_t *at)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        *at = low + (high - low) / 2;
        const struct capability *middle = &list->items[*at];
        int order =
            middle->kind != wanted->kind ? ORDER(middle->kind, wanted->kind) : strcmp(middle->value, wanted->value);
        if (order == 0)
            return true;
        if (order < 0)
            low = *at + 1;
        else
            high = *at;
    }
    *at = low;
    return false;
}

bool capabilities_add(struct arena *arena, struct capabilities *list, struct capability capability)
{
    size_t at;
    if (locate(list, &capability, &at)) {
        list->items[at].evidence |= capability.evidence;
        list->items[at].source = list->items[at].source.file ? list->items[at].source : capability.source;
        return true;
    }
    if (list->count == LIMIT_CAPABILITIES)
        return false;
    LIST_PUSH(arena, list, capability);
    memmove(&list->items[at + 1], &list->items[at], (list->count - 1 - at) * sizeof capability);
    list->items[at] = capability;
    return true;
}

const struct capability *capabilities_find(const struct capabilities *list, const struct capability *capability)
{
    size_t at;
    return locate(list, capability, &at) ? &list->items[at] : NULL;
}

bool capabilities_grant(const struct capabilities *list, const struct capability *capability)
{
    LIST_EACH (wide, list)
        if (capability_grants(wide, capability))
            return true;
    return capabilities_find(list, capability) != NULL;
}

bool capabilities_remove(struct capabilities *list, const struct capability *capability)
{
    size_t at;
    if (!locate(list, capability, &at))
        return false;
    list->count--;
    memmove(&list->items[at], &list->items[at + 1], (list->count - at) * sizeof *capability);
    return true;
}

struct strings capabilities_only_in(struct arena *arena, const struct capabilities *list,
                                    const struct capabilities *others)
{
    struct strings texts = {0};
    LIST_EACH (capability, list)
        if (!capabilities_find(others, capability))
            LIST_PUSH(arena, &texts, capability_format(arena, capability));
    return texts;
}

struct strings capabilities_format(struct arena *arena, const struct capabilities *list)
{
    return capabilities_only_in(arena, list, &(struct capabilities){0});
}
