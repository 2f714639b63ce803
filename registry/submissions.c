/* Taking submissions in, and reading them back. */
#include "lib/base/clock.h"
#include "lib/base/path.h"
#include "lib/skill/report_json.h"
#include "lib/skill/version.h"
#include "registry/objects.h"

#include <sodium.h>

static struct submission from_row(const struct row *row)
{
    struct submission submission = {
        .id = row_text(row, "id"),
        .state = row_text(row, "state"),
        .verdict = row_text(row, "verdict") ? row_text(row, "verdict") : verdict_name(VERDICT_ERROR),
        .name = {row_text(row, "owner"), row_text(row, "slug"), row_text(row, "version")},
        .description = row_text(row, "description"),
        .submitter = row_text(row, "submitter"),
        .submitted = row_text(row, "submitted"),
    };
    /* A digest left zeroed equals nothing, so a damaged row fails wherever it is used. */
    if (!digest_parse(slice_of(row_text(row, "digest")), &submission.digest) ||
        !digest_parse(slice_of(row_text(row, "report")), &submission.report))
        submission.verdict = verdict_name(VERDICT_ERROR);
    return submission;
}

static bool select_submissions(struct registry *registry, struct arena *arena, enum query query, struct values values,
                               struct submissions *out, struct error *err)
{
    struct rows rows;
    *out = (struct submissions){0};
    if (!db_select(registry->db, arena, query, values, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out, from_row(row));
    return true;
}

bool registry_submission(struct registry *registry, struct arena *arena, const char *id, struct submission *out,
                         struct error *err)
{
    struct submissions found;
    if (!select_submissions(registry, arena, SQL_SUBMISSION_GET, VALUES(id), &found, err))
        return false;
    if (!found.count)
        return fail(err, ERROR_NOT_FOUND, "there is no submission '%s' in %s", id, registry->folder);
    *out = found.items[0];
    return true;
}

bool registry_in_state(struct registry *registry, struct arena *arena, const char *state, struct submissions *out,
                       struct error *err)
{
    return select_submissions(registry, arena, SQL_SUBMISSIONS_IN_STATE, VALUES(state), out, err);
}

bool registry_submitted_by(struct registry *registry, struct arena *arena, const char *submitter,
                           struct submissions *out, struct error *err)
{
    return select_submissions(registry, arena, SQL_SUBMISSIONS_BY_SUBMITTER, VALUES(submitter), out, err);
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

/* From the skill's name or, failing that, its folder's. */
static bool choose_slug(struct arena *arena, const struct report *report, const char **out, struct error *err)
{
    *out = name_slugify(arena, slice_of(report->name));
    if (!**out)
        *out = name_slugify(arena, path_name(slice_strip_end(slice_of(report->source), "/")));
    return **out ||
           fail(err, ERROR_INPUT, "the name '%s' has no ASCII letter or digit to make a slug of", report->name);
}

static bool was_published(const struct submission *submission)
{
    return slice_among(slice_of(submission->state), "published revoked");
}

/* `earlier` is the name's submissions, newest first. */
static const char *choose_version(struct arena *arena, const struct submit_request *request,
                                  const struct submissions *earlier)
{
    const char *version = request->version, *highest = NULL;
    struct error unusable;
    if (version || version_parse(arena, slice_of(request->report->version), &version, &unusable))
        return version;
    LIST_EACH (submission, earlier) {
        if (was_published(submission) && digest_equal(&submission->digest, &request->report->digest))
            return submission->name.version;
        if (was_published(submission) &&
            (!highest || version_compare(slice_of(submission->name.version), slice_of(highest)) > 0))
            highest = submission->name.version;
    }
    return version_next(arena, highest);
}

/* Sets `*same` to an earlier submission that makes this one needless, and retires those that it replaces. */
static bool settle_earlier(struct registry *registry, struct submission *new, const struct submissions *earlier,
                           const struct submission **same, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct audit_entry entry = {new->submitted, new->submitter, "supersede", arena_printf(arena, "by %s", new->id)};
    LIST_EACH (old, earlier) {
        if (version_compare(slice_of(old->name.version), slice_of(new->name.version)) != 0)
            continue;
        bool same_content = digest_equal(&old->digest, &new->digest);
        bool same_outcome =
            strcmp(old->verdict, new->verdict) == 0 && slice_among(slice_of(old->state), "in-review blocked");
        if (same_content && (same_outcome || strcmp(old->state, STATE_PUBLISHED) == 0)) {
            *same = old;
            return true;
        }
        if (same_content && slice_among(slice_of(old->state), "rejected changes-requested"))
            return fail(err, ERROR_REFUSED, "the same content is %s as submission %s; `skillvet status %s` says why",
                        old->state, old->id, old->id);
        if (was_published(old))
            return fail(err, ERROR_REFUSED,
                        "%s is published and never changes; raise the version in SKILL.md or pass --version",
                        name_format(arena, &old->name));
        bool replaced =
            slice_among(slice_of(old->state), "in-review changes-requested") &&
            (strcmp(new->state, STATE_IN_REVIEW) == 0 || (same_content && strcmp(new->state, STATE_BLOCKED) == 0));
        new->replaces = replaced ? old->id : new->replaces;
        if (replaced && !store_move(registry, old->id, STATE_SUPERSEDED, &entry, err))
            return false;
    }
    return true;
}

static bool insert(struct registry *registry, const struct submission *s, const struct report *report, const char *json,
                   struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct db *db = registry->db;
    const char *digest = digest_format(arena, &s->digest), *hash = digest_format(arena, &s->report);
    const char *rules = report->rules.hex[0] ? digest_format(arena, &report->rules) : "";
    return db_run(db, SQL_REPORT_ADD, VALUES(hash, digest, rules, s->verdict, json), err) &&
           (!report->scanned || db_run(db, SQL_STAGE_ADD, VALUES(hash, stage_name(STAGE_SCAN), digest), err)) &&
           (!report->sandboxed || db_run(db, SQL_STAGE_ADD, VALUES(hash, stage_name(STAGE_SANDBOX), digest), err)) &&
           db_run(db, SQL_SUBMISSION_ADD,
                  VALUES(s->id, s->name.owner, s->name.slug, s->name.version, digest, s->description, s->submitter,
                         s->submitted, hash),
                  err) &&
           store_move(registry, s->id, s->state,
                      &(struct audit_entry){s->submitted, s->submitter, "submit", report->error}, err);
}

static const char *new_id(struct arena *arena)
{
    static const char letters[] = "abcdefghjkmnpqrstuvwxyz23456789"; /* none that is read as another */
    char id[10];
    for (size_t i = 0; i < sizeof id; i++)
        id[i] = letters[randombytes_uniform(sizeof letters - 1)];
    return arena_string(arena, (struct slice){id, sizeof id});
}

static const char *first_state(enum verdict verdict)
{
    if (verdict == VERDICT_ERROR)
        return STATE_FAILED;
    return verdict == VERDICT_MALICIOUS ? STATE_BLOCKED : STATE_IN_REVIEW;
}

bool registry_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                     struct submission *out, bool *is_new, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    const struct report *report = request->report;
    const char *json = report_format(arena, report);
    const struct submission *same = NULL;
    struct submissions earlier;
    *out = (struct submission){
        .id = new_id(arena),
        .state = first_state(report_verdict(report)),
        .verdict = verdict_name(report_verdict(report)),
        .name.owner = name_handle(arena, slice_of(request->submitter)),
        .digest = *bundle_digest(request->bundle),
        .report = digest_of(slice_of(json)),
        .description = report->description ? report->description : "",
        .submitter = request->submitter,
        .submitted = clock_timestamp(arena),
    };
    if (!digest_equal(&out->digest, &report->digest))
        return fail(err, ERROR_REFUSED, "the report is about other content");
    if (!choose_slug(arena, report, &out->name.slug, err) || !registry_create(registry, err) ||
        !db_begin(registry->db, &transaction, err) ||
        !select_submissions(registry, arena, SQL_SUBMISSIONS_OF_NAME, VALUES(out->name.owner, out->name.slug), &earlier,
                            err))
        return false;
    out->name.version = choose_version(arena, request, &earlier);
    if (!settle_earlier(registry, out, &earlier, &same, err))
        return false;
    *is_new = !same;
    if (same) {
        *out = *same;
        return true;
    }
    return objects_put_bundle(registry, request->bundle, err) && insert(registry, out, report, json, err) &&
           db_commit(&transaction, err);
}
