/* Taking submissions in. */
#include "lib/base/clock.h"
#include "lib/base/path.h"
#include "lib/skill/report_json.h"
#include "lib/skill/version.h"
#include "registry/objects.h"

#include <sodium.h>

/* From upstream, the skill's name or, failing that, its folder's. */
static bool choose_slug(struct arena *arena, const struct submit_request *request, const char **out, struct error *err)
{
    const struct report *report = request->report;
    *out = name_slugify(arena, slice_of(request->slug));
    if (!**out)
        *out = name_slugify(arena, slice_of(report->name));
    if (!**out)
        *out = name_slugify(arena, path_name(slice_strip_end(slice_of(report->source), "/")));
    return **out ||
           fail(err, ERROR_INPUT, "the name '%s' has no ASCII letter or digit to make a slug of", report->name);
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
        if (order > 0 || (order < 0 && strcmp(old->state, STATE_CHANGES_REQUESTED) != 0))
            continue;
        bool same_content = digest_equal(&old->digest, &new->digest);
        /* A dry run, which has no id, has no verdict of the sandbox to compare either. */
        bool same_outcome = (!new->id || strcmp(old->verdict, new->verdict) == 0) &&
                            slice_among(slice_of(old->state), "in-review blocked");
        if (same_content &&
            (same_outcome ||
             slice_among(slice_of(old->state),
                         imports ? "published revoked rejected changes-requested withdrawn" : STATE_PUBLISHED))) {
            *same = old;
            return true;
        }
        if (same_content && slice_among(slice_of(old->state), "rejected changes-requested"))
            return fail(err, ERROR_REFUSED, "the same content is %s as submission %s; `skillvet status %s` says why",
                        old->state, old->id, old->id);
        if (old->was_released)
            return fail(err, ERROR_REFUSED, "%s %s and never changes; raise the version in SKILL.md or pass --version",
                        name_format(arena, &old->name),
                        strcmp(old->state, STATE_PUBLISHED) == 0 ? "is published" : "was released");
        if (slice_among(slice_of(old->state), "in-review changes-requested blocked") &&
            (strcmp(new->state, STATE_IN_REVIEW) == 0 || (same_content && strcmp(new->state, STATE_BLOCKED) == 0)))
            LIST_PUSH(arena, replaced, old->id);
    }
    return true;
}

static bool insert(struct registry *registry, struct arena *arena, struct submission *s,
                   const struct submit_request *request, const struct strings *replaced, const char *json,
                   struct error *err)
{
    const struct report *report = request->report;
    struct audit_entry entry = {s->submitted, s->submitter, "supersede", arena_printf(arena, "by %s", s->id)};
    LIST_EACH (id, replaced)
        if (!store_move(registry, s->replaces = *id, STATE_SUPERSEDED, &entry, err))
            return false;
    s->tags = report_tags(arena, report);
    s->waits = strcmp(s->state, STATE_IN_REVIEW) == 0;
    return objects_put_bundle(registry, request->bundle, err) &&
           submissions_store_report(registry, report, json, err) &&
           db_run(registry->db, SQL_SUBMISSION_ADD,
                  VALUES(s->id, s->name.owner, s->name.slug, s->name.version, digest_format(arena, &s->digest),
                         s->description, s->submitter, s->submitted, digest_format(arena, &s->report),
                         s->is_unverified ? "1" : "0"),
                  err) &&
           copies_file(registry, arena, s, request->bundle, err) && queue_file(registry, s, report, err) &&
           store_move(
               registry, s->id, s->state,
               &(struct audit_entry){s->submitted, s->submitter, request->imports ? "import" : "submit", report->error},
               err);
}

static bool check_not_banned(struct registry *registry, struct arena *arena, const char *owner, struct error *err)
{
    const char *reason;
    return db_select_one(registry->db, arena, SQL_BAN_GET, VALUES(owner), &reason, err) &&
           (!reason || fail(err, ERROR_REFUSED, "%s is banned from this registry: %s", owner, reason));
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

/* Names `*s`, which becomes an earlier submission if that makes it needless. */
static bool place(struct registry *registry, struct arena *arena, const struct submit_request *request,
                  struct submission *s, bool *is_new, struct strings *replaced, struct error *err)
{
    const struct submission *same = NULL;
    struct submissions earlier;
    if (!*s->name.owner)
        return fail(err, ERROR_INPUT, "its owner's name has no ASCII letter or digit");
    if (!check_not_banned(registry, arena, s->name.owner, err) ||
        !submissions_select(registry, arena, SQL_SUBMISSIONS_OF_NAME, VALUES(s->name.owner, s->name.slug), &earlier,
                            err))
        return false;
    s->name.version = choose_version(arena, request, &earlier);
    if (!settle_earlier(arena, s, request->imports, &earlier, &same, replaced, err) ||
        (!(same && same->is_unverified == s->is_unverified) && !imports_check_owner(registry, s, &earlier, err)))
        return false;
    *is_new = !same;
    *s = same ? *same : *s;
    return true;
}

bool registry_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                     struct submission *out, bool *is_new, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    const struct report *report = request->report;
    struct strings replaced = {0};
    *out = (struct submission){
        .id = request->dry_run ? NULL : new_id(arena),
        .state = first_state(report_verdict(report)),
        .verdict = verdict_name(report_verdict(report)),
        .name.owner =
            name_handle(arena, slice_of(request->upstream_owner ? request->upstream_owner : request->submitter)),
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
    const char *json = report_format(arena, report);
    out->report = digest_of(slice_of(json));
    if (!registry_create(registry, err) || !db_begin(registry->db, &transaction, err))
        return false;
    /* What it took to vet a refused import is kept all the same. */
    bool placed = place(registry, arena, request, out, is_new, &replaced, err);
    return (!placed || !*is_new || insert(registry, arena, out, request, &replaced, json, err)) &&
           imports_remember(registry, request, json, placed ? out->id : NULL, err) && db_commit(&transaction, err) &&
           placed;
}
