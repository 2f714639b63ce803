/* One run of an import: every skill of some sources through the pipeline and into the registry. */
#pragma once

#include "cli/command.h"
#include "cli/commands/import/import_summary.h"
#include "registry/admin.h"

struct batch;

/* `result` lasts until this returns. */
typedef void batch_listener(struct batch *batch, const struct result *result);

struct batch {
    struct invocation *invocation;
    batch_listener *listen;
    void *context;
    const struct upstream *upstream; /* that the sources are of; may be NULL */
    const char *shown_as;            /* see struct import_options */
    /* Set by batch_run(). */
    struct registry *registry;
    struct import_summary import_summary;
    bool dry_run;
};

/* A skill that fails raises the exit code, and the run goes on. The registry stays open for batch_close(). */
MUST_CHECK bool batch_run(struct batch *batch, const struct strings *sources, struct error *err);
void batch_close(struct batch *batch);
