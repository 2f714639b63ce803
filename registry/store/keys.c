/* Adding, rotating and revoking keys, and what a revocation does to the releases that the key signed. */
#include "lib/base/clock.h"
#include "registry/store/keyring.h"

enum { RECALLS_A_TRANSACTION = 200 };

struct change {
    struct registry *registry;
    struct arena *arena;
    const struct key_request *request;
    struct keylist list;
    const char *time;
    struct strings revoked; /* the ids of the keys that this change revokes */
    struct log_writer log;
};

static bool list_new_key(struct change *c, const char *role, const char *name, struct error *err)
{
    struct listed_key entry = {.role = role, .name = name, .since = c->time};
    if (c->request->public && strcmp(role, ROLE_REGISTRY) == 0)
        return fail(err, ERROR_REFUSED, "the registry makes its own key");
    if (!c->request->public && !keyring_make(c->registry, &entry, c->request->protect, err))
        return false;
    entry.key = c->request->public ? *c->request->public : entry.key;
    /* One key under two names would be two approvals. */
    LIST_EACH (other, &c->list.keys)
        if (key_equal(&other->key, &entry.key))
            return fail(err, ERROR_REFUSED, "that key is listed already, as %s's", other->name);
    LIST_PUSH(c->arena, &c->list.keys, entry);
    return true;
}

static bool add(struct change *c, struct error *err)
{
    const char *name = c->request->name, *role = c->request->role;
    const struct listed_key *latest = keylist_latest(&c->list, name);
    if (!slice_among(slice_of(role), ROLE_REVIEWER " " ROLE_WORKER))
        return fail(err, ERROR_USAGE, "a new key's role is " ROLE_REVIEWER " or " ROLE_WORKER ", not '%s'", role);
    if (!name_check_handle(name, err))
        return false;
    if (latest && latest->status == KEY_ACTIVE)
        return fail(err, ERROR_REFUSED, "%s has a key; `skillvet key rotate %s` replaces it", name, name);
    return list_new_key(c, role, name, err);
}

static bool rotate(struct change *c, struct error *err)
{
    LIST_EACH (entry, &c->list.keys) {
        if (entry->status != KEY_ACTIVE || strcmp(entry->name, c->request->name) != 0)
            continue;
        entry->status = KEY_RETIRED;
        entry->since = c->time;
        return list_new_key(c, entry->role, entry->name, err);
    }
    return fail(err, ERROR_NOT_FOUND,
                strcmp(c->request->name, KEYRING_ROOT) == 0
                    ? "the %s key cannot change, since every client has pinned it"
                    : "%s has no key in use; `skillvet key list` shows them",
                c->request->name);
}

static bool mark_revoked(struct change *c, struct error *err)
{
    if (!slice_trim(slice_of(c->request->reason)).len)
        return fail(err, ERROR_REFUSED, "a key can be revoked only with a reason; pass --reason TEXT");
    LIST_EACH (entry, &c->list.keys) {
        if (entry->status == KEY_REVOKED || (strcmp(entry->name, c->request->name) != 0 &&
                                             strcmp(key_id(c->arena, &entry->key), c->request->name) != 0))
            continue;
        *entry = (struct listed_key){entry->role, entry->name, entry->key, KEY_REVOKED, c->time, c->request->reason};
        LIST_PUSH(c->arena, &c->revoked, key_id(c->arena, &entry->key));
    }
    return c->revoked.count ||
           fail(err, ERROR_NOT_FOUND, "'%s' names no listed key that is not revoked; `skillvet key list` shows them",
                c->request->name);
}

static bool revoke(struct change *c, struct error *err)
{
    if (!mark_revoked(c, err))
        return false;
    const struct listed_key *own = keylist_latest(&c->list, ROLE_REGISTRY);
    return (own && own->status == KEY_ACTIVE) || list_new_key(c, ROLE_REGISTRY, ROLE_REGISTRY, err);
}

/* A signature counts only beside its key's id, so the others need no checking. */
static bool names_revoked_key(const struct change *c, const struct release *release)
{
    LIST_EACH (id, &c->revoked)
        if (slice_contains(release->attestation, *id))
            return true;
    return false;
}

static bool is_still_approved(const struct change *c, struct arena *arena, const struct release *release,
                              struct envelope *envelope)
{
    struct attestation attestation;
    struct error problem;
    return attestation_read(arena, release->attestation, &c->list, envelope, &attestation, &problem) &&
           attestation_is_approved(&attestation);
}

