/* Base64, through libsodium. */
#pragma once

#include "lib/base/arena.h"

/* The standard alphabet, padded. */
const char *base64_encode(struct arena *arena, struct slice bytes);
/* The standard or the URL-safe alphabet, padded or not. */
MUST_CHECK bool base64_decode(struct arena *arena, struct slice text, struct slice *out);
/* Fails unless that gives just `size` bytes. */
MUST_CHECK bool base64_decode_exactly(struct slice text, void *into, size_t size);
