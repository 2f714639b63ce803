/* usage: fuzz-replay CORPORA
 * Gives each target its seed, seeded damage to that, and the files in CORPORA/TARGET. It needs no libFuzzer. */
#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "tests/fuzz/targets.h"

#include <locale.h>
#include <sodium.h>
#include <stdio.h>

enum { ROUNDS = 400, EDITS = 4 };

/* Replaces a short stretch with a random byte, or with another stretch. */
static struct slice damage(struct arena *arena, struct slice input, unsigned *seed)
{
    struct buffer out = {.arena = arena};
    size_t at = (size_t)rand_r(seed) % (input.len + 1), from = (size_t)rand_r(seed) % (input.len + 1);
    buffer_add(&out, slice_range(input, 0, at));
    if (rand_r(seed) % 2)
        buffer_add_byte(&out, (char)rand_r(seed));
    else
        buffer_add(&out, slice_range(input, from, from + (size_t)rand_r(seed) % 16));
    buffer_add(&out, slice_from(input, at + (size_t)rand_r(seed) % 8));
    return buffer_slice(&out);
}

static bool replay(const struct fuzz_target *target, const char *corpora, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *folder = path_join(arena, corpora, target->name);
    struct fs_entries saved = {0};
    unsigned seed = 1;
    if (!target->run(arena, target->seed))
        return fail(err, ERROR_INPUT, "it refuses its seed");
    for (int round = 0; round < ROUNDS; round++) {
        AUTO_ARENA *scratch = arena_open();
        struct slice input = target->seed;
        for (int edit = 0; edit <= round % EDITS; edit++)
            input = damage(scratch, input, &seed);
        target->run(scratch, input);
    }
    if (!fs_list_path(arena, folder, &saved, err))
        return false;
    LIST_EACH (entry, &saved) {
        AUTO_ARENA *scratch = arena_open();
        struct slice input;
        if (!fs_read_file(scratch, AT_FDCWD, path_join(scratch, folder, entry->name), SIZE_MAX, &input, err))
            return false;
        target->run(scratch, input);
    }
    return saved.count || fail(err, ERROR_NOT_FOUND, "it has no saved inputs");
}

int main(int argc, char **argv)
{
    struct error err;
    int status = EXIT_SUCCESS;
    if (argc != 2 || !setlocale(LC_CTYPE, "C.UTF-8") || sodium_init() < 0)
        return EXIT_FAILURE;
    for (const struct fuzz_target *target = fuzz_targets; target < fuzz_targets + fuzz_target_count; target++) {
        if (replay(target, argv[1], &err))
            continue;
        printf("%s: %s\n", target->name, err.message);
        status = EXIT_FAILURE;
    }
    return status;
}