static bool recall(struct change *c, const char *id, struct submissions *recalled, struct error *err)
{
    struct submission submission;
    struct audit_entry entry = {c->time, c->request->actor, ENTRY_RECALL,
                                arena_printf(c->arena, "a key that approved it was revoked: %s", c->request->reason)};
    if (!registry_submission(c->registry, c->arena, id, &submission, err))
        return false;
    if (submission.state != STATE_PUBLISHED)
        return true;
    if (!revocation_add(&c->log, ENTRY_RECALL, &entry, &submission, err))
        return false;
    LIST_PUSH(c->arena, recalled, submission);
    return true;
}

/* With its reviewers' signatures still good, a release needs only a new countersignature. */
static bool mend_release(struct change *c, const struct release *release, struct submissions *recalled,
                         struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct envelope envelope;
    const struct secret_key *own;
    if (release->withdrawn || !names_revoked_key(c, release))
        return true;
    if (!is_still_approved(c, arena, release, &envelope))
        return recall(c, release->submission, recalled, err);
    if (!keyring_signer(c->registry, arena, &c->list, ROLE_REGISTRY, ROLE_REGISTRY, &own, err))
        return false;
    envelope_sign(arena, &envelope, own);
    return db_run(
        c->registry->db, SQL_ATTESTATION_ADD,
        VALUES(release->submission, envelope_format(arena, &envelope).ptr, db_number(arena, release->log_index)), err);
}

static bool recall_batch(struct change *c, const struct strings *ids, struct submissions *recalled, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    c->log = (struct log_writer){.registry = c->registry};
    if (!db_begin(c->registry->db, &transaction, err))
        return false;
    LIST_EACH (id, ids)
        if (!recall(c, *id, recalled, err))
            return false;
    return log_finish(&c->log, err) && db_commit(&transaction, err);
}

/* Thousands of recalls in the revocation's own transaction would keep every other writer waiting. So full batches of
 * them are committed first. If that is interrupted the key is not revoked yet, and the same command finishes it. */
static bool recall_ahead(struct change c, struct submissions *recalled, struct error *err)
{
    struct releases releases;
    struct strings batch = {0};
    if (!keyring_list(c.registry, c.arena, &c.list, err) || !mark_revoked(&c, err) ||
        !registry_releases_of(c.registry, c.arena, NULL, &releases, err))
        return false;
    LIST_EACH (release, &releases) {
        AUTO_ARENA *arena = arena_open();
        struct envelope envelope;
        if (!release->withdrawn && names_revoked_key(&c, release) && !is_still_approved(&c, arena, release, &envelope))
            LIST_PUSH(c.arena, &batch, release->submission);
        if (batch.count < RECALLS_A_TRANSACTION)
            continue;
        if (!recall_batch(&c, &batch, recalled, err))
            return false;
        batch.count = 0;
    }
    return true;
}

bool store_change_key(struct registry *registry, struct arena *arena, const struct key_request *request,
                      struct submissions *recalled, struct error *err)
{
    static const struct {
        bool (*apply)(struct change *, struct error *);
        const char *done;
    } changes[] = {[KEY_ADD] = {add, "added"}, [KEY_ROTATE] = {rotate, "rotated"}, [KEY_REVOKE] = {revoke, "revoked"}};
    AUTO_ROLLBACK transaction = {0};
    struct change c = {registry, arena, request, .time = clock_timestamp(arena), .log.registry = registry};
    struct releases releases = {0};
    const struct secret_key *root;
    const char *summary = arena_printf(arena, "%s %s%s%s", changes[request->change].done, request->name,
                                       request->reason ? ": " : "", request->reason ? request->reason : "");
    *recalled = (struct submissions){0};
    if ((request->change == KEY_ADD && !registry_create(registry, err)) || !keyring_open_root(registry, &root, err) ||
        (request->change == KEY_REVOKE && !recall_ahead(c, recalled, err)) ||
        !db_begin(registry->db, &transaction, err) || !keyring_settle(registry, err) ||
        !keyring_list(registry, arena, &c.list, err) || !changes[request->change].apply(&c, err) ||
        !keyring_publish(registry, &c.list, request->actor, summary, err) ||
        (request->change == KEY_REVOKE && !registry_releases_of(registry, arena, NULL, &releases, err)))
        return false;
    LIST_EACH (release, &releases)
        if (!mend_release(&c, release, recalled, err))
            return false;
    return log_finish(&c.log, err) && db_commit(&transaction, err) && keyring_tidy(registry, err);
}
