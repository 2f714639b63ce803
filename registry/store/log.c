#include "registry/store/log.h"
#include "lib/trust/checkpoint.h"
#include "registry/store/keyring.h"

#include <time.h>

enum { ENTRIES_AT_ONCE = 5000 };

struct tree {
    struct registry *registry;
    struct error *err;
    bool failed;
};

static struct merkle_hash get_subtree(unsigned level, uint64_t position, void *context)
{
    AUTO_ARENA *arena = arena_open();
    struct tree *tree = context;
    struct merkle_hash hash = {0};
    const char *text;
    tree->failed = tree->failed ||
                   !db_select_one(tree->registry->db, arena, SQL_LOG_NODE_GET,
                                  VALUES(db_number(arena, level), db_number(arena, position)), &text, tree->err) ||
                   !(merkle_parse(slice_of(text), &hash) ||
                     fail(tree->err, ERROR_UNTRUSTED, "the registry's log is damaged; restore it from a backup"));
    return hash;
}

/* Else an edit to the tables would be signed along with the next entry. */
static bool check_unchanged(struct registry *registry, const struct keylist *keys, const struct frontier *frontier,
                            struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct slice text;
    struct checkpoint last;
    struct merkle_hash root = frontier_root(frontier);
    struct keylist lenient = {.origin = keys->origin};
    LIST_EACH (entry, &keys->keys) /* the last one's key may have been revoked just now */
        LIST_PUSH(arena, &lenient.keys, {.role = entry->role, .name = entry->name, .key = entry->key});
    if (!frontier->size && keys->serial == 1)
        return true;
    return registry_checkpoint(registry, arena, &text, err) && checkpoint_verify(text, &lenient, &last, err) &&
           (merkle_equal(&last.root, &root) ||
            fail(err, ERROR_UNTRUSTED, "the registry's log does not match its checkpoint; restore it from a backup"));
}

static bool take_note(struct log_writer *log, const struct log_entry *entry, const struct log_note *note,
                      struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    size_t earlier;
    if (!store_count(log->registry, SQL_LOG_NOTE_COUNT, VALUES(entry->name), &earlier, err))
        return false;
    if (entry_is(entry, ENTRY_PUBLISH) && !entry->serial && !earlier)
        return true;
    summary_add_note(&log->summary, note);
    return db_run(log->registry->db, SQL_LOG_NOTE_ADD, VALUES(db_number(arena, note->position), entry->name), err);
}

/* From entries that are checked against the tree, so that an edited row is never signed. */
static bool summarise_anew(struct log_writer *log, struct error *err)
{
    struct frontier read = {0};
    log->summary = (struct summary){0};
    if (!db_run(log->registry->db, SQL_LOG_NOTES_CLEAR, NO_VALUES, err))
        return false;
    for (bool has_more = true; has_more;) {
        AUTO_ARENA *arena = arena_open();
        struct strings texts;
        if (!store_log(log->registry, arena, read.size, log->frontier.size, &texts, err))
            return false;
        LIST_EACH (text, &texts) {
            struct log_entry entry;
            if (!entry_parse(arena, slice_of(*text), &entry, err) ||
                !take_note(log, &entry, &(struct log_note){read.size, *text}, err))
                return false;
            frontier_add(&read, merkle_leaf(slice_of(*text)));
        }
        has_more = texts.count > 0;
    }
    struct merkle_hash found = frontier_root(&read), wanted = frontier_root(&log->frontier);
    return merkle_equal(&found, &wanted) ||
           fail(err, ERROR_UNTRUSTED, "the registry's log does not match its checkpoint; restore it from a backup");
}

static bool read_summary(struct registry *registry, struct arena *arena, struct slice *text, struct summary *out,
                         struct error *err)
{
    struct keylist keys;
    const char *stored;
    if (!keyring_list(registry, arena, &keys, err) ||
        !db_select_one(registry->db, arena, SQL_SETTING_GET, VALUES(SETTING_SUMMARY), &stored, err))
        return false;
    *text = slice_of(stored);
    return summary_verify(*text, &keys, out, err) || fail(err, ERROR_NOT_FOUND, "the log has no summary yet");
}

/* There is none in a registry of format 2, and none that counts once its key is revoked. */
static bool load_summary(struct log_writer *log, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct slice text;
    struct merkle_hash root = frontier_root(&log->frontier);
    return (read_summary(log->registry, arena, &text, &log->summary, err) && merkle_equal(&log->summary.root, &root)) ||
           summarise_anew(log, err);
}

static bool load_tree(struct log_writer *log, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct tree tree = {log->registry, err, false};
    struct keylist keys;
    size_t size;
    if (!keyring_list(log->registry, arena, &keys, err) ||
        !store_count(log->registry, SQL_LOG_SIZE, NO_VALUES, &size, err))
        return false;
    log->frontier = frontier_load(&(struct subtrees){get_subtree, &tree}, size);
    return !tree.failed && check_unchanged(log->registry, &keys, &log->frontier, err) && load_summary(log, err);
}

