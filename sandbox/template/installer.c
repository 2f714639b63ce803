#include "sandbox/template/installer.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/url.h"
#include "lib/base/utf8.h"
#include "lib/net/http.h"
#include "sandbox/net/relay.h"
#include "sandbox/sandbox.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/* pip's own default, which keeps its files on a second host. */
#define PIP_DEFAULT_INDEX "https://pypi.org/simple"
#define PIP_DEFAULT_FILES "files.pythonhosted.org:443"

enum { COMPLAINT_BYTES = 500 };

/* What the user's own pip or npm says, asked in a folder that no skill's settings can be in. Empty if nothing. */
static const char *ask(struct arena *arena, const char *program, const char *setting)
{
    const char *words[] = {"env", "-C", "/", program, "config", "get", setting, NULL};
    char *argv[COUNT_OF(words)];
    AUTO_CLOSE int answer = -1;
    struct slice text;
    struct error none;
    posix_spawn_file_actions_t actions;
    pid_t pid;
    int status = 1;
    memcpy(argv, words, sizeof argv);
    if (!fs_memory_file(SLICE(""), &answer, &none))
        return "";
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, answer, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ) == 0)
        waitpid(pid, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return !status && lseek(answer, 0, SEEK_SET) == 0 && fs_read_all(arena, answer, 4096, &text, &none)
               ? utf8_string(arena, slice_trim(text))
               : "";
}

static bool allow_index(struct installer *installer, const char *variable, const char *url, struct error *err)
{
    struct url parts = url_split(slice_of(url));
    bool secure = slice_is(parts.scheme, "https://");
    if (!secure && !slice_is(parts.scheme, "http://"))
        return fail(err, ERROR_USAGE, "the index '%s' is not an http or https URL",
                    http_public_url(installer->arena, url));
    struct slice host = arena_lower(installer->arena, parts.host);
    bool has_port = slice_contains(host, ":") && !slice_ends(host, "]");
    installer->network.is_real = installer->network.relay.trusts_names = true;
    LIST_PUSH(installer->arena, &installer->network.relay.reachable,
              arena_printf(installer->arena, "%s%s", host.ptr,
                           has_port ? ""
                           : secure ? ":443"
                                    : ":80"));
    LIST_PUSH(installer->arena, &installer->plan.environment, arena_printf(installer->arena, "%s=%s", variable, url));
    return true;
}

struct installer installer_open(struct arena *arena)
{
    return (struct installer){
        .arena = arena,
        .plan = {.working_folder = INSTALLER_INPUT,
                 .allowance = {LIMIT_TEMPLATE_SECONDS, LIMIT_TEMPLATE_MEMORY, LIMIT_TEMPLATE_DISK,
                               LIMIT_TEMPLATE_FILES}},
    };
}

bool installer_use_pip(struct installer *installer, const char *index, struct error *err)
{
    index = index ? index : getenv("PIP_INDEX_URL");
    index = index && *index ? index : ask(installer->arena, "pip3", "global.index-url");
    index = *index ? index : PIP_DEFAULT_INDEX;
    if (slice_starts(slice_of(index), PIP_DEFAULT_INDEX))
        LIST_PUSH(installer->arena, &installer->network.relay.reachable, PIP_DEFAULT_FILES);
    return allow_index(installer, "PIP_INDEX_URL", index, err);
}

bool installer_use_npm(struct installer *installer, const char *index, struct error *err)
{
    if (!jail_has_program("npm"))
        return fail(err, ERROR_NOT_FOUND, "npm is not installed below /usr");
    LIST_PUSH(installer->arena, &installer->plan.environment, "NODE_EXTRA_CA_CERTS=" JAIL_CERTIFICATES);
    return allow_index(installer, "npm_config_registry", index ? index : ask(installer->arena, "npm", "registry"), err);
}

static bool explain_failure(const struct installer *installer, const struct sandbox_result *result, struct error *err)
{
    struct buffer lines = {.arena = installer->arena};
    if (result->limit)
        return fail(err, ERROR_LIMIT, "installing reached the %s limit", result->limit);
    LIST_EACH (event, &result->events) {
        if ((event->kind == EVENT_CONNECT || event->kind == EVENT_REFUSAL) &&
            !reach_allows(&installer->network.relay.reachable, event->subject, event->port))
            return fail(err, ERROR_REFUSED, "a package is wanted from %s:%u, which is not the index", event->subject,
                        event->port);
    }
    for (struct slice rest = result->output, line; lines.len < COMPLAINT_BYTES && slice_next(&rest, '\n', &line);)
        if (slice_trim(line).len && !slice_starts(line, "WARNING") && !slice_contains(line, "complete log"))
            buffer_printf(&lines, "%s%.*s", lines.len ? "; " : "", SLICE_ARGS(slice_trim(line)));
    return fail(err, ERROR_INPUT, "installing failed: %s%s", buffer_string(&lines),
                slice_contains(result->output, "No matching distribution") ? " (a template takes only wheels)" : "");
}

bool installer_run(struct installer *installer, const char *script, struct sandbox_result *out, struct error *err)
{
    LIST_PUSH(installer->arena, &installer->plan.command, "sh");
    LIST_PUSH(installer->arena, &installer->plan.command, "-c");
    LIST_PUSH(installer->arena, &installer->plan.command, script);
    return sandbox_run(installer->arena, &installer->plan, &installer->network, out, err) &&
           ((!out->exit && !out->limit) || explain_failure(installer, out, err));
}
