/* `gate`: OpenClaw's install policy hook. OpenClaw shows a reason only if the exit code is 0, so every failure is an
 * answer that blocks. */
#include "client/gate.h"
#include "cli/command.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/terminal.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

#include <unistd.h>

enum { PROTOCOL = 1, REASON_POINTS = 900 };

static bool check_folder(const struct invocation *invocation, const char *path, bool is_installed,
                         struct attestation *release, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct gate_digests digests;
    if (is_installed && fs_exists(path_join(invocation->arena, path, BUNDLE_RECEIPT_FOLDER)))
        return invocation_open_registry(invocation, &registry, err) &&
               gate_check_install(invocation->arena, registry, path, release, err);
    return gate_read_folder(invocation->arena, path, is_installed, &digests, err) &&
           invocation_open_registry(invocation, &registry, err) &&
           gate_check(invocation->arena, registry, &digests, release, err);
}

static bool decide(const struct invocation *invocation, const char **why_allowed, struct error *err)
{
    struct attestation release;
    json_auto_t *request = NULL;
    struct slice text;
    if (!fs_read_all(invocation->arena, STDIN_FILENO, MEGABYTE, &text, err) || !json_parse(text, &request, err))
        return wrap(err, "the request");
    const char *path = json_get_text(invocation->arena, request, "sourcePath"),
               *type = json_get_text(invocation->arena, request, "targetType");
    if (json_object_get(request, "protocolVersion") && json_get_number(request, "protocolVersion") != PROTOCOL)
        return fail(err, ERROR_INPUT, "the request is not of protocol version %d; upgrade skillvet", PROTOCOL);
    if (type && strcmp(type, "skill") != 0)
        return fail(err, ERROR_REFUSED,
                    "only skills are vetted; to let a %s pass, set security.installPolicy.targets to [\"skill\"]",
                    type);
    if (!path)
        return fail(err, ERROR_INPUT, "the request has no sourcePath");
    /* OpenClaw also asks before it runs the brew, npm, go or uv installer of a skill that is installed already. */
    struct slice source = slice_of(json_get_text(invocation->arena, json_object_get(request, "source"), "kind"));
    bool is_installed = slice_among(source, "bundled managed workspace") ||
                        json_object_get(json_object_get(request, "skill"), "installSpec");
    *why_allowed = "it ships with OpenClaw";
    if (slice_is(source, "bundled"))
        return true;
    if (!check_folder(invocation, path, is_installed, &release, err))
        return false;
    *why_allowed = arena_printf(invocation->arena, "%s, approved by %s", name_format(invocation->arena, &release.name),
                                release.reviewer);
    return true;
}

bool command_gate(struct invocation *invocation, struct error *err)
{
    const char *why_allowed = NULL;
    if (isatty(STDIN_FILENO))
        return fail(err, ERROR_USAGE, "gate reads OpenClaw's request from standard input");
    bool allows = decide(invocation, &why_allowed, err);
    const char *reason = allows ? why_allowed : err->message;
    output_json(
        &invocation->out,
        json_pack("{s:i, s:s, s:o}", "protocolVersion", PROTOCOL, "decision", allows ? "allow" : "block", "reason",
                  json_text(arena_printf(
                      invocation->arena, "skillvet: %.*s",
                      SLICE_ARGS(utf8_prefix(slice_of(terminal_safe(invocation->arena, reason)), REASON_POINTS))))));
    return true;
}
