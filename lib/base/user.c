#include "lib/base/user.h"

#include "lib/base/path.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

const char *user_name(struct arena *arena)
{
    const char *chosen = getenv("SKILLVET_USER");
    if (chosen && *chosen)
        return arena_text(arena, chosen);
    const struct passwd *account = getpwuid(geteuid());
    return account ? arena_text(arena, account->pw_name) : arena_printf(arena, "uid-%u", geteuid());
}

bool user_path(struct arena *arena, enum user_folder folder, const char *name, const char **out, struct error *err)
{
    const char *variable = folder == USER_DATA ? "XDG_DATA_HOME" : "XDG_CONFIG_HOME";
    const char *base = getenv(variable), *home = getenv("HOME");
    /* The specification says to ignore an empty or relative value. */
    if (folder == USER_HOME || !base || base[0] != '/') {
        /* A program that starts us as a hook may pass no variables at all. */
        const struct passwd *account = home && *home ? NULL : getpwuid(geteuid());
        home = account ? account->pw_dir : home;
        if (!home || !*home)
            return fail(err, ERROR_USAGE, "neither %s nor HOME is set", variable);
        base = path_join(arena, home, folder == USER_DATA ? ".local/share" : folder == USER_CONFIG ? ".config" : "");
    }
    *out = path_join(arena, base, name);
    return true;
}
