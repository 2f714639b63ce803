#include "registry/server/site/markdown.h"
#include "tests/fuzz/targets.h"
#include "tests/unit/support.h"

enum { ROUNDS = 400, EDITS = 4 };

/* Replaces a short stretch with a random byte, or with another stretch. */
static struct slice mutate(struct arena *arena, struct slice input, uint64_t *seed)
{
    struct buffer out = {.arena = arena};
    size_t at = next_random(seed) % (input.len + 1), from = next_random(seed) % (input.len + 1);
    buffer_add(&out, slice_range(input, 0, at));
    if (next_random(seed) % 2)
        buffer_add_byte(&out, (char)next_random(seed));
    else
        buffer_add(&out, slice_range(input, from, from + next_random(seed) % 16));
    buffer_add(&out, slice_from(input, at + next_random(seed) % 8));
    return buffer_slice(&out);
}

static void parsers_accept_their_seeds_and_survive_damage_to_them(void **state)
{
    struct fixture *f = *state;
    uint64_t seed = 1;
    for (const struct fuzz_target *target = fuzz_targets; target < fuzz_targets + fuzz_target_count; target++) {
        if (!target->run(f->arena, target->seed))
            fail_msg("the target %s refuses its seed", target->name);
        for (int round = 0; round < ROUNDS; round++) {
            AUTO_ARENA *arena = arena_open();
            struct slice input = target->seed;
            for (int edit = 0; edit <= round % EDITS; edit++)
                input = mutate(arena, input, &seed);
            target->run(arena, input);
        }
    }
}

static void a_page_holds_nothing_from_beyond_its_source(void **state)
{
    struct fixture *f = *state;
    struct slice text = SLICE("\ne\0* [<\x9f"
                              "cript?\xf3;\0 amg](,h?;");
    assert_true(markdown_tokens(f->arena, arena_copy(f->arena, text)).len < 20 * text.len);
}

SUITE(fuzz, TEST(a_page_holds_nothing_from_beyond_its_source),
      TEST(parsers_accept_their_seeds_and_survive_damage_to_them));
