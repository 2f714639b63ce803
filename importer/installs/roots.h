/* The folders from which this user's agents load skills. */
#pragma once

#include "importer/candidate.h"

struct root {
    const char *path;
    struct placement placement;
    const char *error; /* set instead for a settings file at `path` that could not be read */
};
struct roots LIST_OF(struct root);

/* Strongest first. They need not exist, and one may be there twice. */
struct roots roots_of_openclaw(struct arena *arena, const char *home);
struct roots roots_of_agents(struct arena *arena, const char *home);

/* An environment variable, or `otherwise` if it is unset or empty. */
const char *roots_variable(const char *name, const char *otherwise);
/* What a shell pattern below `folder` matches, in order. */
struct strings roots_matching(struct arena *arena, const char *folder, const char *pattern);

/* Delivers the skills below `roots`, with what the installers' lock files say of them. */
MUST_CHECK bool roots_deliver(const struct roots *roots, const struct candidate_sink *sink, struct error *err);
