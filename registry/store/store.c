#include "registry/store/store.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/user.h"
#include "registry/store/keyring.h"

#include <errno.h>
#include <sys/stat.h>

static const struct db_schema schema = {"registry", 0x536B5674 /* "SkVt" */, sql_registry_migrations,
                                        COUNT_OF(sql_registry_migrations)};
#define ENTRY(name) .name = store_##name,
static const struct registry_backend backend = {BACKEND_MEMBERS(ENTRY)};

enum { FORMAT_WITH_TERMS = 3 };

static bool upgrade(struct registry *registry, bool on_disk, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    int old_version;
    if (!db_begin(registry->db, &transaction, err) || !db_migrate(registry->db, &old_version, err))
        return false;
    /* Whoever makes a registry on first use is its only reviewer. */
    if (on_disk && old_version == 0 &&
        (!db_run(registry->db, SQL_SETTING_PUT, VALUES(SETTING_SELF_REVIEW, "allowed"), err) ||
         !keyring_create(registry, err)))
        return false;
    return (!old_version || old_version >= FORMAT_WITH_TERMS || skills_refresh_all(registry, err)) &&
           db_commit(&transaction, err);
}

static bool open_database(struct registry *registry, bool on_disk, struct error *err)
{
    AUTO_CLOSE int lock = -1;
    int version;
    if (registry->db)
        db_close(registry->db);
    const char *path = on_disk ? path_join(registry->arena, registry->folder, STORE_DATABASE) : NULL;
    if (!db_open(registry->arena, &schema, path, &registry->db, &version, err))
        return false;
    registry->exists = on_disk;
    if (version == schema.version)
        return true;
    /* Starting afresh there would let published versions be published again. Objects are written only once the schema
     * is there, so a creation that is still in progress has none. */
    bool has_objects = fs_exists(path_join(registry->arena, registry->folder, "objects"));
    if (on_disk && version == 0 && has_objects && !db_version(registry->db, &version, err))
        return false;
    if (on_disk && version == 0 && has_objects)
        return fail(err, ERROR_INPUT, "%s is empty, though its registry has content; restore it from a backup", path);
    if (on_disk && version == 0)
        fs_share_like_parent(path);
    /* SQLite does not wait its turn to change the journal mode. */
    if (on_disk && !fs_lock_folder(registry->folder, &lock, err))
        return false;
    return (!on_disk || db_use_wal(registry->db, err)) && upgrade(registry, on_disk, err);
}

bool store_open(const char *folder, enum registry_rights rights, struct registry **out, struct error *err)
{
    struct registry *registry = *out = registry_new(&backend);
    struct arena *arena = registry->arena;
    const char *absolute = folder[0] == '/' ? folder : path_join(arena, fs_real_path(arena, "."), folder);
    registry->is_operator = rights == RIGHTS_OPERATOR;
    registry->folder = arena_text(arena, absolute);
    registry->named = path_normalise(arena, slice_of(absolute)).ptr;
    struct stat status;
    bool on_disk = stat(path_join(arena, registry->folder, STORE_DATABASE), &status) == 0;
    if (!on_disk && errno != ENOENT)
        return fail_errno(err, "the registry %s", folder);
    return open_database(registry, on_disk, err);
}

void store_close(struct registry *registry)
{
    if (registry->db)
        db_close(registry->db);
}

bool store_user(struct registry *registry, const char **out, struct error *err)
{
    (void)err;
    *out = user_name(registry->arena);
    return true;
}

bool store_hold_still(struct registry *registry, struct error *err)
{
    return db_begin_reading(registry->db, err);
}

bool registry_create(struct registry *registry, struct error *err)
{
    if (registry->exists)
        return true;
    if (!fs_make_folders(AT_FDCWD, registry->folder, 0755, err))
        return wrap(err, "making the registry");
    return open_database(registry, true, err);
}

const char *store_tenant(const struct registry *registry)
{
    return registry->is_operator || registry->viewer->rank >= RANK_REVIEWER ? NULL : registry->viewer->name;
}

void store_view_as(struct registry *registry, const struct account *viewer)
{
    registry->viewer = viewer ? viewer : &registry_stranger;
    registry->is_operator = false;
}

bool store_check_in_place(const struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (!db_check_in_place(registry->db, err))
        return false;
    return !fs_exists(path_join(arena, registry->folder, STORE_BACKUP_MARK)) ||
           fail(err, ERROR_SYSTEM,
                "a backup was copied over %s while it was open; remove that folder, and restore it again",
                registry->folder);
}

bool store_audit(struct registry *registry, const char *id, const struct audit_entry *entry, struct error *err)
{
    registry->has_news = registry->has_news || id;
    return db_run(registry->db, SQL_AUDIT_ADD, VALUES(entry->time, entry->actor, entry->action, id, entry->reason),
                  err);
}

bool store_move(struct registry *registry, const char *id, enum state state, const struct audit_entry *entry,
                struct error *err)
{
    return db_run(registry->db, SQL_SUBMISSION_MOVE, VALUES(id, state_name(state)), err) &&
           store_audit(registry, id, entry, err);
}

bool store_count(struct registry *registry, enum query query, struct values values, size_t *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *text;
    uint64_t number = 0;
    if (!db_select_one(registry->db, arena, query, values, &text, err))
        return false;
    slice_to_number(slice_of(text), &number);
    *out = number;
    return true;
}

bool store_audit_page(struct registry *registry, struct arena *arena, uint64_t after, struct audit_records *out,
                      struct error *err)
{
    struct rows rows;
    *out = (struct audit_records){0};
    if (!db_select(registry->db, arena, SQL_AUDIT_PAGE,
                   VALUES(db_number(arena, after), db_number(arena, AUDIT_RECORDS_A_PAGE)), &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out,
                  {row_number(row, "number", 0),
                   {row_text(row, "time"), row_text(row, "actor"), row_text(row, "action"), row_text(row, "reason")},
                   row_text(row, "submission"),
                   row_text(row, "skill")});
    return true;
}
