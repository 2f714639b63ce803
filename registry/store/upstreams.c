/* The list of upstreams. */
#include "lib/base/clock.h"
#include "registry/store/store.h"

bool store_upstreams(struct registry *registry, struct arena *arena, struct upstreams *out, struct error *err)
{
    struct rows rows;
    *out = (struct upstreams){0};
    if (!db_select(registry->db, arena, SQL_UPSTREAMS_ALL, NO_VALUES, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out,
                  {row_text(row, "name"), row_text(row, "source"), row_text(row, "hub"), row_text(row, "owner"),
                   row_text(row, "commit_id"), row_text(row, "pulled"), row_number(row, "is_whole", 0)});
    return true;
}

bool store_change_upstream(struct registry *registry, enum upstream_change change, const struct upstream *u,
                           const char *actor, struct error *err)
{
    static const char *const verbs[] = {"add", "remove", "pull"};
    static const enum query queries[] = {SQL_UPSTREAM_ADD, SQL_UPSTREAM_REMOVE, SQL_UPSTREAM_PULLED};
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    struct audit_entry note = {clock_timestamp(arena), actor,
                               arena_printf(arena, "upstream %s %s", verbs[change], u->name),
                               change == UPSTREAM_ADD ? u->source : u->commit};
    const struct values values[] = {VALUES(u->name, u->source, u->hub, u->owner), VALUES(u->name),
                                    VALUES(u->name, u->commit, note.time, u->is_whole ? "1" : "0")};
    size_t changed;
    if (change == UPSTREAM_ADD && !u->source)
        return fail(err, ERROR_USAGE, "an upstream needs a source");
    if (!name_check_handle(u->name, err) || (change == UPSTREAM_ADD && !registry_create(registry, err)) ||
        !db_begin(registry->db, &transaction, err) ||
        !store_count(registry, queries[change], values[change], &changed, err))
        return false;
    if (!changed && change == UPSTREAM_ADD)
        return fail(err, ERROR_REFUSED, "there is an upstream '%s' already; `skillvet upstream remove` makes room",
                    u->name);
    if (!changed)
        return fail(err, ERROR_NOT_FOUND, "there is no upstream '%s'; `skillvet upstream list` shows them", u->name);
    return store_audit(registry, NULL, &note, err) && db_commit(&transaction, err);
}
