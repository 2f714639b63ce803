#include "registry/store/uploads.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#include <unistd.h>

#define UNUSED_SECONDS "3600"
#define USED_SECONDS "300"

static const char *path_of(struct arena *arena, const struct registry *registry, const char *ticket)
{
    return arena_printf(arena, "%s/uploads/%s", registry->folder, ticket);
}

bool uploads_announce(struct registry *registry, struct arena *arena, const struct digest *digest, size_t size,
                      const char **ticket, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct digest random = digest_random();
    const char *user = registry->viewer->name;
    size_t pending;
    *ticket = arena_text(arena, random.hex);
    if (!bundle_check_size(1, size, err) || !db_begin(registry->db, &transaction, err) ||
        !quotas_check_storage(registry, size, err) ||
        !store_count(registry, SQL_UPLOADS_PENDING, VALUES(user), &pending, err))
        return false;
    if (pending + size > LIMIT_UPLOADED_BYTES)
        return fail(err, ERROR_QUOTA, "your recent uploads pass the limit of %zu MB; they expire within an hour",
                    LIMIT_UPLOADED_BYTES / MEGABYTE);
    return db_run(registry->db, SQL_UPLOAD_ADD,
                  VALUES(*ticket, user, digest->hex, db_number(arena, size), UNUSED_SECONDS), err) &&
           db_commit(&transaction, err);
}

static bool find(struct registry *registry, struct arena *arena, const char *ticket, struct row *out, struct error *err)
{
    struct rows rows;
    if (!db_select(registry->db, arena, SQL_UPLOAD_GET, VALUES(ticket, registry->viewer->name), &rows, err))
        return false;
    if (!rows.count)
        return fail(err, ERROR_INPUT, "that upload is unknown, or has expired");
    *out = rows.items[0];
    return true;
}

static bool check_bytes(const struct row *upload, struct slice bytes, struct error *err)
{
    struct digest digest = digest_of(bytes);
    return (bytes.len == row_number(upload, "size", 0) && strcmp(digest.hex, row_text(upload, "sha256")) == 0) ||
           fail(err, ERROR_INPUT, "the file does not have the size and hash that were announced");
}

bool uploads_put(struct registry *registry, const char *ticket, struct slice bytes, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct row upload;
    return find(registry, arena, ticket, &upload, err) && check_bytes(&upload, bytes, err) &&
           fs_make_folders(AT_FDCWD, path_join(arena, registry->folder, "uploads"), 0700, err) &&
           fs_replace_file(path_of(arena, registry, ticket), bytes, 0600, err);
}

bool uploads_take(struct registry *registry, struct arena *arena, const struct strings *tickets, struct files *files,
                  struct error *err)
{
    size_t total = 0;
    for (size_t i = 0; i < tickets->count; i++) {
        struct file *file = &files->items[i];
        struct row upload;
        if (!find(registry, arena, tickets->items[i], &upload, err))
            return wrap(err, "%s", file->path);
        total += row_number(&upload, "size", 0);
        if (!bundle_check_size(i + 1, total, err))
            return wrap(err, "%s", file->path);
        if (!fs_read_file(arena, AT_FDCWD, path_of(arena, registry, tickets->items[i]), LIMIT_SKILL_BYTES, &file->bytes,
                          err) ||
            !check_bytes(&upload, file->bytes, err))
            return fail(err, ERROR_INPUT, "%s was announced, but not uploaded", file->path);
    }
    return true;
}

bool uploads_mark(struct registry *registry, const struct strings *tickets, bool is_used, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    if (!db_begin(registry->db, &transaction, err))
        return false;
    LIST_EACH (ticket, tickets)
        if (!db_run(registry->db, SQL_UPLOAD_USE, VALUES(*ticket, USED_SECONDS, is_used ? "1" : "0"), err))
            return false;
    return db_commit(&transaction, err);
}

bool uploads_expire(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    struct strings tickets;
    if (!db_select_texts(registry->db, arena, SQL_UPLOADS_EXPIRED, VALUES(UNUSED_SECONDS), &tickets, err) ||
        (tickets.count && !db_begin(registry->db, &transaction, err)))
        return false;
    LIST_EACH (ticket, &tickets) {
        unlink(path_of(arena, registry, *ticket));
        if (!db_run(registry->db, SQL_UPLOAD_REMOVE, VALUES(*ticket), err))
            return false;
    }
    return !tickets.count || (db_commit(&transaction, err) && uploads_expire(registry, err));
}
