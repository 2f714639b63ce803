#include "registry/store/jobs.h"

#include "lib/skill/limits.h"

bool jobs_add(struct registry *registry, const struct submission *submission, const struct grant *grant,
              struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return db_run(registry->db, SQL_JOB_ADD,
                  VALUES(submission->id, submission->submitter, db_number(arena, grant->sandbox_ms),
                         db_number(arena, grant->model_tokens)),
                  err);
}

bool jobs_next(struct registry *registry, struct arena *arena, size_t limit, struct rows *out, struct error *err)
{
    return db_select(registry->db, arena, SQL_JOBS_NEXT, VALUES(db_number(arena, limit)), out, err);
}

static struct grant grant_of(const struct row *job)
{
    return (struct grant){row_number(job, "sandbox_ms", 0), row_number(job, "model_tokens", 0)};
}

bool jobs_claim(struct registry *registry, struct arena *arena, const char *worker, struct job *job, struct error *err)
{
    struct digest ticket = digest_random(), hash = digest_of(slice_of(ticket.hex));
    struct rows rows;
    struct submission submission;
    struct report sent;
    if (!db_select(registry->db, arena, SQL_JOB_CLAIM,
                   VALUES(job->id, db_number(arena, job->lease_seconds), worker, hash.hex), &rows, err))
        return false;
    if (!rows.count)
        return fail(err, ERROR_REFUSED, "no such job waits");
    if (!registry_submission(registry, arena, job->id, &submission, err) ||
        !registry_report(registry, arena, &submission, &sent, err))
        return false;
    job->name = sent.name;
    job->digest = submission.digest;
    job->ticket = arena_text(arena, ticket.hex);
    job->deaths = row_number(rows.items, "deaths", 0);
    job->grant = grant_of(rows.items);
    return registry_bundle(registry, arena, &submission.digest, &job->bundle, err);
}

static bool read_own(struct registry *registry, struct arena *arena, const char *id, const char *ticket,
                     struct row *out, struct error *err)
{
    struct rows rows;
    struct digest hash = digest_of(slice_of(ticket));
    if (!db_select(registry->db, arena, SQL_JOB_GET, VALUES(id), &rows, err))
        return false;
    if (!rows.count || !slice_is(slice_of(row_text(rows.items, "ticket")), hash.hex))
        return fail(err, ERROR_UNKNOWN, "that is not the ticket of a job that is under way");
    *out = rows.items[0];
    return true;
}

bool jobs_check_ticket(struct registry *registry, const char *id, const char *ticket, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct row job;
    return read_own(registry, arena, id, ticket, &job, err);
}

bool jobs_renew(struct registry *registry, const char *id, const char *ticket, uint64_t seconds, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    return db_begin(registry->db, &transaction, err) && jobs_check_ticket(registry, id, ticket, err) &&
           db_run(registry->db, SQL_JOB_LEASE, VALUES(id, seconds ? db_number(arena, seconds) : NULL, "0"), err) &&
           db_commit(&transaction, err);
}

/* The worker's report, with what only the sender knew, under the registry's policy. */
static struct report complete(struct arena *arena, const struct report *vetted, const struct report *sent,
                              const struct policy *policy)
{
    struct report report = *vetted;
    report.source = sent->source;
    report.origin = sent->origin;
    report.left_out = sent->left_out;
    report.unread = sent->unread;
    report.findings = sent->findings;
    LIST_EACH (gap, &vetted->unread)
        LIST_PUSH(arena, &report.unread, *gap);
    LIST_EACH (finding, &vetted->findings)
        LIST_PUSH(arena, &report.findings, *finding);
    if (policy)
        policy_apply(policy, arena, &report);
    policy_check_stages(policy, arena, &report);
    findings_sort(&report.findings);
    return report;
}

