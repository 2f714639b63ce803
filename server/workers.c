/* What a server asks of a worker before it gives out a job, and before it takes the result. */
#include "api/job_statement.h"
#include "lib/base/clock.h"
#include "lib/skill/report_json.h"
#include "registry/store/keyring.h"
#include "server/native.h"

#include "server/limiter.h"
#include <time.h>

enum { JOB_STATEMENT_SECONDS = 300 };

static bool check_job_statement(struct exchange *x, const struct message *m, struct job_statement *job_statement,
                                const struct listed_key **worker, struct error *err)
{
    struct keylist keys;
    if (!keyring_list(x->registry, x->arena, &keys, err) ||
        !job_statement_verify(x->arena, m->envelope, &keys, m->id, job_statement, worker, err))
        return false;
    x->registry->is_operator = true; /* a worker sees what it is to vet, whoever's that is */
    return digest_equal(&job_statement->rules, &x->server->rules) ||
           fail(err, ERROR_FORBIDDEN,
                "the worker has other rules than the server; give both the same version, --rules and --osv");
}

bool native_claim_job(struct exchange *x, struct message *m, struct error *err)
{
    struct job_statement job_statement;
    const struct listed_key *worker;
    if (!check_job_statement(x, m, &job_statement, &worker, err))
        return false;
    if (worker->status != KEY_ACTIVE || job_statement.report.hex[0])
        return fail(err, ERROR_FORBIDDEN, "that voucher claims no job, or its key is retired");
    if (llabs(clock_parse(job_statement.time) - time(NULL)) > JOB_STATEMENT_SECONDS)
        return fail(err, ERROR_FORBIDDEN, "the worker's clock and the server's differ by more than %d minutes",
                    JOB_STATEMENT_SECONDS / 60);
    limiter_forgive(x->server->limiter, x->address);
    *m->job = (struct job){m->id, .lease_seconds = x->server->lease_seconds};

    if (!jobs_claim(x->registry, x->arena, worker->name, m->job, err))
        return false;
    *m->files = *bundle_files(m->job->bundle);
    return true;
}

bool native_finish_job(struct exchange *x, struct message *m, struct error *err)
{
    struct job_statement job_statement;
    const struct listed_key *worker;
    struct digest hash = digest_of(slice_of(*m->report_text));
    if (!check_job_statement(x, m, &job_statement, &worker, err))
        return false;
    struct job_result result = {.used = job_statement.used, .worker = worker->name, .envelope = m->envelope};
    if (!digest_equal(&hash, &job_statement.report))
        return fail(err, ERROR_FORBIDDEN, "the voucher is for another report");
    return report_parse(x->arena, slice_of(*m->report_text), &result.report, err) &&
           (digest_equal(&result.report.digest, &job_statement.digest) ||
            fail(err, ERROR_FORBIDDEN, "the voucher is for other content")) &&
           jobs_finish(x->registry, m->id, x->token, &x->server->rules, &result, err);
}
