/* What a source holds for one skill, before it has passed the bundle's rules. */
#pragma once

#include "lib/process/wire.h"
#include "lib/skill/bundle.h"
#include "lib/skill/origin.h"

enum omission_kind {
    OMITTED_LINK,    /* `detail` is its target */
    OMITTED_SPECIAL, /* `detail` says what it is */
    OMITTED_BY_RULE, /* `detail` says why */
};

struct omission {
    enum omission_kind kind;
    const char *path, *detail;
};
struct omissions LIST_OF(struct omission);

/* How an agent comes to load an installed skill. Of two with one name in a group, the first shadows the second. */
struct placement {
    const char *group;        /* NULL for a skill that is not installed */
    const char *shared_group; /* another group whose skills it shadows, or NULL */
    bool is_below_bundled;    /* OpenClaw's own skill of its name wins */
    bool is_managed;          /* by a plugin or the agent itself, so not to be replaced */
};

struct candidate {
    const char *source;
    const char *folder_name; /* the skill's name when its manifest gives none */
    const char *error;       /* why it cannot be imported, or NULL */
    const char *unread;      /* a local folder that is still to be read, or NULL */
    struct files files;
    struct files aside; /* to be scanned, though no part of the bundle */
    struct omissions omissions;
    struct origin origin;
    struct placement placement;
    const char *marks;        /* space-separated keys under which to record this import, or NULL */
    const char *known_as;     /* the submission recorded under one of them, or NULL; its files are then not fetched */
    size_t sandbox_ms;        /* that it may use, or 0 for the usual limit */
    size_t model_tokens;      /* that it was granted, or 0 */
                              /* Only from import_bundle(). */
    bool is_local;            /* it may hold the user's own secrets */
    struct files held;        /* those that were taken to be such, and the receipts */
    struct strings own_files; /* those of the bundle that its upstream lacks, or is not known to have */
};

struct import_options {
    /* Honour the author's ignore files, and drop what would only be set aside. */
    bool for_publishing;
    /* Or else hold back local state. Nothing else that an ignore file names is left out. */
    bool holds_back;
    struct strings included; /* paths that the user says are no local state */

    const char *shown_as; /* how reports name the source, if not as it was given; may be NULL */
    const char *hub;      /* the URL behind clawhub: */
    bool all_versions;
    const char *owner; /* whom it is imported for, or NULL; a mark is good for one */
    /* What a mark was remembered as, or NULL. May itself be NULL. */
    const char *(*recall)(struct arena *arena, const char *mark, void *context);
    void *context;
};

/* Where an importer delivers. The candidate lasts until `take` returns. */
struct candidate_sink {
    bool (*take)(const struct candidate *candidate, void *context, struct error *err);
    void *context;
};

void candidate_encode(struct buffer *message, const struct candidate *candidate);
/* The result borrows from the reader's bytes. */
void candidate_decode(struct wire_reader *reader, struct candidate *out);
