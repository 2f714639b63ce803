/* A worker: vets a server's jobs on a machine that has none of the registry's keys or files. */
#pragma once

#include "pipeline/pipeline.h"
#include "registry/registry.h"

struct worker_options {
    const char *queue;
    const struct secret_key *key;
    size_t jobs;
};

/* Until SIGTERM or SIGINT. It waits out a server or a broker that is away, and fails if the server refuses its key or
 * its rules. */
MUST_CHECK bool worker_run(struct registry *server, struct pipeline *pipeline, const struct worker_options *options,
                           struct error *err);
