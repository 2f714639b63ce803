#include "lib/base/user.h"

#include "lib/base/path.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

const char *user_name(struct arena *arena)
{
    const struct passwd *account = getpwuid(geteuid());
    return account ? arena_printf(arena, "%s", account->pw_name) : arena_printf(arena, "uid-%u", geteuid());
}

bool user_path(struct arena *arena, enum user_folder folder, const char *name, const char **out, struct error *err)
{
    const char *variable = folder == USER_DATA ? "XDG_DATA_HOME" : "XDG_CONFIG_HOME";
    const char *base = getenv(variable), *home = getenv("HOME");
    /* The specification says to ignore an empty or relative value. */
    if (!base || base[0] != '/') {
        if (!home || !*home)
            return fail(err, ERROR_USAGE, "neither %s nor HOME is set", variable);
        base = path_join(arena, home, folder == USER_DATA ? ".local/share" : ".config");
    }
    *out = path_join(arena, base, name);
    return true;
}
