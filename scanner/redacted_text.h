/* The skill's text for a reader outside this machine: each file, and all that was decoded from it, without secrets. */
#pragma once

#include "scanner/scan.h"

/* Adds them to the scan's usage, once all `files` have been inspected. */
void redacted_text_collect(struct scan *scan, const struct texts *files);
