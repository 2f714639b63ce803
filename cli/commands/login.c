/* `login` and `logout`. */
#include "api/client.h"
#include "cli/prompt.h"
#include "client/logins.h"
#include "client/open.h"
#include "client/pins.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/url.h"
#include "lib/base/utf8.h"
#include "lib/skill/host.h"

#include <unistd.h>

/* `user add` prints it as SKILLVET_TOKEN=TOKEN, and people paste that whole. */
static bool read_token(struct arena *arena, const char **out, struct error *err)
{
    enum { TOKEN_BYTES = 4096 };
    struct slice token = slice_of(getenv("SKILLVET_TOKEN"));
    if (!token.len && isatty(STDIN_FILENO))
        token = arena_copy(arena, slice_of(getpass("Token, or nothing if you only install: ")));
    else if (!token.len && !fs_read_all(arena, STDIN_FILENO, TOKEN_BYTES, &token, err))
        return wrap(err, "the token");
    slice_take_prefix(&token, UTF8_BOM);
    token = slice_trim(token);
    slice_take_prefix(&token, "SKILLVET_TOKEN=");
    *out = token.len ? arena_string(arena, token) : NULL;
    return !token.len || slice_only(token, SET_ALNUM "_") ||
           fail(err, ERROR_INPUT, "that is no token, which is svt_ and 64 letters and digits");
}

static bool is_in_clear(const char *location)
{
    struct url url = url_split(slice_of(location));
    struct slice host = url.host, name, port;
    if (slice_cut_last(host, ':', &name, &port) && slice_only(port, SET_DIGITS))
        host = name;
    return slice_is_nocase(url.scheme, "http://") && !host_is_loopback(slice_strip(host, "[]"));
}

bool command_login(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct arena *arena = invocation->arena;
    const char *url = invocation->operands.items[0], *user = NULL;
    struct login login;
    struct public_key root;
    struct slice keylist;
    if (!registry_is_url(url))
        return fail(err, ERROR_USAGE, "login takes a server's URL, such as https://skills.example");
    if (!registry_open(url, RIGHTS_OPERATOR, &registry, err) || !read_token(arena, &login.token, err))
        return false;
    login.registry = registry_location(registry);
    if (login.token && is_in_clear(login.registry))
        invocation_complain(invocation, EXIT_DONE, "warning: with http, anyone on the way can read your token");
    api_use_token(registry, login.token);
    struct logins earlier;
    if (!logins_load(arena, &earlier, err))
        return false;
    login.token = login.token ? login.token : logins_token(&earlier, login.registry);
    if ((login.token && !registry_user(registry, &user, err)) || !pins_enforce(registry, &root, err) ||
        !registry_trust(registry, arena, &root, &keylist, err) || !logins_replace(login.registry, &login, err))
        return false;
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:o, s:s}", "schema", 1, "registry", json_text(login.registry), "user",
                              json_text(user), "root", key_id(arena, &root)),
                    "%s is now your registry%s%s. Its root key is %s.", login.registry, user ? ", as " : "",
                    user ? user : "", key_id(arena, &root));
    if (slice_of(getenv("SKILLVET_REGISTRY")).len &&
        !slice_starts(slice_of(getenv("SKILLVET_REGISTRY")), login.registry))
        invocation_complain(invocation, EXIT_DONE,
                            "warning: SKILLVET_REGISTRY names another registry, and comes first");
    return true;
}

bool command_logout(struct invocation *invocation, struct error *err)
{
    struct logins logins;
    const char *location = NULL;
    if (!logins_load(invocation->arena, &logins, err))
        return false;
    LIST_EACH (login, &logins)
        if (!invocation->operands.count ||
            slice_is(slice_strip_end(slice_of(invocation->operands.items[0]), "/"), login->registry))
            location = login->registry;
    if (!location)
        return fail(err, ERROR_NOT_FOUND,
                    invocation->operands.count ? "you are not logged in there" : "you are not logged in anywhere");
    if (!logins_replace(location, NULL, err))
        return false;
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:b}", "schema", 1, "registry", json_text(location), "removed", true),
                    "Forgot your login at %s. The token itself stays good.", location);
    return true;
}
