/* What waits for a reviewer: its order, who has claimed what, and the background of each. */
#include "lib/base/buffer.h"
#include "lib/skill/version.h"
#include "registry/store/store.h"

enum { SECONDS_A_STEP = 2 * 24 * 3600 };

/* Something for a person to weigh is one step, and each severity from medium up is another. */
static unsigned risk_of(const struct report *report, const struct strings *tags)
{
    unsigned risk = tags->count > 1 || (tags->count && strcmp(tags->items[0], "prose-only") != 0);
    LIST_EACH (finding, &report->findings)
        if (finding->severity >= SEVERITY_MEDIUM)
            risk = MAX(risk, 2U + finding->severity - SEVERITY_MEDIUM);
    return risk;
}

bool queue_file(struct registry *registry, const struct submission *submission, const struct report *report,
                struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct strings tags = report_tags(arena, report);
    struct buffer labels = {.arena = arena};
    buffer_printf(&labels, " verdict:%s owner:%s family:%s ", verdict_name(report_verdict(report)),
                  submission->name.owner, submission->family);
    LIST_EACH (tag, &tags)
        buffer_printf(&labels, "tag:%s ", *tag);
    LIST_EACH (finding, &report->findings) {
        const char *label = arena_printf(arena, "rule:%s ", finding->rule);
        buffer_add_text(&labels, slice_contains(buffer_slice(&labels), label) ? "" : label);
    }
    return db_run(registry->db, SQL_QUEUE_FILE,
                  VALUES(submission->id, db_number(arena, (uint64_t)risk_of(report, &tags) * SECONDS_A_STEP),
                         buffer_string(&labels)),
                  err);
}

static const char *label(struct arena *arena, const char *kind, const char *value)
{
    struct slice text = slice_of(value);
    bool is_start = slice_take_suffix(&text, "*");
    return value ? arena_printf(arena, " %s:%.*s%s", kind, SLICE_ARGS(text), is_start ? "" : " ") : NULL;
}

bool store_queue(struct registry *registry, struct arena *arena, const struct queue_filter *filter,
                 struct submissions *out, size_t *total, struct error *err)
{
    const char *values[] = {state_name(filter->state),
                            label(arena, "verdict", filter->verdict),
                            label(arena, "tag", filter->tag),
                            label(arena, "owner", filter->owner),
                            label(arena, "family", filter->family),
                            label(arena, "rule", filter->rule),
                            db_number(arena, MIN(filter->limit, INT32_MAX))};
    if (!submissions_select(registry, arena, SQL_QUEUE_PAGE, (struct values){values, COUNT_OF(values)}, out, err))
        return false;
    *total = out->count;
    return out->count < filter->limit ||
           store_count(registry, SQL_QUEUE_COUNT, (struct values){values, COUNT_OF(values) - 1}, total, err);
}

bool queue_check_unclaimed(const struct submission *submission, const char *reviewer, struct error *err)
{
    return !submission->claimant || strcmp(submission->claimant, reviewer) == 0 ||
           fail(err, ERROR_REFUSED, "%s has claimed it; a claim ends %d minutes after it was last used",
                submission->claimant, CLAIM_MINUTES);
}

bool store_claim(struct registry *registry, const char *id, const char *reviewer, bool holds, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    struct submission submission;
    if (!db_begin(registry->db, &transaction, err) || !registry_submission(registry, arena, id, &submission, err))
        return false;
    if (holds && !submission.waits)
        return fail(err, ERROR_REFUSED, "submission %s is %s, and waits for no reviewer", id,
                    state_name(submission.state));
    if (!queue_check_unclaimed(&submission, reviewer, err))
        return wrap(err, "submission %s", id);
    return db_run(registry->db, SQL_CLAIM_PUT,
                  VALUES(id, holds ? reviewer : NULL, db_number(arena, CLAIM_MINUTES * 60)), err) &&
           db_commit(&transaction, err);
}

static bool read_record(struct registry *registry, struct arena *arena, const struct submission *submission,
                        struct background *out, struct error *err)
{
    const enum state states[] = {STATE_PUBLISHED, STATE_REJECTED, STATE_BLOCKED, STATE_REVOKED};
    size_t *const counts[] = {&out->published, &out->rejected, &out->blocked, &out->revoked};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        if (!store_count(registry, SQL_OWNER_RECORD, VALUES(submission->name.owner, state_name(states[i])), counts[i],
                         err))
            return false;
        *counts[i] -= *counts[i] && submission->state == states[i];
    }
    return store_count(registry, SQL_FAMILY_COUNT,
                       VALUES(submission->family, submission->name.owner, submission->name.slug), &out->copies, err) &&
           db_select_texts(registry->db, arena, SQL_NAMESAKES, VALUES(submission->name.slug, submission->name.owner),
                           &out->namesakes, err);
}

/* The release that users would update from; else what the author sent before; else the nearest copy. */
static bool find_baseline(struct registry *registry, struct arena *arena, const struct submission *submission,
                          struct background *out, struct error *err)
{
    struct submissions siblings;
    const char *first_report;
    bool is_earlier = false;
    if (!db_select_one(registry->db, arena, SQL_RECHECK_BASELINE, VALUES(submission->id), &first_report, err) ||
        !submissions_select(registry, arena, SQL_SUBMISSIONS_OF_NAME,
                            VALUES(submission->name.owner, submission->name.slug), &siblings, err))
        return false;
    out->baseline = *submission;
    if (digest_parse(slice_of(first_report), &out->baseline.report)) {
        out->baseline_kind = BASELINE_BEFORE_RESCAN;
        return true;
    }
    LIST_EACH (other, &siblings) {
        struct slice version = slice_of(other->name.version);
        bool is_lower_release =
            other->state == STATE_PUBLISHED && version_compare(version, slice_of(submission->name.version)) < 0;
        if (is_lower_release ? out->baseline_kind != BASELINE_RELEASE ||
                                   version_compare(version, slice_of(out->baseline.name.version)) > 0
                             : is_earlier && out->baseline_kind == BASELINE_NONE) {
            out->baseline_kind = is_lower_release ? BASELINE_RELEASE : BASELINE_EARLIER;
            out->baseline = *other;
        }
        is_earlier = is_earlier || strcmp(other->id, submission->id) == 0;
    }
    if (out->baseline_kind != BASELINE_NONE)
        return true;
    if (!copies_nearest(registry, arena, submission, &out->baseline, &out->likeness, err))
        return false;
    out->baseline = out->likeness ? out->baseline : *submission;
    out->baseline_kind = out->likeness ? BASELINE_COPY : BASELINE_NONE;
    return true;
}

bool store_background(struct registry *registry, struct arena *arena, const struct submission *submission,
                      const struct report *report, struct background *out, struct error *err)
{
    *out = (struct background){0};
    return read_record(registry, arena, submission, out, err) && find_baseline(registry, arena, submission, out, err) &&
           approval_status(registry, arena, submission, report, out, err);
}
