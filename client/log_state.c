#include "client/log_state.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/user.h"
#include "lib/skill/limits.h"
#include "registry/db.h"

#include <errno.h>
#include <unistd.h>

#define JSON_BYTES (256 * MEGABYTE)

static const struct db_schema schema = {"log state", 0x536B4C67 /* "SkLg" */, sql_client_migrations,
                                        COUNT_OF(sql_client_migrations)};

struct log_state {
    struct arena *arena;
    const char *path, *json_path; /* the second is of format 1 */
    struct db *db;
    bool has_tables;
};

static bool locate(struct arena *arena, const struct public_key *root, struct log_state *state, struct error *err)
{
    struct digest digest = digest_of((struct slice){(const char *)root->bytes, sizeof root->bytes});
    const char *stem;
    if (!user_path(arena, USER_DATA, arena_printf(arena, "skillvet/logs/%.32s", digest.hex), &stem, err))
        return false;
    stem = *stem == '/' ? stem : path_join(arena, fs_real_path(arena, "."), stem);
    *state = (struct log_state){arena, arena_printf(arena, "%s.db", stem),
                                .json_path = arena_printf(arena, "%s.json", stem)};
    return true;
}

static bool fail_damaged(const char *path, struct error *err)
{
    return fail(err, ERROR_INPUT,
                "%s is damaged, or from a newer skillvet; `skillvet trust add --force` reads the log anew", path);
}

static bool connect(struct log_state *state, struct error *err)
{
    int version;
    if (!db_open(state->arena, &schema, state->path, &state->db, &version, err))
        return err->kind == ERROR_INPUT && fail_damaged(state->path, err);
    state->has_tables = version == schema.version;
    return true;
}

bool log_state_open(struct arena *arena, const struct public_key *root, struct log_state **out, struct error *err)
{
    struct log_state *state = *out = ARENA_NEW(arena, struct log_state);
    return locate(arena, root, state, err) && (!fs_exists(state->path) || connect(state, err));
}

void log_state_close(struct log_state *state)
{
    db_cleanup(&state->db);
}

static bool select_rows(struct log_state *state, struct arena *arena, enum query query, struct values values,
                        struct rows *out, struct error *err)
{
    *out = (struct rows){0};
    return !state->has_tables || db_select(state->db, arena, query, values, out, err);
}

static bool read_edge(struct slice hashes, struct frontier *frontier)
{
    for (unsigned level = 0; level < MERKLE_LEVELS; level++) {
        struct slice hash;
        if (frontier->size >> level & 1 &&
            !(slice_next_word(&hashes, " ", &hash) && merkle_parse(hash, &frontier->edge[level])))
            return false;
    }
    return true;
}

static bool read_json(struct arena *arena, struct slice text, struct log_head *out, struct withdrawals *unsaved,
                      struct error *err)
{
    json_auto_t *json = NULL;
    struct strings edge = {0}, entries = {0};
    struct buffer hashes = {.arena = arena};
    if (!json_parse(text, &json, err) || json_get_number(json, "format") != 1 ||
        !json_get_texts(arena, json, "edge", &edge) || !json_get_texts(arena, json, "withdrawn", &entries))
        return false;
    out->frontier.size = (uint64_t)json_get_number(json, "size");
    out->keylist = slice_of(json_get_text(arena, json, "keys"));
    LIST_EACH (hash, &edge)
        buffer_printf(&hashes, "%s ", *hash);
    LIST_EACH (entry, &entries) {
        struct withdrawal *withdrawal = ARENA_NEW(arena, struct withdrawal);
        if (!entry_parse(arena, slice_of(*entry), &withdrawal->entry, err) || !withdrawal->entry.name)
            return false;
        LIST_PUSH(arena, unsaved, withdrawal);
    }
    return read_edge(buffer_slice(&hashes), &out->frontier);
}

bool log_state_head(struct log_state *state, struct arena *arena, struct log_head *out, struct withdrawals *unsaved,
                    struct error *err)
{
    struct rows rows;
    struct slice text;
    *out = (struct log_head){0};
    if (!select_rows(state, arena, SQL_HEAD_GET, NO_VALUES, &rows, err))
        return false;
    if (rows.count) {
        out->frontier.size = row_number(rows.items, "size", 0);
        out->keylist = slice_of(row_text(rows.items, "keys"));
        return read_edge(slice_of(row_text(rows.items, "edge")), &out->frontier) || fail_damaged(state->path, err);
    }
    if (!fs_exists(state->json_path))
        return true;
    return fs_read_file(arena, AT_FDCWD, state->json_path, JSON_BYTES, &text, err) &&
           (read_json(arena, text, out, unsaved, err) || fail_damaged(state->json_path, err));
}

