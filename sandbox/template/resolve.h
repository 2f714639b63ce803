/* From a skill's dependencies to a lock, and from a lock to a template. Both are kept, and shared by all skills. The
 * calling process must have no other children meanwhile. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "sandbox/template/template.h"

/* Fills the report's `lock` and `unresolved`. An answer is reused for the rest of its day, unless it left something
 * out. */
MUST_CHECK bool resolve_dependencies(struct arena *arena, const struct bundle *bundle, struct report *report,
                                     struct error *err);
/* The template with just the lock's packages. It is built, with each file checked by hash, unless it is there. */
MUST_CHECK bool resolve_environment(struct arena *arena, const struct package_lock *lock, struct template *out,
                                    struct error *err);
