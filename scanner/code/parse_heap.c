#include "scanner/code/parse_heap.h"

#include "lib/base/clock.h"
#include "lib/skill/limits.h"

#include <setjmp.h>

/* tree-sitter's hooks take no context. */
static struct {
    struct arena *arena;
    size_t *spent; /* NULL between parses */
    jmp_buf full;
} current;

/* The word before a block holds its size. tree-sitter stores nothing that needs more than a word's alignment. */
static void *heap_malloc(size_t size)
{
    /* The parser's own way to cancel is too late: one step of error recovery can take a gigabyte. */
    if (current.spent)
        *current.spent += size + sizeof size;
    if (current.spent && *current.spent > LIMIT_SYNTAX_BYTES)
        longjmp(current.full, 1);
    size_t *block = arena_bytes(current.arena, size + sizeof size);
    *block = size;
    return block + 1;
}

static void *heap_calloc(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        arena_out_of_memory();
    return memset(heap_malloc(bytes), 0, bytes);
}

static void *heap_realloc(void *old, size_t size)
{
    size_t old_size = old ? ((const size_t *)old)[-1] : 0;
    if (old && size <= old_size)
        return old;
    return old ? memcpy(heap_malloc(size), old, old_size) : heap_malloc(size);
}

/* Nothing may be reused: tree-sitter 0.20 frees the middle of a node that has more than 65,535 children. */
static void heap_free(void *block)
{
    (void)block;
}

void parse_heap_open(struct parse_heap *heap)
{
    current.arena = heap->arena = arena_open();
    ts_set_allocator(heap_malloc, heap_calloc, heap_realloc, heap_free);
}

void parse_heap_close(struct parse_heap *heap)
{
    ts_set_allocator(NULL, NULL, NULL, NULL);
    arena_close(heap->arena);
}

#if TREE_SITTER_LANGUAGE_VERSION >= 15 /* tree-sitter 0.25 and later */
static const char *read_from(void *source, uint32_t offset, TSPoint position, uint32_t *count)
{
    struct slice rest = slice_from(*(const struct slice *)source, offset);
    (void)position;
    *count = (uint32_t)rest.len;
    return rest.len ? rest.ptr : "";
}

static bool is_late(TSParseState *state)
{
    return clock_milliseconds() > *(const int64_t *)state->payload;
}

static TSTree *parse_in_time(TSParser *parser, struct slice source)
{
    int64_t deadline = clock_milliseconds() + (int64_t)LIMIT_PARSE_SECONDS * 1000;
    TSInput input = {.payload = &source, .read = read_from, .encoding = TSInputEncodingUTF8};
    return ts_parser_parse_with_options(parser, NULL, input, (TSParseOptions){&deadline, is_late});
}
#else
static TSTree *parse_in_time(TSParser *parser, struct slice source)
{
    ts_parser_set_timeout_micros(parser, (uint64_t)LIMIT_PARSE_SECONDS * 1000000);
    return ts_parser_parse_string(parser, NULL, source.len ? source.ptr : "", (uint32_t)source.len);
}
#endif

TSTree *parse_heap_parse(TSParser **parser, struct slice source, size_t *spent)
{
    if (setjmp(current.full)) {
        current.spent = NULL;
        *parser = NULL;
        return NULL;
    }
    current.spent = spent;
    TSTree *tree = parse_in_time(*parser, source);
    current.spent = NULL;
    return tree;
}
