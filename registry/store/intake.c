/* Taking submissions in. */
#include "lib/base/clock.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "lib/skill/version.h"
#include "registry/store/jobs.h"
#include "registry/store/objects.h"
#include "registry/submission_id.h"

enum { FEW_FILES = 50 };
/* An import does not ask again about content that has been decided on. */
#define SETTLED_FOR_IMPORTS (STATES(REVOKED) | STATES(REJECTED) | STATES(CHANGES_REQUESTED) | STATES(WITHDRAWN))

static bool is_queued(const struct submission *submission)
{
    return submission->state == STATE_VETTING;
}

/* From upstream, the skill's name or, failing that, its folder's. */
static bool choose_slug(struct arena *arena, const struct submit_request *request, const char **out, struct error *err)
{
    const struct report *report = request->report;
    *out = name_slugify(arena, slice_of(request->slug));
    if (!**out)
        *out = name_slugify(arena, slice_of(report->name));
    if (!**out)
        *out = name_slugify(arena, path_name(slice_strip_end(slice_of(report->source), "/")));
    if (!**out && name_loses_letters(slice_of(report->name)))
        *out = name_slugify(arena, slice_of(arena_printf(arena, "skill %s", report->name)));
    return **out || fail(err, ERROR_INPUT, "the name '%s' has no letter or digit to make a slug of", report->name);
}

static bool is_released(const struct submissions *earlier, const char *version)
{
    LIST_EACH (submission, earlier)
        if (submission->was_released && version_compare(slice_of(submission->name.version), slice_of(version)) >= 0)
            return true;
    return false;
}

/* `earlier` is the name's submissions, newest first. */
static const char *choose_version(struct arena *arena, const struct submit_request *request,
                                  const struct submissions *earlier)
{
    const char *version = request->version, *highest = NULL;
    struct error unusable;
    if (version || (version_parse(arena, slice_of(request->report->version), &version, &unusable) &&
                    !(request->follows && is_released(earlier, version))))
        return version;
    LIST_EACH (submission, earlier) {
        if (submission->was_released && digest_equal(&submission->digest, &request->report->digest))
            return submission->name.version;
        if (submission->was_released &&
            (!highest || version_compare(slice_of(submission->name.version), slice_of(highest)) > 0))
            highest = submission->name.version;
    }
    return version_next(arena, highest);
}

/* Sets `*same` to an earlier submission that makes this one needless, and lists those that it replaces. */
static bool settle_earlier(struct arena *arena, const struct submission *new, bool imports,
                           const struct submissions *earlier, const struct submission **same, struct strings *replaced,
                           struct error *err)
{
    LIST_EACH (old, earlier) {
        int order = version_compare(slice_of(old->name.version), slice_of(new->name.version));
        /* An author who was sent back may raise the version with the fix. */
        if (order > 0 || (order < 0 && old->state != STATE_CHANGES_REQUESTED))
            continue;
        bool same_content = digest_equal(&old->digest, &new->digest);
        /* A dry run, which has no id, has no verdict of the sandbox to compare either. */
        bool same_verdict = !new->id || is_queued(new) || strcmp(old->verdict, new->verdict) == 0;
        unsigned open = STATES(IN_REVIEW) | STATES(BLOCKED) | (is_queued(new) ? STATES(VETTING) : 0);
        unsigned settled = STATES(PUBLISHED) | (imports ? SETTLED_FOR_IMPORTS : 0);
        if (same_content && state_in(old->state, settled | (same_verdict ? open : 0))) {
            *same = old;
            return true;
        }
        if (same_content && state_in(old->state, STATES(REJECTED) | STATES(CHANGES_REQUESTED)))
            return fail(err, ERROR_REFUSED, "the same content is %s as submission %s; `skillvet status %s` says why",
                        state_name(old->state), old->id, old->id);
        if (old->was_released)
            return fail(err, ERROR_REFUSED, "%s %s and never changes; raise the version in SKILL.md or pass --version",
                        name_format(arena, &old->name),
                        old->state == STATE_PUBLISHED ? "is published" : "was released");
        if (state_in(old->state, STATES(IN_REVIEW) | STATES(CHANGES_REQUESTED) | STATES(BLOCKED)) &&
            (new->state == STATE_IN_REVIEW || (same_content && new->state == STATE_BLOCKED)))
            LIST_PUSH(arena, replaced, old->id);
    }
    return true;
}

