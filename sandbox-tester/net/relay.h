/* Carries one connection from a sandbox to a real host that its plan lists. The name is resolved here, outside. */
#pragma once

#include "lib/base/list.h"

struct relay;

/* Whether the host is among the HOST:PORT of `reachable`. */
bool relay_reaches(const struct strings *reachable, const char *host, unsigned port);

/* Borrows the non-blocking socket `inner`. NULL if the host may not be reached, or does not answer. */
struct relay *relay_open(const struct strings *reachable, int inner, const char *host, unsigned port);
/* Readable when relay_serve() has work. */
int relay_fd(const struct relay *relay);
/* False when it is over. */
bool relay_serve(struct relay *relay);
void relay_close(struct relay *relay);
