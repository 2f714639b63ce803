/* What `openclaw` asks before and after it downloads. */
#include "lib/base/terminal.h"
#include "server/hub/hub.h"
#include "server/skill_releases.h"

enum { MOST_VERDICTS = 100 };

/* `clawhub` takes only some reasons, and `openclaw` only some statuses. */
bool hub_install(struct exchange *x, struct error *err)
{
    const struct release *release;
    json_t *slug = json_object_get(x->given, "slug");
    if (skill_releases_pick(x, &release, err))
        return exchange_reply_json(x, 200,
                                   json_pack("{s:b, s:s, s:s, s:{s:o, s:o}}", "ok", true, "slug", release->name.slug,
                                             "installKind", "archive", "archive", "version",
                                             json_text(release->name.version), "downloadUrl",
                                             json_text(skill_releases_hub_url(x, "download", &release->name))));
    unsigned status = operation_error_status(err->kind);
    return (err->kind == ERROR_FORBIDDEN || err->kind == ERROR_REFUSED) &&
           exchange_reply_json(x, status,
                               json_pack("{s:b, s:O, s:s, s:o, s:i}", "ok", false, "slug", slug, "reason",
                                         "archive_version_missing", "message",
                                         json_text(terminal_safe(x->arena, err->message)), "status", status));
}

/* "malicious" is the one status on which `openclaw` does not install. */
static json_t *standing(bool stands, const char *words)
{
    return json_pack("{s:b, s:s, s:[s*], s:o, s:{s:s, s:b}}", "ok", stands, "decision", stands ? "pass" : "fail",
                     "reasons", stands ? NULL : "security.status_not_clean", "overview", json_text(words), "security",
                     "status", stands ? "clean" : "malicious", "passed", stands);
}

static bool judge(struct exchange *x, const struct name *name, const struct release **release, json_t **out,
                  struct error *err)
{
    struct skill_releases skill_releases;
    struct attestation approval;
    if (!skill_releases_open(x, name, &skill_releases, err) ||
        !skill_releases_find(&skill_releases, name->version, release, err) ||
        !skill_releases_attestation(x, *release, &approval, err))
        return false;
    const struct release *r = *release;
    const char *words = r->withdrawn ? arena_printf(x->arena, "%s %s", name_format(x->arena, &r->name), r->withdrawn)
                                     : arena_printf(x->arena, "Scanned, run in a sandbox, and approved by %s on %.10s.",
                                                    approval.reviewer, approval.time);
    *out = standing(!r->withdrawn, terminal_safe(x->arena, words));
    json_object_update_new(*out, json_pack("{s:s, s:s, s:s, s:s, s:o}", "slug", r->name.slug, "displayName",
                                           r->name.slug, "version", r->name.version, "publisherHandle", r->name.owner,
                                           "securityAuditUrl", json_text(skill_releases_page_url(x, &r->name))));
    return true;
}

bool hub_verify(struct exchange *x, struct error *err)
{
    struct name name = skill_releases_name(x);
    const struct release *release;
    json_t *json;
    if (!judge(x, &name, &release, &json, err))
        return false;
    json_object_update_new(
        json, json_pack("{s:s, s:O, s:n, s:n, s:s, s:n, s:I, s:n, s:{s:s}, s:n, s:{s:s, s:I, s:o?}}", "schema",
                        "clawhub.skill.verify.v1", "pageUrl", json_object_get(json, "securityAuditUrl"),
                        "publisherDisplayName", "publisherProfileUrl", "resolvedFrom",
                        name.version ? "version" : "latest", "tag", "createdAt", hub_time(release), "card", "artifact",
                        "digest", digest_format(x->arena, &release->digest), "provenance", "signature", "status",
                        release->withdrawn ? "withdrawn" : "signed", "logIndex", (json_int_t)release->log_index,
                        "attestation", json_loadb(release->attestation.ptr, release->attestation.len, 0, NULL)));
    return exchange_reply_json(x, 200, json);
}

bool hub_verdicts(struct exchange *x, struct error *err)
{
    json_auto_t *request = NULL, *verdicts = json_array();
    json_t *item;
    size_t index;
    if (!json_parse(x->body, &request, err))
        return false;
    const json_t *items = json_object_get(request, "items");
    if (!json_is_array(items) || json_array_size(items) > MOST_VERDICTS)
        return fail(err, ERROR_INPUT, "expected at most %d items", MOST_VERDICTS);
    json_array_foreach (items, index, item) {
        struct name name = {json_get_text(x->arena, item, "ownerHandle"), json_get_text(x->arena, item, "slug"),
                            json_get_text(x->arena, item, "version")};
        const struct release *release;
        json_t *verdict;
        if (!judge(x, &name, &release, &verdict, err)) {
            if (err->kind != ERROR_NOT_FOUND && err->kind != ERROR_REFUSED)
                return false;
            verdict = json_pack("{s:b, s:s, s:[s], s:n, s:{s:s, s:o}}", "ok", false, "decision", "fail", "reasons",
                                "skill.not_found", "security", "error", "code", "skill_not_found", "message",
                                json_text(terminal_safe(x->arena, err->message)));
        }
        json_object_update_new(verdict,
                               json_pack("{s:o, s:o, s:s*}", "requestedSlug", json_text(name.slug), "requestedVersion",
                                         json_text(name.version), "requestedOwnerHandle", name.owner));
        json_array_append_new(verdicts, verdict);
    }
    x->reply.lasts = false;
    return exchange_reply_json(
        x, 200, json_pack("{s:s, s:O}", "schema", "clawhub.skill.security-verdicts.v1", "items", verdicts));
}
