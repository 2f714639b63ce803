#include "lib/skill/host.h"

#include "lib/base/arena.h"

#include <libpsl.h>

/* A sandbox's hosts file makes these one. */
#define LOOPBACK_NAMES "localhost 127.0.0.1 [::1]"

struct host host_split(struct slice text)
{
    struct host host = {text, SLICE("")};
    if (!slice_ends(text, "]"))
        slice_cut_last(text, ':', &host.name, &host.port);
    return host;
}

bool host_is_loopback(struct slice host)
{
    struct slice name = host_split(host).name;
    return slice_among_nocase(name, LOOPBACK_NAMES " 0.0.0.0 [::]") ||
           (slice_starts(name, "127.") && slice_only(name, SET_DIGITS "."));
}

static bool name_covers(struct slice wide, struct slice narrow)
{
    if (slice_equal(wide, narrow) || (slice_among(wide, LOOPBACK_NAMES) && slice_among(narrow, LOOPBACK_NAMES)))
        return true;
    if (slice_is(wide, "*"))
        return !host_is_loopback(narrow);
    return slice_take_prefix(&wide, "*") && narrow.len > wide.len &&
           slice_equal(slice_from(narrow, narrow.len - wide.len), wide);
}

static bool is_same_port(struct slice a, struct slice b)
{
    uint64_t first, second;
    return slice_to_number(a, &first) && slice_to_number(b, &second) && first == second;
}

bool host_covers(struct slice wide, struct slice narrow)
{
    struct host a = host_split(wide), b = host_split(narrow);
    return name_covers(a.name, b.name) && (!a.port.len || is_same_port(a.port, b.port));
}

bool host_overlaps(struct slice a, struct slice b)
{
    struct host first = host_split(a), second = host_split(b);
    bool share_a_port = !first.port.len || !second.port.len || is_same_port(first.port, second.port);
    return share_a_port && (name_covers(first.name, second.name) || name_covers(second.name, first.name));
}

struct slice host_domain(struct slice name)
{
    AUTO_ARENA *arena = arena_open();
    const char *lower = arena_lower(arena, name).ptr;
    for (struct slice label, rest; slice_cut(name, '.', &label, &rest); name = rest) {
        lower += label.len + 1;
        if (psl_is_public_suffix2(psl_builtin(), lower, PSL_TYPE_ICANN))
            break;
    }
    return name;
}
