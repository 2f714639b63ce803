#include "lib/trust/attestation.h"

#include "lib/base/json.h"

#define PAYLOAD_TYPE "application/vnd.in-toto+json"
#define STATEMENT_TYPE "https://in-toto.io/Statement/v1"
#define PREDICATE_TYPE "urn:skillvet:release:v1"

struct envelope attestation_draft(struct arena *arena, const struct attestation *attestation)
{
    const struct attestation *a = attestation;
    struct strings capabilities = capabilities_format(arena, &a->capabilities);
    json_t *predicate = json_pack("{s:o, s:s, s:s, s:s, s:o, s:o, s:o, s:b, s:s, s:s, s:s, s:o, s:I, s:o}", "origin",
                                  json_text(a->origin), "owner", a->name.owner, "slug", a->name.slug, "version",
                                  a->name.version, "capabilities", json_texts(&capabilities), "source",
                                  json_text(a->source), "reviewer", json_text(a->reviewer), "selfReviewed",
                                  a->self_reviewed, "time", a->time, "report", digest_format(arena, &a->report),
                                  "rules", digest_format(arena, &a->rules), "loadsAs", json_text(a->loads_as),
                                  "approvals", (json_int_t)a->approvals, "importedBy", json_text(a->imported_by));
    if (package_lock_has(&a->lock))
        json_object_set_new(predicate, "lock", package_lock_to_json(&a->lock));
    if (a->amendment)
        json_object_update_new(predicate, json_pack("{s:I, s:I}", "amendment", (json_int_t)a->amendment, "narrowed",
                                                    (json_int_t)a->narrowed));
    if (a->alias)
        json_object_set_new(predicate, "alias", json_text(a->alias));
    json_auto_t *statement = json_pack("{s:s, s:[{s:s, s:{s:s}}], s:s, s:o}", "_type", STATEMENT_TYPE, "subject",
                                       "name", name_format(arena, &a->name), "digest", "sha256", a->digest.hex,
                                       "predicateType", PREDICATE_TYPE, "predicate", predicate);
    return (struct envelope){.type = PAYLOAD_TYPE, .payload = slice_of(json_format(arena, statement))};
}

static bool read_capabilities(struct arena *arena, const json_t *predicate, struct capabilities *out, struct error *err)
{
    struct strings texts = {0};
    if (!json_get_texts(arena, predicate, "capabilities", &texts))
        return false;
    LIST_EACH (text, &texts) {
        struct capability capability;
        if (!capability_parse(arena, slice_of(*text), &capability, err) || !capabilities_add(arena, out, capability))
            return false;
    }
    return true;
}

static bool read_statement(struct arena *arena, const json_t *statement, struct attestation *out, struct error *err)
{
    const json_t *subjects = json_object_get(statement, "subject"), *subject = json_array_get(subjects, 0);
    const json_t *predicate = json_object_get(statement, "predicate");
    *out = (struct attestation){
        .origin = json_get_text(arena, predicate, "origin"),
        .source = json_get_text(arena, predicate, "source"),
        .reviewer = json_get_text(arena, predicate, "reviewer"),
        .time = json_get_text(arena, predicate, "time"),
        .loads_as = json_get_text(arena, predicate, "loadsAs"),
        .imported_by = json_get_text(arena, predicate, "importedBy"),
        .alias = json_get_text(arena, predicate, "alias"),
        .lock = package_lock_from_json(arena, json_object_get(predicate, "lock")),
        .approvals = (size_t)json_get_number(predicate, "approvals"),
        .amendment = (size_t)json_get_number(predicate, "amendment"),
        .narrowed = (size_t)json_get_number(predicate, "narrowed"),
        .self_reviewed = json_is_true(json_object_get(predicate, "selfReviewed")),
    };
    struct slice digest = slice_of(json_get_text(arena, json_object_get(subject, "digest"), "sha256"));
    return json_array_size(subjects) == 1 && out->origin && out->source && out->reviewer && out->time &&
           out->loads_as && out->approvals && digest_parse(digest, &out->digest) &&
           digest_parse(slice_of(json_get_text(arena, predicate, "report")), &out->report) &&
           digest_parse(slice_of(json_get_text(arena, predicate, "rules")), &out->rules) &&
           name_parse(arena, slice_of(json_get_text(arena, subject, "name")), &out->name, err) && out->name.owner &&
           out->name.version && slice_is(slice_of(json_get_text(arena, predicate, "owner")), out->name.owner) &&
           slice_is(slice_of(json_get_text(arena, predicate, "slug")), out->name.slug) &&
           slice_is(slice_of(json_get_text(arena, predicate, "version")), out->name.version) &&
           read_capabilities(arena, predicate, &out->capabilities, err);
}

