/* The root keys that this user trusts: one file for each registry, below XDG_CONFIG_HOME. */
#pragma once

#include "registry/registry.h"

struct pin {
    const char *location;
    struct public_key root;
};
struct pins LIST_OF(struct pin);

/* In place of any earlier pin for that location. */
MUST_CHECK bool pins_put(const struct pin *pin, struct error *err);
/* Pins the root key that the registry claims. For one that this user just made. */
MUST_CHECK bool pins_adopt(struct registry *registry, struct error *err);

/* `*found` is false if the location has no pin. */
MUST_CHECK bool pins_get(struct arena *arena, const char *location, struct pin *out, bool *found, struct error *err);
MUST_CHECK bool pins_all(struct arena *arena, struct pins *out, struct error *err);
/* Gives the registry's pinned root, pinning it if this is its first use. From then on it cannot claim another. */
MUST_CHECK bool pins_enforce(struct registry *registry, struct public_key *root, struct error *err);
