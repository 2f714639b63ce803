/* A report for a person at a terminal. A finding reads like a compiler's error. */
#pragma once

#include "cli/output/output.h"
#include "lib/skill/report.h"

enum style report_verdict_style(enum verdict verdict);

void report_print_findings(const struct output *out, const struct report *report);
void report_print_opinions(const struct output *out, const struct report *report);
/* The capabilities, what the sandbox ran, and what nobody saw. */
void report_print_details(const struct output *out, const struct report *report);
/* One line: the source, the verdict and the counts. */
void report_print_verdict(const struct output *out, const struct report *report);
