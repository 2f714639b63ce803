#include "api/job_statement.h"

#define PAYLOAD_TYPE "application/vnd.skillvet.voucher+json"

const char *job_statement_sign(struct arena *arena, const struct job_statement *job_statement,
                               const struct secret_key *key)
{
    struct envelope envelope = {.type = PAYLOAD_TYPE,
                                .payload = shape_write(arena, &job_statement_shape, job_statement)};
    envelope_sign(arena, &envelope, key);
    return envelope_format(arena, &envelope).ptr;
}

bool job_statement_verify(struct arena *arena, const char *text, const struct keylist *keys, const char *job,
                          struct job_statement *out, const struct listed_key **worker, struct error *err)
{
    struct envelope envelope;
    *out = (struct job_statement){0};
    *worker = NULL;
    if (!envelope_parse(arena, slice_of(text), PAYLOAD_TYPE, &envelope, err))
        return fail(err, ERROR_INPUT, "that is not a worker's voucher");
    /* Anyone may ask, so only the key that it claims is tried. */
    LIST_EACH (entry, &keys->keys)
        if (envelope.signatures.count == 1 && strcmp(entry->role, ROLE_WORKER) == 0 && entry->status != KEY_REVOKED &&
            strcmp(envelope.signatures.items[0].key_id, key_id(arena, &entry->key)) == 0 &&
            envelope_signature_by(&envelope, &entry->key))
            *worker = entry;
    if (!*worker)
        return fail(err, ERROR_FORBIDDEN, "the voucher is not signed by a listed worker key");
    return shape_read(arena, &job_statement_shape, envelope.payload, NULL, out, err) &&
           ((strcmp(out->origin, keys->origin) == 0 && strcmp(out->job, job) == 0) ||
            fail(err, ERROR_FORBIDDEN, "the voucher is for another job"));
}
