#include "cli/command.h"

#include "api/announce.h"
#include "api/client.h"
#include "cli/prompt.h"
#include "client/logins.h"
#include "client/open.h"
#include "client/pins.h"
#include "lib/base/system.h"
#include "lib/base/user.h"
#include "registry/backend.h"

enum { MOST_JOBS = 512, USUAL_LIMIT = 100 };

const char *invocation_option(const struct invocation *invocation, enum option_id option)
{
    return invocation->options[option].count ? *LIST_LAST(&invocation->options[option]) : NULL;
}

void invocation_raise(struct invocation *invocation, enum exit_code code)
{
    invocation->exit_code = MAX(invocation->exit_code, code);
}

void invocation_complain(struct invocation *invocation, enum exit_code code, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    struct output errors = output_to(stderr);
    va_list args;
    va_start(args, format);
    (void)fflush(stdout);
    output_line(&errors, "skillvet: %s", arena_vprintf(arena, format, args));
    va_end(args);
    invocation_raise(invocation, code);
}

void invocation_remark(const struct invocation *invocation, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    struct output errors = output_to(stderr);
    va_list args;
    va_start(args, format);
    (void)fflush(stdout);
    if (invocation->format == FORMAT_TEXT)
        output_line(&errors, "%s", arena_vprintf(arena, format, args));
    va_end(args);
}

void invocation_tell(const struct invocation *invocation, json_t *json, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    va_list args;
    va_start(args, format);
    if (invocation->format == FORMAT_JSON)
        output_json(&invocation->out, json_incref(json));
    else
        output_line(&invocation->out, "%s", arena_vprintf(arena, format, args));
    va_end(args);
    json_decref(json);
}

const char *invocation_folder(const struct invocation *invocation)
{
    return invocation_option(invocation, OPTION_DIR) ? invocation_option(invocation, OPTION_DIR) : "skills";
}

struct import_options invocation_hub(const struct invocation *invocation)
{
    return (struct import_options){.hub = invocation_option(invocation, OPTION_FROM),
                                   .all_versions = invocation_option(invocation, OPTION_ALL_VERSIONS) != NULL};
}

bool invocation_jobs(const struct invocation *invocation, size_t *jobs, struct error *err)
{
    const char *text = invocation_option(invocation, OPTION_JOBS);
    uint64_t number = MIN(system_cores(), MOST_JOBS);
    if (text && (!slice_to_number(slice_of(text), &number) || number < 1 || number > MOST_JOBS))
        return fail(err, ERROR_USAGE, "--jobs takes a number from 1 to %d, not '%s'", MOST_JOBS, text);
    *jobs = number;
    return true;
}

bool invocation_cap(const struct invocation *invocation, enum option_id option, enum amount_unit unit, uint64_t *cap,
                    struct error *err)
{
    const char *text = invocation_option(invocation, option);
    *cap = text ? UINT64_MAX : *cap;
    return !text || strcmp(text, "none") == 0 ||
           amount_parse(text, unit, arena_printf(invocation->arena, "--%s", option_table[option].name), cap, err);
}

bool invocation_limit(const struct invocation *invocation, size_t *count, struct error *err)
{
    struct slice limit = slice_of(invocation_option(invocation, OPTION_LIMIT));
    uint64_t number = slice_is(limit, "all") ? SIZE_MAX : USUAL_LIMIT;
    if (limit.len && !slice_is(limit, "all") && !(slice_to_number(limit, &number) && number))
        return fail(err, ERROR_USAGE, "--limit takes a number or all, not '%s'", limit.ptr);
    *count = number;
    return true;
}

bool invocation_locate_registry(const struct invocation *invocation, const char **location, struct error *err)
{
    *location = invocation_option(invocation, OPTION_REGISTRY) ? invocation_option(invocation, OPTION_REGISTRY)
                                                               : getenv("SKILLVET_REGISTRY");
    struct logins logins = {0};
    if (!slice_of(*location).len && !logins_load(invocation->arena, &logins, err))
        return false;
    /* A server is always of a folder. */
    if (logins.count && strcmp(invocation->command->name, "serve") != 0)
        *location = LIST_LAST(&logins)->registry;
    return (*location && **location) || user_path(invocation->arena, USER_DATA, "skillvet/registry", location, err) ||
           wrap(err, "no registry was named");
}

/* A folder may have no server to do this. What is not sent now waits for the next command that changes something. */
static void announce(struct registry *registry)
{
    enum { SECONDS = 3 };
    struct error err;
    if (!announce_due(registry, SECONDS, &err))
        (void)fprintf(stderr, "skillvet: warning: the webhooks were not told; `skillvet webhook send` tries again\n");
}

bool invocation_open_registry(const struct invocation *invocation, struct registry **out, struct error *err)
{
    const char *location;
    if (!invocation_locate_registry(invocation, &location, err) || !registry_open(location, RIGHTS_OPERATOR, out, err))
        return false;
    registry_use_keys(*out, &(struct key_sources){invocation_option(invocation, OPTION_ROOT_KEY),
                                                  invocation_option(invocation, OPTION_KEY), prompt_passphrase});
    api_use_token(*out, getenv("SKILLVET_TOKEN"));
    (*out)->announce = announce;
    return true;
}

bool invocation_log_in(const struct invocation *invocation, struct registry **out, const char **user, struct error *err)
{
    return invocation_open_registry(invocation, out, err) && registry_user(*out, user, err);
}

bool invocation_log_in_to_sign(const struct invocation *invocation, struct registry **out, const char **user,
                               struct error *err)
{
    struct public_key root;
    struct slice keylist;
    if (!invocation_log_in(invocation, out, user, err))
        return false;
    return !registry_exists(*out) ||
           (pins_enforce(*out, &root, err) && registry_trust(*out, invocation->arena, &root, &keylist, err));
}

void invocation_tell_if_new(const struct invocation *invocation, const struct registry *registry, bool existed)
{
    if (!existed && registry_exists(registry))
        invocation_remark(invocation, "There was no registry in %s, so this made one.", registry_location(registry));
}

bool invocation_capabilities(const struct invocation *invocation, enum option_id option, struct capabilities *out,
                             struct error *err)
{
    LIST_EACH (text, &invocation->options[option]) {
        struct capability capability;
        if (!capability_parse(invocation->arena, slice_of(*text), &capability, err))
            return false;
        if (!capabilities_add(invocation->arena, out, capability))
            return fail(err, ERROR_LIMIT, "too many capabilities were given");
    }
    return true;
}
