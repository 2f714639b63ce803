#include "cli/command.h"

#include "api/client.h"
#include "cli/prompt.h"
#include "client/open.h"
#include "client/pins.h"
#include "lib/base/user.h"

#include <sched.h>

enum { MOST_JOBS = 512, USUAL_LIMIT = 100 };

const char *call_option(const struct invocation *call, enum option_id option)
{
    return call->options[option].count ? *LIST_LAST(&call->options[option]) : NULL;
}

void call_raise(struct invocation *call, enum exit_code code)
{
    call->exit_code = MAX(call->exit_code, code);
}

void call_complain(struct invocation *call, enum exit_code code, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    struct output errors = output_to(stderr);
    va_list args;
    va_start(args, format);
    (void)fflush(stdout);
    output_line(&errors, "skillvet: %s", arena_vprintf(arena, format, args));
    va_end(args);
    call_raise(call, code);
}

void call_remark(const struct invocation *call, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    struct output errors = output_to(stderr);
    va_list args;
    va_start(args, format);
    (void)fflush(stdout);
    if (call->format == FORMAT_TEXT)
        output_line(&errors, "%s", arena_vprintf(arena, format, args));
    va_end(args);
}

void call_tell(const struct invocation *call, json_t *json, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    va_list args;
    va_start(args, format);
    if (call->format == FORMAT_JSON)
        output_json(&call->out, json_incref(json));
    else
        output_line(&call->out, "%s", arena_vprintf(arena, format, args));
    va_end(args);
    json_decref(json);
}

const char *call_folder(const struct invocation *call)
{
    return call_option(call, OPTION_DIR) ? call_option(call, OPTION_DIR) : "skills";
}

struct import_options call_hub(const struct invocation *call)
{
    return (struct import_options){.hub = call_option(call, OPTION_FROM),
                                   .all_versions = call_option(call, OPTION_ALL_VERSIONS) != NULL};
}

bool call_jobs(const struct invocation *call, size_t *jobs, struct error *err)
{
    const char *text = call_option(call, OPTION_JOBS);
    cpu_set_t cores;
    uint64_t number = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)MIN(CPU_COUNT(&cores), MOST_JOBS) : 1;
    if (text && (!slice_to_number(slice_of(text), &number) || number < 1 || number > MOST_JOBS))
        return fail(err, ERROR_USAGE, "--jobs takes a number from 1 to %d, not '%s'", MOST_JOBS, text);
    *jobs = number;
    return true;
}

bool call_cap(const struct invocation *call, enum option_id option, enum amount_unit unit, uint64_t *cap,
              struct error *err)
{
    const char *text = call_option(call, option);
    *cap = text ? UINT64_MAX : *cap;
    return !text || strcmp(text, "none") == 0 ||
           amount_parse(text, unit, arena_printf(call->arena, "--%s", option_table[option].name), cap, err);
}

bool call_limit(const struct invocation *call, size_t *count, struct error *err)
{
    struct slice limit = slice_of(call_option(call, OPTION_LIMIT));
    *count = slice_is(limit, "all") ? SIZE_MAX : USUAL_LIMIT;
    return !limit.len || slice_is(limit, "all") || (slice_to_number(limit, count) && *count) ||
           fail(err, ERROR_USAGE, "--limit takes a number or all, not '%s'", limit.ptr);
}

bool call_locate_registry(const struct invocation *call, const char **location, struct error *err)
{
    *location = call_option(call, OPTION_REGISTRY) ? call_option(call, OPTION_REGISTRY) : getenv("SKILLVET_REGISTRY");
    return (*location && **location) || user_path(call->arena, USER_DATA, "skillvet/registry", location, err) ||
           wrap(err, "no registry was named");
}

bool call_open_registry(const struct invocation *call, struct registry **out, struct error *err)
{
    const char *location;
    if (!call_locate_registry(call, &location, err) || !registry_open(location, RIGHTS_OPERATOR, out, err))
        return false;
    registry_use_keys(*out, &(struct key_sources){call_option(call, OPTION_ROOT_KEY), call_option(call, OPTION_KEY),
                                                  prompt_passphrase});
    api_use_token(*out, getenv("SKILLVET_TOKEN"));
    return true;
}

bool call_log_in(const struct invocation *call, struct registry **out, const char **user, struct error *err)
{
    return call_open_registry(call, out, err) && registry_user(*out, user, err);
}

bool call_log_in_to_sign(const struct invocation *call, struct registry **out, const char **user, struct error *err)
{
    struct public_key root;
    struct slice keylist;
    if (!call_log_in(call, out, user, err))
        return false;
    return !registry_exists(*out) ||
           (pins_enforce(*out, &root, err) && registry_trust(*out, call->arena, &root, &keylist, err));
}

void call_tell_if_new(const struct invocation *call, const struct registry *registry, bool existed)
{
    if (!existed && registry_exists(registry))
        call_remark(call, "There was no registry in %s, so this made one.", registry_location(registry));
}
