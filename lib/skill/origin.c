#include "lib/skill/origin.h"

#include "lib/base/clock.h"

#define LAST_MILLISECOND INT64_C(253402300799999) /* of the year 9999 */

json_t *origin_to_json(const struct origin *o)
{
    if (!o->owner && !o->slug && !o->version && !o->changes)
        return json_null();
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:b, s:o}", "owner", json_text(o->owner), "slug", json_text(o->slug),
                     "version", json_text(o->version), "registry", json_text(o->registry), "published",
                     json_text(o->published), "pinned", o->pinned, "changed",
                     o->changes ? json_boolean(o->changes == CHANGES_MADE) : json_null());
}

struct origin origin_from_json(struct arena *arena, const json_t *json)
{
    const json_t *changed = json_object_get(json, "changed");
    return (struct origin){
        .owner = json_get_text(arena, json, "owner"),
        .slug = json_get_text(arena, json, "slug"),
        .version = json_get_text(arena, json, "version"),
        .registry = json_get_text(arena, json, "registry"),
        .published = json_get_text(arena, json, "published"),
        .pinned = json_is_true(json_object_get(json, "pinned")),
        .changes = json_is_true(changed)    ? CHANGES_MADE
                   : json_is_false(changed) ? CHANGES_NONE
                                            : CHANGES_UNKNOWN,
    };
}

const char *origin_time(struct arena *arena, const json_t *object, const char *key)
{
    double milliseconds = json_number_value(json_object_get(object, key));
    return milliseconds > 0 && milliseconds <= (double)LAST_MILLISECOND
               ? clock_format(arena, (int64_t)milliseconds / 1000)
               : NULL;
}