bool log_add(struct log_writer *log, const struct log_entry *entry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct db *db = log->registry->db;
    const char *text = entry_format(arena, entry);
    if (!log->has_added && !load_tree(log, err))
        return false;
    log->has_added = true;
    uint64_t index = log->frontier.size;
    if (!db_run(db, SQL_LOG_ENTRY_ADD, VALUES(db_number(arena, index), text), err) ||
        !take_note(log, entry, &(struct log_note){index, text}, err))
        return false;
    for (unsigned level = 0, top = frontier_add(&log->frontier, merkle_leaf(slice_of(text))); level <= top; level++)
        if (!db_run(db, SQL_LOG_NODE_ADD,
                    VALUES(db_number(arena, level), db_number(arena, index >> level),
                           merkle_format(arena, &log->frontier.edge[level])),
                    err))
            return false;
    return true;
}

bool log_finish(struct log_writer *log, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct keylist keys;
    const struct secret_key *key;
    if (!log->has_added)
        return true;
    struct checkpoint checkpoint = {log->frontier.size, frontier_root(&log->frontier), (uint64_t)time(NULL)};
    log->summary.size = checkpoint.size;
    log->summary.root = checkpoint.root;
    return keyring_list(log->registry, arena, &keys, err) &&
           keyring_signer(log->registry, arena, &keys, ROLE_REGISTRY, ROLE_REGISTRY, &key, err) &&
           db_run(log->registry->db, SQL_SETTING_PUT,
                  VALUES(SETTING_CHECKPOINT, checkpoint_sign(arena, keys.origin, &checkpoint, key)), err) &&
           db_run(log->registry->db, SQL_SETTING_PUT,
                  VALUES(SETTING_SUMMARY, summary_sign(arena, keys.origin, &log->summary, key).ptr), err);
}

bool log_append(struct registry *registry, const struct log_entry *entry, uint64_t *index, struct error *err)
{
    struct log_writer log = {.registry = registry};
    if (!log_add(&log, entry, err))
        return false;
    if (index)
        *index = log.frontier.size - 1;
    return log_finish(&log, err);
}

bool log_freshen(struct registry *registry, int64_t seconds, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    struct keylist keys;
    struct slice text;
    struct checkpoint last;
    const struct secret_key *key;
    if (!db_begin(registry->db, &transaction, err) || !keyring_list(registry, arena, &keys, err) ||
        !registry_checkpoint(registry, arena, &text, err) || !checkpoint_verify(text, &keys, &last, err) ||
        !keyring_signer(registry, arena, &keys, ROLE_REGISTRY, ROLE_REGISTRY, &key, err))
        return false;
    struct log_writer log = {.registry = registry, .has_added = true};
    if (!read_summary(registry, arena, &text, &log.summary, err))
        return load_tree(&log, err) && log_finish(&log, err) && db_commit(&transaction, err);
    if (llabs(time(NULL) - (int64_t)last.time) < seconds)
        return true;
    last.time = (uint64_t)time(NULL);
    return db_run(registry->db, SQL_SETTING_PUT,
                  VALUES(SETTING_CHECKPOINT, checkpoint_sign(arena, keys.origin, &last, key)), err) &&
           db_commit(&transaction, err);
}

bool store_checkpoint(struct registry *registry, struct arena *arena, struct slice *out, struct error *err)
{
    const char *text = NULL;
    bool read = db_select_one(registry->db, arena, SQL_SETTING_GET, VALUES(SETTING_CHECKPOINT), &text, err);
    *out = slice_of(text);
    return read;
}

bool store_log(struct registry *registry, struct arena *arena, uint64_t start, uint64_t end, struct strings *out,
               struct error *err)
{
    return db_select_texts(registry->db, arena, SQL_LOG_ENTRIES,
                           VALUES(db_number(arena, start), db_number(arena, MIN(end, start + ENTRIES_AT_ONCE))), out,
                           err);
}

bool store_prove(struct registry *registry, struct arena *arena, uint64_t index, uint64_t size,
                 struct merkle_hashes *out, struct error *err)
{
    struct tree tree = {registry, err, false};
    size_t known;
    if (!registry->is_operator &&
        !(store_count(registry, SQL_LOG_SIZE, NO_VALUES, &known, err) &&
          ((index < size && size <= known) || fail(err, ERROR_NOT_FOUND, "the log has no such entry"))))
        return false;
    *out = merkle_prove(arena, &(struct subtrees){get_subtree, &tree}, index, size);
    return !tree.failed;
}

bool store_log_summary(struct registry *registry, struct arena *arena, uint64_t start, struct log_summary *out,
                       struct error *err)
{
    struct tree tree = {registry, err, false};
    struct summary summary;
    struct rows rows;
    *out = (struct log_summary){0};
    if (!read_summary(registry, arena, &out->envelope, &summary, err) ||
        !db_select(registry->db, arena, SQL_LOG_NOTES_PAGE,
                   VALUES(db_number(arena, start), db_number(arena, ENTRIES_AT_ONCE)), &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, &out->notes, {row_number(row, "position", 0), row_text(row, "entry")});
    struct frontier frontier = frontier_load(&(struct subtrees){get_subtree, &tree}, summary.size);
    for (unsigned level = 0; level < MERKLE_LEVELS; level++)
        if (frontier.size >> level & 1)
            LIST_PUSH(arena, &out->edge, frontier.edge[level]);
    return !tree.failed;
}
