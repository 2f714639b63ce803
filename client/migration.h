/* Replaces installed skills with signed ones, or sets them aside, so that all can be put back. An original is only ever
 * renamed, into a dot folder beside it, which no agent loads from. A journal says where. */
#pragma once

#include "client/install.h"

struct move {
    const char *folder;
    const char *aside;     /* a folder of its own, which holds the original as "old" once that has moved */
    const char *installed; /* where the signed copy goes; NULL if it is only set aside */
};

struct migration {
    struct arena *arena;
    const char *home; /* of the journal */
    int lock;
    struct LIST_OF(struct move) moves;
};

/* Waits for no other run, and finishes a move that was cut short. */
MUST_CHECK bool migration_open(struct arena *arena, struct migration *out, struct error *err);
void migration_close(struct migration *migration);

/* `*moved_to` is where the original is now. */
MUST_CHECK bool migration_set_aside(struct migration *migration, const char *folder, const char **moved_to,
                                    struct error *err);

struct replacement {
    const char *folder;
    const struct release *release;
    bool pinned, confines;
    struct strings state; /* paths in `folder` to copy into the signed install */
};

MUST_CHECK bool migration_replace(struct migration *migration, struct registry *registry,
                                  struct verified_log *verified_log, const struct replacement *replacement,
                                  const char **installed, struct error *err);

/* Takes back the last move. What is in the original's way, and the signed copy, go to `*kept`, or NULL. */
MUST_CHECK bool migration_undo_last(struct migration *migration, const char **kept, struct error *err);
