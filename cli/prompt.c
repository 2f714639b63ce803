#include "cli/prompt.h"

#include "lib/base/path.h"

#include <sodium.h>
#include <unistd.h>

bool prompt_is_possible(void)
{
    return isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
}

bool prompt_confirm(const char *question)
{
    struct output errors = output_to(stderr);
    char answer[64];
    (void)fflush(stdout);
    output_text(&errors, STYLE_BOLD, "%s [y/N] ", question);
    return fgets(answer, sizeof answer, stdin) && slice_among_nocase(slice_trim(slice_of(answer)), "y yes");
}

static bool keep(const char *text, char *into, size_t size, struct error *err)
{
    return (size_t)snprintf(into, size, "%s", text) < size ||
           fail(err, ERROR_INPUT, "the passphrase is longer than %zu bytes", size - 1);
}

bool prompt_passphrase(const char *path, bool is_new, char *into, size_t size, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *variable =
        is_new && getenv("SKILLVET_NEW_PASSPHRASE") ? "SKILLVET_NEW_PASSPHRASE" : "SKILLVET_PASSPHRASE";
    if (getenv(variable))
        return keep(getenv(variable), into, size, err);
    if (!prompt_is_possible())
        return fail(err, ERROR_REFUSED, "%s needs a passphrase; %suse a terminal, or set %s%s", path,
                    strchr(path, '/') || is_new ? "" : "run `skillvet secret unlock` first, ", variable,
                    strchr(path, '/') ? "" : ", or pass --key-file");
    bool agrees = true;
    for (int round = 0; round <= is_new; round++) {
        char *typed = getpass(round ? "Once more: "
                                    : arena_printf(arena, "%s for %.*s%s: ", is_new ? "New passphrase" : "Passphrase",
                                                   SLICE_ARGS(path_name(slice_of(path))),
                                                   is_new && strchr(path, '/') ? " (empty for none)" : ""));
        if (!typed)
            return fail_errno(err, "reading the passphrase");
        agrees = round ? agrees && strcmp(typed, into) == 0 : keep(typed, into, size, err);
        sodium_memzero(typed, strlen(typed));
    }
    return agrees || fail(err, ERROR_INPUT, "the two passphrases differ");
}

struct vault_access prompt_vault_access(const struct invocation *invocation)
{
    return (struct vault_access){invocation_option(invocation, OPTION_KEY_FILE), prompt_passphrase};
}
