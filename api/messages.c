/* What the API's messages look like. */
#include "api/job_statement.h"
#include "api/operations.h"

#define FIELD(name, member, kind, ...) \
    { \
        name, offsetof(TYPE, member), FIELD_##kind, .traits = __VA_ARGS__ \
    }
#define SHAPE(id, name) static const struct shape id##_shape = {name, sizeof(TYPE), id##_fields, COUNT_OF(id##_fields)}
#define OUT BY_POINTER
#define OUT_LIST (BY_POINTER | IS_LIST)

#define TYPE struct submission
static const struct field submission_fields[] = {
    FIELD("id", id, TEXT, MAY_LACK),
    FIELD("state", state, CHOICE, 0, .words = STATE_NAMES),
    FIELD("verdict", verdict, TEXT, 0),
    FIELD("owner", name.owner, TEXT, 0),
    FIELD("slug", name.slug, TEXT, 0),
    FIELD("version", name.version, TEXT, 0),
    FIELD("digest", digest, DIGEST, 0),
    FIELD("report", report, DIGEST, MAY_LACK),
    FIELD("description", description, TEXT, 0),
    FIELD("submitter", submitter, TEXT, 0),
    FIELD("submitted", submitted, TEXT, 0),
    FIELD("tags", tags, TEXT, IS_LIST),
    FIELD("family", family, TEXT, MAY_LACK),
    FIELD("claimant", claimant, TEXT, MAY_LACK),
    FIELD("waits", waits, FLAG, 0),
    FIELD("unverified", is_unverified, FLAG, 0),
    FIELD("released", was_released, FLAG, 0),
    FIELD("replaces", replaces, TEXT, MAY_LACK),
    FIELD("alias", alias, TEXT, MAY_LACK),
};
SHAPE(submission, "Submission");
#undef TYPE

#define TYPE struct release
static const struct field release_fields[] = {
    FIELD("owner", name.owner, TEXT, 0),        FIELD("slug", name.slug, TEXT, 0),
    FIELD("version", name.version, TEXT, 0),    FIELD("digest", digest, DIGEST, 0),
    FIELD("description", description, TEXT, 0), FIELD("published", published, TEXT, 0),
    FIELD("submission", submission, TEXT, 0),   FIELD("attestation", attestation, SLICE, 0),
    FIELD("log_index", log_index, NUMBER, 0),   FIELD("withdrawn", withdrawn, TEXT, MAY_LACK),
    FIELD("alias", alias, TEXT, MAY_LACK),      FIELD("number", number, NUMBER, 0),
    FIELD("yanked", yanked, TEXT, MAY_LACK),
};
SHAPE(release, "Release");
#undef TYPE

#define TYPE struct audit_entry
static const struct field event_fields[] = {
    FIELD("time", time, TEXT, 0),
    FIELD("actor", actor, TEXT, 0),
    FIELD("action", action, TEXT, 0),
    FIELD("reason", reason, TEXT, MAY_LACK),
};
SHAPE(event, "Event");
#undef TYPE

#define TYPE struct background
static const struct field background_fields[] = {
    FIELD("published", published, NUMBER, 0),
    FIELD("rejected", rejected, NUMBER, 0),
    FIELD("blocked", blocked, NUMBER, 0),
    FIELD("revoked", revoked, NUMBER, 0),
    FIELD("namesakes", namesakes, TEXT, IS_LIST),
    FIELD("copies", copies, NUMBER, 0),
    FIELD("baseline_kind", baseline_kind, CHOICE, 0, .words = "none release earlier copy before-rescan"),
    FIELD("baseline", baseline, OBJECT, 0, &submission_shape),
    FIELD("likeness", likeness, SMALL, 0),
    FIELD("approvals_needed", approvals_needed, NUMBER, 0),
    FIELD("draft", draft, TEXT, MAY_LACK),
    FIELD("signed_as", signed_as, TEXT, MAY_LACK),
};
SHAPE(background, "Background");
#undef TYPE

