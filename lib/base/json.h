/* jansson, fitted to the project's conventions. Parsing is for size-capped input only. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

#include <jansson.h>

/* A duplicate key is an error: two readers could take it differently. The caller owns `*out`. */
MUST_CHECK bool json_parse(struct slice text, json_t **out, struct error *err);
/* One line of ASCII, which is inert in a terminal whatever the strings hold. */
const char *json_format(struct arena *arena, const json_t *value);

/* Reads one of our own files, whose `format` must be that or an older one. `what` names it in the error. */
MUST_CHECK bool json_load_ours(const char *path, int format, const char *what, json_t **out, struct error *err);
/* Replaces the file at `path` with that line, making its folders. */
MUST_CHECK bool json_save(const char *path, const json_t *value, struct error *err);

/* A string value from any bytes, or null from NULL. */
json_t *json_text(const char *text);
json_t *json_texts(const struct strings *texts);

/* A copy of a member that is a string; else NULL. */
const char *json_get_text(struct arena *arena, const json_t *object, const char *key);
/* Copies of an array's elements. False unless it is an array of strings. */
MUST_CHECK bool json_get_texts(struct arena *arena, const json_t *object, const char *key, struct strings *out);
/* A member that is a whole number; else 0. */
int64_t json_get_number(const json_t *object, const char *key);
