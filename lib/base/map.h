/* A hash table from borrowed byte strings to pointers, in an arena. A zeroed map is empty.
 * The hash is keyed at random, so hostile keys cannot be chosen to collide. */
#pragma once

#include "lib/base/arena.h"

struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

/* NULL when absent. Like strchr(), it gives back without `const` what was put in. */
void *map_get(const struct map *map, struct slice key);
/* `value` must not be NULL. */
void map_put(struct arena *arena, struct map *map, struct slice key, const void *value);
/* For use as a set: true if `key` is new. */
bool map_add(struct arena *arena, struct map *map, struct slice key);
