#include "client/verified_log.h"

#include "client/pins.h"
#include "lib/base/clock.h"
#include "lib/skill/limits.h"

#include <inttypes.h>
#include <time.h>

#define AFTER_A_RESTORE "; if it was restored from a backup, `skillvet trust add --force` accepts that"

static bool find_withdrawal(const struct verified_log *verified_log, struct log_state *state, const char *name,
                            struct withdrawal **out, struct error *err)
{
    *out = map_get(&verified_log->unsaved_by_name, slice_of(name));
    return *out || log_state_withdrawal(state, verified_log->arena, name, out, err);
}

static void add_withdrawal(struct verified_log *verified_log, struct withdrawal *withdrawal)
{
    LIST_PUSH(verified_log->arena, &verified_log->unsaved, withdrawal);
    map_put(verified_log->arena, &verified_log->unsaved_by_name, slice_of(withdrawal->entry.name), withdrawal);
}

bool verified_log_load(struct arena *arena, const struct public_key *root, struct verified_log *out, struct error *err)
{
    AUTO_LOG_STATE *state = NULL;
    struct withdrawals older = {0};
    *out = (struct verified_log){.arena = arena, .root = *root};
    if (!log_state_open(arena, root, &state, err) || !log_state_head(state, arena, &out->head, &older, err))
        return false;
    LIST_EACH (withdrawal, &older)
        add_withdrawal(out, *withdrawal);
    return !out->head.keylist.len || keylist_verify(arena, out->head.keylist, root, &out->keys, err);
}

/* `visit` may be NULL. */
static bool read_on(struct registry *registry, struct frontier *frontier, uint64_t size, verified_log_visitor *visit,
                    void *context, struct error *err)
{
    while (frontier->size < size) {
        AUTO_ARENA *arena = arena_open();
        struct strings texts;
        if (!registry_log(registry, arena, frontier->size, size, &texts, err))
            return false;
        if (!texts.count)
            return fail(err, ERROR_UNTRUSTED, "the registry's log lacks entries that its checkpoint covers");
        LIST_EACH (text, &texts) {
            struct log_entry entry;
            if (visit &&
                !(entry_parse(arena, slice_of(*text), &entry, err) && visit(frontier->size, &entry, context, err)))
                return false;
            frontier_add(frontier, merkle_leaf(slice_of(*text)));
        }
    }
    return true;
}

static bool has_root(const struct frontier *frontier, const struct checkpoint *checkpoint)
{
    struct merkle_hash root = frontier_root(frontier);
    return merkle_equal(&root, &checkpoint->root);
}

bool verified_log_walk(const struct verified_log *verified_log, struct registry *registry, verified_log_visitor *visit,
                       void *context, struct error *err)
{
    struct frontier frontier = {0};
    return read_on(registry, &frontier, verified_log->checkpoint.size, visit, context, err) &&
           (has_root(&frontier, &verified_log->checkpoint) ||
            fail(err, ERROR_UNTRUSTED,
                 "the registry's log was edited: its entries are not the ones that its checkpoint signs"));
}

/* New entries count only once the checkpoint has been found to cover them. */
struct reading {
    struct verified_log next;
    struct log_state *state;
};

static bool take_entry(uint64_t index, const struct log_entry *entry, void *context, struct error *err)
{
    struct reading *reading = context;
    struct verified_log *verified_log = &reading->next;
    struct withdrawal *known;
    if (entry_is(entry, ENTRY_KEYS))
        return entry->serial <= verified_log->keys.serial ||
               fail(err, ERROR_UNTRUSTED, "the registry gives key list %" PRId64 ", though its log has list %" PRId64,
                    verified_log->keys.serial, entry->serial);
    if (!find_withdrawal(verified_log, reading->state, entry->name, &known, err))
        return false;
    bool changes_nothing =
        known ? entry_is(&known->entry, ENTRY_REVOKE) : entry_is(entry, ENTRY_PUBLISH) && !entry->serial;
    if (changes_nothing)
        return true;
    struct withdrawal *kept = ARENA_NEW(verified_log->arena, struct withdrawal);
    kept->position = index;
    if (!entry_parse(verified_log->arena, slice_of(entry_format(verified_log->arena, entry)), &kept->entry, err))
        return false;
    add_withdrawal(verified_log, kept);
    return true;
}

