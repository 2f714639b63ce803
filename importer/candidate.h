/* What a source holds for one skill, before it has passed the bundle's rules. */
#pragma once

#include "lib/base/wire.h"
#include "lib/skill/bundle.h"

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

struct candidate {
    const char *source;
    const char *folder_name; /* the skill's name when its manifest gives none */
    const char *error;       /* why it cannot be imported, or NULL */
    const char *unread;      /* a local folder that is still to be read, or NULL */
    struct files files;
    struct files aside; /* to be scanned, though no part of the bundle */
    struct omissions omissions;
};

struct import_options {
    /* Honour the author's ignore files, and drop what would only be set aside. */
    bool for_publishing;
};

/* Where an importer delivers. The candidate lasts until `take` returns. */
struct candidate_sink {
    bool (*take)(const struct candidate *candidate, void *context, struct error *err);
    void *context;
};

void candidate_encode(struct buffer *message, const struct candidate *candidate);
/* The result borrows from the reader's bytes. */
void candidate_decode(struct wire_reader *reader, struct candidate *out);
