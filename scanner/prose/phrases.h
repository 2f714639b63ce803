/* Applies the clauses of rules/: combinations of terms within a sentence, a passage or a file. */
#pragma once

#include "scanner/reading.h"

void phrases_check(const struct reading *reading);
