#include "lib/base/arena.h"
#include "lib/base/ascii.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum {
    BLOCK_BYTES = 64 * 1024,
    /* From this size on an allocation has a block to itself, so growing it can return the old room. */
    LARGE_BYTES = 16 * 1024,
#ifdef __SANITIZE_ADDRESS__
    GAP_BYTES = 16,
#else
    GAP_BYTES = 0,
#endif
};

struct block {
    struct block *next, *previous;
    alignas(max_align_t) char bytes[];
};

struct arena {
    struct block *blocks;
    char *free;
    size_t room;
};

_Noreturn void arena_out_of_memory(void)
{
    (void)fputs("skillvet: out of memory\n", stderr);
    _exit(ARENA_EXIT_NO_MEMORY);
}

static size_t product(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        arena_out_of_memory();
    return bytes;
}

struct arena *arena_open(void)
{
    struct arena *arena = calloc(1, sizeof *arena);
    if (!arena)
        arena_out_of_memory();
    return arena;
}

void arena_close(struct arena *arena)
{
    while (arena->blocks) {
        struct block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    free(arena);
}

/* Adds a block, in place of `old` if that is not NULL. */
static char *resize_block(struct arena *arena, struct block *old, size_t bytes)
{
    if (old) {
        *(old->previous ? &old->previous->next : &arena->blocks) = old->next;
        if (old->next)
            old->next->previous = old->previous;
    }
    struct block *block = realloc(old, sizeof *block + bytes);
    if (!block)
        arena_out_of_memory();
    block->previous = NULL;
    block->next = arena->blocks;
    if (block->next)
        block->next->previous = block;
    arena->blocks = block;
    return block->bytes;
}

static void *take(struct arena *arena, size_t bytes)
{
    if (bytes >= LARGE_BYTES)
        return resize_block(arena, NULL, bytes);
    size_t step = (MAX(bytes, 1) + GAP_BYTES + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (step > arena->room) {
        arena->free = resize_block(arena, NULL, BLOCK_BYTES);
        arena->room = BLOCK_BYTES;
        ASAN_POISON_MEMORY_REGION(arena->free, BLOCK_BYTES);
    }
    char *taken = arena->free;
    arena->free += step;
    arena->room -= step;
    ASAN_UNPOISON_MEMORY_REGION(taken, bytes);
    return taken;
}

void *arena_bytes(struct arena *arena, size_t size)
{
    return take(arena, product(size, 1));
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    size_t bytes = product(count, size);
    return memset(take(arena, bytes), 0, bytes);
}

void *arena_grow(struct arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    size_t old_bytes = product(*capacity, size);
    *capacity = MAX(needed, MAX(product(*capacity, 2), 4));
    size_t bytes = product(*capacity, size);
    if (items && old_bytes >= LARGE_BYTES)
        return resize_block(arena, (void *)((char *)items - offsetof(struct block, bytes)), bytes);
    void *grown = take(arena, bytes);
    if (items) {
        memcpy(grown, items, old_bytes);
        ASAN_POISON_MEMORY_REGION(items, old_bytes);
    }
    return grown;
}

void *arena_grow_list(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (!items || count <= *capacity)
        return arena_grow(arena, items, capacity, count + 1, size);
    return memcpy(arena_grow(arena, NULL, capacity, count + 1, size), items, product(count, size));
}

struct slice arena_copy(struct arena *arena, struct slice bytes)
{
    char *copy = take(arena, product(bytes.len, 1) + 1);
    if (bytes.len)
        memcpy(copy, bytes.ptr, bytes.len);
    copy[bytes.len] = '\0';
    return (struct slice){copy, bytes.len};
}

struct slice arena_lower(struct arena *arena, struct slice bytes)
{
    char *copy = arena_alloc(arena, bytes.len + 1, 1);
    for (size_t i = 0; i < bytes.len; i++)
        copy[i] = (char)ascii_to_lower(slice_at(bytes, i));
    return (struct slice){copy, bytes.len};
}

const char *arena_string(struct arena *arena, struct slice bytes)
{
    return slice_find_byte(bytes, '\0') == SLICE_NONE ? arena_copy(arena, bytes).ptr : NULL;
}

const char *arena_text(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, slice_of(text)).ptr : NULL;
}

const char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
    char *text;
    if (vasprintf(&text, format, args) < 0)
        arena_out_of_memory();
    struct slice copy = arena_copy(arena, slice_of(text));
    free(text);
    return copy.ptr;
}

const char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return text;
}
