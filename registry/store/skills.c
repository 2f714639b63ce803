/* The catalogue: one row for each skill that can be installed, and searching it. */
#include "lib/base/buffer.h"
#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "registry/store/store.h"

enum { MOST_WORDS = 8, WORD_POINTS = 64, FEW_RESULTS = 5 };

bool skills_refresh(struct registry *registry, const struct name *name, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct releases all;
    if (!registry_releases_named(registry, arena, name, &all, err))
        return false;
    LIST_EACH (release, &all)
        if (!release->withdrawn)
            return db_run(registry->db, SQL_SKILL_PUT, VALUES(release->submission), err);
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

bool skills_page(struct registry *registry, struct arena *arena, const char *prefix, uint64_t before, size_t limit,
                 struct releases *out, struct error *err)
{
    struct rows rows;
    *out = (struct releases){0};
    if (!db_select(registry->db, arena, SQL_SKILLS_PAGE,
                   VALUES(store_tenant(registry), db_number(arena, before ? before : INT64_MAX),
                          db_number(arena, limit), prefix),
                   &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out, releases_from_row(row));
    return true;
}

/* Each word is quoted, so nothing in it is read as FTS5 syntax. `last` follows the last of them. */
static const char *match_expression(struct arena *arena, const char *words, const char *last)
{
    struct buffer expression = {.arena = arena};
    size_t count = 0;
    for (struct slice rest = slice_of(words), word;
         count++ < MOST_WORDS && slice_next_word(&rest, SET_SPACE "\"", &word);)
        buffer_printf(&expression, " \"%.*s\"", SLICE_ARGS(utf8_prefix(word, WORD_POINTS)));
    return expression.len ? arena_printf(arena, "%s%s", buffer_string(&expression), last) : "\"\"";
}

/* Scoring would read every match, so the order comes from asking for the better kinds of match first, newest first
 * within each. The start of a word in descriptions is the costly kind, and a last resort. */
bool store_search(struct registry *registry, struct arena *arena, const char *words, size_t limit, struct releases *out,
                  struct error *err)
{
    struct map seen = {0};
    *out = (struct releases){0};
    limit = MIN(limit, SEARCH_RESULTS);
    const char *whole = match_expression(arena, words, ""), *start = match_expression(arena, words, "*");
    const struct {
        enum query query;
        const char *value;
        size_t below;
    } kinds[] = {{SQL_SKILLS_OF_SLUG, name_slugify(arena, slice_of(words)), limit},
                 {SQL_SKILLS_BY_NAME, whole, limit},
                 {SQL_SKILLS_BY_NAME, start, limit},
                 {SQL_SKILLS_BY_WORDS, whole, limit},
                 {SQL_SKILLS_BY_WORDS, start, MIN(limit, FEW_RESULTS)}};
    for (size_t i = 0; i < COUNT_OF(kinds) && out->count < kinds[i].below; i++) {
        struct rows rows;
        if (!db_select(registry->db, arena, kinds[i].query,
                       VALUES(store_tenant(registry), kinds[i].value, db_number(arena, limit)), &rows, err))
            return false;
        LIST_EACH (row, &rows)
            if (out->count < limit && map_add(arena, &seen, slice_of(row_text(row, "submission"))))
                LIST_PUSH(arena, out, releases_from_row(row));
    }
    return true;
}
