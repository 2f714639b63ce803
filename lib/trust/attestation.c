#include "lib/trust/attestation.h"

#include "lib/base/json.h"
#include "lib/trust/envelope.h"

#define PAYLOAD_TYPE "application/vnd.in-toto+json"
#define STATEMENT_TYPE "https://in-toto.io/Statement/v1"
#define PREDICATE_TYPE "urn:skillvet:release:v1"

struct slice attestation_sign(struct arena *arena, const struct attestation *attestation,
                              const struct secret_key *reviewer, const struct secret_key *registry)
{
    const struct attestation *a = attestation;
    struct strings capabilities = capabilities_format(arena, &a->capabilities);
    json_t *predicate = json_pack(
        "{s:o, s:s, s:s, s:s, s:o, s:o, s:o, s:b, s:s, s:s, s:s}", "origin", json_text(a->origin), "owner",
        a->name.owner, "slug", a->name.slug, "version", a->name.version, "capabilities", json_texts(&capabilities),
        "source", json_text(a->source), "reviewer", json_text(a->reviewer), "selfReviewed", a->self_reviewed, "time",
        a->time, "report", digest_format(arena, &a->report), "rules", digest_format(arena, &a->rules));
    json_auto_t *statement = json_pack("{s:s, s:[{s:s, s:{s:s}}], s:s, s:o}", "_type", STATEMENT_TYPE, "subject",
                                       "name", name_format(arena, &a->name), "digest", "sha256", a->digest.hex,
                                       "predicateType", PREDICATE_TYPE, "predicate", predicate);
    struct envelope envelope = {.type = PAYLOAD_TYPE, .payload = slice_of(json_format(arena, statement))};
    envelope_sign(arena, &envelope, reviewer);
    envelope_sign(arena, &envelope, registry);
    return envelope_format(arena, &envelope);
}

/* A NULL `name` takes any key of the role. */
static bool signed_by_role(const struct envelope *envelope, const struct keylist *keys, const char *role,
                           const char *name)
{
    LIST_EACH (entry, &keys->keys)
        if (strcmp(entry->role, role) == 0 && (!name || strcmp(entry->name, name) == 0) &&
            envelope_signed_by(envelope, &entry->key))
            return true;
    return false;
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
        .self_reviewed = json_is_true(json_object_get(predicate, "selfReviewed")),
    };
    struct slice digest = slice_of(json_get_text(arena, json_object_get(subject, "digest"), "sha256"));
    return json_array_size(subjects) == 1 && out->origin && out->source && out->reviewer && out->time &&
           digest_parse(digest, &out->digest) &&
           digest_parse(slice_of(json_get_text(arena, predicate, "report")), &out->report) &&
           digest_parse(slice_of(json_get_text(arena, predicate, "rules")), &out->rules) &&
           name_parse(arena, slice_of(json_get_text(arena, subject, "name")), &out->name, err) && out->name.owner &&
           out->name.version && slice_is(slice_of(json_get_text(arena, predicate, "owner")), out->name.owner) &&
           slice_is(slice_of(json_get_text(arena, predicate, "slug")), out->name.slug) &&
           slice_is(slice_of(json_get_text(arena, predicate, "version")), out->name.version) &&
           read_capabilities(arena, predicate, &out->capabilities, err);
}

bool attestation_verify(struct arena *arena, struct slice text, const struct keylist *keys, struct attestation *out,
                        struct error *err)
{
    struct envelope envelope;
    json_auto_t *statement = NULL;
    if (!envelope_parse(arena, text, PAYLOAD_TYPE, &envelope, err))
        return wrap(err, "the attestation");
    if (!signed_by_role(&envelope, keys, ROLE_REGISTRY, NULL))
        return fail(err, ERROR_UNTRUSTED, "the attestation has no valid signature by the registry's key");
    if (!json_parse(envelope.payload, &statement, err) ||
        !slice_is(slice_of(json_get_text(arena, statement, "_type")), STATEMENT_TYPE) ||
        !slice_is(slice_of(json_get_text(arena, statement, "predicateType")), PREDICATE_TYPE) ||
        !read_statement(arena, statement, out, err))
        return fail(err, ERROR_UNTRUSTED, "the attestation is not a statement of type " PREDICATE_TYPE);
    if (!signed_by_role(&envelope, keys, ROLE_REVIEWER, out->reviewer))
        return fail(err, ERROR_UNTRUSTED, "the attestation has no valid signature by its reviewer, %s", out->reviewer);
    return strcmp(out->origin, keys->origin) == 0 ||
           fail(err, ERROR_UNTRUSTED, "the attestation is from %s, not %s", out->origin, keys->origin);
}