static bool read_head(struct verified_log *verified_log, struct registry *registry, struct error *err)
{
    struct public_key claimed;
    registry_expect_root(registry, &verified_log->root);
    /* In this order, a list can only be newer than the checkpoint. */
    if (!registry_checkpoint(registry, verified_log->arena, &verified_log->note, err) ||
        !registry_trust(registry, verified_log->arena, &claimed, &verified_log->head.keylist, err) ||
        !keylist_verify(verified_log->arena, verified_log->head.keylist, &verified_log->root, &verified_log->keys,
                        err) ||
        !checkpoint_verify(verified_log->note, &verified_log->keys, &verified_log->checkpoint, err))
        return false;
    /* A server signs a new one every hour, so an old one is a replay that may hide a revocation. */
    if (registry_is_remote(registry) && (int64_t)verified_log->checkpoint.time < time(NULL) - 7 * SECONDS_A_DAY)
        return fail(err, ERROR_UNTRUSTED,
                    "the server's checkpoint is from %s, which is over a week ago; check this machine's clock",
                    clock_format(verified_log->arena, (int64_t)verified_log->checkpoint.time));
    return true;
}

static bool take_summary(struct reading *reading, struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct verified_log *verified_log = &reading->next;
    struct log_summary page;
    struct summary signed_as, found = {0};
    /* In this order, the checkpoint can only be newer than the summary. */
    if (!registry_log_summary(registry, arena, 0, &page, err) || !read_head(verified_log, registry, err) ||
        !summary_verify(page.envelope, &verified_log->keys, &signed_as, err))
        return false;
    struct frontier frontier = {.size = signed_as.size};
    for (size_t level = 0, taken = 0; level < MERKLE_LEVELS && taken < page.edge.count; level++)
        if (frontier.size >> level & 1)
            frontier.edge[level] = page.edge.items[taken++];
    for (uint64_t next = 0;
         page.notes.count && page.notes.items[0].position >= next && page.notes.items[0].position < signed_as.size;) {
        LIST_EACH (note, &page.notes) {
            struct log_entry entry;
            if (note->position >= signed_as.size || note->position < next)
                break;
            if (!entry_parse(arena, slice_of(note->entry), &entry, err) ||
                !take_entry(note->position, &entry, reading, err))
                return false;
            summary_add_note(&found, note);
            next = note->position + 1;
        }
        if (!registry_log_summary(registry, arena, next, &page, err))
            return false;
    }
    verified_log->head.frontier = frontier;
    return (has_root(&frontier, &(struct checkpoint){.root = signed_as.root}) &&
            digest_equal(&found.notes, &signed_as.notes) && signed_as.size <= verified_log->checkpoint.size) ||
           fail(err, ERROR_UNTRUSTED, "the log's summary does not match what came with it");
}

/* A new client starts from the summary of a long log. If anything is wrong with that, it reads the whole log instead.
 */
static void skip_ahead(struct reading *reading, struct registry *registry)
{
    enum { LONGEST_LOG_TO_READ = 1000 };
    struct reading trial = *reading;
    struct error unusable;
    bool is_new = !reading->next.head.frontier.size && !reading->next.unsaved.count;
    if (is_new && reading->next.checkpoint.size > LONGEST_LOG_TO_READ && take_summary(&trial, registry, &unusable))
        *reading = trial;
}

static bool read_new_entries(struct reading *reading, const struct verified_log *before, struct registry *registry,
                             struct error *err)
{
    struct verified_log *verified_log = &reading->next;
    uint64_t seen = before->head.frontier.size;
    if (verified_log->checkpoint.size < seen)
        return fail(err, ERROR_UNTRUSTED,
                    "the registry's log was rolled back: it had %" PRIu64
                    " entries and now has %" PRIu64 AFTER_A_RESTORE,
                    seen, verified_log->checkpoint.size);
    if (!read_on(registry, &verified_log->head.frontier, verified_log->checkpoint.size, take_entry, reading, err))
        return false;
    if (!has_root(&verified_log->head.frontier, &verified_log->checkpoint))
        return verified_log_walk(verified_log, registry, NULL, NULL, err) &&
               fail(err, ERROR_UNTRUSTED,
                    "the registry's log has forked: it does not go on from the %" PRIu64
                    " entries that it showed before" AFTER_A_RESTORE,
                    seen);
    if (verified_log->keys.serial < before->keys.serial)
        return fail(err, ERROR_UNTRUSTED, "the registry's key list was rolled back from number %" PRId64 " to %" PRId64,
                    before->keys.serial, verified_log->keys.serial);
    return true;
}

