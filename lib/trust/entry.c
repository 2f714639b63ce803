#include "lib/trust/entry.h"

#include "lib/base/json.h"

const char *entry_format(struct arena *arena, const struct log_entry *entry)
{
    json_auto_t *json = json_pack(
        "{s:s, s:s, s:o, s:s*, s:s*, s:s*, s:o*, s:o*}", "type", entry->type, "time", entry->time, "actor",
        json_text(entry->actor), "name", entry->name, "digest", digest_format(arena, &entry->digest), "signed",
        digest_format(arena, &entry->signed_part), "serial", entry->serial ? json_integer(entry->serial) : NULL,
        "reason", entry->reason ? json_text(entry->reason) : NULL);
    return json_format(arena, json);
}

bool entry_parse(struct arena *arena, struct slice text, struct log_entry *out, struct error *err)
{
    json_auto_t *json = NULL;
    if (!json_parse(text, &json, err))
        return fail(err, ERROR_UNTRUSTED, "an entry of the log is not JSON");
    *out = (struct log_entry){
        .type = json_get_text(arena, json, "type"),
        .time = json_get_text(arena, json, "time"),
        .actor = json_get_text(arena, json, "actor"),
        .name = json_get_text(arena, json, "name"),
        .serial = json_get_number(json, "serial"),
        .reason = json_get_text(arena, json, "reason"),
    };
    if (!slice_among(slice_of(out->type), ENTRY_PUBLISH " " ENTRY_REVOKE " " ENTRY_RECALL " " ENTRY_KEYS))
        return fail(err, ERROR_INPUT, "the log has a kind of entry that this skillvet does not know; upgrade skillvet");
    bool has_digest = digest_parse(slice_of(json_get_text(arena, json, "digest")), &out->digest);
    bool has_signed = digest_parse(slice_of(json_get_text(arena, json, "signed")), &out->signed_part);
    return (out->time && out->actor && (entry_is(out, ENTRY_KEYS) ? has_signed : out->name && has_digest)) ||
           fail(err, ERROR_UNTRUSTED, "an entry of the log is malformed");
}

bool entry_is(const struct log_entry *entry, const char *type)
{
    return strcmp(entry->type, type) == 0;
}

const char *entry_describe_withdrawal(struct arena *arena, const char *type, const char *reason)
{
    return arena_printf(arena, "%s: %s", strcmp(type, ENTRY_REVOKE) == 0 ? "was revoked" : "is back in review",
                        reason ? reason : "no reason was given");
}

void entry_conceal(struct log_entry *entry, const char *alias)
{
    if (!alias)
        return;
    entry->name = alias;
    entry->digest = digest_of(slice_of(alias));
    entry->reason = entry->reason ? "the reason is private" : NULL;
}
