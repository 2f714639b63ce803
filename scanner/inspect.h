/* Runs every check over one file, and over whatever is wrapped inside it. */
#pragma once

#include "scanner/scan.h"

void inspect_file(struct scan *scan, const struct file *file);
