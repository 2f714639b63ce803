/* The numbered list of a registry's working keys. Its root key signs it, so keys change without a new pin. */
#pragma once

#include "lib/base/list.h"
#include "lib/trust/key.h"

#define ROLE_REGISTRY "registry"
#define ROLE_REVIEWER "reviewer"
#define ROLE_WORKER "worker"

/* What a retired key signed stays good. What a revoked one signed does not. */
enum key_status { KEY_ACTIVE, KEY_RETIRED, KEY_REVOKED };

struct listed_key {
    const char *role, *name;
    struct public_key key;
    enum key_status status;
    const char *since;  /* when it got that status */
    const char *reason; /* for a revocation; else NULL */
};
struct listed_keys LIST_OF(struct listed_key);

struct keylist {
    const char *origin; /* the registry's name, which keylist_origin() makes of its root key */
    int64_t serial;
    struct listed_keys keys;
};

/* For display and for signed statements. It is short, so two registries are told apart by the root key itself. */
const char *keylist_origin(struct arena *arena, const struct public_key *root);
const char *keylist_status_name(enum key_status status);
/* The newest key of that name, or NULL. */
const struct listed_key *keylist_latest(const struct keylist *list, const char *name);
MUST_CHECK bool keylist_fail_unknown(const char *name, struct error *err);

/* A DSSE envelope. */
struct slice keylist_sign(struct arena *arena, const struct keylist *list, const struct secret_key *root);
/* Reads nothing of the payload until `root`'s signature has passed. A list that names another root's origin fails. */
MUST_CHECK bool keylist_verify(struct arena *arena, struct slice text, const struct public_key *root,
                               struct keylist *out, struct error *err);