static bool has_name(const struct strings *names, const char *name)
{
    LIST_EACH (each, names)
        if (strcmp(*each, name) == 0)
            return true;
    return false;
}

/* Trying each listed key costs time, so the signatures' own hints pick which. */
static size_t claims_of(const struct envelope *envelope, const struct listed_key *entry)
{
    AUTO_ARENA *arena = arena_open();
    const char *id = key_id(arena, &entry->key);
    size_t count = 0;
    LIST_EACH (signature, &envelope->signatures)
        count += strcmp(signature->key_id, id) == 0;
    return count;
}

/* The good signatures of a role, one for each name. */
static struct envelope_signatures good_signatures(struct arena *arena, const struct envelope *envelope,
                                                  const struct keylist *keys, const char *role, struct strings *names)
{
    struct envelope_signatures good = {0};
    LIST_EACH (entry, &keys->keys) {
        bool counts = strcmp(entry->role, role) == 0 && entry->status != KEY_REVOKED && !has_name(names, entry->name) &&
                      claims_of(envelope, entry);
        const struct envelope_signature *signature = counts ? envelope_signature_by(envelope, &entry->key) : NULL;
        if (!signature)
            continue;
        LIST_PUSH(arena, &good, *signature);
        LIST_PUSH(arena, names, entry->name);
    }
    return good;
}

static bool explain_absence(const struct envelope *envelope, const struct keylist *keys, const char *whose,
                            struct error *err)
{
    size_t known = 0;
    LIST_EACH (entry, &keys->keys) {
        size_t claims = claims_of(envelope, entry);
        if (!claims)
            continue;
        known += claims;
        if (entry->status == KEY_REVOKED)
            return fail(err, ERROR_UNTRUSTED, "the attestation is signed with a key of %s that was revoked: %s",
                        entry->name, entry->reason ? entry->reason : "no reason was given");
        if (!envelope_signature_by(envelope, &entry->key))
            return fail(err, ERROR_UNTRUSTED, "the attestation was changed after %s signed it", entry->name);
    }
    if (known < envelope->signatures.count)
        return fail(err, ERROR_UNTRUSTED, "the attestation is signed by an unknown key, and not by %s", whose);
    return fail(err, ERROR_UNTRUSTED, "the attestation lacks the signature of %s", whose);
}

static bool read_payload(struct arena *arena, struct envelope *envelope, const struct keylist *keys,
                         struct attestation *out, struct error *err)
{
    json_auto_t *statement = NULL;
    if (!json_parse(envelope->payload, &statement, err) ||
        !slice_is(slice_of(json_get_text(arena, statement, "_type")), STATEMENT_TYPE) ||
        !slice_is(slice_of(json_get_text(arena, statement, "predicateType")), PREDICATE_TYPE) ||
        !read_statement(arena, statement, out, err))
        return fail(err, ERROR_UNTRUSTED, "the attestation is not a statement of type " PREDICATE_TYPE);
    out->statement = digest_of(envelope->payload);
    envelope->signatures = good_signatures(arena, envelope, keys, ROLE_REVIEWER, &out->reviewers);
    return strcmp(out->origin, keys->origin) == 0 ||
           fail(err, ERROR_UNTRUSTED, "the attestation is from %s, not %s", out->origin, keys->origin);
}

bool attestation_read(struct arena *arena, struct slice text, const struct keylist *keys, struct envelope *envelope,
                      struct attestation *out, struct error *err)
{
    return (envelope_parse(arena, text, PAYLOAD_TYPE, envelope, err) || wrap(err, "the attestation")) &&
           read_payload(arena, envelope, keys, out, err);
}

bool attestation_is_approved(const struct attestation *a)
{
    return has_name(&a->reviewers, a->reviewer) && a->reviewers.count >= a->approvals;
}

bool attestation_verify(struct arena *arena, struct slice text, const struct keylist *keys, struct attestation *out,
                        struct error *err)
{
    struct envelope envelope;
    if (!envelope_parse(arena, text, PAYLOAD_TYPE, &envelope, err))
        return wrap(err, "the attestation");
    if (!good_signatures(arena, &envelope, keys, ROLE_REGISTRY, &(struct strings){0}).count)
        return explain_absence(&envelope, keys, "the registry", err);
    struct envelope reviewed = envelope;
    if (!read_payload(arena, &reviewed, keys, out, err))
        return false;
    if (!has_name(&out->reviewers, out->reviewer))
        return explain_absence(&envelope, keys, arena_printf(arena, "its reviewer, %s", out->reviewer), err);
    return attestation_is_approved(out) || explain_absence(&envelope, keys, "a second reviewer", err);
}
