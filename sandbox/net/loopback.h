/* The way from the host's loopback to a server in a sandbox. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

#include <sys/types.h>

struct ports LIST_OF(unsigned);

/* The TCP ports that are listened on in the network namespace of that process. */
struct ports loopback_listeners(struct arena *arena, pid_t process);
bool ports_has(const struct ports *ports, unsigned port);

/* A non-blocking listener on the host's 127.0.0.1, or -1 with errno set. */
int loopback_listen(unsigned port);

/* A process in a sandbox's network namespace, which a supervisor with threads could not enter itself. */
struct connector {
    pid_t pid;
    int channel;
};
MUST_CHECK bool connector_open(pid_t init, struct connector *out, struct error *err);
/* A non-blocking connection to that port inside, or -1. */
int connector_connect(const struct connector *connector, unsigned port);
void connector_close(struct connector *connector);
