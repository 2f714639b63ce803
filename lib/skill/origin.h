/* What a skill's source says about where it is from. These are claims: anyone can write a receipt. */
#pragma once

#include "lib/base/json.h"

enum local_changes { CHANGES_UNKNOWN, CHANGES_NONE, CHANGES_MADE };

/* Any text may be NULL. */
struct origin {
    const char *owner, *slug, *version;
    const char *registry, *published;
    bool pinned;
    enum local_changes changes; /* since it was installed, apart from local state */
};

/* null if nothing is claimed. */
json_t *origin_to_json(const struct origin *origin);
struct origin origin_from_json(struct arena *arena, const json_t *json);

/* RFC 3339 for a member that is Unix milliseconds, as hubs write times; NULL if there is none. */
const char *origin_time(struct arena *arena, const json_t *object, const char *key);
