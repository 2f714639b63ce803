/* The user's secrets and their workspaces' keys, in one file. Names are in the clear, so that a run which needs none
 * asks for no passphrase; each value is sealed to its name. docs/formats.md has the fields. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/list.h"
#include "lib/trust/key.h"
#include "runner/vault/cipher.h"

/* Scopes other than a skill's, which is "ROOT-KEY-ID OWNER/SLUG". In format 1 it was "ORIGIN OWNER/SLUG". */
#define VAULT_OWN "skillvet"
#define VAULT_WORKSPACES "workspace"

struct vault_access {
    const char *key_file; /* holds the passphrase, or any bytes; may be NULL */
    passphrase_source *ask;
};

struct vault_entry {
    const char *scope, *name, *time;
    struct slice sealed;
    const char *hosts; /* separated by spaces: the only ones that get it, and never the run; else NULL */
};

struct vault {
    struct arena *arena;
    const char *path;
    struct vault_access access;
    struct LIST_OF(struct vault_entry) entries;
    struct slice salt, check; /* empty in a vault that is still to be made */
    uint64_t passes, memory;
    struct cipher_key *key; /* once it is unlocked */
    int lock;
    bool ignores_keyring;
};
void vault_close(struct vault *vault);
#define AUTO_VAULT CLEANUP(vault_close) struct vault

/* One that is not there opens as empty. `to_change` keeps other changes out until it is closed. */
MUST_CHECK bool vault_open(struct arena *arena, const struct vault_access *access, bool to_change, struct vault *out,
                           struct error *err);
/* Its second half. */
MUST_CHECK bool vault_from_json(struct vault *vault, const json_t *json, struct error *err);
/* NULL if there is none. */
const struct vault_entry *vault_find(const struct vault *vault, const char *scope, const char *name);

/* Adds each key file that was ever used, so that it can be hidden from every run. */
MUST_CHECK bool vault_key_files(struct arena *arena, struct strings *into, struct error *err);

/* These unlock it first. Each change is durable, and all or nothing. */
MUST_CHECK bool vault_reveal(struct vault *vault, const struct vault_entry *entry, struct slice *out,
                             struct error *err);
MUST_CHECK bool vault_put(struct vault *vault, struct vault_entry entry, struct slice value, struct error *err);
MUST_CHECK bool vault_remove(struct vault *vault, const struct vault_entry *entry, struct error *err);
/* Seals each entry of the scope `from` to `to` instead, unless that has one of its name. With none it does nothing. */
MUST_CHECK bool vault_move_scope(struct vault *vault, const char *from, const char *to, struct error *err);
/* Keeps its key in the kernel's keyring for that long, so that this user's commands need no passphrase. */
MUST_CHECK bool vault_keep_open(struct vault *vault, uint64_t seconds, struct error *err);
/* Returns whether it was open. */
bool vault_shut(const struct vault *vault);
MUST_CHECK bool vault_rekey(struct vault *vault, const struct vault_access *new_access, struct error *err);
