/* A workspace's files at one moment, and how two sets of changes to them are merged. */
#pragma once

#include "lib/base/json.h"
#include "lib/skill/digest.h"

struct snapshot_file {
    const char *path;
    struct digest id; /* of its content */
    size_t size;
};
/* Sorted by path. */
struct snapshot LIST_OF(struct snapshot_file);

void snapshot_sort(struct snapshot *snapshot);
/* NULL if there is none. */
const struct snapshot_file *snapshot_find(const struct snapshot *snapshot, const char *path);
/* Either may be NULL. */
bool snapshot_same_file(const struct snapshot_file *a, const struct snapshot_file *b);
size_t snapshot_size(const struct snapshot *snapshot);
/* The paths that differ, sorted. */
struct strings snapshot_changes(struct arena *arena, const struct snapshot *before, const struct snapshot *after);

struct conflict {
    const char *path;
    const char *copy; /* where the other version is; NULL if one side had deleted it */
};
struct conflicts LIST_OF(struct conflict);

const char *snapshot_describe_conflict(struct arena *arena, const struct conflict *conflict);

/* Applies what `ours` changed since `base` to `head`. No content that either side has written is lost. */
struct snapshot snapshot_merge(struct arena *arena, const struct snapshot *base, const struct snapshot *ours,
                               const struct snapshot *head, struct conflicts *conflicts);

/* The caller owns the result. */
json_t *snapshot_to_json(const struct snapshot *snapshot);
MUST_CHECK bool snapshot_from_json(struct arena *arena, const json_t *json, struct snapshot *out, struct error *err);
