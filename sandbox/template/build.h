/* Installs packages inside a sandbox that reaches only their index, with no code of theirs run. */
#pragma once

#include "lib/skill/dependency.h"
#include "sandbox/template/template.h"

/* At least one file, or a lock. Without an index, the one that pip or npm is set up to use. */
struct build_request {
    const char *name;
    const char *pip_file, *pip_index;
    const char *npm_file, *npm_index;
    const struct package_lock *lock;
};

MUST_CHECK bool build_template(struct arena *arena, const struct build_request *request, struct template *out,
                               struct error *err);
