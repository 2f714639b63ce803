/* One job, one arena: many allocations and one release. Allocation cannot fail: when memory runs out the process
 * ends with ARENA_EXIT_NO_MEMORY, so measure input against a named limit before allocating for it. */
#pragma once

#include "lib/base/attributes.h"
#include "lib/base/slice.h"

#include <stdarg.h>

enum { ARENA_EXIT_NO_MEMORY = 2 };

struct arena;

struct arena *arena_open(void);
void arena_close(struct arena *arena);
DEFINE_CLEANUP(arena_cleanup, struct arena *, arena_close)
#define AUTO_ARENA CLEANUP(arena_cleanup) struct arena

/* Zeroed room for `count` objects. */
void *arena_alloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* The same without the zeroing. */
void *arena_bytes(struct arena *arena, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, 1, sizeof(type)))

/* Makes room for `needed` items in an array that came from this function, or is NULL. New room is not zeroed,
 * and pointers into the old array become invalid. */
void *arena_grow(struct arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

/* The same for one more than `count` items. If `count` is above the capacity they are borrowed, and are copied. */
void *arena_grow_list(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* A NUL-terminated copy. */
struct slice arena_copy(struct arena *arena, struct slice bytes);
/* The same with ASCII letters in lower case. */
struct slice arena_lower(struct arena *arena, struct slice bytes);
/* A C string, or NULL if `bytes` holds a NUL. */
const char *arena_string(struct arena *arena, struct slice bytes);
/* A copy, or NULL for NULL. */
const char *arena_text(struct arena *arena, const char *text);
const char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
const char *arena_vprintf(struct arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* Ends the process as the arena does; for a library that reports a failed allocation. */
_Noreturn void arena_out_of_memory(void);
