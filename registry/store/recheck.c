/* Queueing again the releases that new rules find worse or that users report. */
#include "lib/base/clock.h"
#include "lib/skill/report_json.h"
#include "registry/store/store.h"

/* The new scan, with what the import and the sandbox saw before. */
static struct report combine(struct arena *arena, const struct report *old, const struct report *scan)
{
    struct report report = *old;
    report.rules = scan->rules;
    report.passages = scan->passages;
    report.unasked = scan->unasked;
    report.patterns_only = scan->patterns_only;
    report.classifier = scan->classifier;
    report.has_run[STAGE_PROSE] = scan->has_run[STAGE_PROSE];
    report.findings = (struct findings){0};
    report.capabilities = (struct capabilities){0};
    LIST_EACH (finding, &old->findings)
        if (finding->stage != STAGE_SCAN && finding->stage != STAGE_PROSE)
            LIST_PUSH(arena, &report.findings, *finding);
    LIST_EACH (finding, &scan->findings)
        LIST_PUSH(arena, &report.findings, *finding);
    LIST_EACH (capability, &old->capabilities)
        capabilities_add(arena, &report.capabilities, *capability);
    LIST_EACH (capability, &scan->capabilities)
        capabilities_add(arena, &report.capabilities, *capability);
    findings_sort(&report.findings);
    return report;
}

bool store_recheck(struct registry *registry, struct arena *arena, const char *id, const struct report *scan,
                   const char *actor, struct findings *worse, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct submission submission;
    struct report old;
    *worse = (struct findings){0};
    if (!db_begin(registry->db, &transaction, err) || !registry_submission(registry, arena, id, &submission, err) ||
        !registry_report(registry, arena, &submission, &old, err))
        return false;
    if (!digest_equal(&scan->digest, &submission.digest))
        return fail(err, ERROR_REFUSED, "the scan is about other content");
    /* A rule's wording may change, and the text cannot, so a finding is known by its rule and place. */
    LIST_EACH (finding, &scan->findings) {
        bool known = finding->severity < SEVERITY_MEDIUM;
        LIST_EACH (earlier, &old.findings)
            known = known || (earlier->severity >= finding->severity && strcmp(earlier->rule, finding->rule) == 0 &&
                              strcmp(earlier->place.file, finding->place.file) == 0 &&
                              earlier->place.line == finding->place.line);
        if (!known && submission.state == STATE_PUBLISHED)
            LIST_PUSH(arena, worse, *finding);
    }
    if (!worse->count)
        return true;
    struct report report = combine(arena, &old, scan);
    const char *json = report_format(arena, &report);
    struct digest hash = digest_of(slice_of(json));
    struct audit_entry entry = {clock_timestamp(arena), actor, "rescan",
                                arena_printf(arena, "now %s [%s]", worse->items[0].message, worse->items[0].rule)};
    return submissions_store_report(registry, &report, json, err) &&
           db_run(registry->db, SQL_RECHECK_ADD, VALUES(id, digest_format(arena, &hash)), err) &&
           queue_file(registry, &submission, &report, err) && store_audit(registry, id, &entry, err) &&
           db_commit(&transaction, err);
}

static struct audit_entry describe_complaint(struct arena *arena, const struct complaint *complaint)
{
    struct buffer words = {.arena = arena};
    if (!complaint->wanted.count)
        return (struct audit_entry){clock_timestamp(arena), complaint->actor, "report", complaint->reason};
    buffer_add_text(&words, "asks for");
    LIST_EACH (capability, &complaint->wanted)
        buffer_printf(&words, " %s", capability_format(arena, capability));
    if (complaint->reason)
        buffer_printf(&words, ": %s", complaint->reason);
    return (struct audit_entry){clock_timestamp(arena), complaint->actor, "request", buffer_string(&words)};
}

bool store_complain(struct registry *registry, struct arena *arena, const struct complaint *complaint,
                    struct submission *out, struct error *err)
{
    enum { MOST_OPEN_REQUESTS = 10 };
    AUTO_ROLLBACK transaction = {0};
    struct audit_entry entry = describe_complaint(arena, complaint);
    bool is_request = complaint->wanted.count > 0;
    struct releases releases;
    size_t earlier;
    if (!slice_trim(slice_of(entry.reason)).len)
        return fail(err, ERROR_REFUSED, "a reviewer needs to know what is wrong; pass --reason TEXT");
    if (!db_begin(registry->db, &transaction, err) ||
        !registry_releases(registry, arena, &complaint->name, &releases, err))
        return false;
    const char *id = releases.items[0].submission;
    if (!store_count(registry, is_request ? SQL_REQUEST_COUNT : SQL_COMPLAINT_COUNT, VALUES(id, entry.actor), &earlier,
                     err))
        return false;
    if (earlier >= (is_request ? MOST_OPEN_REQUESTS : 1))
        return fail(err, ERROR_REFUSED,
                    is_request ? "your earlier requests for %s still wait" : "you have reported %s already",
                    name_format(arena, &releases.items[0].name));
    return db_run(registry->db, SQL_RECHECK_ADD, VALUES(id, NULL), err) && store_audit(registry, id, &entry, err) &&
           registry_submission(registry, arena, id, out, err) && db_commit(&transaction, err);
}
