/* The author's ignore files, in the syntax of gitignore(5). libgit2 matches only inside a repository on disk. */
#pragma once

#include "lib/base/list.h"

struct ignore_rule {
    const char *file; /* the ignore file that holds it */
    struct slice pattern;
    bool negated, folders_only, anchored;
};
struct ignore_rules LIST_OF(struct ignore_rule);

bool ignore_is_file_name(struct slice name);
void ignore_add_file(struct arena *arena, struct ignore_rules *rules, const char *path, struct slice text);

/* The rule that leaves out `path` itself, or NULL. The caller asks about the folders above it. */
const struct ignore_rule *ignore_match(const struct ignore_rules *rules, struct slice path, bool is_folder);
