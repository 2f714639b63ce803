/* Runs every check over one file, and over whatever is wrapped inside it. */
#pragma once

#include "scanner/scan.h"

/* The text of one of the skill's files, as its checks will read it. */
const struct text *inspect_prepare(struct scan *scan, const struct file *file);

void inspect_file(struct scan *scan, const struct file *file, const struct text *text);
/* The inner texts that have been found since. */
void inspect_queued(struct scan *scan);
/* Whether an agent could take it for words: any text but the strings of a binary, unless that is a PDF. */
bool inspect_is_for_readers(const struct text *text);