static bool end(struct registry *registry, struct arena *arena, const struct row *job, const struct job_result *result,
                struct error *err)
{
    const char *id = row_text(job, "submission");
    struct submission submission;
    struct report sent;
    const struct policy *policy;
    struct grant grant = grant_of(job);
    if (!registry_submission(registry, arena, id, &submission, err) ||
        !registry_report(registry, arena, &submission, &sent, err))
        return false;
    bool has_policy = registry_policy(arena, registry->folder, &policy, err);
    struct report report = complete(arena, &result->report, &sent, has_policy ? policy : NULL);
    if (!has_policy)
        report.error = "the registry's policy could not be read; submit it again once that is mended";
    report.name = report.name ? report.name : sent.name;
    report.digest = result->report.error && !result->envelope ? submission.digest : report.digest;
    if (!digest_equal(&report.digest, &submission.digest))
        return fail(err, ERROR_REFUSED, "the result is about other content");
    /* Or spending one's cap would be a way to have scripts passed unseen. */
    if (!report.error && result->used.sandbox_ms > grant.sandbox_ms &&
        grant.sandbox_ms < LIMIT_SKILL_SANDBOX_SECONDS * 1000)
        report.error =
            "the tier's sandbox seconds ran out while it was being vetted; submit it again once they have reset";
    struct grant charged = {MIN(result->used.sandbox_ms, grant.sandbox_ms),
                            MIN(result->used.model_tokens, grant.model_tokens)};
    return db_run(registry->db, SQL_RESULT_ADD, VALUES(id, result->worker, result->envelope), err) &&
           intake_settle(registry, &submission, &report, err) &&
           quotas_charge(registry, row_text(job, "tenant"), &charged, err) &&
           db_run(registry->db, SQL_JOB_REMOVE, VALUES(id), err);
}

bool jobs_finish(struct registry *registry, const char *id, const char *ticket, const struct digest *rules,
                 const struct job_result *result, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    struct row job;
    if (!db_begin(registry->db, &transaction, err) || !read_own(registry, arena, id, ticket, &job, err))
        return false;
    if (!slice_equal(slice_of(result->worker), slice_of(row_text(&job, "worker"))))
        return fail(err, ERROR_REFUSED, "another worker claimed that job");
    if (!digest_equal(&result->report.rules, rules))
        return fail(err, ERROR_REFUSED, "the result is of other rules than this server's");
    return end(registry, arena, &job, result, err) && db_commit(&transaction, err);
}

static bool expire(struct registry *registry, struct arena *arena, const char *id, const char *lease,
                   struct strings *ids, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct rows rows;
    if (!db_begin(registry->db, &transaction, err) ||
        !db_select(registry->db, arena, SQL_JOBS_EXPIRED, VALUES(id, lease), &rows, err))
        return false;
    if (!rows.count) /* renewed just now */
        return true;
    struct job_result failure = {
        .report.error = arena_printf(arena, "%d workers died or fell silent while vetting it", LIMIT_JOB_DEATHS),
        .used = grant_of(rows.items)};
    if (!(row_number(rows.items, "deaths", 0) + 1 < LIMIT_JOB_DEATHS
              ? db_run(registry->db, SQL_JOB_LEASE, VALUES(id, NULL, "1"), err)
              : end(registry, arena, rows.items, &failure, err)) ||
        !db_commit(&transaction, err))
        return false;
    LIST_PUSH(arena, ids, id);
    return true;
}

bool jobs_expire(struct registry *registry, struct arena *arena, uint64_t lease_seconds, struct strings *ids,
                 struct error *err)
{
    struct rows rows;
    struct error later;
    bool all_ended = true;
    *ids = (struct strings){0};
    const char *lease = db_number(arena, lease_seconds);
    if (!db_select(registry->db, arena, SQL_JOBS_EXPIRED, VALUES(NULL, lease), &rows, err))
        return false;
    LIST_EACH (job, &rows)
        all_ended =
            expire(registry, arena, row_text(job, "submission"), lease, ids, all_ended ? err : &later) && all_ended;
    return all_ended;
}
