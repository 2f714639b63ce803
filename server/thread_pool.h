/* Threads that take work in the order that it came, each with a connection of its own to the registry. */
#pragma once

#include "server/exchange.h"

#include <sys/queue.h>

struct errand {
    STAILQ_ENTRY(errand) link;
    void (*accept)(struct errand *errand); /* called before any thread can take it */
    void (*run)(struct errand *errand, struct registry *seat);
};

struct lane;

MUST_CHECK bool lane_open(struct arena *arena, const struct server *server, size_t threads, struct lane **out,
                          struct error *err);
/* Finishes what it has taken. Takes NULL. */
void lane_close(struct lane *lane);
/* False once it is closing. */
bool lane_add(struct lane *lane, struct errand *errand);
