/* Decides what a run may do with each of the host's paths that its view could show. Paths are absolute, without links.
 * Once the run has started a guard is only read, so any thread may ask it. */
#pragma once

#include "lib/base/list.h"
#include "sandbox/view/view.h"

struct opening {
    const char *path;
    bool is_tree, is_writable;
    bool is_approved; /* by name, and so even if it is protected */
};

struct guard {
    struct arena *arena;
    const char *home, *skill_folder;
    struct strings ours; /* skillvet's own files, which nothing opens */
    bool hides_all_secrets;
    struct LIST_OF(struct opening) openings;
    struct strings projects;
    struct strings secrets, read_only; /* beside those that are known by their names */
};

/* Ordered, so that the greatest of several is the nearest to being allowed. */
enum refusal { REFUSAL_OURS, REFUSAL_OUTSIDE, REFUSAL_READ_ONLY, REFUSAL_SECRET, REFUSAL_PROTECTED, REFUSAL_NONE };

/* Protects the names at the top of this folder, and what they lead to if they are links. */
void guard_add_project(struct guard *guard, const char *folder);

enum refusal guard_check(const struct guard *guard, const char *path, enum view_use use);
bool guard_is_secret(const struct guard *guard, const char *path);
/* Whether an approval by name covers the path. */
bool guard_is_approved(const struct guard *guard, const char *path, bool for_writing);