#define TYPE struct submit_request
static const struct field submit_fields[] = {
    FIELD("slug", slug, TEXT, MAY_LACK),
    FIELD("version", version, TEXT, MAY_LACK),
    FIELD("owner", owner, TEXT, MAY_LACK),
    FIELD("private", is_private, FLAG, MAY_LACK),
    FIELD("model", asks_model, FLAG, MAY_LACK),
    FIELD("imports", imports, FLAG, MAY_LACK),
    FIELD("upstream_owner", upstream_owner, TEXT, MAY_LACK),
    FIELD("marks", marks, TEXT, MAY_LACK),
    FIELD("follows", follows, FLAG, MAY_LACK),
};
SHAPE(submit, "Submit");
#undef TYPE

#define TYPE struct action_request
static const struct field act_fields[] = {
    FIELD("action", action, CHOICE, 0, .words = "approve reject request-changes amend appeal withdraw"),
    FIELD("reason", reason, TEXT, MAY_LACK),
    FIELD("allow", allow, CAPABILITY, MAY_LACK | IS_LIST),
    FIELD("deny", deny, CAPABILITY, MAY_LACK | IS_LIST),
    FIELD("dry_run", dry_run, FLAG, MAY_LACK),
    FIELD("envelope", envelope, TEXT, MAY_LACK),
};
SHAPE(act, "Act");
#undef TYPE

#define TYPE struct key_request
static const struct field key_change_fields[] = {
    FIELD("change", change, CHOICE, 0, .words = "add rotate revoke"),
    FIELD("name", name, TEXT, 0),
    FIELD("role", role, TEXT, 0),
    FIELD("key", public, KEY, MAY_LACK | BY_POINTER),
    FIELD("reason", reason, TEXT, MAY_LACK),
};
SHAPE(key_change, "KeyChange");
#undef TYPE

#define TYPE struct account_request
static const struct field user_change_fields[] = {
    FIELD("change", change, CHOICE, 0, .words = "add set rotate remove"),
    FIELD("name", name, TEXT, 0),
    FIELD("role", role, TEXT, MAY_LACK),
    FIELD("tier", tier, TEXT, MAY_LACK),
    FIELD("reinstate", reinstates, FLAG, MAY_LACK),
    FIELD("expires", expires, TEXT, MAY_LACK),
};
SHAPE(user_change, "UserChange");
#undef TYPE

#define TYPE struct account
static const struct field user_fields[] = {
    FIELD("name", name, TEXT, 0),
    FIELD("role", rank, CHOICE, 0, .words = RANK_NAMES),
    FIELD("tier", tier, TEXT, 0),
    FIELD("token", token, TEXT, MAY_LACK),
    FIELD("expires", expires, TEXT, MAY_LACK),
};
SHAPE(user, "User");
#undef TYPE

#define TYPE struct tier
static const struct field tier_fields[] = {
    FIELD("name", name, TEXT, 0),
    FIELD("submissions", caps[CAP_SUBMISSIONS], NUMBER, MAY_BE_UNLIMITED),
    FIELD("sandbox_seconds", caps[CAP_SANDBOX_SECONDS], NUMBER, MAY_BE_UNLIMITED),
    FIELD("storage", caps[CAP_STORAGE], NUMBER, MAY_BE_UNLIMITED),
    FIELD("model_tokens", caps[CAP_MODEL_TOKENS], NUMBER, MAY_BE_UNLIMITED),
    FIELD("requests", caps[CAP_REQUESTS], NUMBER, MAY_BE_UNLIMITED),
};
SHAPE(tier, "Tier");
#undef TYPE

#define TYPE struct allowance
static const struct field allowance_fields[] = {
    FIELD("cap", cap, CHOICE, 0, .words = "submissions sandbox_seconds storage model_tokens requests"),
    FIELD("tier", tier, TEXT, 0),
    FIELD("used", used, NUMBER, 0),
    FIELD("held", held, NUMBER, 0),
    FIELD("limit", limit, NUMBER, MAY_BE_UNLIMITED),
    FIELD("resets", resets, TEXT, MAY_LACK),
};
SHAPE(allowance, "Allowance");
#undef TYPE

