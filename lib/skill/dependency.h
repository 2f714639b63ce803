/* The Python and npm packages that a skill's scripts need, and the exact ones that it was tested and signed with. */
#pragma once

#include "lib/base/json.h"
#include "lib/skill/digest.h"

/* How we know of one, the surest first. */
enum dependency_basis { DEPENDENCY_LISTED, DEPENDENCY_DOCUMENTED, DEPENDENCY_GUESSED, DEPENDENCY_BASES };
extern const char *const dependency_basis_words[DEPENDENCY_BASES];

struct dependency {
    const char *type; /* pypi or npm */
    const char *name;
    const char *constraint; /* all that follows the name, such as ">=2" or "@^1.2"; may be empty */
    enum dependency_basis basis;
    const char *file;
    size_t line;
};
struct dependencies LIST_OF(struct dependency);

json_t *dependencies_to_json(const struct dependencies *list);
/* No array is an empty list. */
MUST_CHECK bool dependencies_from_json(struct arena *arena, const json_t *array, struct dependencies *out);

/* Each part is in its installer's own format, with exact versions and hashes. Either may be NULL. */
struct package_lock {
    const char *pip; /* a requirements file */
    const char *npm; /* a package-lock.json */
};

static inline bool package_lock_has(const struct package_lock *lock)
{
    return lock->pip || lock->npm;
}
/* NULL for none. */
json_t *package_lock_to_json(const struct package_lock *lock);
struct package_lock package_lock_from_json(struct arena *arena, const json_t *object);
struct digest package_lock_digest(const struct package_lock *lock);
/* Every package in it, as NAME==VERSION or NAME@VERSION. */
struct strings package_lock_list(struct arena *arena, const struct package_lock *lock);
