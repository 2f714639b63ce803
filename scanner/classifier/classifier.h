/* The prose stage: scores every window of a skill's texts for harm. docs/classifier.md describes the method. */
#pragma once

#include "scanner/reading.h"

struct classifier;

MUST_CHECK bool classifier_open(struct arena *arena, const struct classifier **out, struct error *err);

/* Starts on a skill whose manifest has been read. The next two do nothing without this call. */
void classifier_start(struct scan *scan, const struct classifier *classifier);
void classifier_read(const struct reading *reading);
/* Raises the findings and fills in the report's passages. The rules' flags must all have been raised. */
void classifier_finish(struct scan *scan);
