/* Loads a shared library when it is first needed. libcurl and libgit2 bring some forty others with them, and loading
 * those at start would take longer than scanning a skill.
 *
 * packaging/link-loaded-libraries must name each, so that packages include it.
 *
 * A module lists its functions in a macro that applies its argument to each, and then writes
 *     static struct { FUNCTIONS(LIBRARY_SLOT) } name;
 *     library_load("libname.so.1", FUNCTIONS(LIBRARY_NAME), &name, err)
 */
#pragma once

#include "lib/base/error.h"

#define LIBRARY_SLOT(function) __typeof__(function) *function; /* NOLINT(bugprone-macro-parentheses) */
#define LIBRARY_NAME(function) #function " "

/* Fills `slots` with a pointer for each of the space-separated `names`. */
MUST_CHECK bool library_load(const char *soname, const char *names, void *slots, struct error *err);
