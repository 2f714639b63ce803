/* A plugin is a bundle with no SKILL.md of its own: a folder of skills, commands, hooks and servers that an agent loads
 * together. Its main file is the one that marks it as a plugin. */
#pragma once

#include "lib/base/list.h"

/* The marking files' paths within a plugin, separated by spaces. The first that a bundle has is its main file. */
#define PLUGIN_MARKERS \
    ".claude-plugin/plugin.json .codex-plugin/plugin.json .cursor-plugin/plugin.json .plugin/plugin.json " \
    ".github/plugin/plugin.json gemini-extension.json openclaw.plugin.json hooks/hooks.json"

bool plugin_is_marker(struct slice path);
/* Whether `path` is a marking file in some folder, and which. The top folder is empty. */
bool plugin_root_of(struct slice path, struct slice *root);
