#include "cli/arguments.h"
#include "lib/base/system.h"

#include <fcntl.h>
#include <locale.h>
#include <sodium.h>
#include <unistd.h>

static bool run(int argc, char **argv, struct invocation *invocation, struct error *err)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        output_line(&invocation->out, "skillvet %s (rules %.12s)", SKILLVET_VERSION, rule_set_hash);
        return true;
    }
    if (!arguments_parse(argc, argv, invocation, err))
        return false;
    if (invocation_option(invocation, OPTION_HELP)) {
        arguments_print_help(invocation, &invocation->out);
        return true;
    }
    if (!invocation->command) {
        struct output errors = output_to(stderr);
        arguments_print_help(invocation, &errors);
        invocation_raise(invocation, EXIT_TROUBLE);
        return true;
    }
    /* libarchive gives names in the locale's encoding. Ours are UTF-8 whatever the user's locale is. */
    if (!setlocale(LC_CTYPE, SYSTEM_UTF8_LOCALE) || sodium_init() < 0)
        return fail(err, ERROR_SYSTEM, "the " SYSTEM_UTF8_LOCALE " locale or libsodium could not be loaded");
    return invocation->command->run(invocation, err);
}

int main(int argc, char **argv)
{
    /* A closed standard descriptor would be given to the next file or socket. Read-only, so that writing fails. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
            return EXIT_TROUBLE;
    AUTO_ARENA *arena = arena_open();
    struct invocation invocation = {.arena = arena, .out = output_to(stdout)};
    struct error err;
    if (!run(argc, argv, &invocation, &err)) {
        const char *name = invocation.command ? arena_printf(arena, "%s ", invocation.command->name) : "";
        bool runs =
            invocation.command ? command_runs_skill(invocation.command) : argc > 1 && strcmp(argv[1], "run") == 0;
        invocation_complain(&invocation, runs ? EXIT_NOT_RUN : EXIT_TROUBLE, "%s%s", err.message,
                            err.kind == ERROR_USAGE ? arena_printf(arena, " (see `skillvet %s--help`)", name) : "");
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        invocation_complain(&invocation, EXIT_TROUBLE, "the results could not be written to standard output");
    return (int)invocation.exit_code;
}
