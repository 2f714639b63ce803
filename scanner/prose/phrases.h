/* Applies the clauses of rules/: combinations of terms within a sentence, a paragraph or a file. */
#pragma once

#include "scanner/reading.h"

void phrases_check(const struct reading *reading);
