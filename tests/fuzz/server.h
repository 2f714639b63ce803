/* The whole HTTP server as a target. The first input starts it on loopback, with one release in a throwaway registry.
 */
#pragma once

#include "lib/base/arena.h"

/* Sends a request with a reviewer's token and its length added. Aborts if the server says that it failed. */
bool server_take_request(struct arena *arena, struct slice input);
/* The same for the body of `clawhub publish`, whose boundary is "b". */
bool server_take_form(struct arena *arena, struct slice input);
/* Searches for those words. */
bool server_take_search(struct arena *arena, struct slice input);
