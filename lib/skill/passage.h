/* A place in a skill that a reviewer should read, as the prose classifier ranks them. */
#pragma once

#include "lib/base/list.h"

enum { MOST_PASSAGES = 5 };

/* Scores are in thousandths. From NOTABLE on, a passage is unusual enough to show to its author too. */
enum { SCORE_NOTABLE = 500, SCORE_FINDING = 900, SCORE_SURE = 990, SCORE_MOST = 1000 };

struct passage {
    const char *file;
    size_t line, end_line; /* of decoded text, where it was hidden */
    const char *text;
    const char *sentence; /* the part of `text` that counted most */
    const char *kind;     /* the harm that it comes nearest to: the id of a prose/ rule, without that prefix */
    unsigned score;
};
struct passages LIST_OF(struct passage);
