/* A registry in a folder: what the files of registry/ share. */
#pragma once

#include "registry/db.h"
#include "registry/registry.h"

#define SETTING_SELF_REVIEW "self-review"
#define SETTING_ROOT_KEY "root-key"

struct registry {
    struct arena *arena;
    const char *folder;
    const char *named; /* absolute, but with its links as the user gave them */
    struct db *db;
    bool exists;
};

/* Moves a submission to `state` and writes the audit trail. Call it inside a transaction. */
MUST_CHECK bool store_move(struct registry *registry, const char *id, const char *state,
                           const struct audit_entry *entry, struct error *err);
