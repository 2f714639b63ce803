/* YARA signatures over a text's own bytes: ours, and the operator's with their indicator lists. */
#pragma once

#include "scanner/reading.h"

struct signatures;

/* `folder` holds the operator's rules, and may be NULL. `*digest` then changes whenever they do. */
MUST_CHECK bool signatures_open(struct arena *arena, const char *folder, struct signatures **out, struct digest *digest,
                                struct error *err);
void signatures_close(struct signatures *signatures);

/* `reading` is NULL for a binary. A scan that YARA cannot finish leaves the file marked as unread. */
void signatures_check(struct scan *scan, const struct text *text, const struct reading *reading);
/* Looks a file up among the operator's hashes. */
void signatures_check_hash(struct scan *scan, const struct text *text, struct slice bytes);