static bool supersede(struct registry *registry, struct arena *arena, struct submission *s,
                      const struct strings *replaced, struct error *err)
{
    struct audit_entry entry = {clock_timestamp(arena), s->submitter, "supersede", arena_printf(arena, "by %s", s->id)};
    LIST_EACH (id, replaced) {
        s->replaces = *id;
        if (!store_move(registry, *id, STATE_SUPERSEDED, &entry, err))
            return false;
    }
    return true;
}

static size_t bytes_of(const struct submit_request *request, const char *json)
{
    return bundle_size(request->bundle) + bundle_listing(request->bundle).len + strlen(json);
}

static bool insert(struct registry *registry, struct arena *arena, struct submission *s,
                   const struct submit_request *request, const struct strings *replaced, const char *json,
                   struct error *err)
{
    const struct report *report = request->report;
    struct audit_entry entry = {s->submitted, s->submitter, request->imports ? "import" : "submit", report->error};
    struct grant grant;
    s->tags = report_tags(arena, report);
    s->waits = s->state == STATE_IN_REVIEW;
    if (is_queued(s) && !quotas_reserve(registry, bytes_of(request, json), request->asks_model, &grant, err))
        return false;
    if (!supersede(registry, arena, s, replaced, err) || !objects_put_bundle(registry, request->bundle, err) ||
        !submissions_store_report(registry, report, json, err))
        return false;
    if (!db_run(registry->db, SQL_SUBMISSION_ADD,
                VALUES(s->id, s->name.owner, s->name.slug, s->name.version, digest_format(arena, &s->digest),
                       s->description, s->submitter, s->submitted, digest_format(arena, &s->report),
                       s->is_unverified ? "1" : "0", s->keeper, s->is_granted ? "1" : "0", s->alias),
                err))
        return false;
    if (!copies_file(registry, arena, s, request->bundle, err) || !queue_file(registry, s, report, err))
        return false;
    if (is_queued(s))
        return store_audit(registry, s->id, &entry, err) && jobs_add(registry, s, &grant, err);
    return store_move(registry, s->id, s->state, &entry, err);
}

enum state intake_first_state(enum verdict verdict)
{
    if (verdict == VERDICT_ERROR)
        return STATE_FAILED;
    return verdict == VERDICT_MALICIOUS ? STATE_BLOCKED : STATE_IN_REVIEW;
}

/* Names `*s`, which becomes an earlier submission if that makes it needless. */
static bool place(struct registry *registry, struct arena *arena, const struct submit_request *request,
                  struct submission *s, bool *is_new, struct strings *replaced, struct error *err)
{
    const struct submission *same = NULL;
    struct submissions earlier;
    if (request->is_private && s->is_unverified) /* refusing others that name would tell them of it */
        return fail(err, ERROR_REFUSED, "a private skill is submitted under your own name");
    if (!*s->name.owner)
        return fail(err, ERROR_INPUT, "its owner's name has no ASCII letter or digit");
    if (!bans_check(registry, s->name.owner, err) || !bans_check(registry, s->submitter, err) ||
        !submissions_select(registry, arena, SQL_SUBMISSIONS_OF_NAME, VALUES(s->name.owner, s->name.slug), &earlier,
                            err))
        return false;
    s->name.version = choose_version(arena, request, &earlier);
    s->id = request->dry_run ? NULL : submission_id_make(arena, s, &earlier);
    /* To import what has been imported takes nobody's name. */
    struct error beside_the_point;
    if (!names_check_keeper(registry, arena, s, &earlier, err)) {
        if (!s->is_unverified ||
            !settle_earlier(arena, s, request->imports, &earlier, &same, replaced, &beside_the_point) || !same ||
            !same->is_unverified || same->alias)
            return false;
    } else if (!names_settle_privacy(arena, s, request->is_private, &earlier, err) ||
               !settle_earlier(arena, s, request->imports, &earlier, &same, replaced, err)) {
        return false;
    }
    *is_new = !same;
    *s = same ? *same : *s;
    return true;
}

/* Each file is synced, which for thousands takes longer than other writers should wait. */
static bool store_ahead(struct registry *registry, const struct submit_request *request, struct submission trial,
                        const char *json, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct error later; /* the transaction meets it again */
    bool is_new;
    return bundle_files(request->bundle)->count <= FEW_FILES ||
           !place(registry, arena, request, &trial, &is_new, &(struct strings){0}, &later) || !is_new ||
           (!registry->is_operator &&
            !quotas_check(registry, bytes_of(request, json), request->asks_model, &(struct grant){0}, &later)) ||
           objects_put_bundle(registry, request->bundle, err);
}

