#include "cli/output/release_view.h"

#include "client/shadow.h"
#include "lib/base/build.h"
#include "lib/base/fs.h"
#include "sandbox/template/resolve.h"

json_t *release_name_to_json(struct arena *arena, const struct name *name, const struct digest *digest)
{
    return json_pack("{s:i, s:o, s:o, s:o, s:s}", "schema", 1, "owner", json_text(name->owner), "name",
                     json_text(name->slug), "version", json_text(name->version), "digest",
                     digest_format(arena, digest));
}

json_t *release_to_json(struct arena *arena, const struct attestation *a)
{
    json_t *json = release_name_to_json(arena, &a->name, &a->digest), *capabilities = json_array();
    LIST_EACH (capability, &a->capabilities)
        json_array_append_new(capabilities, json_pack("{s:s, s:o}", "kind", capability_kind_name(capability->kind),
                                                      "value", json_text(capability->value)));
    json_object_update_new(json, json_pack("{s:o, s:o, s:o, s:o, s:b, s:o, s:o}", "reviewers",
                                           json_texts(&a->reviewers), "origin", json_text(a->origin), "source",
                                           json_text(report_public_source(arena, a->source)), "reviewer",
                                           json_text(a->reviewer), "self_reviewed", a->self_reviewed, "published",
                                           json_text(a->time), "capabilities", capabilities));
    json_object_update_new(
        json, json_pack("{s:b, s:o}", "owner_verified", !a->imported_by, "imported_by", json_text(a->imported_by)));
    return json;
}

json_t *release_verification_to_json(struct arena *arena, const char *folder, const struct verification *v)
{
    json_t *json = v->signed_release ? release_to_json(arena, &v->attestation) : json_pack("{s:i}", "schema", 1);
    json_object_update_new(
        json, json_pack("{s:o, s:b, s:o*, s:b, s:b, s:o, s:o, s:o}", "folder", json_text(folder), "verified",
                        verify_passed(v), "error", v->problem ? json_text(v->problem) : NULL, "withdrawn",
                        v->withdrawal != NULL, "log_read", v->log_was_read, "changed", json_texts(&v->changed), "added",
                        json_texts(&v->added), "missing", json_texts(&v->missing)));
    return json;
}

json_t *release_warn_of_shadows(struct invocation *invocation, const struct installed *installed)
{
    const char *name = installed->attestation.loads_as;
    struct strings others = shadow_find(invocation->arena, installed->folder, name);
    if (shadow_is_bundled(name))
        LIST_PUSH(invocation->arena, &others, "OpenClaw's own skill");
    LIST_EACH (other, &others)
        invocation_complain(invocation, EXIT_DONE,
                            "warning: %s loads as \"%s\", and so does %s; one will shadow the other", installed->folder,
                            name, *other);
    return json_texts(&others);
}

const char *release_reviewers(struct arena *arena, const struct attestation *attestation)
{
    struct buffer names = {.arena = arena};
    LIST_EACH (name, &attestation->reviewers)
        buffer_printf(&names, "%s%s", names.len ? " and " : "", *name);
    return buffer_string(&names);
}

void release_print_approval(const struct invocation *invocation, const struct attestation *a)
{
    output_wrapped(&invocation->out, "approved: ",
                   arena_printf(invocation->arena, "by %s%s at %s", release_reviewers(invocation->arena, a),
                                a->self_reviewed ? " (self-reviewed)" : "", a->time));
    if (a->imported_by)
        output_wrapped(
            &invocation->out, "imported: ",
            arena_printf(invocation->arena, "by %s; that %s wrote it is not verified", a->imported_by, a->name.owner));
    if (!a->capabilities.count)
        output_wrapped(&invocation->out, "     may: ", "use no capability");
    LIST_EACH (capability, &a->capabilities)
        output_wrapped(&invocation->out, capability == a->capabilities.items ? "     may: " : "          ",
                       capability_format(invocation->arena, capability));
}

bool release_take_failed_check(struct invocation *invocation, const struct error *err)
{
    if (err->kind == ERROR_UNTRUSTED)
        invocation_complain(invocation, EXIT_FINDINGS, "%s", err->message);
    return err->kind == ERROR_UNTRUSTED;
}

struct strings release_show_gains(const struct invocation *invocation, struct arena *arena,
                                  const struct attestation *held, const struct attestation *offered)
{
    struct strings gained = {0};
    LIST_EACH (capability, &offered->capabilities)
        if (!capabilities_grant(&held->capabilities, capability))
            LIST_PUSH(arena, &gained, capability_format(arena, capability));
    struct output out = invocation->format == FORMAT_TEXT ? invocation->out : output_to(stderr);
    if (gained.count)
        output_line(&out, "%s may do more than %s:", name_format(arena, &offered->name),
                    strcmp(offered->name.version, held->name.version) == 0 ? "it could" : held->name.version);
    LIST_EACH (capability, &gained)
        output_line(&out, "  + %s", *capability);
    return gained;
}

void release_finish_install(struct invocation *invocation, const struct installed *installed)
{
    const struct package_lock *lock = &installed->attestation.lock;
    struct template built;
    struct error err;
    bool has_own = installed->settings.template || installed->settings.environment;
    if (BUILD_IS_FULL && package_lock_has(lock) && !has_own &&
        !resolve_environment(invocation->arena, lock, &built, &err))
        invocation_complain(invocation, EXIT_DONE,
                            "warning: its packages could not be installed, which its first run will try again: %s",
                            err.message);
    LIST_EACH (path, &installed->set_aside)
        invocation_complain(invocation, EXIT_DONE,
                            "warning: a file was written both before and after the change; the earlier one is %s/%s",
                            installed->folder, *path);
    LIST_EACH (path, &installed->unshimmed)
        invocation_complain(invocation, EXIT_DONE,
                            "warning: %s is confined only when it is started through `skillvet run`", *path);
    if (installed->is_confined && !fs_find_program(invocation->arena, getenv("PATH") ? getenv("PATH") : "", "skillvet"))
        invocation_complain(invocation, EXIT_DONE, "warning: its scripts need skillvet on PATH, and it is not there");
}
