/* Growable arrays in an arena. Declare one as `struct files LIST_OF(struct file);`; a zeroed list is empty.
 * A push invalidates pointers to the list's items. A list with items and no capacity is a view of another's, which
 * the first push copies. */
#pragma once

#include "lib/base/arena.h"

#include <stdlib.h>

#define LIST_OF(type) \
    { \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity; \
    }

#define LIST_PUSH(arena, list, ...) \
    do { \
        __typeof__(*(list)->items) pushed = __VA_ARGS__; \
        if (!(list)->items || (list)->count >= (list)->capacity) \
            (list)->items = arena_grow_list(arena, (list)->items, (list)->count, &(list)->capacity, sizeof pushed); \
        (list)->items[(list)->count++] = pushed; \
    } while (0)

/* `item` points at each element in turn. The list must not grow meanwhile. */
#define LIST_EACH(item, list) \
    for (__typeof__(*(list)->items) *(item) = (list)->items; (item) && (item) < (list)->items + (list)->count; (item)++)

#define LIST_LAST(list) (&(list)->items[(list)->count - 1])

#define LIST_SORT(list, compare) \
    do { \
        if ((list)->count > 1) \
            qsort((list)->items, (list)->count, sizeof *(list)->items, compare); \
    } while (0)

/* For comparison functions: -1, 0 or 1. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

struct strings LIST_OF(const char *);
struct slices LIST_OF(struct slice);
