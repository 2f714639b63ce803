#include "lib/base/buffer.h"

char *buffer_reserve(struct buffer *buffer, size_t count)
{
    size_t needed;
    if (__builtin_add_overflow(buffer->len + 1, count, &needed))
        arena_out_of_memory();
    if (needed > buffer->capacity)
        buffer->bytes = arena_grow(buffer->arena, buffer->bytes, &buffer->capacity, MAX(needed, 32), 1);
    return buffer->bytes + buffer->len;
}

void buffer_add(struct buffer *buffer, struct slice bytes)
{
    if (bytes.len)
        memcpy(buffer_reserve(buffer, bytes.len), bytes.ptr, bytes.len);
    buffer->len += bytes.len;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, slice_of(text));
}

void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->len++;
}

void buffer_repeat(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->len += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buffer_add_text(buffer, arena_vprintf(buffer->arena, format, args));
    va_end(args);
}

struct slice buffer_slice(const struct buffer *buffer)
{
    return (struct slice){buffer->bytes ? buffer->bytes : "", buffer->len};
}

const char *buffer_string(struct buffer *buffer)
{
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->bytes;
}
