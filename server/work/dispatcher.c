#include "server/work/dispatcher.h"

#include "lib/base/clock.h"
#include "registry/store/keyring.h"
#include "server/work/broker.h"
#include "server/work/event_log.h"

enum { OFFERS = 8, AGAIN_MS = 3000, RETRY_MS = 1000 };

struct offer {
    struct digest job; /* of its id and last ticket, so that one which waits again is new */
    int64_t time;
};

struct dispatcher {
    struct broker *broker;
    struct offer offers[OFFERS];
    int64_t failed;
};

bool dispatcher_open(struct arena *arena, struct registry *registry, const char *url, struct dispatcher **out,
                     struct error *err)
{
    struct keylist keys;
    struct broker *broker;
    if (!keyring_list(registry, arena, &keys, err) || !broker_open(arena, url, keys.origin, &broker, err))
        return false;
    *out = ARENA_NEW(arena, struct dispatcher);
    (*out)->broker = broker;
    return true;
}

void dispatcher_close(struct dispatcher *dispatcher)
{
    broker_close(dispatcher->broker);
}

static bool offer_next(struct dispatcher *dispatcher, struct registry *registry, int64_t now, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct offer offers[OFFERS] = {0};
    struct rows next;
    if (!jobs_next(registry, arena, OFFERS, &next, err))
        return false;
    for (size_t i = 0; i < next.count; i++) {
        const char *id = row_text(&next.items[i], "submission");
        offers[i].job = digest_of(
            slice_of(arena_printf(arena, "%s %.*s", id, SLICE_ARGS(slice_of(row_text(&next.items[i], "ticket"))))));
        for (const struct offer *earlier = dispatcher->offers; earlier < dispatcher->offers + OFFERS; earlier++)
            if (digest_equal(&earlier->job, &offers[i].job) && now - earlier->time < AGAIN_MS)
                offers[i].time = earlier->time;
        if (!offers[i].time && !broker_offer(dispatcher->broker, id, err))
            return false;
        offers[i].time = offers[i].time ? offers[i].time : now;
    }
    memcpy(dispatcher->offers, offers, sizeof offers);
    return true;
}

void dispatcher_offer(struct dispatcher *dispatcher, struct registry *registry)
{
    struct error err;
    int64_t now = clock_milliseconds();
    if (now - dispatcher->failed < RETRY_MS || offer_next(dispatcher, registry, now, &err))
        return;
    event_log_trouble("jobs-not-offered", NULL, &err);
    dispatcher->failed = clock_milliseconds();
}
