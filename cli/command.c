#include "cli/command.h"

#include "lib/base/user.h"

#include <sched.h>

enum { MOST_JOBS = 512 };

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

bool call_open_registry(const struct invocation *call, struct registry **out, struct error *err)
{
    const char *location = call_option(call, OPTION_REGISTRY);
    if (!location)
        location = getenv("SKILLVET_REGISTRY");
    if ((!location || !*location) && !user_path(call->arena, USER_DATA, "skillvet/registry", &location, err))
        return wrap(err, "no registry was named");
    return registry_open(location, out, err);
}