static bool update(struct verified_log *verified_log, struct registry *registry, bool starts_over, struct error *err)
{
    AUTO_LOG_STATE *state = NULL;
    struct reading reading = {.next = {verified_log->arena, verified_log->root, .head = verified_log->head}};
    struct verified_log *next = &reading.next;
    LIST_EACH (withdrawal, &verified_log->unsaved)
        add_withdrawal(next, *withdrawal);
    if (!read_head(next, registry, err))
        return false;
    bool is_same = next->checkpoint.size == verified_log->head.frontier.size &&
                   next->keys.serial == verified_log->keys.serial && !verified_log->unsaved.count;
    if (!is_same && !log_state_open(verified_log->arena, &verified_log->root, &state, err))
        return false;
    reading.state = state;
    if (!is_same && !starts_over)
        skip_ahead(&reading, registry);
    if (!read_new_entries(&reading, verified_log, registry, err))
        return false;
    *verified_log = *next;
    /* On a full disk the next command reads these entries again, which is better than not running. */
    if (!is_same && !log_state_save(state, &verified_log->head, &verified_log->unsaved, starts_over, err))
        return !starts_over || wrap(err, "remembering the registry's log");
    verified_log->unsaved = (struct withdrawals){0};
    return true;
}

bool verified_log_update(struct verified_log *verified_log, struct registry *registry, struct error *err)
{
    return update(verified_log, registry, false, err);
}

bool verified_log_open(struct arena *arena, struct registry *registry, struct verified_log *out, struct error *err)
{
    struct public_key root;
    return pins_enforce(registry, &root, err) && verified_log_load(arena, &root, out, err) &&
           verified_log_update(out, registry, err);
}

bool verified_log_start_over(struct verified_log *verified_log, struct registry *registry, struct error *err)
{
    verified_log->head.frontier.size = 0;
    verified_log->keys.serial = 0;
    return update(verified_log, registry, true, err);
}

bool verified_log_withdrawal(const struct verified_log *verified_log, const struct name *name, const char *alias,
                             const struct withdrawal **out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_LOG_STATE *state = NULL;
    struct withdrawal *found;
    if (!log_state_open(arena, &verified_log->root, &state, err) ||
        !find_withdrawal(verified_log, state, alias ? alias : name_format(arena, name), &found, err))
        return false;
    *out = found && !entry_is(&found->entry, ENTRY_PUBLISH) ? found : NULL;
    return true;
}

bool verified_log_check_amendments(const struct verified_log *verified_log, const struct attestation *attestation,
                                   struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_LOG_STATE *state = NULL;
    struct withdrawal *found;
    const char *name = name_format(arena, &attestation->name);
    if (!log_state_open(arena, &verified_log->root, &state, err) ||
        !find_withdrawal(verified_log, state, attestation->alias ? attestation->alias : name, &found, err))
        return false;
    return !found || found->entry.serial <= (int64_t)attestation->amendment ||
           fail(err, ERROR_UNTRUSTED,
                "a reviewer has taken capabilities from %s; `skillvet update` fetches its new list", name);
}

static bool check_logged(const struct verified_log *verified_log, struct registry *registry, uint64_t index,
                         const struct attestation *attestation, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct strings texts = {0};
    struct merkle_hashes proof = {0};
    struct log_entry entry;
    const struct checkpoint *head = &verified_log->checkpoint;
    if (index < head->size && !(registry_log(registry, arena, index, index + 1, &texts, err) &&
                                registry_prove(registry, arena, index, head->size, &proof, err)))
        return false;
    return (texts.count &&
            merkle_includes(&head->root, head->size, index, merkle_leaf(slice_of(texts.items[0])), &proof) &&
            entry_parse(arena, slice_of(texts.items[0]), &entry, err) && entry_is(&entry, ENTRY_PUBLISH) &&
            digest_equal(&entry.signed_part, &attestation->statement)) ||
           fail(err, ERROR_UNTRUSTED, "the log does not have its publication");
}

