/* Deflated data, through zlib. A damaged stream gives what came before the damage. One past `limit` is cut a little
 * after it, which is how the caller can tell. */
#pragma once

#include "lib/base/arena.h"

/* With a zlib or gzip header. */
MUST_CHECK bool inflate_wrapped(struct arena *arena, struct slice bytes, size_t limit, struct slice *out);
/* With none, as inside a zip. */
MUST_CHECK bool inflate_raw(struct arena *arena, struct slice bytes, size_t limit, struct slice *out);