bool log_state_withdrawal(struct log_state *state, struct arena *arena, const char *name, struct withdrawal **out,
                          struct error *err)
{
    struct rows rows;
    *out = NULL;
    if (!select_rows(state, arena, SQL_WITHDRAWAL_GET, VALUES(name), &rows, err))
        return false;
    if (!rows.count)
        return true;
    *out = ARENA_NEW(arena, struct withdrawal);
    (*out)->position = row_number(rows.items, "position", 0);
    return entry_parse(arena, slice_of(row_text(rows.items, "entry")), &(*out)->entry, err) ||
           fail_damaged(state->path, err);
}

static bool begin_writing(struct log_state *state, struct transaction *transaction, struct error *err)
{
    int old_version;
    if (!state->db &&
        !(fs_make_folders(AT_FDCWD, path_folder(state->arena, state->path), 0755, err) && connect(state, err)))
        return false;
    return db_begin(state->db, transaction, err) && (state->has_tables || db_migrate(state->db, &old_version, err));
}

static bool put_withdrawal(struct db *db, const struct withdrawal *withdrawal, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct log_entry *entry = &withdrawal->entry;
    if (entry_is(entry, ENTRY_PUBLISH) && !entry->serial)
        return db_run(db, SQL_WITHDRAWAL_REMOVE, VALUES(entry->name), err);
    return db_run(db, SQL_WITHDRAWAL_PUT,
                  VALUES(entry->name, entry_format(arena, entry), db_number(arena, withdrawal->position)), err);
}

bool log_state_save(struct log_state *state, const struct log_head *head, const struct withdrawals *changed,
                    bool starts_over, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    struct rows saved;
    struct buffer edge = {.arena = arena};
    if (!begin_writing(state, &transaction, err) || !db_select(state->db, arena, SQL_HEAD_GET, NO_VALUES, &saved, err))
        return false;
    if (saved.count && !starts_over && row_number(saved.items, "size", 0) > head->frontier.size)
        return true;
    if (starts_over && !(db_run(state->db, SQL_STATEMENTS_CLEAR, NO_VALUES, err) &&
                         db_run(state->db, SQL_WITHDRAWALS_UNPLACE, NO_VALUES, err)))
        return false;
    LIST_EACH (withdrawal, changed)
        if (!put_withdrawal(state->db, *withdrawal, err))
            return false;
    for (unsigned level = 0; level < MERKLE_LEVELS; level++)
        if (head->frontier.size >> level & 1)
            buffer_printf(&edge, "%s ", merkle_format(arena, &head->frontier.edge[level]));
    if (!db_run(state->db, SQL_HEAD_PUT,
                VALUES(db_number(arena, head->frontier.size), buffer_string(&edge), head->keylist.ptr), err) ||
        !db_commit(&transaction, err))
        return false;
    unlink(state->json_path);
    return true;
}

bool log_state_discard(const struct public_key *root, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct log_state state;
    if (!locate(arena, root, &state, err))
        return false;
    unlink(state.json_path);
    return unlink(state.path) == 0 || errno == ENOENT || fail_errno(err, "removing %s", state.path);
}

bool log_state_statement(struct log_state *state, const struct digest *statement, struct statement_state *out,
                         struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct rows rows;
    if (!select_rows(state, arena, SQL_STATEMENT_GET, VALUES(statement->hex), &rows, err))
        return false;
    out->missing_at = rows.count ? row_number(rows.items, "missing_at", 0) : 0;
    out->is_found = rows.count && !out->missing_at;
    return true;
}

bool log_state_put_statement(struct log_state *state, const struct digest *statement, struct statement_state value,
                             struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    const char *missing_at = value.is_found ? NULL : db_number(arena, value.missing_at);
    return begin_writing(state, &transaction, err) &&
           db_run(state->db, SQL_STATEMENT_PUT, VALUES(statement->hex, missing_at), err) &&
           db_commit(&transaction, err);
}
