/* One submission on one screen: its passages, findings, capabilities and runs. The cursor moves over its findings and
 * then its capabilities. */
#pragma once

#include "cli/output/changes.h"
#include "cli/review/screen.h"

struct overview {
    struct review_details review_details;
    struct changes changes;
    struct passages passages;    /* the new ones first */
    struct findings findings;    /* the ones worth a look */
    struct capabilities offered; /* the report's, and any that a reviewer added */
    struct capabilities ticked;
    size_t cursor;
};

MUST_CHECK bool overview_read(struct arena *arena, struct registry *registry, const char *id, struct overview *out,
                              struct error *err);

/* What the cursor is on, or NULL. */
const struct finding *overview_finding(const struct overview *overview);
const struct capability *overview_capability(const struct overview *overview);

/* At most `height` lines. `place` says where in the queue it is. */
void overview_print(const struct output *out, const struct overview *overview, size_t height, const char *place);
