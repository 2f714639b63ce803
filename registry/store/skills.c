/* The catalogue: one row for each skill that can be installed. */
#include "lib/base/buffer.h"
#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "registry/store/search_terms.h"
#include "registry/store/store.h"

static bool put(struct registry *registry, struct arena *arena, const struct release *release, struct error *err)
{
    struct rows before;
    if (!db_select(registry->db, arena, SQL_SKILL_GET, VALUES(release->name.owner, release->name.slug), &before, err))
        return false;
    bool is_same = before.count && strcmp(row_text(before.items, "submission"), release->submission) == 0;
    const char *terms = is_same ? row_text(before.items, "terms") : NULL;
    return (terms || search_terms_of_release(registry, arena, release, &terms, err)) &&
           db_run(registry->db, SQL_SKILL_PUT, VALUES(release->submission, terms), err);
}

bool skills_refresh(struct registry *registry, const struct name *name, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct releases all;
    if (!registry_releases_named(registry, arena, name, &all, err))
        return false;
    LIST_EACH (release, &all)
        if (!release->withdrawn && !release->yanked)
            return put(registry, arena, release, err);
    return db_run(registry->db, SQL_SKILL_REMOVE, VALUES(name->owner, name->slug), err);
}

bool skills_refresh_all(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct rows rows;
    if (!db_select(registry->db, arena, SQL_RELEASE_NAMES, NO_VALUES, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        if (!skills_refresh(registry, &(struct name){row_text(row, "owner"), row_text(row, "slug"), NULL}, err))
            return false;
    return true;
}

struct release skills_from_row(const struct row *row)
{
    struct release release = releases_from_row(row);
    release.verdict = row_text(row, "verdict");
    return release;
}

bool skills_page(struct registry *registry, struct arena *arena, const struct skills_range *range, struct releases *out,
                 struct error *err)
{
    struct rows rows;
    *out = (struct releases){0};
    if (!db_select(registry->db, arena, range->owner ? SQL_SKILLS_OF_OWNER : SQL_SKILLS_PAGE,
                   VALUES(store_tenant(registry), db_number(arena, range->before ? range->before : INT64_MAX),
                          db_number(arena, range->limit), range->owner ? range->owner : range->prefix),
                   &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out, skills_from_row(row));
    return true;
}
