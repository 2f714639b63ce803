/* YARA signatures over a text's own bytes. */
#pragma once

#include "scanner/reading.h"

struct signatures;

MUST_CHECK bool signatures_open(struct arena *arena, struct signatures **out, struct error *err);
void signatures_close(struct signatures *signatures);

/* A scan that YARA cannot finish leaves the file marked as unread. */
void signatures_check(const struct reading *reading);
