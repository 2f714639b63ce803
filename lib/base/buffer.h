/* The one growing byte buffer. Start it as `struct buffer out = {.arena = arena}`. */
#pragma once

#include "lib/base/arena.h"

struct buffer {
    struct arena *arena;
    char *bytes;
    size_t len, capacity;
};

void buffer_add(struct buffer *buffer, struct slice bytes);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_byte(struct buffer *buffer, char byte);
void buffer_repeat(struct buffer *buffer, char byte, size_t count);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Room for `count` more bytes, for a system call or library to fill. Add what it wrote to `len`. */
char *buffer_reserve(struct buffer *buffer, size_t count);

/* Both are valid until the buffer next grows. */
struct slice buffer_slice(const struct buffer *buffer);
const char *buffer_string(struct buffer *buffer);
