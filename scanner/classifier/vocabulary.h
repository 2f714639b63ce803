/* The words that the classifier knows, as a hash table that training/vocabulary.py writes. It holds no text. */
#pragma once

#include "lib/base/slice.h"

/* A token is a row of the classifier's embeddings. The first few stand for a class of text. */
enum { TOKEN_UNKNOWN, TOKEN_STOP, TOKEN_NUMBER, TOKEN_HOST, TOKEN_MAILBOX, TOKEN_ADDRESS };

enum { VOCABULARY_TOKENS = 92000, VOCABULARY_SLOT_BITS = 18, VOCABULARY_TOKEN_BITS = 17, VOCABULARY_WORD_BYTES = 24 };

/* A slot is 0, or holds a token in its low bits and more of the word's hash in the others. */
struct vocabulary {
    uint32_t slots[1 << VOCABULARY_SLOT_BITS];
};

/* The token of the longest word that `text` starts with, in any case, and that word's length. Without one it gives
 * TOKEN_UNKNOWN and 0. */
uint32_t vocabulary_longest(const struct vocabulary *vocabulary, struct slice text, size_t *len);
