/* A bundle's scripts: how each is started, and which one a manual means by a word. */
#pragma once

#include "lib/base/map.h"
#include "lib/skill/bundle.h"
#include "lib/skill/usage.h"

struct script {
    const struct file *file;
    const char *launch;   /* shell that starts it; or NULL */
    const char *obstacle; /* why not */
    size_t commands;      /* that were planned for it so far */
};

struct scripts {
    struct LIST_OF(struct script) all;
    struct map names, stems; /* to lists of scripts */
    struct map aliases;      /* to a script */
};

/* `hints` give the aliases of packages, and the name of the skill's `folder` is one for the main script. */
struct scripts scripts_index(struct arena *arena, const struct bundle *bundle, const struct hints *hints,
                             const char *folder);

/* By file name, whatever folder the word puts it in; else by alias, or without its extension. NULL if none. */
struct script *scripts_find(const struct scripts *scripts, struct slice word);
