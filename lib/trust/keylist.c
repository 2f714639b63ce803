#include "lib/trust/keylist.h"

#include "lib/base/json.h"
#include "lib/skill/digest.h"
#include "lib/trust/envelope.h"

#define PAYLOAD_TYPE "application/vnd.skillvet.keys+json"

enum { FORMAT = 1 };

const char *keylist_origin(struct arena *arena, const struct public_key *root)
{
    struct digest fingerprint = digest_of((struct slice){(const char *)root->bytes, sizeof root->bytes});
    return arena_printf(arena, "skillvet.local/%.16s", fingerprint.hex);
}

const char *keylist_status_name(enum key_status status)
{
    return status == KEY_ACTIVE ? "active" : status == KEY_RETIRED ? "retired" : "revoked";
}

const struct listed_key *keylist_latest(const struct keylist *list, const char *name)
{
    const struct listed_key *latest = NULL;
    LIST_EACH (entry, &list->keys)
        latest = strcmp(entry->name, name) == 0 ? entry : latest;
    return latest;
}

bool keylist_fail_unknown(const char *name, struct error *err)
{
    return fail(err, ERROR_NOT_FOUND, "no key is listed as '%s'; %s", name,
                strcmp(name, "root") == 0 ? "for the root key, give no name" : "`skillvet key list` shows them");
}

struct slice keylist_sign(struct arena *arena, const struct keylist *list, const struct secret_key *root)
{
    json_t *keys = json_array();
    LIST_EACH (entry, &list->keys)
        json_array_append_new(keys, json_pack("{s:s, s:o, s:s, s:s, s:o, s:o}", "role", entry->role, "name",
                                              json_text(entry->name), "ed25519", key_to_text(arena, &entry->key),
                                              "status", keylist_status_name(entry->status), "since",
                                              json_text(entry->since), "reason", json_text(entry->reason)));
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
    if (!envelope_signature_by(&envelope, root))
        return fail(err, ERROR_UNTRUSTED, "the key list is not signed by the root key %s", key_id(arena, root));
    if (!json_parse(envelope.payload, &json, err) || json_get_number(json, "format") != FORMAT)
        return fail(err, ERROR_INPUT, "the key list is not of format %d; upgrade skillvet", FORMAT);
    *out = (struct keylist){.origin = json_get_text(arena, json, "origin"), .serial = json_get_number(json, "serial")};
    const json_t *keys = json_object_get(json, "keys");
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const json_t *item = json_array_get(keys, i);
        struct listed_key entry = {.role = json_get_text(arena, item, "role"),
                                   .name = json_get_text(arena, item, "name"),
                                   .since = json_get_text(arena, item, "since"),
                                   .reason = json_get_text(arena, item, "reason")};
        /* A status from a later version is taken as the worst. */
        while (entry.status < KEY_REVOKED &&
               !slice_is(slice_of(json_get_text(arena, item, "status")), keylist_status_name(entry.status)))
            entry.status++;
        if (!entry.role || !entry.name || !entry.since ||
            !key_from_text(json_get_text(arena, item, "ed25519"), &entry.key))
            return fail(err, ERROR_UNTRUSTED, "entry %zu of the key list is malformed", i + 1);
        LIST_PUSH(arena, &out->keys, entry);
    }
    return slice_is(slice_of(out->origin), keylist_origin(arena, root)) ||
           fail(err, ERROR_UNTRUSTED,
                "the key list claims to be another registry's: its origin is not that of the root key %s",
                key_id(arena, root));
}
