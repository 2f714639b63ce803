/* The short form in which rules/apis.yaml lists names. The rule compiler reads it too. */
#pragma once

#include "lib/base/list.h"
#include "lib/base/slice.h"

/* "module.{a,b} c" gives "module.a", "module.b" and "c". */
struct slices api_names_expand(struct arena *arena, struct slice names);
