/* Copies trees of files. */
#pragma once

#include "lib/base/error.h"

/* Copies FROM/PATH to the new TO/PATH, with its modes and times, and the modes of the folders that it has to make on
 * the way. Links are copied as links, and special files are passed over. */
MUST_CHECK bool copy_below(const char *from, const char *to, const char *path, struct error *err);
