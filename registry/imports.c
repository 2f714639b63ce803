/* What is particular to imports: whose names they may take, and what they need not do again. */
#include "registry/keyring.h"

bool imports_check_owner(struct registry *registry, const struct submission *new, const struct submissions *earlier,
                         struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *owner = new->name.owner;
    struct keylist keys = {0};
    size_t local;
    if (!new->is_unverified)
        return !earlier->count || !earlier->items[0].is_unverified ||
               fail(err, ERROR_REFUSED, "%s/%s was imported, and may be another %s's; give the skill another name",
                    owner, new->name.slug, owner);
    if (!store_count(registry, SQL_OWNER_IS_LOCAL, VALUES(owner), &local, err) ||
        (registry->exists && !keyring_list(registry, arena, &keys, err)))
        return false;
    return !(local || keylist_latest(&keys, owner) ||
             strcmp(owner, name_handle(arena, slice_of(new->submitter))) == 0) ||
           fail(err, ERROR_REFUSED,
                "%s is a user of this registry, and an import does not take their names; pass --owner NAME to import "
                "it under another, or your own",
                owner);
}

bool imports_remember(struct registry *registry, const struct submit_request *request, const char *json, const char *id,
                      struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct digest hash = digest_of(slice_of(json));
    if (request->report->error)
        return true;
    for (struct slice rest = slice_of(id ? request->marks : NULL), mark; slice_next_word(&rest, " ", &mark);)
        if (!db_run(registry->db, SQL_IMPORT_PUT, VALUES(arena_string(arena, mark), NULL, id), err))
            return false;
    return !request->key ||
           (submissions_store_report(registry, request->report, json, err) &&
            db_run(registry->db, SQL_IMPORT_PUT, VALUES(request->key, digest_format(arena, &hash), NULL), err));
}

bool registry_recall(struct registry *registry, struct arena *arena, const char *key, const char **out,
                     struct error *err)
{
    return db_select_one(registry->db, arena, SQL_IMPORT_GET, VALUES(key), out, err);
}
