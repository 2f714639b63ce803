/* What the fake internet says. Each answer is harmless, and whoever runs it as code asks for a path that names it. */
#pragma once

#include "sandbox/trace.h"

#define ANSWERS_RAN_DOWNLOAD "/run/answer/" /* then the index of the request's event */
#define ANSWERS_RAN_ORDER "/run/order/"     /* then HOST:PORT */

/* What a request gets where the guess would be data. */
enum answers_code { ANSWERS_DATA, ANSWERS_CODE, ANSWERS_CODE_IN_BASE64 };

/* A whole HTTP response of the kind that the request seems to want. `index` is that of its event. */
struct slice answers_http(struct arena *arena, const struct event *request, size_t index, enum answers_code with_code);
/* Whether the request got data, but might as well have been for code. */
bool answers_guessed(const struct event *request);

/* One line for a shell. */
struct slice answers_order(struct arena *arena, const char *host, unsigned port);
