#include "scanner/code/api_names.h"

struct slices api_names_expand(struct arena *arena, struct slice names)
{
    struct slices out = {0};
    for (struct slice word, module, members, member; slice_next_word(&names, " ", &word);) {
        if (!slice_cut(word, '{', &module, &members))
            LIST_PUSH(arena, &out, word);
        while (slice_next_word(&members, ",}", &member))
            LIST_PUSH(arena, &out, slice_of(arena_printf(arena, "%.*s%.*s", SLICE_ARGS(module), SLICE_ARGS(member))));
    }
    return out;
}
