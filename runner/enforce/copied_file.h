/* One writable file. It is copied in and out rather than mounted, so that it need not exist and can be renamed onto. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"
#include "lib/skill/limits.h"

#define COPIED_FILE_BYTES (64 * MEGABYTE)

struct copied_file {
    const char *host, *inner;
    struct slice before; /* a NULL `ptr` if it was not there */
};

MUST_CHECK bool copied_file_read(struct arena *arena, const char *host, const char *inner, struct copied_file *out,
                                 struct error *err);

/* Carries the run's change from its `disk` to the host. If the host's file has changed too, lines that both added are
 * all kept; any other change goes to the file `*conflict`, which is otherwise NULL. */
MUST_CHECK bool copied_file_write_back(struct arena *arena, const struct copied_file *copied_file, int disk,
                                       const char **conflict, struct error *err);
bool copied_file_has_changed(const struct copied_file *copied_file, int disk);
