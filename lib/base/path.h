/* Slash-separated paths as text. Nothing here touches the file system. */
#pragma once

#include "lib/base/arena.h"

struct slice path_name(struct slice path);
/* Empty when `path` has one component. */
struct slice path_parent(struct slice path);
const char *path_folder(struct arena *arena, const char *path);
/* What follows the last dot of the name; empty for none, and for a name like ".env". */
struct slice path_extension(struct slice path);

/* Either part may be empty. */
const char *path_join(struct arena *arena, const char *folder, const char *name);
/* Whether `path` is `folder` or lies below it; `*inner` is then the rest. An empty `folder` holds everything. */
bool path_within(struct slice path, struct slice folder, struct slice *inner);
bool path_is_within(const char *path, const char *folder);
/* Drops "." and doubled slashes and applies "..", which stays only at the start of a relative path. */
struct slice path_normalise(struct arena *arena, struct slice path);
