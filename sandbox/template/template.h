/* Templates: real packages that a sandbox gets read-only, in place of stand-ins. Each is a folder in the user's
 * data folder, holding template.json and the tree that is mounted. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"
#include "lib/skill/digest.h"

struct template
{
    const char *name;
    const char *folder; /* holds python/ and node_modules/ */
    struct digest digest;
    const char *built;
    size_t files, bytes;
    struct strings packages; /* package URLs */
};
struct templates LIST_OF(struct template);

MUST_CHECK bool template_check_name(const char *name, struct error *err);
MUST_CHECK bool template_find(struct arena *arena, const char *name, struct template *out, struct error *err);
MUST_CHECK bool template_list(struct arena *arena, struct templates *out, struct error *err);
MUST_CHECK bool template_remove(const char *name, struct error *err);

/* Copies the hostile tree below the open folder `tree`, and then replaces any template of that name at once. */
MUST_CHECK bool template_store(struct arena *arena, const char *name, int tree, struct template *out,
                               struct error *err);
