#include "registry/db.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"

#include <sqlite3.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x536B5674, /* "SkVt" */
    BUSY_MILLISECONDS = 30000,
};

struct db {
    sqlite3 *handle;
    const char *path;
    sqlite3_stmt *statements[QUERY_COUNT];
};

DEFINE_CLEANUP(finalize_cleanup, sqlite3_stmt *, sqlite3_finalize)
DEFINE_CLEANUP(reset_cleanup, sqlite3_stmt *, sqlite3_reset)

static bool db_failed(const struct db *db, struct error *err)
{
    if (sqlite3_extended_errcode(db->handle) == SQLITE_CONSTRAINT_TRIGGER)
        return fail(err, ERROR_REFUSED, "%s", sqlite3_errmsg(db->handle));
    int cause = sqlite3_errcode(db->handle) == SQLITE_IOERR ? sqlite3_system_errno(db->handle) : 0;
    return fail(err, ERROR_SYSTEM, "%s: %s", db->path, cause ? strerror(cause) : sqlite3_errmsg(db->handle));
}

static bool execute(struct db *db, const char *sql, struct error *err)
{
    return sqlite3_exec(db->handle, sql, NULL, NULL, NULL) == SQLITE_OK || db_failed(db, err);
}

bool db_version(struct db *db, int *version, struct error *err)
{
    static const char sql[] = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
                              "FROM pragma_application_id, pragma_user_version";
    CLEANUP(finalize_cleanup) sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL) != SQLITE_OK || sqlite3_step(statement) != SQLITE_ROW)
        return db_failed(db, err);
    *version = sqlite3_column_int(statement, 1);
    if (*version > MIGRATION_COUNT)
        return fail(err, ERROR_INPUT, "%s has format %d, which is newer than this skillvet's %d; upgrade skillvet",
                    db->path, *version, MIGRATION_COUNT);
    bool empty = *version == 0 && sqlite3_column_int(statement, 2) == 0;
    return empty || (sqlite3_column_int(statement, 0) == APPLICATION_ID && *version > 0) ||
           fail(err, ERROR_INPUT, "%s is not a skillvet registry", db->path);
}

/* Even a reader of a WAL database creates files beside it. One who may not can use those of a writer that is there, and
 * with no writer there is nothing to miss by taking the file as it stands. */
static const char *uri_of(struct arena *arena, const char *path)
{
    struct buffer uri = {.arena = arena};
    buffer_add_text(&uri, "file://");
    for (const char *at = path; *at; at++)
        buffer_printf(&uri, strchr("%?#", *at) ? "%%%02X" : "%c", *at);
    if (access(path, F_OK) == 0 && access(path, W_OK) != 0 && access(arena_printf(arena, "%s-wal", path), F_OK) != 0)
        buffer_add_text(&uri, "?immutable=1");
    return buffer_string(&uri);
}

