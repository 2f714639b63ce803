/* Plausible values for names: of a placeholder, a variable, or a field of a settings file. */
#pragma once

#include "lib/base/arena.h"

#define VALUES_HOST "sample.example"

enum value_kind {
    VALUE_UNKNOWN, /* the name says nothing */
    VALUE_TEXT,
    VALUE_KEY,  /* a credential */
    VALUE_HOST, /* the text holds VALUES_HOST */
    VALUE_PATH, /* relative to the project */
    VALUE_FLAG,
};

struct plausible {
    enum value_kind kind;
    const char *text;
};

struct plausible values_for(struct slice name);
/* The words of a name in any style, in lower case and separated by spaces. */
struct slice values_words(struct arena *arena, struct slice name);
