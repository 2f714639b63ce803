#include "registry/db.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"

#include <sqlite3.h>
#include <unistd.h>

enum {
    BUSY_MILLISECONDS = 30000,
    GUARD_MILLISECONDS = 100,
    CHECKPOINT_PAGES = 1000, /* as SQLite's own automatic checkpoint */
};

struct db {
    sqlite3 *handle;
    const struct db_schema *schema;
    const char *path;
    const char *why_read_only; /* if it could not be opened for writing; else NULL */
    sqlite3_stmt *statements[QUERY_COUNT];
    fts5_tokenizer tokenizer;
    Fts5Tokenizer *stemmer; /* NULL until it is first needed */
};

DEFINE_CLEANUP(finalize_cleanup, sqlite3_stmt *, sqlite3_finalize)
DEFINE_CLEANUP(reset_cleanup, sqlite3_stmt *, sqlite3_reset)

static bool db_failed(const struct db *db, struct error *err)
{
    if (sqlite3_extended_errcode(db->handle) == SQLITE_CONSTRAINT_TRIGGER)
        return fail(err, ERROR_REFUSED, "%s", sqlite3_errmsg(db->handle));
    if (sqlite3_errcode(db->handle) == SQLITE_READONLY && db->why_read_only)
        return fail(err, ERROR_SYSTEM, "%s", db->why_read_only);
    if (sqlite3_errcode(db->handle) == SQLITE_NOTADB || sqlite3_errcode(db->handle) == SQLITE_CORRUPT)
        return fail(err, ERROR_INPUT, "%s: %s", db->path, sqlite3_errmsg(db->handle));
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
    if (*version > db->schema->version)
        return fail(err, ERROR_INPUT, "%s has format %d, which is newer than this skillvet's %d; upgrade skillvet",
                    db->path, *version, db->schema->version);
    bool empty = *version == 0 && sqlite3_column_int(statement, 2) == 0;
    return empty || (sqlite3_column_int(statement, 0) == db->schema->application_id && *version > 0) ||
           fail(err, ERROR_INPUT, "%s is not a skillvet %s", db->path, db->schema->name);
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

/* Before 3.51.3, a checkpoint that starts just as another connection's commit resets the WAL can drop that commit
 * (sqlite.org/wal.html, "The WAL-Reset Bug"). A second connection holds the write lock meanwhile, so none can commit.
 */
static int checkpoint_when_due(void *context, sqlite3 *handle, const char *name, int pages)
{
    sqlite3 *guard = NULL;
    (void)context;
    if (pages < CHECKPOINT_PAGES)
        return SQLITE_OK;
    if (sqlite3_open_v2(sqlite3_db_filename(handle, name), &guard, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK) {
        sqlite3_busy_timeout(guard, GUARD_MILLISECONDS);
        if (sqlite3_exec(guard, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK)
            sqlite3_wal_checkpoint_v2(handle, name, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
    }
    sqlite3_close(guard);
    return SQLITE_OK; /* the commit stands, and the next one tries again */
}

static bool connect(struct db *db, const char *uri, int flags, int *version, struct error *err)
{
    if (sqlite3_open_v2(uri, &db->handle, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        return db_failed(db, err);
    sqlite3_busy_timeout(db->handle, BUSY_MILLISECONDS);
    sqlite3_wal_hook(db->handle, checkpoint_when_due, NULL);
    return db_version(db, version, err) && execute(db, "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL", err);
}

bool db_open(struct arena *arena, const struct db_schema *schema, const char *path, struct db **out, int *version,
             struct error *err)
{
    struct db *db = *out = ARENA_NEW(arena, struct db);
    db->schema = schema;
    db->path = path ? path : ":memory:";
    const char *uri = path ? uri_of(arena, path) : db->path;
    if (connect(db, uri, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, version, err))
        return true;
    if (sqlite3_extended_errcode(db->handle) != SQLITE_IOERR_SHMSIZE)
        return false;
    /* A full disk has no room for the WAL's index. A connection that only reads can keep that in memory. */
    db->why_read_only = arena_text(arena, err->message);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(db->handle);
    return connect(db, arena_printf(arena, "%s?readonly_shm=1", uri), SQLITE_OPEN_READONLY, version, err);
}

bool db_check_in_place(struct db *db, struct error *err)
{
    int has_moved = 0;
    sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return !has_moved || fail(err, ERROR_SYSTEM, "%s was deleted or replaced while it was open", db->path);
}

void db_close(struct db *db)
{
    for (size_t i = 0; i < QUERY_COUNT; i++)
        sqlite3_finalize(db->statements[i]);
    if (db->stemmer)
        db->tokenizer.xDelete(db->stemmer);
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
    for (int i = *old_version; i < db->schema->version; i++)
        if (!execute(db, db->schema->migrations[i], err))
            return wrap(err, "migration %d", i + 1);
    /* A pragma takes no bound values. */
    return execute(db,
                   arena_printf(arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                                db->schema->application_id, db->schema->version),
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
    struct db *db = transaction->db;
    if (!db_check_in_place(db, err) || !execute(db, "COMMIT", err))
        return false;
    transaction->db = NULL;
    return db_check_in_place(db, err);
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

bool db_snapshot(struct db *db, const char *path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(db_cleanup) struct db *copy = NULL;
    int version;
    path =
        path_join(arena, fs_real_path(arena, path_folder(arena, path)), arena_string(arena, path_name(slice_of(path))));
    return db_run(db, SQL_SNAPSHOT, VALUES(path), err) && db_open(arena, db->schema, path, &copy, &version, err) &&
           db_use_wal(copy, err);
}

static bool open_stemmer(struct db *db, struct error *err)
{
    CLEANUP(finalize_cleanup) sqlite3_stmt *statement = NULL;
    const char *options[] = {"unicode61", "remove_diacritics", "2"};
    fts5_api *api = NULL;
    void *context;
    if (sqlite3_prepare_v2(db->handle, "SELECT fts5(?1)", -1, &statement, NULL) != SQLITE_OK ||
        sqlite3_bind_pointer(statement, 1, &api, "fts5_api_ptr", NULL) != SQLITE_OK ||
        sqlite3_step(statement) != SQLITE_ROW)
        return db_failed(db, err);
    return (api && api->xFindTokenizer(api, "porter", &context, &db->tokenizer) == SQLITE_OK &&
            db->tokenizer.xCreate(context, options, COUNT_OF(options), &db->stemmer) == SQLITE_OK) ||
           fail(err, ERROR_SYSTEM, "SQLite has no Porter stemmer");
}

struct stemming {
    struct arena *arena;
    struct slice text;
    struct stems *found;
};

static int take_stem(void *context, int flags, const char *token, int len, int start, int end)
{
    const struct stemming *s = context;
    (void)flags;
    LIST_PUSH(
        s->arena, s->found,
        {slice_range(s->text, (size_t)start, (size_t)end), arena_copy(s->arena, (struct slice){token, (size_t)len})});
    return SQLITE_OK;
}

bool db_find_stems(struct db *db, struct arena *arena, struct slice text, struct stems *out, struct error *err)
{
    *out = (struct stems){0};
    if (!db->stemmer && !open_stemmer(db, err))
        return false;
    return db->tokenizer.xTokenize(db->stemmer, &(struct stemming){arena, text, out}, FTS5_TOKENIZE_DOCUMENT, text.ptr,
                                   (int)text.len, take_stem) == SQLITE_OK ||
           fail(err, ERROR_SYSTEM, "SQLite could not cut a text into words");
}
