/* JSON5, in which OpenClaw's settings are written. It is a part of JavaScript, so that grammar reads it. */
#pragma once

#include "lib/base/json.h"

/* Only objects, arrays and strings are kept; any other value is null. An error quotes nothing, as settings hold keys.
 * The caller owns `*out`. */
MUST_CHECK bool json5_parse(struct slice text, json_t **out, struct error *err);
