#include "lib/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The cause matters more than a long context, so the context is what gets cut. */
static PRINTF_LIKE(3, 0) void join(struct error *err, const char *cause, const char *format, va_list args)
{
    char context[sizeof err->message];
    char joined[sizeof err->message];
    (void)vsnprintf(context, sizeof context, format, args);
    int cause_len = (int)MIN(strlen(cause), sizeof joined * 3 / 4);
    int context_len = (int)sizeof joined - cause_len - (int)sizeof ": ";
    if (snprintf(joined, sizeof joined, "%.*s: %.*s", context_len, context, cause_len, cause) >= 0)
        memcpy(err->message, joined, sizeof joined);
}

void error_set(struct error *err, enum error_kind kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    err->kind = kind;
    err->wait_seconds = 0;
    (void)vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
}

void error_set_errno(struct error *err, const char *format, ...)
{
    int cause = errno;
    va_list args;
    va_start(args, format);
    err->kind = cause == ENOENT ? ERROR_NOT_FOUND : ERROR_SYSTEM;
    err->wait_seconds = 0;
    join(err, strerror(cause), format, args);
    va_end(args);
}

void error_prefix(struct error *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    join(err, err->message, format, args);
    va_end(args);
}