bool store_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                  struct submission *out, bool *is_new, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    const struct report *report = request->report;
    struct strings replaced = {0};
    const char *owner = request->upstream_owner ? request->upstream_owner : request->owner;
    *out = (struct submission){
        .state = registry->is_operator ? intake_first_state(report_verdict(report)) : STATE_VETTING,
        .verdict = registry->is_operator ? verdict_name(report_verdict(report)) : VERDICT_PENDING,
        .name.owner = name_handle(arena, slice_of(owner ? owner : request->submitter)),
        .is_unverified = request->upstream_owner != NULL,
        .digest = report->digest,
        .description = report->description ? report->description : "",
        .submitter = request->submitter,
        .submitted = clock_timestamp(arena),
    };
    if (!choose_slug(arena, request, &out->name.slug, err))
        return false;
    if (request->dry_run)
        return place(registry, arena, request, out, is_new, &replaced, err);
    if (!digest_equal(bundle_digest(request->bundle), &report->digest))
        return fail(err, ERROR_REFUSED, "the report is about other content");
    struct report published = report_without_local_paths(arena, report);
    const char *json = report_format(arena, &published);
    out->report = digest_of(slice_of(json));
    if (!registry_create(registry, err) || !store_ahead(registry, request, *out, json, err) ||
        !db_begin(registry->db, &transaction, err))
        return false;
    /* What it took to vet a refused import is kept all the same. */
    bool placed = place(registry, arena, request, out, is_new, &replaced, err);
    bool follows = placed && !registry->is_operator && strcmp(out->submitter, request->submitter) != 0;
    if ((placed && *is_new && !insert(registry, arena, out, request, &replaced, json, err)) ||
        (follows && !db_run(registry->db, SQL_FOLLOWER_ADD, VALUES(out->id, request->submitter), err)))
        return false;
    return imports_remember(registry, request, json, placed ? out->id : NULL, err) && db_commit(&transaction, err) &&
           placed && (registry->is_operator || registry_submission(registry, arena, out->id, out, err));
}

/* Workers finish in any order, so a later submission of the same version may have overtaken it. Lists the others. */
static const char *find_overtaker(struct arena *arena, const struct submission *s, const struct submissions *all,
                                  struct submissions *older)
{
    bool is_older = false;
    LIST_EACH (other, all) {
        if (strcmp(other->id, s->id) == 0)
            is_older = true;
        else if (version_compare(slice_of(other->name.version), slice_of(s->name.version)) == 0 &&
                 (other->was_released || (!is_older && other->waits)))
            return other->id;
        else if (is_older && !digest_equal(&other->digest, &s->digest))
            LIST_PUSH(arena, older, *other);
    }
    return NULL;
}

bool intake_settle(struct registry *registry, struct submission *s, struct report *report, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct submissions all, older = {0};
    struct strings replaced = {0};
    const struct submission *same = NULL;
    const char *json = report_format(arena, report);
    struct digest hash = digest_of(slice_of(json));
    if (!submissions_store_report(registry, report, json, err) ||
        !db_run(registry->db, SQL_SUBMISSION_VET,
                VALUES(s->id, digest_format(arena, &hash), report->description ? report->description : ""), err) ||
        !queue_file(registry, s, report, err) ||
        !submissions_select(registry, arena, SQL_SUBMISSIONS_OF_NAME, VALUES(s->name.owner, s->name.slug), &all, err))
        return false;
    if (!is_queued(s))
        return true;
    const char *overtaker = find_overtaker(arena, s, &all, &older);
    s->state = intake_first_state(report_verdict(report));
    if (overtaker && s->state == STATE_IN_REVIEW) {
        struct audit_entry entry = {clock_timestamp(arena), s->submitter, "supersede",
                                    arena_printf(arena, "by %s", overtaker)};
        s->state = STATE_SUPERSEDED;
        return store_move(registry, s->id, s->state, &entry, err);
    }
    return settle_earlier(arena, s, false, &older, &same, &replaced, err) &&
           supersede(registry, arena, s, &replaced, err) &&
           db_run(registry->db, SQL_SUBMISSION_MOVE, VALUES(s->id, state_name(s->state)), err);
}
