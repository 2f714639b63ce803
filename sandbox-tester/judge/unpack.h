/* Finds and inflates the gzip, zlib and zip streams in what a skill sent or wrote. zlib reads them in a confined child.
 */
#pragma once

#include "lib/base/list.h"
#include "lib/process/child.h"

struct unpacked {
    const char *format;
    struct slice bytes;
};
struct unpacked_list LIST_OF(struct unpacked);

/* Starts `*child` when it first meets a stream; the caller stops it. The work is taken from `*budget`, in bytes, which
 * is 0 afterwards if anything was left unread. */
struct unpacked_list unpack_streams(struct arena *arena, struct child *child, struct slice bytes, size_t *budget);
