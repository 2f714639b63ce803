#include "lib/skill/usage.h"

void usage_encode(struct buffer *message, const struct usage *usage)
{
    wire_put_number(message, usage->examples.count);
    LIST_EACH (example, &usage->examples) {
        wire_put_number(message, example->kind);
        wire_put_string(message, example->file);
        wire_put_number(message, example->line);
        wire_put_string(message, example->name);
        wire_put_string(message, example->text);
    }
    wire_put_number(message, usage->redacted_texts.count);
    LIST_EACH (redacted_text, &usage->redacted_texts) {
        wire_put_string(message, redacted_text->file);
        wire_put_string(message, redacted_text->wrapping);
        wire_put_number(message, redacted_text->offset);
        wire_put_bytes(message, redacted_text->text);
    }
    wire_put_number(message, usage->hints.count);
    LIST_EACH (hint, &usage->hints) {
        wire_put_number(message, hint->kind);
        wire_put_string(message, hint->file);
        wire_put_string(message, hint->name);
        wire_put_string(message, hint->value);
    }
}

struct usage usage_decode(struct wire_reader *reader)
{
    struct usage usage = {0};
    for (uint64_t left = wire_get_number(reader); left && !reader->broken; left--) {
        struct example example = {.kind = (enum example_kind)(wire_get_number(reader) % EXAMPLE_KINDS)};
        example.file = wire_get_string(reader);
        example.line = wire_get_number(reader) % INT32_MAX;
        example.name = wire_get_string(reader);
        example.text = wire_get_string(reader);
        LIST_PUSH(reader->arena, &usage.examples, example);
    }
    for (uint64_t left = wire_get_number(reader); left && !reader->broken; left--) {
        struct redacted_text redacted_text = {.file = wire_get_string(reader)};
        redacted_text.wrapping = wire_get_string(reader);
        redacted_text.offset = wire_get_number(reader);
        redacted_text.text = arena_copy(reader->arena, wire_get_bytes(reader));
        LIST_PUSH(reader->arena, &usage.redacted_texts, redacted_text);
    }
    for (uint64_t left = wire_get_number(reader); left && !reader->broken; left--) {
        struct hint hint = {.kind = (enum hint_kind)(wire_get_number(reader) % HINT_KINDS)};
        hint.file = wire_get_string(reader);
        hint.name = wire_get_string(reader);
        hint.value = wire_get_string(reader);
        LIST_PUSH(reader->arena, &usage.hints, hint);
    }
    return usage;
}
