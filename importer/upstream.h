/* A git repository that a registry follows. It is fetched by the user's own `git`, so that their credential helpers and
 * SSH keys work; the skills in it are then read as any local repository's are. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

struct git_upstream {
    const char *url, *ref, *path; /* the last two may be empty */
    const char *publisher;        /* the part of the URL that names the repository's owner; may be empty */
    bool is_local;
};

/* Takes what a SOURCE does for git, and also ssh:// and USER@HOST:PATH. */
MUST_CHECK bool upstream_parse(struct arena *arena, const char *source, struct git_upstream *out, struct error *err);
/* Fetches its newest commit into the empty `folder`. */
MUST_CHECK bool upstream_fetch(struct arena *arena, const struct git_upstream *upstream, const char *folder,
                               const char **commit, struct error *err);
