/* JSON5, in which agents' settings are written. It is a part of JavaScript, so that grammar reads it. An error quotes
 * nothing, as settings hold keys. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/yaml.h"

/* Which value a key has that is given twice. JavaScript takes the last. */
enum json5_duplicates { JSON5_TAKE_LAST, JSON5_TAKE_FIRST };

struct json5 {
    const struct node *root;
    const struct node *repeated_key; /* the first that is given twice in one object, or NULL */
};
MUST_CHECK bool json5_read(struct arena *arena, struct slice text, enum json5_duplicates duplicates, struct json5 *out,
                           struct error *err);

/* Only objects, arrays and strings are kept; any other value is null. The caller owns `*out`. */
MUST_CHECK bool json5_parse(struct slice text, json_t **out, struct error *err);
