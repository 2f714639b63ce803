#include "registry/backend.h"

#include "lib/base/fs.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/skill/report_json.h"
#include "lib/skill/version.h"
#include "registry/store/keyring.h"

const struct account registry_stranger = {"", RANK_ANYONE, .tier = TIER_ANONYMOUS};

struct registry *registry_new(const struct registry_backend *backend)
{
    struct arena *arena = arena_open();
    struct registry *registry = ARENA_NEW(arena, struct registry);
    *registry = (struct registry){.arena = arena, .backend = backend, .viewer = &registry_stranger};
    return registry;
}

void registry_close(struct registry *registry)
{
    keyring_close(registry);
    if (registry->has_news && registry->announce)
        registry->announce(registry);
    registry->backend->close(registry);
    arena_close(registry->arena);
}

bool registry_is_remote(const struct registry *registry)
{
    return !registry->folder;
}

bool registry_check_local(const struct registry *registry, const char *what, struct error *err)
{
    return registry->folder ||
           fail(err, ERROR_REFUSED,
                "%s involves the server's secret keys, which never travel; run it on the server's folder", what);
}

bool registry_is_url(const char *location)
{
    return slice_contains(slice_of(location), "://");
}

bool registry_exists(const struct registry *registry)
{
    return registry->exists;
}

const char *registry_location(const struct registry *registry)
{
    return registry->named;
}

bool registry_policy(struct arena *arena, const char *location, const struct policy **out, struct error *err)
{
    const char *path = path_join(arena, location, REGISTRY_POLICY);
    *out = NULL;
    /* A link to nowhere is a policy that was lost, not one that was never written. */
    return registry_is_url(location) || (!fs_exists(path) && !fs_read_link(arena, AT_FDCWD, path)) ||
           policy_read(arena, path, out, err);
}

void registry_expect_root(struct registry *registry, const struct public_key *root)
{
    struct public_key *kept = ARENA_NEW(registry->arena, struct public_key);
    *kept = *root;
    registry->pinned_root = kept;
}

bool registry_trust(struct registry *registry, struct arena *arena, struct public_key *root, struct slice *keylist,
                    struct error *err)
{
    if (!registry->backend->trust(registry, arena, root, keylist, err))
        return false;
    return !registry->pinned_root || key_equal(root, registry->pinned_root) ||
           fail(err, ERROR_UNTRUSTED,
                "the root key of %s is not the one pinned for it; if you replaced that registry yourself, run "
                "`skillvet trust add --force`",
                registry->named);
}

bool registry_report(struct registry *registry, struct arena *arena, const struct submission *submission,
                     struct report *out, struct error *err)
{
    const char *json;
    if (!registry->backend->report_text(registry, arena, submission->id, &submission->report, &json, err))
        return false;
    struct digest hash = digest_of(slice_of(json));
    if (!digest_equal(&hash, &submission->report) || !report_parse(arena, slice_of(json), out, err) ||
        !digest_equal(&out->digest, &submission->digest))
        return fail(err, ERROR_UNTRUSTED, "the stored report of submission %s is missing or was changed",
                    submission->id);
    return true;
}

bool registry_claim(struct registry *registry, const char *id, const char *reviewer, struct error *err)
{
    return registry->backend->claim(registry, id, reviewer, true, err);
}

bool registry_unclaim(struct registry *registry, const char *id, const char *reviewer, struct error *err)
{
    return registry->backend->claim(registry, id, reviewer, false, err);
}

static int install_order(const void *left, const void *right)
{
    const struct release *first = left, *second = right;
    struct slice a = slice_of(first->name.version), b = slice_of(second->name.version);
    int order = ORDER(first->yanked != NULL, second->yanked != NULL);
    order = order ? order : ORDER(version_is_prerelease(a), version_is_prerelease(b));
    return order ? order : version_compare(b, a);
}

bool registry_releases_named(struct registry *registry, struct arena *arena, const struct name *name,
                             struct releases *out, struct error *err)
{
    if (!registry->backend->releases_named(registry, arena, name, out, err))
        return false;
    LIST_SORT(out, install_order);
    /* Otherwise a server could answer with another skill, all of whose signatures are good. */
    LIST_EACH (release, out)
        if (strcmp(release->name.slug, name->slug) != 0 ||
            (name->owner && strcmp(release->name.owner, name->owner) != 0))
            return fail(err, ERROR_UNTRUSTED, "the registry answered with %s", name_format(arena, &release->name));
    return true;
}

