/* Reading submissions and their reports. */
#include "lib/skill/report_json.h"
#include "registry/store.h"

struct submission submissions_from_row(struct arena *arena, const struct row *row)
{
    struct submission submission = {
        .id = row_text(row, "id"),
        .state = row_text(row, "state"),
        .verdict = row_text(row, "verdict") ? row_text(row, "verdict") : verdict_name(VERDICT_ERROR),
        .name = {row_text(row, "owner"), row_text(row, "slug"), row_text(row, "version")},
        .description = row_text(row, "description"),
        .submitter = row_text(row, "submitter"),
        .submitted = row_text(row, "submitted"),
        .family = row_text(row, "family"),
        .claimant = row_text(row, "holder"),
        .waits = slice_is(slice_of(row_text(row, "queue")), STATE_IN_REVIEW),
        .is_unverified = slice_is(slice_of(row_text(row, "unverified")), "1"),
        .was_released = slice_is(slice_of(row_text(row, "released")), "1"),
    };
    for (struct slice labels = slice_of(row_text(row, "labels")), label; slice_next_word(&labels, " ", &label);)
        if (slice_take_prefix(&label, "tag:"))
            LIST_PUSH(arena, &submission.tags, arena_string(arena, label));
    /* A digest left zeroed equals nothing, so a damaged row fails wherever it is used. */
    if (!digest_parse(slice_of(row_text(row, "digest")), &submission.digest) ||
        !digest_parse(slice_of(row_text(row, "latest_report")), &submission.report))
        submission.verdict = verdict_name(VERDICT_ERROR);
    return submission;
}

bool submissions_select(struct registry *registry, struct arena *arena, enum query query, struct values values,
                        struct submissions *out, struct error *err)
{
    struct rows rows;
    *out = (struct submissions){0};
    if (!db_select(registry->db, arena, query, values, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out, submissions_from_row(arena, row));
    return true;
}

bool registry_submission(struct registry *registry, struct arena *arena, const char *id, struct submission *out,
                         struct error *err)
{
    struct submissions found;
    if (!submissions_select(registry, arena, SQL_SUBMISSION_GET, VALUES(id), &found, err))
        return false;
    if (!found.count)
        return fail(err, ERROR_NOT_FOUND, "there is no submission '%s' in %s", id, registry->folder);
    *out = found.items[0];
    return true;
}

bool registry_owned_by(struct registry *registry, struct arena *arena, const char *owner, size_t limit,
                       struct submissions *out, struct error *err)
{
    return submissions_select(registry, arena, SQL_SUBMISSIONS_OF_OWNER, VALUES(owner, db_number(arena, limit)), out,
                              err);
}

bool registry_submitted_by(struct registry *registry, struct arena *arena, const char *submitter,
                           struct submissions *out, struct error *err)
{
    return submissions_select(registry, arena, SQL_SUBMISSIONS_BY_SUBMITTER, VALUES(submitter), out, err);
}

bool registry_history(struct registry *registry, struct arena *arena, const char *id, struct audit_trail *out,
                      struct error *err)
{
    struct rows rows;
    *out = (struct audit_trail){0};
    if (!db_select(registry->db, arena, SQL_AUDIT_OF_SUBMISSION, VALUES(id), &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out,
                  {row_text(row, "time"), row_text(row, "actor"), row_text(row, "action"), row_text(row, "reason")});
    return true;
}

bool registry_report(struct registry *registry, struct arena *arena, const struct submission *submission,
                     struct report *out, struct error *err)
{
    const char *json;
    if (!db_select_one(registry->db, arena, SQL_REPORT_GET, VALUES(digest_format(arena, &submission->report)), &json,
                       err))
        return false;
    struct digest hash = digest_of(slice_of(json));
    if (!digest_equal(&hash, &submission->report) || !report_parse(arena, slice_of(json), out, err) ||
        !digest_equal(&out->digest, &submission->digest))
        return fail(err, ERROR_UNTRUSTED, "the stored report of submission %s is missing or was changed",
                    submission->id);
    return true;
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
           (!report->scanned || db_run(db, SQL_STAGE_ADD, VALUES(hash, stage_name(STAGE_SCAN), digest), err)) &&
           (!report->sandboxed || db_run(db, SQL_STAGE_ADD, VALUES(hash, stage_name(STAGE_SANDBOX), digest), err));
}
