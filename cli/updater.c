#include "cli/updater.h"

#include "lib/skill/version.h"

void updater_close(struct updater *updater)
{
    verifier_cleanup(&updater->verifier);
    registry_cleanup(&updater->registry);
}

bool updater_open(struct invocation *invocation, struct updater *u, struct error *err)
{
    u->invocation = invocation;
    return invocation_open_registry(invocation, &u->registry, err) &&
           (!registry_exists(u->registry) ||
            verified_log_open(invocation->arena, u->registry, &u->verified_log, err)) &&
           verifier_open(invocation->arena, u->registry, &u->verifier, err);
}

struct install_source updater_find_source(struct updater *u, const struct verification *v)
{
    struct install_source source = {0};
    if (!v->signed_release || v->misnamed)
        return source;
    if (key_equal(&u->verified_log.root, &v->root))
        return (struct install_source){u->registry, &u->verified_log};
    if (!invocation_option(u->invocation, OPTION_REGISTRY))
        source.registry = verifier_source(u->verifier, &v->root, &source.verified_log);
    return source;
}

bool updater_find_successor(struct updater *u, struct arena *arena, const struct verification *v,
                            const struct release **out, struct error *err)
{
    const struct name *name = &v->attestation.name;
    struct releases releases = {0};
    *out = NULL;
    struct registry *registry = updater_find_source(u, v).registry;
    if (registry && !registry_releases(registry, arena, &(struct name){name->owner, name->slug, NULL}, &releases, err))
        return err->kind == ERROR_NOT_FOUND || err->kind == ERROR_UNTRUSTED; /* nothing of it is published */
    LIST_EACH (release, &releases) {
        struct slice offered = slice_of(release->name.version), held = slice_of(name->version);
        bool is_newer = !v->receipt.pinned && !release->yanked && version_compare(offered, held) > 0 &&
                        (!version_is_prerelease(offered) || version_is_prerelease(held));
        if (is_newer || (slice_equal(offered, held) && !slice_equal(release->attestation, v->receipt.attestation)))
            *out = release;
        if (is_newer)
            break;
    }
    return true;
}
