/* Reads the files that say which packages are wanted. They may be a skill's, and so hostile. */
#pragma once

#include "lib/base/error.h"
#include "lib/skill/file.h"

/* From requirements.txt, uv.lock or poetry.lock: requirements that name only packages of the index. */
MUST_CHECK bool requirements_read_pip(struct arena *arena, const char *path, struct slice *out, struct error *err);
/* The same for the text of such a file, which `path` names in errors. */
MUST_CHECK bool requirements_clean_pip(struct arena *arena, const char *path, struct slice text, struct slice *out,
                                       struct error *err);
/* The files that npm needs in order to install the lock `text`. */
MUST_CHECK bool requirements_of_npm_lock(struct arena *arena, struct slice text, struct files *out, struct error *err);
/* From package.json or package-lock.json: the first, and the lock if it was given or lies beside it. */
MUST_CHECK bool requirements_read_npm(struct arena *arena, const char *path, struct files *out, struct error *err);
