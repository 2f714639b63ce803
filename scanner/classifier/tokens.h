/* Turns a view's text into tokens. Markup gives none, so formatting changes no judgement. Every host, mailbox, address
 * and number gives the token of its class, so the classifier cannot learn or be swayed by a name. */
#pragma once

#include "scanner/classifier/vocabulary.h"

struct tokenizer {
    const struct vocabulary *vocabulary;
    struct slice text;
    size_t at;       /* what is before this has been read */
    size_t word_end; /* of the word that is being given piece by piece */
    unsigned pieces; /* of that word so far */
};

/* The next token and its offset in the text. False at the end. */
bool tokens_next(struct tokenizer *tokenizer, uint32_t *token, size_t *offset);
