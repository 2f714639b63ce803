/* Reads the text of a SOURCE argument. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

enum source_kind {
    SOURCE_PATH,
    SOURCE_URL,
    SOURCE_LOCAL_GIT,
    SOURCE_REMOTE_GIT,
    SOURCE_HUB,
    SOURCE_OPENCLAW,
    SOURCE_AGENTS
};

struct source {
    enum source_kind kind;
    const char *location;   /* a path, a URL, or what follows "clawhub:" */
    const char *ref, *path; /* for git; either may be empty */
    const char *name;       /* for a skill at the source's root that has none of its own */
};

MUST_CHECK bool source_parse(struct arena *arena, const char *text, struct source *out, struct error *err);
