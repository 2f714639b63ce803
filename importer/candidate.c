#include "importer/candidate.h"

void candidate_encode(struct buffer *message, const struct candidate *candidate)
{
    wire_put_string(message, candidate->source);
    wire_put_string(message, candidate->folder_name);
    wire_put_string(message, candidate->error);
    wire_put_string(message, candidate->unread);
    json_auto_t *origin = json_pack("[o]", origin_to_json(&candidate->origin));
    wire_put_string(message, json_format(message->arena, origin));
    wire_put_string(message, candidate->placement.group);
    wire_put_string(message, candidate->placement.shared_group);
    wire_put_number(message, candidate->placement.is_below_bundled);
    wire_put_number(message, candidate->placement.is_managed);
    wire_put_string(message, candidate->marks);
    wire_put_string(message, candidate->known_as);
    wire_put_number(message, candidate->sandbox_ms);
    wire_put_number(message, candidate->model_tokens);
    files_encode(message, &candidate->files);
    files_encode(message, &candidate->aside);
    wire_put_number(message, candidate->omissions.count);
    LIST_EACH (omission, &candidate->omissions) {
        wire_put_number(message, omission->kind);
        wire_put_string(message, omission->path);
        wire_put_string(message, omission->detail);
    }
}

static const char *get_optional(struct wire_reader *reader)
{
    const char *text = wire_get_string(reader);
    return *text ? text : NULL;
}

void candidate_decode(struct wire_reader *reader, struct candidate *out)
{
    *out = (struct candidate){.source = wire_get_string(reader)};
    out->folder_name = wire_get_string(reader);
    out->error = get_optional(reader);
    out->unread = get_optional(reader);
    json_auto_t *origin = NULL;
    struct error malformed;
    reader->broken = !json_parse(wire_get_bytes(reader), &origin, &malformed) || reader->broken;
    out->origin = origin_from_json(reader->arena, json_array_get(origin, 0));
    out->placement.group = get_optional(reader);
    out->placement.shared_group = get_optional(reader);
    out->placement.is_below_bundled = wire_get_number(reader);
    out->placement.is_managed = wire_get_number(reader);
    out->marks = get_optional(reader);
    out->known_as = get_optional(reader);
    out->sandbox_ms = wire_get_number(reader);
    out->model_tokens = wire_get_number(reader);
    out->files = files_decode(reader);
    out->aside = files_decode(reader);
    for (uint64_t left = wire_get_number(reader); left && !reader->broken; left--) {
        uint64_t kind = wire_get_number(reader);
        const char *path = wire_get_string(reader);
        reader->broken = reader->broken || kind > OMITTED_BY_RULE;
        LIST_PUSH(reader->arena, &out->omissions, {(enum omission_kind)kind, path, wire_get_string(reader)});
    }
}
