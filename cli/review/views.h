/* What a reviewer can open from the overview. Each returns when they go back. */
#pragma once

#include "cli/review/overview.h"

typedef bool view_function(struct registry *registry, const struct overview *overview, struct error *err);

/* The source at the finding or capability under the cursor · every file, the main one first · the whole report ·
 * the changes · the owner's other submissions · the keyboard shortcuts. */
view_function view_source, view_files, view_report, view_changes, view_owner, view_help;
