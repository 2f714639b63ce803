/* The user's keyring in the kernel, which forgets a key when its time is up and never writes one to disk. */
#pragma once

#include "lib/base/error.h"

#include <stddef.h>
#include <stdint.h>

MUST_CHECK bool kernel_keys_put(const char *name, const void *bytes, size_t size, uint64_t seconds, struct error *err);
/* False unless there is one of just that size. */
bool kernel_keys_get(const char *name, void *bytes, size_t size);
bool kernel_keys_remove(const char *name);
