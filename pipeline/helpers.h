/* The pipeline's helper processes: a finder walks a source for skills, and a worker vets them. */
#pragma once

#include "pipeline/pipeline.h"

/* The launcher's context. Each helper gets its own copy of the scanner by being forked. */
struct helper_context {
    struct pipeline_options options;
    struct scanner *scanner;
    struct core_pool *core_pool;
};

/* A helper's message starts with one of these. A question is a key, and its answer may be empty. */
enum helper_message { HELPER_RESULT, HELPER_QUESTION, HELPER_KEYS };

/* Reads one source's name, sends each of its candidates, then sends an empty message. */
void helper_find(int socket, const void *context);

/* For each candidate that it reads, sends back a report, its key, whether it was recalled, its time in the sandbox, and
 * any bundle's files. */
void helper_vet(int socket, const void *context);
