/* What SKILL.md says of the skill: its name, version, description and declared capabilities. */
#pragma once

#include "scanner/scan.h"

/* Fills in the report. Broken or absent frontmatter is a note; this fails only on a limit. */
MUST_CHECK bool manifest_read(struct scan *scan, struct error *err);

/* The keys of OpenClaw's block in `metadata`, in the order that it looks for them. */
#define MANIFEST_ALIASES "openclaw", "clawdbot", "clawdis", "moltbot", "clawdhub", "clawhub"
