/* One submission on one screen. The cursor moves over its findings and then its capabilities. */
#pragma once

#include "cli/output/changes.h"
#include "cli/review/screen.h"

struct sheet {
    struct dossier dossier;
    struct changes changes;
    struct findings findings;    /* the ones worth a look */
    struct capabilities offered; /* the report's, and any that a reviewer added */
    struct capabilities ticked;
    size_t cursor;
};

MUST_CHECK bool sheet_read(struct arena *arena, struct registry *registry, const char *id, struct sheet *out,
                           struct error *err);

/* What the cursor is on, or NULL. */
const struct finding *sheet_finding(const struct sheet *sheet);
const struct capability *sheet_capability(const struct sheet *sheet);

/* At most `height` lines. `place` says where in the queue it is. */
void sheet_print(const struct output *out, const struct sheet *sheet, size_t height, const char *place);
