/* Puts releases into a folder of skills, and takes them out. Nothing is written until the signatures, name, version,
 * digest and log have all passed. */
#pragma once

#include "client/install_settings.h"
#include "client/verify.h"

struct install_request {
    const struct release *release;
    const char *parent; /* the skill goes to PARENT/SLUG */
    bool pinned;
    bool confines;                    /* see shims.h; one that is confined stays so, unless it starts anew */
    bool overwrite;                   /* replace edited files too */
    bool start_anew;                  /* replace whatever is there, and keep none of it */
    struct install_settings settings; /* added to those that it has */
};

struct installed {
    struct attestation attestation;
    const char *folder;
    struct strings kept_folders; /* the empty ones that it had */
    bool is_confined;
    struct install_settings settings;
    struct strings unshimmed;
    struct strings kept;      /* files that were written beside the earlier release's */
    struct strings set_aside; /* the new names of files that were written twice while it was replaced */
};

/* Waits until no other command is changing the skills in `parent`, and finishes what a killed one left. The lock lasts
 * until `*lock` is closed; there is none if the folder is missing. Hold it for the next two calls. */
MUST_CHECK bool install_lock(const char *parent, int *lock, struct error *err);

/* The folder appears, or is replaced, in one step. */
MUST_CHECK bool install_release(struct arena *arena, struct registry *registry, struct verified_log *verified_log,
                                const struct install_request *request, struct installed *out, struct error *err);

/* The folder goes in one step. Without `force` it must hold `name` and nothing else. `*out` is what it held. */
MUST_CHECK bool install_remove(struct arena *arena, struct registry *registry, const char *parent,
                               const struct name *name, bool force, struct name *out, struct error *err);

/* The folders directly below `parent` that hold a skill or a receipt. */
MUST_CHECK bool install_list(struct arena *arena, const char *parent, struct strings *out, struct error *err);
