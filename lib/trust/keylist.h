/* The numbered list of a registry's working keys. Its root key signs it, so keys change without a new pin. */
#pragma once

#include "lib/base/list.h"
#include "lib/trust/key.h"

#define ROLE_REGISTRY "registry"
#define ROLE_REVIEWER "reviewer"

struct listed_key {
    const char *role, *name;
    struct public_key key;
};
struct listed_keys LIST_OF(struct listed_key);

struct keylist {
    const char *origin; /* the registry's name for itself */
    int64_t serial;
    struct listed_keys keys;
};

/* A DSSE envelope. */
struct slice keylist_sign(struct arena *arena, const struct keylist *list, const struct secret_key *root);
/* Reads nothing of the payload until `root`'s signature has passed. */
MUST_CHECK bool keylist_verify(struct arena *arena, struct slice text, const struct public_key *root,
                               struct keylist *out, struct error *err);
