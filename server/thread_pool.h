/* Threads that take work in the order that it came, each with a connection of its own to the registry. */
#pragma once

#include "server/exchange.h"

#include <sys/queue.h>

struct task {
    STAILQ_ENTRY(task) link;
    void (*accept)(struct task *task); /* called before any thread can take it */
    void (*run)(struct task *task, struct registry *db_connection);
};

struct thread_pool;

MUST_CHECK bool thread_pool_open(struct arena *arena, const struct server *server, size_t threads,
                                 struct thread_pool **out, struct error *err);
/* Finishes what it has taken. Takes NULL. */
void thread_pool_close(struct thread_pool *thread_pool);
/* False once it is closing. */
bool thread_pool_add(struct thread_pool *thread_pool, struct task *task);
