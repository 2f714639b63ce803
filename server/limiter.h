/* Counts the requests of this minute, by user or else by address. Any thread may call. */
#pragma once

#include "registry/tenants.h"

struct limiter;

struct limiter *limiter_open(void);
void limiter_close(struct limiter *limiter);
DEFINE_CLEANUP(limiter_cleanup, struct limiter *, limiter_close)

/* ERROR_QUOTA once `cap` is used up. */
MUST_CHECK bool limiter_count(struct limiter *limiter, const struct account *user, const char *address, uint64_t cap,
                              struct error *err);
uint64_t limiter_used(struct limiter *limiter, const char *user);
/* Takes back a stranger's last request, once it has turned out to be a worker's. */
void limiter_forgive(struct limiter *limiter, const char *address);