bool db_open(struct arena *arena, const char *path, struct db **out, int *version, struct error *err)
{
    struct db *db = *out = ARENA_NEW(arena, struct db);
    db->path = path ? path : ":memory:";
    if (sqlite3_open_v2(path ? uri_of(arena, path) : db->path, &db->handle,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        return db_failed(db, err);
    sqlite3_busy_timeout(db->handle, BUSY_MILLISECONDS);
    return db_version(db, version, err) && execute(db, "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL", err);
}

void db_close(struct db *db)
{
    for (size_t i = 0; i < QUERY_COUNT; i++)
        sqlite3_finalize(db->statements[i]);
    sqlite3_close(db->handle);
}

bool db_use_wal(struct db *db, struct error *err)
{
    return execute(db, "PRAGMA journal_mode = WAL", err);
}

bool db_migrate(struct db *db, int *old_version, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (!db_version(db, old_version, err))
        return false;
    for (int i = *old_version; i < MIGRATION_COUNT; i++)
        if (!execute(db, sql_migrations[i], err))
            return wrap(err, "migration %d", i + 1);
    /* A pragma takes no bound values. */
    return execute(
        db,
        arena_printf(arena, "PRAGMA application_id = %d; PRAGMA user_version = %d", APPLICATION_ID, MIGRATION_COUNT),
        err);
}

bool db_begin(struct db *db, struct transaction *out, struct error *err)
{
    out->db = execute(db, "BEGIN IMMEDIATE", err) ? db : NULL;
    return out->db != NULL;
}

bool db_begin_reading(struct db *db, struct error *err)
{
    return execute(db, "BEGIN DEFERRED", err);
}

bool db_commit(struct transaction *transaction, struct error *err)
{
    if (!execute(transaction->db, "COMMIT", err))
        return false;
    transaction->db = NULL;
    return true;
}

void db_rollback(struct transaction *transaction)
{
    if (transaction->db)
        sqlite3_exec(transaction->db->handle, "ROLLBACK", NULL, NULL, NULL);
}

static struct row read_row(struct arena *arena, sqlite3_stmt *statement, const char **names)
{
    size_t count = (size_t)sqlite3_column_count(statement);
    struct row row = {names ? names : arena_alloc(arena, count, sizeof *names),
                      arena_alloc(arena, count, sizeof *names), count};
    for (size_t i = 0; i < count; i++) {
        const char *text = (const char *)sqlite3_column_text(statement, (int)i);
        row.texts[i] = text ? arena_copy(arena, slice_of(text)).ptr : NULL;
        if (!names)
            row.names[i] = arena_copy(arena, slice_of(sqlite3_column_name(statement, (int)i))).ptr;
    }
    return row;
}

bool db_select(struct db *db, struct arena *arena, enum query query, struct values values, struct rows *out,
               struct error *err)
{
    if (!db->statements[query] && sqlite3_prepare_v2(db->handle, sql_queries[query], -1, &db->statements[query], NULL))
        return db_failed(db, err);
    CLEANUP(reset_cleanup) sqlite3_stmt *statement = db->statements[query];
    if (values.count != (size_t)sqlite3_bind_parameter_count(statement))
        abort();
    for (size_t i = 0; i < values.count; i++)
        if (sqlite3_bind_text(statement, (int)i + 1, values.items[i], -1, SQLITE_STATIC) != SQLITE_OK)
            return db_failed(db, err);
    int status;
    *out = (struct rows){0};
    while ((status = sqlite3_step(statement)) == SQLITE_ROW)
        LIST_PUSH(arena, out, read_row(arena, statement, out->count ? out->items[0].names : NULL));
    return status == SQLITE_DONE || db_failed(db, err);
}

bool db_run(struct db *db, enum query query, struct values values, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct rows rows;
    return db_select(db, arena, query, values, &rows, err);
}

bool db_select_one(struct db *db, struct arena *arena, enum query query, struct values values, const char **out,
                   struct error *err)
{
    struct rows rows = {0};
    if (!db_select(db, arena, query, values, &rows, err))
        return false;
    *out = rows.count ? rows.items[0].texts[0] : NULL;
    return true;
}

const char *row_text(const struct row *row, const char *column)
{
    for (size_t i = 0; i < row->count; i++)
        if (strcmp(row->names[i], column) == 0)
            return row->texts[i];
    abort();
}

uint64_t row_number(const struct row *row, const char *column, uint64_t if_null)
{
    const char *text = row_text(row, column);
    return text ? strtoull(text, NULL, 10) : if_null;
}

bool db_select_texts(struct db *db, struct arena *arena, enum query query, struct values values, struct strings *out,
                     struct error *err)
{
    struct rows rows = {0};
    *out = (struct strings){0};
    if (!db_select(db, arena, query, values, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out, row->texts[0]);
    return true;
}

const char *db_number(struct arena *arena, uint64_t number)
{
    return arena_printf(arena, "%llu", (unsigned long long)number);
}

DEFINE_CLEANUP(db_cleanup, struct db *, db_close)

bool db_snapshot(struct db *db, const char *path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(db_cleanup) struct db *copy = NULL;
    int version;
    path =
        path_join(arena, fs_real_path(arena, path_folder(arena, path)), arena_string(arena, path_name(slice_of(path))));
    return db_run(db, SQL_SNAPSHOT, VALUES(path), err) && db_open(arena, path, &copy, &version, err) &&
           db_use_wal(copy, err);
}
