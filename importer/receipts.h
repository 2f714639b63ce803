/* Reads what hubs and installers leave in a skill's folder. */
#pragma once

#include "importer/candidate.h"
#include "importer/fingerprint.h"

/* A hub adds this to its downloads, and takes it from no author. */
#define RECEIPTS_CARD "skill-card.md"
/* Takes it out of the candidate's files. The hub writes it later, and may write it again, so it is no part of a
 * version. */
void receipts_drop_card(struct arena *arena, struct candidate *candidate);

/* What the files were when they were installed, as far as a receipt says. */
struct as_installed {
    bool is_archived; /* it lies in a hub's archive, so nothing in it is local */
    enum fingerprint_kind kind;
    struct digest fingerprint;   /* or zeroed */
    int64_t time;                /* Unix seconds, or 0 */
    struct listing signed_files; /* of our own installs */
};

/* Adds to the candidate's origin, from its files that were set aside. A receipt that makes no sense says nothing. */
struct as_installed receipts_read(struct arena *arena, struct candidate *candidate);