bool registry_releases(struct registry *registry, struct arena *arena, const struct name *name, struct releases *out,
                       struct error *err)
{
    struct releases all;
    const struct release *withdrawn = NULL;
    *out = (struct releases){0};
    if (!registry_releases_named(registry, arena, name, &all, err))
        return false;
    LIST_EACH (release, &all) {
        const char *owner = release->name.owner, *first_owner = all.items[0].name.owner;
        /* Revoked releases count too, or a bare slug would pass to whoever else has it. */
        if (strcmp(owner, first_owner) != 0)
            return fail(err, ERROR_INPUT, "several owners have a skill '%s'; name one, as in %s/%s or %s/%s",
                        name->slug, strcmp(owner, first_owner) < 0 ? owner : first_owner, name->slug,
                        strcmp(owner, first_owner) < 0 ? first_owner : owner, name->slug);
        if (name->version && strcmp(name->version, release->name.version) != 0)
            continue;
        if (!release->withdrawn)
            LIST_PUSH(arena, out, *release);
        withdrawn = withdrawn ? withdrawn : release;
    }
    if (!out->count && withdrawn)
        return fail(err, ERROR_UNTRUSTED, "%s %s", name_format(arena, &withdrawn->name), withdrawn->withdrawn);
    return out->count ||
           fail(err, ERROR_NOT_FOUND, "%s is not published in %s", name_format(arena, name), registry->named);
}

bool registry_releases_of(struct registry *registry, struct arena *arena, const struct digest *digest,
                          struct releases *out, struct error *err)
{
    struct releases page;
    if (digest)
        return registry->backend->releases_of(registry, arena, digest, out, err);
    *out = (struct releases){0};
    do {
        if (!registry->backend->releases_page(registry, arena, out->count ? LIST_LAST(out)->number : 0, &page, err))
            return false;
        LIST_EACH (release, &page)
            LIST_PUSH(arena, out, *release);
    } while (page.count == RELEASES_A_PAGE);
    return true;
}

bool registry_search_gone(struct registry *registry, struct arena *arena, const char *words, struct releases *out,
                          struct error *err)
{
    struct name name = name_in_query(arena, words);
    struct releases all = {0};
    struct map settled = {0};
    *out = (struct releases){0};
    if (*name.slug && !registry_releases_named(registry, arena, &name, &all, err))
        return false;
    LIST_EACH (release, &all)
        if (!release->withdrawn && !release->yanked &&
            (!name.version || strcmp(name.version, release->name.version) == 0))
            map_add(arena, &settled, slice_of(release->name.owner));
    LIST_EACH (release, &all)
        if ((!name.version || strcmp(name.version, release->name.version) == 0) &&
            map_add(arena, &settled, slice_of(release->name.owner)))
            LIST_PUSH(arena, out, *release);
    return true;
}

/* ---- The calls that only go to the backend ---- */

bool registry_user(struct registry *registry, const char **out, struct error *err)
{
    return registry->backend->user(registry, out, err);
}

bool registry_hold_still(struct registry *registry, struct error *err)
{
    return registry->backend->hold_still(registry, err);
}

bool registry_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                     struct submission *out, bool *is_new, struct error *err)
{
    return registry->backend->submit(registry, arena, request, out, is_new, err);
}

bool registry_find_mark(struct registry *registry, struct arena *arena, const char *key, const char **out,
                        struct error *err)
{
    return registry->backend->find_mark(registry, arena, key, out, err);
}

bool registry_submission(struct registry *registry, struct arena *arena, const char *id, struct submission *out,
                         struct error *err)
{
    return registry->backend->submission(registry, arena, id, out, err);
}

bool registry_submitted_by(struct registry *registry, struct arena *arena, const char *submitter,
                           struct submissions *out, struct error *err)
{
    return registry->backend->submitted_by(registry, arena, submitter, out, err);
}

bool registry_owned_by(struct registry *registry, struct arena *arena, const char *owner, size_t limit,
                       struct submissions *out, struct error *err)
{
    return registry->backend->owned_by(registry, arena, owner, limit, out, err);
}

bool registry_history(struct registry *registry, struct arena *arena, const char *id, struct audit_trail *out,
                      struct error *err)
{
    return registry->backend->history(registry, arena, id, out, err);
}

bool registry_bundle(struct registry *registry, struct arena *arena, const struct digest *digest,
                     const struct bundle **out, struct error *err)
{
    return registry->backend->bundle(registry, arena, digest, out, err);
}

bool registry_queue(struct registry *registry, struct arena *arena, const struct queue_filter *filter,
                    struct submissions *out, size_t *total, struct error *err)
{
    return registry->backend->queue(registry, arena, filter, out, total, err);
}

bool registry_background(struct registry *registry, struct arena *arena, const struct submission *submission,
                         const struct report *report, struct background *out, struct error *err)
{
    return registry->backend->background(registry, arena, submission, report, out, err);
}

