/* Agents' settings inside a bundle: hooks, MCP and language servers, helper commands, approvals and redirected traffic.
 * The agents nest these differently and use the same few keys, which rules/agents.yaml lists. */
#pragma once

#include "scanner/scan.h"

/* Reads a settings file, a plugin's manifest, or a page's frontmatter. It does nothing for any other file. Call it for
 * every file before any is inspected, since it marks the scripts that are hooks. */
void agent_settings_read(struct scan *scan, const struct text *text);
