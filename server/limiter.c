#include "server/limiter.h"

#include "lib/base/map.h"

#include <pthread.h>
#include <time.h>

/* Further addresses share one count, so that a flood of them costs no memory. */
enum { MOST_ADDRESSES = 100000 };

struct limiter {
    pthread_mutex_t lock;
    time_t minute;
    struct arena *arena;
    struct map users, addresses;
};

struct limiter *limiter_open(void)
{
    struct limiter *limiter = malloc(sizeof *limiter);
    if (!limiter)
        arena_out_of_memory();
    *limiter = (struct limiter){PTHREAD_MUTEX_INITIALIZER, .arena = arena_open()};
    return limiter;
}

void limiter_close(struct limiter *limiter)
{
    arena_close(limiter->arena);
    free(limiter);
}

static uint64_t *count_of(struct limiter *limiter, struct map *map, const char *key)
{
    time_t minute = time(NULL) / cap_terms[CAP_REQUESTS].period;
    if (minute != limiter->minute) {
        arena_close(limiter->arena);
        limiter->arena = arena_open();
        limiter->users = limiter->addresses = (struct map){0};
        limiter->minute = minute;
    }
    uint64_t *count = map_get(map, slice_of(key));
    if (!count && *key && map->count >= MOST_ADDRESSES && map == &limiter->addresses)
        return count_of(limiter, map, "");
    if (!count)
        map_put(limiter->arena, map, arena_copy(limiter->arena, slice_of(key)),
                count = ARENA_NEW(limiter->arena, uint64_t));
    return count;
}

bool limiter_count(struct limiter *limiter, const struct account *user, const char *address, uint64_t cap,
                   struct error *err)
{
    if (!*user->name && cap == CAP_NONE)
        return true;
    pthread_mutex_lock(&limiter->lock);
    uint64_t *count =
        *user->name ? count_of(limiter, &limiter->users, user->name) : count_of(limiter, &limiter->addresses, address);
    bool has_room = *count < cap;
    *count += has_room;
    pthread_mutex_unlock(&limiter->lock);
    return has_room || cap_fail(CAP_REQUESTS, user->tier, cap, err);
}

uint64_t limiter_used(struct limiter *limiter, const char *user)
{
    pthread_mutex_lock(&limiter->lock);
    uint64_t used = *count_of(limiter, &limiter->users, user);
    pthread_mutex_unlock(&limiter->lock);
    return used;
}

void limiter_forgive(struct limiter *limiter, const char *address)
{
    pthread_mutex_lock(&limiter->lock);
    uint64_t *count = count_of(limiter, &limiter->addresses, address);
    *count -= *count > 0;
    pthread_mutex_unlock(&limiter->lock);
}
