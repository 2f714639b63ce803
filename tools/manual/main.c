/* usage: manual FOLDER, which is then laid out as /usr/share is. */
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "tools/manual/manual.h"

static const struct {
    const char *path;
    void (*write)(struct buffer *out);
} completions[] = {
    {"bash-completion/completions/skillvet", complete_bash},
    {"zsh/site-functions/_skillvet", complete_zsh},
    {"fish/vendor_completions.d/skillvet.fish", complete_fish},
};

static bool write_all(struct arena *arena, const char *folder, struct error *err)
{
    for (size_t i = 0; i <= command_count; i++) {
        const struct command *command = i < command_count ? &command_table[i] : NULL;
        struct buffer page = {.arena = arena};
        man_write(&page, command);
        if (!fs_create_file(AT_FDCWD, arena_printf(arena, "%s/man/man1/%s.1", folder, man_name(arena, command)),
                            buffer_slice(&page), 0644, err))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(completions); i++) {
        struct buffer script = {.arena = arena};
        completions[i].write(&script);
        if (!fs_create_file(AT_FDCWD, path_join(arena, folder, completions[i].path), buffer_slice(&script), 0644, err))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    AUTO_ARENA *arena = arena_open();
    struct error err;
    if (argc == 2 ? write_all(arena, argv[1], &err) : fail(&err, ERROR_USAGE, "it needs one FOLDER"))
        return EXIT_SUCCESS;
    (void)fprintf(stderr, "manual: %s\n", err.message);
    return EXIT_FAILURE;
}