bool registry_act(struct registry *registry, struct arena *arena, const struct action_request *request,
                  struct submission *out, struct error *err)
{
    return registry->backend->act(registry, arena, request, out, err);
}

bool registry_revoke(struct registry *registry, struct arena *arena, const struct revoke_request *request,
                     struct submissions *out, struct error *err)
{
    return registry->backend->revoke(registry, arena, request, out, err);
}

bool registry_unban(struct registry *registry, const char *owner, const char *actor, struct error *err)
{
    return registry->backend->unban(registry, owner, actor, err);
}

bool registry_recheck(struct registry *registry, struct arena *arena, const char *id, const struct report *scan,
                      const char *actor, struct findings *worse, struct error *err)
{
    return registry->backend->recheck(registry, arena, id, scan, actor, worse, err);
}

bool registry_complain(struct registry *registry, struct arena *arena, const struct complaint *complaint,
                       struct submission *out, struct error *err)
{
    return registry->backend->complain(registry, arena, complaint, out, err);
}

bool registry_search(struct registry *registry, struct arena *arena, const char *words, size_t limit,
                     struct releases *out, struct error *err)
{
    return registry->backend->search(registry, arena, words, limit, out, err);
}

bool registry_unlock(struct registry *registry, const char *reviewer, struct error *err)
{
    return registry->backend->unlock(registry, reviewer, err);
}

bool registry_change_key(struct registry *registry, struct arena *arena, const struct key_request *request,
                         struct submissions *recalled, struct error *err)
{
    return registry->backend->change_key(registry, arena, request, recalled, err);
}

bool registry_checkpoint(struct registry *registry, struct arena *arena, struct slice *out, struct error *err)
{
    return registry->backend->checkpoint(registry, arena, out, err);
}

bool registry_log(struct registry *registry, struct arena *arena, uint64_t start, uint64_t end, struct strings *out,
                  struct error *err)
{
    return registry->backend->log(registry, arena, start, end, out, err);
}

bool registry_prove(struct registry *registry, struct arena *arena, uint64_t index, uint64_t size,
                    struct merkle_hashes *out, struct error *err)
{
    return registry->backend->prove(registry, arena, index, size, out, err);
}

bool registry_accounts(struct registry *registry, struct arena *arena, struct accounts *out, struct error *err)
{
    return registry->backend->accounts(registry, arena, out, err);
}

bool registry_change_account(struct registry *registry, struct arena *arena, const struct account_request *request,
                             struct account *out, struct error *err)
{
    return registry->backend->change_account(registry, arena, request, out, err);
}

bool registry_transfer(struct registry *registry, const struct name *name, const char *user, const char *actor,
                       struct error *err)
{
    return registry->backend->transfer(registry, name, user, actor, err);
}

bool registry_tiers(struct registry *registry, struct arena *arena, struct tiers *out, struct error *err)
{
    return registry->backend->tiers(registry, arena, out, err);
}

bool registry_set_tier(struct registry *registry, struct arena *arena, struct tier *tier, uint64_t which,
                       const char *actor, struct error *err)
{
    return registry->backend->set_tier(registry, arena, tier, which, actor, err);
}

bool registry_usage(struct registry *registry, struct arena *arena, const char *user, struct allowances *out,
                    struct error *err)
{
    return registry->backend->usage(registry, arena, user, out, err);
}

bool registry_yank(struct registry *registry, struct arena *arena, const struct yank_request *request,
                   struct submission *out, struct error *err)
{
    return registry->backend->yank(registry, arena, request, out, err);
}

bool registry_log_summary(struct registry *registry, struct arena *arena, uint64_t start, struct log_summary *out,
                          struct error *err)
{
    return registry->backend->log_summary(registry, arena, start, out, err);
}

bool registry_audit_page(struct registry *registry, struct arena *arena, uint64_t after, struct audit_records *out,
                         struct error *err)
{
    return registry->backend->audit_page(registry, arena, after, out, err);
}

bool registry_upstreams(struct registry *registry, struct arena *arena, struct upstreams *out, struct error *err)
{
    return registry->backend->upstreams(registry, arena, out, err);
}

bool registry_change_upstream(struct registry *registry, enum upstream_change change, const struct upstream *upstream,
                              const char *actor, struct error *err)
{
    return registry->backend->change_upstream(registry, change, upstream, actor, err);
}

bool registry_webhooks(struct registry *registry, struct arena *arena, struct webhooks *out, struct error *err)
{
    return registry->backend->webhooks(registry, arena, out, err);
}

bool registry_change_webhook(struct registry *registry, struct arena *arena, struct webhook *webhook, const char *actor,
                             struct error *err)
{
    return registry->backend->change_webhook(registry, arena, webhook, actor, err);
}
