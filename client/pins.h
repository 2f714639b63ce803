/* The root keys that this user trusts: one file for each registry, below XDG_CONFIG_HOME. */
#pragma once

#include "lib/base/list.h"
#include "lib/trust/keylist.h"
#include "registry/registry.h"

struct roots LIST_OF(struct public_key);

/* Pins the registry's root key, in place of any earlier pin for its location. For one that this user just made. */
MUST_CHECK bool pins_adopt(struct registry *registry, struct error *err);

/* The registry's key list, checked against its pinned root. The first use of a registry pins it. */
MUST_CHECK bool pins_keylist(struct arena *arena, struct registry *registry, struct keylist *list, struct slice *text,
                             struct error *err);

/* Every pinned root, and that of `registry` if it exists and has no pin yet. */
MUST_CHECK bool pins_roots(struct arena *arena, struct registry *registry, struct roots *out, struct error *err);