#define TYPE struct job
static const struct field job_fields[] = {
    FIELD("id", id, TEXT, 0),
    FIELD("name", name, TEXT, 0),
    FIELD("digest", digest, DIGEST, 0),
    FIELD("ticket", ticket, TEXT, 0),
    FIELD("lease_seconds", lease_seconds, NUMBER, 0),
    FIELD("sandbox_ms", grant.sandbox_ms, NUMBER, 0),
    FIELD("model_tokens", grant.model_tokens, NUMBER, 0),
    FIELD("deaths", deaths, NUMBER, 0),
};
SHAPE(job, "Job");
#undef TYPE

#define TYPE struct job_statement
static const struct field job_statement_fields[] = {
    FIELD("origin", origin, TEXT, 0),
    FIELD("job", job, TEXT, 0),
    FIELD("time", time, TEXT, 0),
    FIELD("rules", rules, DIGEST, 0),
    FIELD("digest", digest, DIGEST, MAY_LACK),
    FIELD("report", report, DIGEST, MAY_LACK),
    FIELD("sandbox_ms", used.sandbox_ms, NUMBER, 0),
    FIELD("model_tokens", used.model_tokens, NUMBER, 0),
};
const struct shape job_statement_shape = {"Voucher", sizeof(TYPE), job_statement_fields,
                                          COUNT_OF(job_statement_fields)};
#undef TYPE

#define TYPE struct log_note
static const struct field note_fields[] = {
    FIELD("position", position, NUMBER, 0),
    FIELD("entry", entry, TEXT, 0),
};
SHAPE(note, "Note");
#undef TYPE

#define TYPE struct log_summary
static const struct field summary_fields[] = {
    FIELD("envelope", envelope, SLICE, 0),
    FIELD("edge", edge, HASH, IS_LIST),
    FIELD("notes", notes, OBJECT, IS_LIST, &note_shape),
};
SHAPE(summary, "Summary");
#undef TYPE

#define TYPE struct audit_record
static const struct field record_fields[] = {
    FIELD("number", number, NUMBER, 0),
    FIELD("event", entry, OBJECT, 0, &event_shape),
    FIELD("id", id, TEXT, MAY_LACK),
    FIELD("skill", skill, TEXT, MAY_LACK),
};
SHAPE(record, "Record");
#undef TYPE

#define TYPE struct upstream
static const struct field upstream_fields[] = {
    FIELD("name", name, TEXT, 0),
    FIELD("source", source, TEXT, MAY_LACK),
    FIELD("hub", hub, TEXT, MAY_LACK),
    FIELD("owner", owner, TEXT, MAY_LACK),
    FIELD("commit", commit, TEXT, MAY_LACK),
    FIELD("pulled", pulled, TEXT, MAY_LACK),
    FIELD("whole", is_whole, FLAG, MAY_LACK),
};
SHAPE(upstream, "Upstream");
#undef TYPE

#define TYPE struct webhook
static const struct field webhook_fields[] = {
    FIELD("name", name, TEXT, 0),
    FIELD("url", url, TEXT, MAY_LACK),
    FIELD("events", events, TEXT, MAY_LACK),
    FIELD("secret", secret, TEXT, MAY_LACK),
    FIELD("failure", failure, TEXT, MAY_LACK),
    FIELD("waiting", waiting, NUMBER, MAY_LACK),
};
SHAPE(webhook, "Webhook");
#undef TYPE

