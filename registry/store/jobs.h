/* Submissions that wait to be vetted. The database is the only truth about them: a job is leased to one worker at a
 * time, waits again when its lease runs out, and ends with its one result. For a registry's folder. */
#pragma once

#include "registry/store/store.h"

struct job {
    const char *id;   /* its submission's */
    const char *name; /* for a skill that gives none */
    struct digest digest;
    const char *ticket; /* shows that the lease is this claim's */
    uint64_t lease_seconds, deaths;
    struct grant grant;
    const struct bundle *bundle;
};

struct job_result {
    struct report report;
    struct grant used;
    const char *worker, *envelope; /* NULL for the server itself */
};

/* In the transaction that adds the submission. */
MUST_CHECK bool jobs_add(struct registry *registry, const struct submission *submission, const struct grant *grant,
                         struct error *err);
/* The next to be served, each tenant in turn. The rows have `submission`, and a `ticket` that each claim changes. */
MUST_CHECK bool jobs_next(struct registry *registry, struct arena *arena, size_t limit, struct rows *out,
                          struct error *err);

/* ERROR_REFUSED if it does not wait. `job` comes with its `id` and `lease_seconds`. */
MUST_CHECK bool jobs_claim(struct registry *registry, struct arena *arena, const char *worker, struct job *job,
                           struct error *err);
/* ERROR_UNKNOWN once another has claimed the job, or it has its result; the next two check this too. */
MUST_CHECK bool jobs_check_ticket(struct registry *registry, const char *id, const char *ticket, struct error *err);
/* With 0 seconds it waits again, and that is not held against it. */
MUST_CHECK bool jobs_renew(struct registry *registry, const char *id, const char *ticket, uint64_t seconds,
                           struct error *err);
/* Only a report of the job's digest under `rules` is taken. */
MUST_CHECK bool jobs_finish(struct registry *registry, const char *id, const char *ticket, const struct digest *rules,
                            const struct job_result *result, struct error *err);

/* Those whose lease has run out wait again, or fail at LIMIT_JOB_DEATHS. `*ids` is which. */
MUST_CHECK bool jobs_expire(struct registry *registry, struct arena *arena, uint64_t lease_seconds, struct strings *ids,
                            struct error *err);
