/* A skill as an immutable list of (path, bytes). Its digest is the SHA-256 of its `sha256sum` listing.
 * Every bundle comes from bundle_make(), so its paths are safe to create below an empty folder. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"
#include "lib/skill/digest.h"
#include "lib/skill/file.h"

/* Where `install` keeps its receipt, inside the skill's folder. No bundle holds a path below it. */
#define BUNDLE_RECEIPT_FOLDER ".skillvet"

struct bundle;

/* Checks the limits and path rules, and that there is a main file. Borrows the paths and bytes. */
MUST_CHECK bool bundle_make(struct arena *arena, const struct files *files, const struct bundle **out,
                            struct error *err);

/* Sorted by path. */
const struct files *bundle_files(const struct bundle *bundle);
const struct file *bundle_main(const struct bundle *bundle);
/* Its main file is then one of plugin.h. */
bool bundle_is_plugin(const struct bundle *bundle);
const struct file *bundle_find(const struct bundle *bundle, struct slice path);
struct slice bundle_listing(const struct bundle *bundle);
const struct digest *bundle_digest(const struct bundle *bundle);

/* Of all its files. */
size_t bundle_size(const struct bundle *bundle);
bool bundle_is_executable(const struct file *file);

/* Writes the files below the empty folder `root`. `#!` or a program's magic number makes a file executable. */
MUST_CHECK bool bundle_write(const struct bundle *bundle, int root, struct error *err);

/* SKILL.md, or one of the spellings that installers accept. */
bool bundle_is_main_name(struct slice name);
MUST_CHECK bool bundle_check_path(struct slice path, struct error *err);
/* ERROR_LIMIT, naming the limit, for a skill that has grown to this many files or bytes. */
MUST_CHECK bool bundle_check_size(size_t files, size_t bytes, struct error *err);

struct listed_file {
    const char *path;
    struct digest digest;
};
struct listing LIST_OF(struct listed_file);

MUST_CHECK bool bundle_parse_listing(struct arena *arena, struct slice text, struct listing *out, struct error *err);
