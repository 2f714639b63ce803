/* Deflated data, through zlib. A damaged stream, or one past `limit`, gives what came before that. */
#pragma once

#include "lib/base/arena.h"

/* With a zlib or gzip header. */
MUST_CHECK bool inflate_wrapped(struct arena *arena, struct slice bytes, size_t limit, struct slice *out);
/* With none, as inside a zip. */
MUST_CHECK bool inflate_raw(struct arena *arena, struct slice bytes, size_t limit, struct slice *out);
