/* A submission's id commits to its name, version and digest. So a server cannot make one id stand for two things, and
 * to approve an id is to name what is signed. Ids made by 0.1.0 are shorter, and only random. */
#pragma once

#include "registry/registry.h"

enum { SUBMISSION_ID_LEN = 16 };

/* `earlier` is the name's other submissions, whose ids it avoids. */
const char *submission_id_make(struct arena *arena, const struct submission *submission,
                               const struct submissions *earlier);
bool submission_id_commits(const char *id);
/* Fails if the id commits to something else. */
MUST_CHECK bool submission_id_check(const struct submission *submission, struct error *err);