bool verified_log_check_release(const struct verified_log *verified_log, struct arena *arena, struct registry *registry,
                                const struct release *release, struct attestation *out, struct error *err)
{
    const char *asked = name_format(arena, &release->name);
    const struct withdrawal *logged;
    if (!verified_log_withdrawal(verified_log, &release->name, release->alias, &logged, err))
        return false;
    /* The log conceals the reason for a private release. */
    if (release->withdrawn && (release->alias || !logged))
        return fail(err, ERROR_UNTRUSTED, "%s %s", asked, release->withdrawn);
    if (logged)
        return fail(err, ERROR_UNTRUSTED, "%s %s", asked,
                    entry_describe_withdrawal(arena, logged->entry.type, logged->entry.reason));
    if (!attestation_verify(arena, release->attestation, &verified_log->keys, out, err))
        return wrap(err, "%s", asked);
    if (strcmp(name_format(arena, &out->name), asked) != 0)
        return fail(err, ERROR_UNTRUSTED, "%s: the attestation is for %s", asked, name_format(arena, &out->name));
    if (!digest_equal(&out->digest, &release->digest) || !slice_equal(slice_of(out->alias), slice_of(release->alias)))
        return fail(err, ERROR_UNTRUSTED, "%s: the registry's digest is not the one that was signed", asked);
    return verified_log_check_amendments(verified_log, out, err) &&
           (check_logged(verified_log, registry, release->log_index, out, err) || wrap(err, "%s", asked));
}

/* One that cannot be saved is looked for again the next time. */
static void remember_statement(const struct verified_log *verified_log, const struct attestation *attestation,
                               bool is_found)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_LOG_STATE *state = NULL;
    struct error unsaved;
    struct statement_state value = {is_found, verified_log->checkpoint.size};
    bool saved = log_state_open(arena, &verified_log->root, &state, &unsaved) &&
                 log_state_put_statement(state, &attestation->statement, value, &unsaved);
    (void)saved;
}

bool verified_log_accept_release(struct verified_log *verified_log, struct arena *arena, struct registry *registry,
                                 const struct release *release, struct attestation *out, struct error *err)
{
    bool passed = verified_log_check_release(verified_log, arena, registry, release, out, err);
    if (!passed && err->kind == ERROR_UNTRUSTED)
        passed = verified_log_update(verified_log, registry, err) &&
                 verified_log_check_release(verified_log, arena, registry, release, out, err);
    if (passed)
        remember_statement(verified_log, out, true);
    return passed;
}

struct search {
    const struct digest *statement;
    bool is_found;
};

static bool match_entry(uint64_t index, const struct log_entry *entry, void *context, struct error *err)
{
    struct search *search = context;
    (void)index, (void)err;
    search->is_found =
        search->is_found || (entry_is(entry, ENTRY_PUBLISH) && digest_equal(&entry->signed_part, search->statement));
    return true;
}

/* The registry can point to the entry, unless the release is private and this user has no token. */
static bool find_publication(const struct verified_log *verified_log, struct registry *registry,
                             const struct attestation *attestation, bool *is_found, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct search search = {&attestation->statement, false};
    struct releases releases = {0};
    if (registry_releases_of(registry, arena, &attestation->digest, &releases, err))
        LIST_EACH (release, &releases)
            search.is_found =
                search.is_found || check_logged(verified_log, registry, release->log_index, attestation, err);
    bool searched = search.is_found || verified_log_walk(verified_log, registry, match_entry, &search, err);
    *is_found = search.is_found;
    return searched;
}

static bool recall_statement(const struct verified_log *verified_log, const struct attestation *attestation,
                             struct statement_state *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_LOG_STATE *state = NULL;
    return log_state_open(arena, &verified_log->root, &state, err) &&
           log_state_statement(state, &attestation->statement, out, err);
}

bool verified_log_check_installed(struct verified_log *verified_log, struct registry *registry,
                                  const struct attestation *attestation, struct error *err)
{
    struct statement_state known;
    if (!recall_statement(verified_log, attestation, &known, err))
        return false;
    if (known.is_found || (!registry && !known.missing_at))
        return true;
    /* It may have been published and installed since the verified log was updated. */
    if (registry && !verified_log_update(verified_log, registry, err))
        return false;
    if (registry && known.missing_at != verified_log->checkpoint.size) {
        if (!find_publication(verified_log, registry, attestation, &known.is_found, err))
            return false;
        remember_statement(verified_log, attestation, known.is_found);
    }
    return known.is_found ||
           fail(err, ERROR_UNTRUSTED,
                "%s is not in the registry's log, so it could not be revoked; a restore from a backup may have lost it",
                name_format(verified_log->arena, &attestation->name));
}
