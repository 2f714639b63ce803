/* The user's project, as a test sandbox has it: the folder that commands start in. It is a git repository with a valid
 * file of each common type. The skill's own top-level files are linked into it, since manuals name them by relative
 * paths. */
#pragma once

#include "sandbox/jail.h"

#define PROJECT_FOLDER JAIL_HOME "/project"

/* tools/make-samples generates these. Paths are relative to the project. */
extern const struct file project_files[];
extern const size_t project_file_count;

void project_add(struct arena *arena, struct jail_plan *plan);
/* Where an absolute path really lies: in `skill_folder`, if it goes through one of the links. */
const char *project_locate(struct arena *arena, const struct bundle *bundle, const char *skill_folder,
                           const char *path);
/* A small valid file for a path with a known extension, and false for any other. */
bool project_sample(struct slice path, struct slice *bytes);
/* A valid SKILL.md. */
struct slice project_sample_skill(void);
