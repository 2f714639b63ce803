/* Files in memory, and their form between processes. */
#pragma once

#include "lib/base/list.h"
#include "lib/process/wire.h"

struct file {
    const char *path;
    struct slice bytes;
};
struct files LIST_OF(struct file);

void files_encode(struct buffer *message, const struct files *files);
/* The result borrows from the reader's bytes. */
struct files files_decode(struct wire_reader *reader);
/* NULL if there is none. */
const struct file *files_find(const struct files *files, const char *path);
