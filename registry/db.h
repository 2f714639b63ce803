/* A SQLite database: its format version, transactions, and the named queries of the sql/ folders. */
#pragma once

#include "generated/sql.h"
#include "lib/base/error.h"
#include "lib/base/list.h"

struct db;

struct db_schema {
    const char *name; /* for messages */
    int application_id;
    const char *const *migrations;
    int version; /* the number of migrations */
};

/* Opens or creates the file; a NULL `path` gives an empty database in memory. A file of another program or a newer
 * format is refused untouched. `*version` is how many migrations it has had. */
MUST_CHECK bool db_open(struct arena *arena, const struct db_schema *schema, const char *path, struct db **out,
                        int *version, struct error *err);
MUST_CHECK bool db_version(struct db *db, int *version, struct error *err);
void db_close(struct db *db);
DEFINE_CLEANUP(db_cleanup, struct db *, db_close)
/* Fails once the file has been deleted, or another has taken its place. Each commit checks this too. */
MUST_CHECK bool db_check_in_place(struct db *db, struct error *err);

/* Turns on WAL mode. Call it outside any transaction, and with no other process doing so. */
MUST_CHECK bool db_use_wal(struct db *db, struct error *err);
/* Applies the migrations that it lacks. Call it inside a transaction. */
MUST_CHECK bool db_migrate(struct db *db, int *old_version, struct error *err);

/* A write transaction, rolled back at the end of its scope unless committed. */
struct transaction {
    struct db *db;
};
void db_rollback(struct transaction *transaction);
#define AUTO_ROLLBACK CLEANUP(db_rollback) struct transaction
MUST_CHECK bool db_begin(struct db *db, struct transaction *out, struct error *err);
MUST_CHECK bool db_commit(struct transaction *transaction, struct error *err);

/* A read transaction that lasts until the database is closed. */
MUST_CHECK bool db_begin_reading(struct db *db, struct error *err);

/* Values for ?1, ?2 and so on. Everything travels as text, or NULL; the columns' types convert it. */
struct values {
    const char *const *items;
    size_t count;
};
#define VALUES(...) ((struct values){(const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))})
#define NO_VALUES ((struct values){0})

struct row {
    const char **names, **texts;
    size_t count;
};
struct rows LIST_OF(struct row);

MUST_CHECK bool db_run(struct db *db, enum query query, struct values values, struct error *err);
MUST_CHECK bool db_select(struct db *db, struct arena *arena, enum query query, struct values values, struct rows *out,
                          struct error *err);
/* The first row's first column, or NULL. */
MUST_CHECK bool db_select_one(struct db *db, struct arena *arena, enum query query, struct values values,
                              const char **out, struct error *err);

/* The first column of each row. */
MUST_CHECK bool db_select_texts(struct db *db, struct arena *arena, enum query query, struct values values,
                                struct strings *out, struct error *err);

const char *db_number(struct arena *arena, uint64_t number);

/* Writes the database as it is now to the new file `path`, without holding up writers. */
MUST_CHECK bool db_snapshot(struct db *db, const char *path, struct error *err);

/* NULL for a NULL. A column that the query lacks is a bug, and aborts. */
const char *row_text(const struct row *row, const char *column);
uint64_t row_number(const struct row *row, const char *column, uint64_t if_null);

/* A word of a text, and its English stem without case or accents. */
struct stem {
    struct slice word, stem;
};
struct stems LIST_OF(struct stem);
/* With SQLite's own tokenizer. The words borrow from `text`. */
MUST_CHECK bool db_find_stems(struct db *db, struct arena *arena, struct slice text, struct stems *out,
                              struct error *err);
