#include "client/ledger.h"

#include "client/pins.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/user.h"
#include "lib/skill/limits.h"

#include <inttypes.h>
#include <time.h>

#define AFTER_A_RESTORE "; if it was restored from a backup, `skillvet trust add --force` accepts that"

enum { FORMAT = 1 };

static bool path_of(struct arena *arena, const struct public_key *root, const char **out, struct error *err)
{
    struct digest digest = digest_of((struct slice){(const char *)root->bytes, sizeof root->bytes});
    return user_path(arena, USER_DATA, arena_printf(arena, "skillvet/logs/%.32s.json", digest.hex), out, err);
}

static void note(struct ledger *ledger, const struct log_entry *entry)
{
    struct log_entry *known = entry->name ? map_get(&ledger->withdrawn, slice_of(entry->name)) : NULL;
    if (!entry->name || (known ? entry_is(known, ENTRY_REVOKE) : entry_is(entry, ENTRY_PUBLISH)))
        return;
    struct log_entry *kept = ARENA_NEW(ledger->arena, struct log_entry);
    struct error unread;
    if (!entry_parse(ledger->arena, slice_of(entry_format(ledger->arena, entry)), kept, &unread))
        abort();
    if (!known)
        LIST_PUSH(ledger->arena, &ledger->names, kept->name);
    map_put(ledger->arena, &ledger->withdrawn, slice_of(kept->name), kept);
}

static bool read_saved(struct ledger *ledger, const json_t *json, struct error *err)
{
    struct strings edge = {0}, entries = {0};
    size_t used = 0;
    ledger->frontier.size = (uint64_t)json_get_number(json, "size");
    ledger->keylist = slice_of(json_get_text(ledger->arena, json, "keys"));
    if (json_get_number(json, "format") != FORMAT || !json_get_texts(ledger->arena, json, "edge", &edge) ||
        !json_get_texts(ledger->arena, json, "withdrawn", &entries) ||
        !keylist_verify(ledger->arena, ledger->keylist, &ledger->root, &ledger->keys, err))
        return false;
    for (unsigned level = 0; level < MERKLE_LEVELS; level++)
        if (ledger->frontier.size >> level & 1 &&
            (used == edge.count || !merkle_parse(slice_of(edge.items[used++]), &ledger->frontier.edge[level])))
            return false;
    LIST_EACH (text, &entries) {
        struct log_entry entry;
        if (!entry_parse(ledger->arena, slice_of(*text), &entry, err))
            return false;
        note(ledger, &entry);
    }
    return true;
}

bool ledger_recall(struct arena *arena, const struct public_key *root, struct ledger *out, struct error *err)
{
    const char *path;
    struct slice text;
    json_auto_t *json = NULL;
    *out = (struct ledger){.arena = arena, .root = *root};
    if (!path_of(arena, root, &path, err))
        return false;
    return !fs_exists(path) ||
           (fs_read_file(arena, AT_FDCWD, path, 256 * MEGABYTE, &text, err) &&
            ((json_parse(text, &json, err) && read_saved(out, json, err)) ||
             fail(err, ERROR_INPUT,
                  "%s is damaged, or from a newer skillvet; deleting it makes skillvet read the log anew", path)));
}

static bool save(const struct ledger *ledger, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct strings edge = {0}, entries = {0};
    const char *path;
    for (unsigned level = 0; level < MERKLE_LEVELS; level++)
        if (ledger->frontier.size >> level & 1)
            LIST_PUSH(arena, &edge, merkle_format(arena, &ledger->frontier.edge[level]));
    LIST_EACH (name, &ledger->names)
        LIST_PUSH(arena, &entries, entry_format(arena, map_get(&ledger->withdrawn, slice_of(*name))));
    json_auto_t *json =
        json_pack("{s:i, s:I, s:o, s:o, s:o}", "format", FORMAT, "size", (json_int_t)ledger->frontier.size, "edge",
                  json_texts(&edge), "keys", json_text(ledger->keylist.ptr), "withdrawn", json_texts(&entries));
    return (path_of(arena, &ledger->root, &path, err) && json_save(path, json, err)) ||
           wrap(err, "remembering the registry's log");
}

