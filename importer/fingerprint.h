/* The hashes that ClawHub and OpenClaw take of a skill's files. They tell whether it changed, and are never signed. */
#pragma once

#include "lib/skill/bundle.h"

enum fingerprint_kind {
    FINGERPRINT_CLAWHUB, /* in an install's receipt; leaves out dot paths */
    FINGERPRINT_GITHUB,  /* a hub's `contentHash` for a skill that GitHub holds */
    FINGERPRINT_TREE,    /* OpenClaw's `fileTreeSha256` */
};

struct hashed_file {
    const char *path;
    size_t size;
    struct digest digest;
};
struct hashed_files LIST_OF(struct hashed_file);

struct hashed_file fingerprint_file(const struct file *file);
/* Reorders `files`. */
struct digest fingerprint_of(enum fingerprint_kind kind, struct hashed_files *files);
bool fingerprint_is_dot_path(const char *path);
