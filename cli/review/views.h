/* What a reviewer can open from the overview. Each returns when they go back. */
#pragma once

#include "cli/review/overview.h"

typedef bool view_function(struct registry *registry, const struct overview *overview, struct error *err);

view_function view_source;   /* at the finding or capability under the cursor */
view_function view_passages; /* each between the lines around it */
view_function view_files;    /* all of them, the main one first */
view_function view_report;
view_function view_changes;
view_function view_owner; /* their other submissions */
view_function view_help;  /* the keyboard shortcuts */
