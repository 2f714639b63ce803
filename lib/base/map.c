#include "lib/base/map.h"

#include <sodium.h>
#include <sys/random.h>

struct map_entry {
    struct slice key;
    void *value;
    uint64_t hash;
};

/* Secret, so that a skill cannot choose keys that collide. */
static unsigned char seed[crypto_shorthash_KEYBYTES];

__attribute__((constructor)) static void choose_seed(void)
{
    if (getentropy(seed, sizeof seed) != 0)
        abort();
}

static uint64_t hash_of(struct slice key)
{
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)key.ptr, key.len, seed);
    return hash;
}

static struct map_entry *slot(const struct map *map, struct slice key, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        struct map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->value || (entry->hash == hash && slice_equal(entry->key, key)))
            return entry;
    }
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;
    map->capacity = MAX(old.capacity * 2, 16);
    map->entries = arena_alloc(arena, map->capacity, sizeof *map->entries);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *slot(map, old.entries[i].key, old.entries[i].hash) = old.entries[i];
}

void *map_get(const struct map *map, struct slice key)
{
    return map->count ? slot(map, key, hash_of(key))->value : NULL;
}

void map_put(struct arena *arena, struct map *map, struct slice key, const void *value)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    uint64_t hash = hash_of(key);
    struct map_entry *entry = slot(map, key, hash);
    map->count += !entry->value;
    *entry = (struct map_entry){key, NULL, hash};
    memcpy(&entry->value, &value, sizeof value);
}

bool map_add(struct arena *arena, struct map *map, struct slice key)
{
    size_t before = map->count;
    map_put(arena, map, key, map);
    return map->count > before;
}
