/* What imports need not do again. */
#include "registry/store/store.h"

enum { MOST_MARKS = 16, BYTES_A_ROW = 100 };

/* A server keeps each user's marks apart, since what another has imported is none of their business. */
static const char *key_for(const struct registry *registry, struct arena *arena, struct slice key)
{
    return registry->is_operator ? arena_string(arena, key)
                                 : arena_printf(arena, "%s %.*s", registry->viewer->name, SLICE_ARGS(key));
}

bool imports_remember(struct registry *registry, const struct submit_request *request, const char *json, const char *id,
                      struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct digest hash = digest_of(slice_of(json));
    if (request->report->error)
        return true;
    size_t marks = request->marks ? slice_count_byte(slice_of(request->marks), ' ') + 1 : 0;
    if (!registry->is_operator && id && marks &&
        !((marks <= MOST_MARKS || fail(err, ERROR_LIMIT, "a submission has at most %d marks", MOST_MARKS)) &&
          quotas_store(registry, strlen(request->marks) + marks * BYTES_A_ROW, err)))
        return false;
    for (struct slice rest = slice_of(id ? request->marks : NULL), mark; slice_next_word(&rest, " ", &mark);)
        if (!db_run(registry->db, SQL_IMPORT_PUT, VALUES(key_for(registry, arena, mark), NULL, id), err))
            return false;
    return !request->key ||
           (submissions_store_report(registry, request->report, json, err) &&
            db_run(registry->db, SQL_IMPORT_PUT, VALUES(request->key, digest_format(arena, &hash), NULL), err));
}

bool store_find_mark(struct registry *registry, struct arena *arena, const char *key, const char **out,
                     struct error *err)
{
    return db_select_one(registry->db, arena, SQL_IMPORT_GET, VALUES(key_for(registry, arena, slice_of(key))), out,
                         err);
}
