#include "server/cache.h"

#include "lib/base/map.h"
#include "lib/skill/limits.h"

#include <pthread.h>

#define MOST_BYTES (64 * MEGABYTE) /* then it starts again from nothing */
#define LARGEST_REPLY (2 * MEGABYTE)
#define BYTES_AN_ENTRY ((size_t)1024)

struct entry {
    struct MHD_Response *response;
    size_t size;
};

struct cache {
    pthread_mutex_t lock;
    uint64_t log_position;
    struct arena *arena;
    struct map by_key;
    struct LIST_OF(struct entry) entries;
    size_t bytes;
};

struct cache *cache_open(struct arena *arena)
{
    struct cache *cache = ARENA_NEW(arena, struct cache);
    *cache = (struct cache){PTHREAD_MUTEX_INITIALIZER, .arena = arena_open()};
    return cache;
}

void cache_close(struct cache *cache)
{
    LIST_EACH (entry, &cache->entries)
        mhd.MHD_destroy_response(entry->response); /* it goes when its last connection has sent it */
    arena_close(cache->arena);
}

static void empty(struct cache *cache, uint64_t log_position)
{
    cache_close(cache);
    cache->arena = arena_open();
    cache->by_key = (struct map){0};
    memset(&cache->entries, 0, sizeof cache->entries);
    cache->bytes = 0;
    cache->log_position = log_position;
}

static struct slice key_of(const struct exchange *x, const char *target)
{
    struct buffer key = {.arena = x->arena};
    const char *parts[] = {rank_name(x->user.rank), x->user.name, x->session ? "session" : "", x->base, target};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_add(&key, (struct slice){parts[i], strlen(parts[i]) + 1});
    return buffer_slice(&key);
}

bool cache_send(struct cache *cache, struct MHD_Connection *connection, struct exchange *x, const char *target)
{
    struct slice key = key_of(x, target);
    pthread_mutex_lock(&cache->lock);
    if (x->log_position > cache->log_position)
        empty(cache, x->log_position);
    const struct entry *entry = map_get(&cache->by_key, key);
    bool is_sent = entry && mhd.MHD_queue_response(connection, 200, entry->response) == MHD_YES;
    if (is_sent)
        x->reply = (struct reply){200, .body.len = entry->size};
    pthread_mutex_unlock(&cache->lock);
    return is_sent;
}

void cache_keep(struct cache *cache, const struct exchange *x, const char *target)
{
    if (!x->reply.lasts || x->reply.status != 200 || x->reply.body.len > LARGEST_REPLY)
        return;
    struct slice key = key_of(x, target);
    pthread_mutex_lock(&cache->lock);
    if (cache->bytes > MOST_BYTES)
        empty(cache, cache->log_position);
    if (x->log_position == cache->log_position && !map_get(&cache->by_key, key)) {
        struct entry *entry = ARENA_NEW(cache->arena, struct entry);
        *entry = (struct entry){mhd_respond(x->arena, &x->reply), x->reply.body.len};
        map_put(cache->arena, &cache->by_key, arena_copy(cache->arena, key), entry);
        LIST_PUSH(cache->arena, &cache->entries, *entry);
        cache->bytes += entry->size + key.len + BYTES_AN_ENTRY;
    }
    pthread_mutex_unlock(&cache->lock);
}
