/* Cuts the shell of a manual into commands and words. It is looser than a shell, as manuals are: <a name> and
 * [an option] are single words. Joining the words with spaces gives the same command again. */
#pragma once

#include "lib/base/list.h"

struct shell_line {
    struct slices words;   /* as written, quotes and all; no comment */
    struct slice document; /* the lines of its here-document, with the marker's */
};

/* Moves the next command line from `*rest`, with the lines that continue it. */
bool words_next_line(struct arena *arena, struct slice *rest, struct shell_line *out);

/* Whether it ends one command of a pipeline or list. */
bool words_is_operator(struct slice word);
/* For NAME=VALUE. */
bool words_is_assignment(struct slice word, struct slice *name, struct slice *value);
struct slice words_unquote(struct slice word);
/* `text` as one word that means just that. */
const char *words_quote(struct arena *arena, const char *text);