#define TYPE struct message
static const struct field message_fields[] = {
    FIELD("id", id, TEXT, 0),
    FIELD("owner", name.owner, TEXT, 0),
    FIELD("slug", name.slug, TEXT, 0),
    FIELD("version", name.version, TEXT, 0),
    FIELD("q", words, TEXT, 0),
    FIELD("mark", mark, TEXT, 0),
    FIELD("reason", reason, TEXT, 0),
    FIELD("to", to, TEXT, 0),
    FIELD("envelope", envelope, TEXT, 0),
    FIELD("digest", digest, DIGEST, 0),
    FIELD("limit", limit, NUMBER, 0),
    FIELD("after", after, NUMBER, 0),
    FIELD("start", start, NUMBER, 0),
    FIELD("end", end, NUMBER, 0),
    FIELD("which", which, NUMBER, 0),
    FIELD("dry_run", dry_run, FLAG, 0),
    FIELD("holds", holds, FLAG, 0),
    FIELD("state", filter.state, CHOICE, 0, .words = STATE_NAMES),
    FIELD("verdict", filter.verdict, TEXT, 0),
    FIELD("tag", filter.tag, TEXT, 0),
    FIELD("of", filter.owner, TEXT, 0),
    FIELD("family", filter.family, TEXT, 0),
    FIELD("rule", filter.rule, TEXT, 0),
    FIELD("allow", action.allow, CAPABILITY, IS_LIST),
    FIELD("act", action, OBJECT, 0, &act_shape),
    FIELD("submit", submit, OBJECT, 0, &submit_shape),
    FIELD("key_change", key_change, OBJECT, 0, &key_change_shape),
    FIELD("key", key_change.public, KEY, BY_POINTER),
    FIELD("user_change", user_change, OBJECT, 0, &user_change_shape),
    FIELD("undo", undoes, FLAG, 0),
    FIELD("change", upstream_change, CHOICE, 0, .words = "add remove pulled"),
    FIELD("upstream", upstream, OBJECT, 0, &upstream_shape),
    FIELD("upstreams", upstreams, OBJECT, OUT_LIST, &upstream_shape),
    FIELD("webhook", webhook, OBJECT, OUT, &webhook_shape),
    FIELD("webhooks", webhooks, OBJECT, OUT_LIST, &webhook_shape),
    FIELD("summary", summary, OBJECT, OUT, &summary_shape),
    FIELD("records", records, OBJECT, OUT_LIST, &record_shape),
    FIELD("user", user, OBJECT, OUT, &user_shape),
    FIELD("users", users, OBJECT, OUT_LIST, &user_shape),
    FIELD("tier", tier, OBJECT, OUT, &tier_shape),
    FIELD("tiers", tiers, OBJECT, OUT_LIST, &tier_shape),
    FIELD("usage", usage, OBJECT, OUT_LIST, &allowance_shape),
    FIELD("root", root, KEY, OUT),
    FIELD("keys", keys, SLICE, OUT),
    FIELD("checkpoint", checkpoint, SLICE, OUT),
    FIELD("entries", entries, TEXT, OUT_LIST),
    FIELD("proof", proof, HASH, OUT_LIST),
    FIELD("releases", releases, OBJECT, OUT_LIST, &release_shape),
    FIELD("submission", submission, OBJECT, OUT, &submission_shape),
    FIELD("submissions", submissions, OBJECT, OUT_LIST, &submission_shape),
    FIELD("history", history, OBJECT, OUT_LIST, &event_shape),
    FIELD("background", background, OBJECT, OUT, &background_shape),
    FIELD("report", report, REPORT, OUT),
    FIELD("worse", worse, REPORT, OUT),
    FIELD("files", files, FILE, OUT_LIST),
    FIELD("job", job, OBJECT, OUT, &job_shape),
    FIELD("text", report_text, TEXT, OUT),
    FIELD("remembered", remembered, TEXT, OUT),
    FIELD("total", total, NUMBER, OUT),
    FIELD("is_new", is_new, FLAG, OUT),
};
#undef TYPE

struct shape operation_shape(struct arena *arena, const char *fields)
{
    struct LIST_OF(struct field) chosen = {0};
    for (struct slice rest = slice_of(fields), name; slice_next_word(&rest, " ", &name);) {
        unsigned traits = slice_take_suffix(&name, "?") ? MAY_LACK : 0;
        const struct field *field = message_fields;
        while (!slice_is(name, field->name))
            if (++field == message_fields + COUNT_OF(message_fields))
                abort();
        LIST_PUSH(arena, &chosen, *field);
        LIST_LAST(&chosen)->traits |= traits;
    }
    return (struct shape){"Message", sizeof(struct message), chosen.items ? chosen.items : message_fields,
                          chosen.count};
}
