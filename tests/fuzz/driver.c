/* The libFuzzer program for the target in $FUZZ_TARGET, whose seed it writes to ./seed. Without one, it lists them. */
#include "lib/base/fs.h"
#include "tests/fuzz/targets.h"

#include <locale.h>
#include <sodium.h>
#include <stdio.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len);

static const struct fuzz_target *target;

int LLVMFuzzerInitialize(int *argc, char ***argv) // NOLINT(readability-non-const-parameter): libFuzzer's signature
{
    const char *name = getenv("FUZZ_TARGET");
    struct error err;
    (void)argc, (void)argv;
    for (size_t i = 0; i < fuzz_target_count; i++) {
        if (!name)
            puts(fuzz_targets[i].name);
        else if (strcmp(fuzz_targets[i].name, name) == 0)
            target = &fuzz_targets[i];
    }
    if (!target || !setlocale(LC_CTYPE, "C.UTF-8") || sodium_init() < 0 ||
        !fs_replace_file("seed", target->seed, 0644, &err))
        exit(name ? EXIT_FAILURE : EXIT_SUCCESS);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t len)
{
    AUTO_ARENA *arena = arena_open();
    target->run(arena, (struct slice){(const char *)bytes, len});
    return 0;
}
