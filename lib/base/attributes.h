/* The compiler annotations behind the project's error and ownership conventions. */
#pragma once

#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define CLEANUP(function) __attribute__((cleanup(function)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Defines `name`, a CLEANUP function for a variable of pointer type `type` that `release` frees. */
#define DEFINE_CLEANUP(name, type, release) \
    static inline __attribute__((unused)) void name(type *handle) /* NOLINT(bugprone-macro-parentheses) */ \
    { \
        if (*handle) \
            release(*handle); \
    }
