/* One leaf of a registry's log. docs/formats.md has the fields. */
#pragma once

#include "lib/base/error.h"
#include "lib/skill/digest.h"

#define ENTRY_PUBLISH "publish"
#define ENTRY_REVOKE "revoke" /* for good */
#define ENTRY_RECALL "recall" /* back to review, until it is published again */
#define ENTRY_KEYS "keys"

/* What a private release's alias starts with. The rest is random. */
#define ENTRY_PRIVATE "private:"

struct log_entry {
    const char *type, *time, *actor;
    const char *name;          /* OWNER/SLUG@VERSION or an alias; NULL for ENTRY_KEYS */
    struct digest digest;      /* of the release */
    struct digest signed_part; /* of the attestation's statement, or of the key list */
    int64_t serial;            /* of the key list; or, in a publication, its attestation's `narrowed` */
    const char *reason;        /* may be NULL */
};

/* Takes out of an entry about a private release all that would tell which it is. A NULL `alias` changes nothing. */
void entry_conceal(struct log_entry *entry, const char *alias);

/* The bytes that are hashed. */
const char *entry_format(struct arena *arena, const struct log_entry *entry);
/* A type that this version does not know is an error: it could take something back. */
MUST_CHECK bool entry_parse(struct arena *arena, struct slice text, struct log_entry *out, struct error *err);
bool entry_is(const struct log_entry *entry, const char *type);

/* For ENTRY_REVOKE and ENTRY_RECALL: words to follow a release's name. */
const char *entry_describe_withdrawal(struct arena *arena, const char *type, const char *reason);
