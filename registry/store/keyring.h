/* The registry's keys: PEM files in its keys/ folder, and the list of them that the root key signs. Call whatever
 * writes inside a transaction, which is also what keeps two processes from making the same key. */
#pragma once

#include "registry/store/store.h"

/* The root is no entry of the list, but its file is found in the same way. */
#define KEYRING_ROOT "root"

/* Makes the root key, the registry's key and the first key list. A key file that is there already is kept. */
MUST_CHECK bool keyring_create(struct registry *registry, struct error *err);
void keyring_close(struct registry *registry);

MUST_CHECK bool keyring_list(struct registry *registry, struct arena *arena, struct keylist *out, struct error *err);
/* Signs `list` as the next one, and logs that. */
MUST_CHECK bool keyring_publish(struct registry *registry, struct keylist *list, const char *actor, const char *change,
                                struct error *err);

/* The key lasts as long as the registry is open. */
MUST_CHECK bool keyring_open_file(struct registry *registry, const char *path, const struct secret_key **out,
                                  struct error *err);
MUST_CHECK bool keyring_open_root(struct registry *registry, const struct secret_key **out, struct error *err);
/* The key in use under that name. A reviewer who never had one gets one, and `*list` is then the next list. */
MUST_CHECK bool keyring_signer(struct registry *registry, struct arena *arena, struct keylist *list, const char *role,
                               const char *name, const struct secret_key **out, struct error *err);

/* Makes a key for `entry` and sets its public half. Its file takes the old one's place only once a committed list
 * has it, which keyring_settle() sees to, so a crash in between loses neither. That also removes the keys
 * that a killed command left unlisted. */
MUST_CHECK bool keyring_make(struct registry *registry, struct listed_key *entry, bool protect, struct error *err);
MUST_CHECK bool keyring_settle(struct registry *registry, struct error *err);
/* The same in a transaction of its own, if there is anything to do. */
MUST_CHECK bool keyring_tidy(struct registry *registry, struct error *err);

/* Where the folder keeps a key's secret half, or with `is_public` its public one. */
const char *keyring_file(struct arena *arena, const struct registry *registry, const struct listed_key *entry,
                         bool is_public);