/* `visit` may be NULL. */
static bool read_on(struct registry *registry, struct frontier *frontier, uint64_t size, ledger_visitor *visit,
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

bool ledger_walk(const struct ledger *ledger, struct registry *registry, ledger_visitor *visit, void *context,
                 struct error *err)
{
    struct frontier frontier = {0};
    return read_on(registry, &frontier, ledger->checkpoint.size, visit, context, err) &&
           (has_root(&frontier, &ledger->checkpoint) ||
            fail(err, ERROR_UNTRUSTED,
                 "the registry's log was edited: its entries are not the ones that its checkpoint signs"));
}

static bool take_entry(uint64_t index, const struct log_entry *entry, void *context, struct error *err)
{
    struct ledger *ledger = context;
    (void)index;
    note(ledger, entry);
    return !entry_is(entry, ENTRY_KEYS) || entry->serial <= ledger->keys.serial ||
           fail(err, ERROR_UNTRUSTED, "the registry gives key list %" PRId64 ", though its log has list %" PRId64,
                ledger->keys.serial, entry->serial);
}

bool ledger_update(struct ledger *ledger, struct registry *registry, struct error *err)
{
    struct public_key claimed;
    uint64_t seen = ledger->frontier.size;
    int64_t seen_serial = ledger->keys.serial;
    /* In this order, a list can only be newer than the checkpoint. */
    if (!registry_checkpoint(registry, ledger->arena, &ledger->note, err) ||
        !registry_trust(registry, ledger->arena, &claimed, &ledger->keylist, err))
        return false;
    if (!key_equal(&claimed, &ledger->root))
        return pins_refuse(registry_location(registry), err);
    if (!keylist_verify(ledger->arena, ledger->keylist, &ledger->root, &ledger->keys, err) ||
        !checkpoint_verify(ledger->note, &ledger->keys, &ledger->checkpoint, err))
        return false;
    /* A server signs a new one every hour, so an old one is a replay that may hide a revocation. */
    if (registry_is_remote(registry) && (int64_t)ledger->checkpoint.time < time(NULL) - 7 * SECONDS_A_DAY)
        return fail(err, ERROR_UNTRUSTED,
                    "the server's checkpoint is from %s, which is over a week ago; check this machine's clock",
                    clock_format(ledger->arena, (int64_t)ledger->checkpoint.time));
    if (ledger->checkpoint.size < seen)
        return fail(err, ERROR_UNTRUSTED,
                    "the registry's log was rolled back: it had %" PRIu64
                    " entries and now has %" PRIu64 AFTER_A_RESTORE,
                    seen, ledger->checkpoint.size);
    if (!read_on(registry, &ledger->frontier, ledger->checkpoint.size, take_entry, ledger, err))
        return false;
    if (!has_root(&ledger->frontier, &ledger->checkpoint))
        return ledger_walk(ledger, registry, NULL, NULL, err) &&
               fail(err, ERROR_UNTRUSTED,
                    "the registry's log has forked: it does not go on from the %" PRIu64
                    " entries that it showed before" AFTER_A_RESTORE,
                    seen);
    if (ledger->keys.serial < seen_serial)
        return fail(err, ERROR_UNTRUSTED, "the registry's key list was rolled back from number %" PRId64 " to %" PRId64,
                    seen_serial, ledger->keys.serial);
    return (ledger->frontier.size == seen && ledger->keys.serial == seen_serial) || save(ledger, err);
}

bool ledger_open(struct arena *arena, struct registry *registry, struct ledger *out, struct error *err)
{
    struct pin pin;
    bool found;
    if (!pins_get(arena, registry_location(registry), &pin, &found, err) ||
        (!found && !(pins_adopt(registry, err) && pins_get(arena, registry_location(registry), &pin, &found, err))))
        return false;
    return ledger_recall(arena, &pin.root, out, err) && ledger_update(out, registry, err);
}

bool ledger_start_over(struct ledger *ledger, struct registry *registry, struct error *err)
{
    ledger->frontier.size = 0;
    ledger->keys.serial = 0;
    return ledger_update(ledger, registry, err);
}

const char *ledger_withdrawal(const struct ledger *ledger, const struct name *name, const char *alias)
{
    const struct log_entry *entry =
        map_get(&ledger->withdrawn, slice_of(alias ? alias : name_format(ledger->arena, name)));
    return entry && !entry_is(entry, ENTRY_PUBLISH)
               ? entry_describe_withdrawal(ledger->arena, entry->type, entry->reason)
               : NULL;
}

static bool check_logged(const struct ledger *ledger, struct registry *registry, uint64_t index,
                         const struct attestation *attestation, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct strings texts = {0};
    struct merkle_hashes proof = {0};
    struct log_entry entry;
    const struct checkpoint *head = &ledger->checkpoint;
    if (index < head->size && !(registry_log(registry, arena, index, index + 1, &texts, err) &&
                                registry_prove(registry, arena, index, head->size, &proof, err)))
        return false;
    return (texts.count &&
            merkle_includes(&head->root, head->size, index, merkle_leaf(slice_of(texts.items[0])), &proof) &&
            entry_parse(arena, slice_of(texts.items[0]), &entry, err) && entry_is(&entry, ENTRY_PUBLISH) &&
            digest_equal(&entry.signed_part, &attestation->statement)) ||
           fail(err, ERROR_UNTRUSTED, "the log does not have its publication");
}

bool ledger_check_release(const struct ledger *ledger, struct arena *arena, struct registry *registry,
                          const struct release *release, struct attestation *out, struct error *err)
{
    const char *asked = name_format(arena, &release->name),
               *withdrawal = ledger_withdrawal(ledger, &release->name, release->alias);
    if (withdrawal || release->withdrawn)
        return fail(err, ERROR_UNTRUSTED, "%s %s", asked,
                    withdrawal && !(release->alias && release->withdrawn) ? withdrawal : release->withdrawn);
    if (!attestation_verify(arena, release->attestation, &ledger->keys, out, err))
        return wrap(err, "%s", asked);
    if (strcmp(name_format(arena, &out->name), asked) != 0)
        return fail(err, ERROR_UNTRUSTED, "%s: the attestation is for %s", asked, name_format(arena, &out->name));
    if (!digest_equal(&out->digest, &release->digest) || !slice_equal(slice_of(out->alias), slice_of(release->alias)))
        return fail(err, ERROR_UNTRUSTED, "%s: the registry's digest is not the one that was signed", asked);
    return check_logged(ledger, registry, release->log_index, out, err) || wrap(err, "%s", asked);
}
