#include "importer/candidate.h"

void candidate_encode(struct buffer *message, const struct candidate *candidate)
{
    wire_put_string(message, candidate->source);
    wire_put_string(message, candidate->folder_name);
    wire_put_string(message, candidate->error);
    wire_put_string(message, candidate->unread);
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
    out->files = files_decode(reader);
    out->aside = files_decode(reader);
    for (uint64_t left = wire_get_number(reader); left && !reader->broken; left--) {
        uint64_t kind = wire_get_number(reader);
        const char *path = wire_get_string(reader);
        reader->broken = reader->broken || kind > OMITTED_BY_RULE;
        LIST_PUSH(reader->arena, &out->omissions, {(enum omission_kind)kind, path, wire_get_string(reader)});
    }
}
