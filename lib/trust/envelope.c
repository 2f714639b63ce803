#include "lib/trust/envelope.h"

#include "lib/base/base64.h"
#include "lib/base/buffer.h"
#include "lib/base/json.h"
#include "lib/skill/limits.h"

enum { MOST_SIGNATURES = 16 };

/* The specification's pre-authentication encoding, which binds the type to the payload. */
static struct slice signed_bytes(struct arena *arena, const struct envelope *envelope)
{
    struct buffer out = {.arena = arena};
    buffer_printf(&out, "DSSEv1 %zu %s %zu ", strlen(envelope->type), envelope->type, envelope->payload.len);
    buffer_add(&out, envelope->payload);
    return buffer_slice(&out);
}

void envelope_sign(struct arena *arena, struct envelope *envelope, const struct secret_key *key)
{
    struct public_key public = key_public(key);
    LIST_PUSH(arena, &envelope->signatures,
              {key_id(arena, &public), key_sign(arena, key, signed_bytes(arena, envelope))});
}

struct slice envelope_format(struct arena *arena, const struct envelope *envelope)
{
    json_t *signatures = json_array();
    LIST_EACH (signature, &envelope->signatures)
        json_array_append_new(signatures, json_pack("{s:s, s:s}", "keyid", signature->key_id, "sig",
                                                    base64_encode(arena, signature->bytes)));
    json_auto_t *json = json_pack("{s:s, s:s, s:o}", "payloadType", envelope->type, "payload",
                                  base64_encode(arena, envelope->payload), "signatures", signatures);
    return slice_of(json_format(arena, json));
}

static bool get_base64(struct arena *arena, const json_t *object, const char *key, struct slice *out)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text && base64_decode(arena, slice_of(text), out);
}

bool envelope_parse(struct arena *arena, struct slice text, const char *type, struct envelope *out, struct error *err)
{
    json_auto_t *json = NULL;
    *out = (struct envelope){.type = type};
    if (text.len > LIMIT_ENVELOPE_BYTES || !json_parse(text, &json, err) ||
        !get_base64(arena, json, "payload", &out->payload))
        return fail(err, ERROR_UNTRUSTED, "it is not a DSSE envelope");
    if (!slice_is(slice_of(json_get_text(arena, json, "payloadType")), type))
        return fail(err, ERROR_UNTRUSTED, "its payload is not of type %s", type);
    const json_t *signatures = json_object_get(json, "signatures");
    if (json_array_size(signatures) == 0)
        return fail(err, ERROR_UNTRUSTED, "it has no signature");
    for (size_t i = 0; i < json_array_size(signatures); i++) {
        const json_t *entry = json_array_get(signatures, i);
        const char *id = json_get_text(arena, entry, "keyid");
        struct slice bytes;
        if (i == MOST_SIGNATURES || !get_base64(arena, entry, "sig", &bytes))
            return fail(err, ERROR_UNTRUSTED, "its signatures are malformed");
        LIST_PUSH(arena, &out->signatures, {id ? id : "", bytes});
    }
    return true;
}

const struct envelope_signature *envelope_signature_by(const struct envelope *envelope, const struct public_key *key)
{
    AUTO_ARENA *arena = arena_open();
    struct slice message = signed_bytes(arena, envelope);
    LIST_EACH (signature, &envelope->signatures)
        if (key_verify(key, message, signature->bytes))
            return signature;
    return NULL;
}
