#include "registry/state.h"

#include "lib/base/list.h"

#define NAME(constant, name) name,
static const char *const names[] = {EACH_STATE(NAME)};

const char *state_name(enum state state)
{
    return names[state];
}

bool state_parse(const char *name, enum state *out)
{
    for (*out = 0; *out < COUNT_OF(names); ++*out)
        if (slice_is(slice_of(name), names[*out]))
            return true;
    *out = STATE_FAILED;
    return false;
}
