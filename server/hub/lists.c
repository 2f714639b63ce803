/* Finding skills. */
#include "server/hub/hub.h"

enum { USUAL_LIMIT = 25 };

/* `openclaw` drops a row without `source` and its owner, in silence. */
static json_t *rows_of(const struct releases *releases, bool is_search)
{
    json_t *rows = json_array();
    LIST_EACH (release, releases) {
        json_t *row = hub_skill_json(release, NULL);
        json_object_update_new(
            row, json_pack("{s:s, s:o}", "source", "clawhub", "ownerHandle", json_text(release->name.owner)));
        json_object_update_new(row, is_search
                                        ? json_pack("{s:f, s:o}", "score", 1.0 / (double)(json_array_size(rows) + 1),
                                                    "version", json_text(release->name.version))
                                        : json_pack("{s:o, s:{s:o}}", "latestVersion", hub_version_json(release),
                                                    "publisher", "handle", json_text(release->name.owner)));
        json_array_append_new(rows, row);
    }
    return rows;
}

bool hub_search(struct exchange *x, struct error *err)
{
    struct releases found, chosen = {0};
    const char *words = exchange_value(x, "q");
    bool is_exact = slice_is(slice_of(exchange_value(x, "mode")), "exact");
    if (!registry_search(x->registry, x->arena, words ? words : "",
                         exchange_number(x, "limit", USUAL_LIMIT, SEARCH_RESULTS), &found, err))
        return false;
    LIST_EACH (release, &found)
        if (!is_exact || slice_is_nocase(slice_trim(slice_of(words)), release->name.slug))
            LIST_PUSH(x->arena, &chosen, *release);
    return exchange_reply_json(x, 200, json_pack("{s:o}", "results", rows_of(&chosen, true)));
}

bool hub_list(struct exchange *x, struct error *err)
{
    struct releases page;
    size_t limit = MAX(1, exchange_number(x, "limit", USUAL_LIMIT, SEARCH_RESULTS));
    struct skills_range range = {NULL, arena_lower(x->arena, slice_of(exchange_value(x, "prefix"))).ptr,
                                 exchange_number(x, "cursor", 0, INT64_MAX), limit + 1};
    if (!skills_page(x->registry, x->arena, &range, &page, err))
        return false;
    const char *next = page.count > limit ? db_number(x->arena, page.items[limit - 1].number) : NULL;
    page.count = MIN(page.count, limit);
    return exchange_reply_json(x, 200, json_pack("{s:o, s:s?}", "items", rows_of(&page, false), "nextCursor", next));
}

bool hub_discovery(struct exchange *x, struct error *err)
{
    (void)err;
    return exchange_reply_json(x, 200, json_pack("{s:o}", "apiBase", json_text(x->base)));
}
