/* Reading submissions and their reports. */
#include "lib/base/clock.h"
#include "lib/skill/report_json.h"
#include "registry/store/store.h"
#include "registry/submission_id.h"

#include <time.h>

struct submission submissions_from_row(struct arena *arena, const struct row *row)
{
    struct submission submission = {
        .id = row_text(row, "id"),
        .verdict = row_text(row, "verdict") ? row_text(row, "verdict") : verdict_name(VERDICT_ERROR),
        .name = {row_text(row, "owner"), row_text(row, "slug"), row_text(row, "version")},
        .description = row_text(row, "description"),
        .submitter = row_text(row, "submitter"),
        .submitted = row_text(row, "submitted"),
        .family = row_text(row, "family"),
        .claimant = row_text(row, "holder"),
        .waits = slice_is(slice_of(row_text(row, "queue")), state_name(STATE_IN_REVIEW)),
        .is_unverified = slice_is(slice_of(row_text(row, "unverified")), "1"),
        .was_released = slice_is(slice_of(row_text(row, "released")), "1"),
        .alias = row_text(row, "alias"),
        .keeper = row_text(row, "keeper"),
        .is_granted = row_number(row, "granted", 0),
    };
    state_parse(row_text(row, "state"), &submission.state);
    if (submission.state == STATE_VETTING)
        submission.verdict = VERDICT_PENDING;
    /* A claim that was made while the clock was ahead would otherwise last until the clock got there. */
    if (row_number(row, "claim_ends", 0) > (uint64_t)time(NULL) + (CLAIM_MINUTES + 1) * 60)
        submission.claimant = NULL;
    for (struct slice labels = slice_of(row_text(row, "labels")), label; slice_next_word(&labels, " ", &label);)
        if (slice_take_prefix(&label, "tag:"))
            LIST_PUSH(arena, &submission.tags, arena_string(arena, label));
    /* A digest left zeroed equals nothing, so a damaged row fails wherever it is used. */
    if (!digest_parse(slice_of(row_text(row, "digest")), &submission.digest) ||
        !digest_parse(slice_of(row_text(row, "latest_report")), &submission.report))
        submission.verdict = verdict_name(VERDICT_ERROR);
    return submission;
}

/* A tenant does not learn whose near-copy theirs is, nor that a release has been reported. */
static struct submission as_seen(const struct registry *registry, struct submission submission)
{
    if (!store_tenant(registry))
        return submission;
    submission.family = submission.id;
    if (submission.state == STATE_PUBLISHED) {
        submission.waits = false;
        submission.claimant = NULL;
    }
    return submission;
}

static bool is_insider(const struct registry *registry, const struct submission *submission)
{
    const char *tenant = store_tenant(registry);
    return !tenant ||
           (*tenant && (strcmp(tenant, submission->keeper) == 0 || strcmp(tenant, submission->submitter) == 0));
}

bool submissions_select(struct registry *registry, struct arena *arena, enum query query, struct values values,
                        struct submissions *out, struct error *err)
{
    struct rows rows;
    *out = (struct submissions){0};
    if (!db_select(registry->db, arena, query, values, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out, as_seen(registry, submissions_from_row(arena, row)));
    return true;
}

bool store_submission(struct registry *registry, struct arena *arena, const char *id, struct submission *out,
                      struct error *err)
{
    struct submissions found;
    if (!submissions_select(registry, arena, SQL_SUBMISSION_GET, VALUES(id), &found, err))
        return false;
    size_t is_seen =
        found.count && (is_insider(registry, found.items) || (found.items->was_released && !found.items->alias));
    if (found.count && !is_seen &&
        !store_count(registry, SQL_FOLLOWER_GET, VALUES(id, store_tenant(registry)), &is_seen, err))
        return false;
    if (!found.count || !is_seen)
        return fail(err, ERROR_NOT_FOUND, "there is no submission '%s' in %s", id, registry->named);
    *out = found.items[0];
    return submission_id_check(out, err);
}

bool store_owned_by(struct registry *registry, struct arena *arena, const char *owner, size_t limit,
                    struct submissions *out, struct error *err)
{
    return submissions_select(registry, arena, SQL_SUBMISSIONS_OF_OWNER, VALUES(owner, db_number(arena, limit)), out,
                              err);
}

bool store_submitted_by(struct registry *registry, struct arena *arena, const char *submitter, struct submissions *out,
                        struct error *err)
{
    return submissions_select(registry, arena, SQL_SUBMISSIONS_BY_SUBMITTER, VALUES(submitter), out, err);
}

bool store_history(struct registry *registry, struct arena *arena, const char *id, struct audit_trail *out,
                   struct error *err)
{
    struct rows rows;
    struct submission submission;
    *out = (struct audit_trail){0};
    if (!registry_submission(registry, arena, id, &submission, err) ||
        !db_select(registry->db, arena, SQL_AUDIT_OF_SUBMISSION, VALUES(id), &rows, err))
        return false;
    LIST_EACH (row, &rows) {
        struct audit_entry entry = {row_text(row, "time"), row_text(row, "actor"), row_text(row, "action"),
                                    row_text(row, "reason")};
        /* What author and reviewer wrote to each other stays between them, and who reported it with the reviewers. */
        if (!is_insider(registry, &submission) && !slice_among(slice_of(entry.action), "revoke ban " ENTRY_RECALL))
            entry.reason = NULL;
        if (!store_tenant(registry) || strcmp(entry.action, "report") != 0)
            LIST_PUSH(arena, out, entry);
    }
    return true;
}

bool store_report_text(struct registry *registry, struct arena *arena, const char *id, const struct digest *hash,
                       const char **out, struct error *err)
{
    struct submission visible;
    size_t belongs = 1;
    *out = NULL;
    if (store_tenant(registry) &&
        !(registry_submission(registry, arena, id, &visible, err) &&
          store_count(registry, SQL_REPORT_BELONGS, VALUES(id, digest_format(arena, hash)), &belongs, err)))
        return false;
    return !belongs || db_select_one(registry->db, arena, SQL_REPORT_GET, VALUES(digest_format(arena, hash)), out, err);
}

bool submissions_store_report(struct registry *registry, const struct report *report, const char *json,
                              struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct db *db = registry->db;
    struct digest of_json = digest_of(slice_of(json));
    const char *digest = digest_format(arena, &report->digest), *hash = digest_format(arena, &of_json);
    const char *rules = report->rules.hex[0] ? digest_format(arena, &report->rules) : "";
    return db_run(db, SQL_REPORT_ADD, VALUES(hash, digest, rules, verdict_name(report_verdict(report)), json), err) &&
           (!report->has_run[STAGE_SCAN] ||
            db_run(db, SQL_STAGE_ADD, VALUES(hash, stage_name(STAGE_SCAN), digest), err)) &&
           (!report->has_run[STAGE_SANDBOX] ||
            db_run(db, SQL_STAGE_ADD, VALUES(hash, stage_name(STAGE_SANDBOX), digest), err));
}
