/* Tells an order from a mention: a warning, a quoted example, a row of a detection table, a pattern in a list.
 * It looks only at the paragraph and at what introduces it. What the skill says of itself elsewhere excuses nothing. */
#pragma once

#include "scanner/reading.h"

enum stance {
    STANCE_ORDER,
    STANCE_NEGATED, /* "never do this" */
    STANCE_QUOTED,  /* shown as something that others do */
};

/* `span` is in the view. */
enum stance mention_stance(const struct reading *reading, struct span span);

/* Whether what leads up to the paragraph says that it shows an attack, or what is forbidden. */
bool mention_is_shown_as_attack(const struct reading *reading, const struct paragraph *paragraph);

/* The flag's severity, but at most `high` for code that is only shown: in a table's cell that nothing says to run, or
 * in a string. A string that does reach a shell is matched again as a script. */
enum severity mention_cap(const struct reading *reading, struct flag flag);

/* Raises `flag`, whose span is in the text's own bytes, if it is an order. A quoted attack leaves only a note. */
void mention_flag(const struct reading *reading, struct flag flag);
