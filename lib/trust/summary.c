#include "lib/trust/summary.h"

#include "lib/base/json.h"
#include "lib/trust/envelope.h"

#include <inttypes.h>

#define PAYLOAD_TYPE "application/vnd.skillvet.log-summary+json"

enum { FORMAT = 1 };

void summary_add_note(struct summary *summary, const struct log_note *note)
{
    AUTO_ARENA *arena = arena_open();
    summary->notes = digest_of(
        slice_of(arena_printf(arena, "%s\n%" PRIu64 "\n%s", summary->notes.hex, note->position, note->entry)));
}

struct slice summary_sign(struct arena *arena, const char *origin, const struct summary *summary,
                          const struct secret_key *key)
{
    json_auto_t *json =
        json_pack("{s:i, s:s, s:I, s:s, s:s}", "format", FORMAT, "origin", origin, "size", (json_int_t)summary->size,
                  "root", merkle_format(arena, &summary->root), "notes", summary->notes.hex);
    struct envelope envelope = {.type = PAYLOAD_TYPE, .payload = slice_of(json_format(arena, json))};
    envelope_sign(arena, &envelope, key);
    return envelope_format(arena, &envelope);
}

bool summary_verify(struct slice text, const struct keylist *keys, struct summary *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = NULL;
    struct envelope envelope;
    bool is_signed = false;
    if (!envelope_parse(arena, text, PAYLOAD_TYPE, &envelope, err))
        return false;
    LIST_EACH (listed, &keys->keys)
        is_signed = is_signed || (strcmp(listed->role, ROLE_REGISTRY) == 0 && listed->status != KEY_REVOKED &&
                                  envelope_signature_by(&envelope, &listed->key));
    if (!is_signed || !json_parse(envelope.payload, &json, err))
        return fail(err, ERROR_UNTRUSTED, "the log's summary is not signed by the registry's key");
    out->size = (uint64_t)json_get_number(json, "size");
    return (json_get_number(json, "format") == FORMAT &&
            slice_is(slice_of(json_get_text(arena, json, "origin")), keys->origin) && out->size >> MERKLE_LEVELS == 0 &&
            merkle_parse(slice_of(json_get_text(arena, json, "root")), &out->root) &&
            digest_parse(slice_of(json_get_text(arena, json, "notes")), &out->notes)) ||
           fail(err, ERROR_UNTRUSTED, "the log's summary is malformed");
}
