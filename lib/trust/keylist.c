#include "lib/trust/keylist.h"

#include "lib/base/json.h"
#include "lib/trust/envelope.h"

#define PAYLOAD_TYPE "application/vnd.skillvet.keys+json"

enum { FORMAT = 1 };

struct slice keylist_sign(struct arena *arena, const struct keylist *list, const struct secret_key *root)
{
    json_t *keys = json_array();
    LIST_EACH (entry, &list->keys)
        json_array_append_new(keys, json_pack("{s:s, s:o, s:s}", "role", entry->role, "name", json_text(entry->name),
                                              "ed25519", key_to_text(arena, &entry->key)));
    json_auto_t *json = json_pack("{s:i, s:o, s:I, s:o}", "format", FORMAT, "origin", json_text(list->origin), "serial",
                                  (json_int_t)list->serial, "keys", keys);
    struct envelope envelope = {.type = PAYLOAD_TYPE, .payload = slice_of(json_format(arena, json))};
    envelope_sign(arena, &envelope, root);
    return envelope_format(arena, &envelope);
}

bool keylist_verify(struct arena *arena, struct slice text, const struct public_key *root, struct keylist *out,
                    struct error *err)
{
    struct envelope envelope;
    json_auto_t *json = NULL;
    if (!envelope_parse(arena, text, PAYLOAD_TYPE, &envelope, err))
        return wrap(err, "the key list");
    if (!envelope_signed_by(&envelope, root))
        return fail(err, ERROR_UNTRUSTED, "the key list is not signed by the root key %s", key_id(arena, root));
    if (!json_parse(envelope.payload, &json, err) || json_get_number(json, "format") != FORMAT)
        return fail(err, ERROR_INPUT, "the key list is not of format %d; upgrade skillvet", FORMAT);
    *out = (struct keylist){.origin = json_get_text(arena, json, "origin"), .serial = json_get_number(json, "serial")};
    const json_t *keys = json_object_get(json, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *item = json_array_get(keys, i);
        struct listed_key entry = {.role = json_get_text(arena, item, "role"),
                                   .name = json_get_text(arena, item, "name")};
        if (!entry.role || !entry.name || !key_from_text(json_get_text(arena, item, "ed25519"), &entry.key))
            return fail(err, ERROR_UNTRUSTED, "entry %zu of the key list is malformed", i + 1);
        LIST_PUSH(arena, &out->keys, entry);
    }
    return out->origin || fail(err, ERROR_UNTRUSTED, "the key list names no origin");
}
