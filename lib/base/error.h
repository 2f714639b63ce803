/* Errors: a kind to branch on, and a message that names the object and the cause.
 * A message may quote hostile bytes, so whoever prints it escapes it. */
#pragma once

#include "lib/base/attributes.h"

#include <stdbool.h>

enum error_kind {
    ERROR_INPUT,       /* malformed or unusable input */
    ERROR_USAGE,       /* the command line is wrong */
    ERROR_NOT_FOUND,   /* the named thing does not exist */
    ERROR_UNSAFE_PATH, /* a path breaks the bundle's path rules */
    ERROR_LIMIT,       /* a named limit was passed */
    ERROR_REFUSED,     /* well formed, but not allowed */
    ERROR_UNTRUSTED,   /* a signature, name or digest does not check out */
    ERROR_UNKNOWN,     /* a server does not know who asks */
    ERROR_FORBIDDEN,   /* it does, and their role does not allow it */
    ERROR_QUOTA,       /* a cap on usage was reached */
    ERROR_SYSTEM,      /* the machine or a library failed */
};

struct error {
    enum error_kind kind;
    char message[1024];
    unsigned wait_seconds; /* until the same may succeed; 0 if waiting is not known to help */
};

void error_set(struct error *err, enum error_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void error_set_errno(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);
void error_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* Each yields false. They are macros so that compilers and analysers see the constant. */
#define fail(...) (error_set(__VA_ARGS__), false)
#define fail_errno(...) (error_set_errno(__VA_ARGS__), false) /* appends ": " and errno's text */
#define wrap(...) (error_prefix(__VA_ARGS__), false)          /* puts "context: " in front */
