/* The code inside a document or a page. Parsing costs far more than matching, so the terms pick what is worth it. */
#pragma once

#include "scanner/reading.h"

struct snippet {
    struct span span; /* in the text's own bytes */
    enum language language;
    bool collects;      /* the agent is told to run it, so what it does is among the skill's capabilities */
    bool only_installs; /* it stands under a heading about installation */
};
struct snippets LIST_OF(struct snippet);

/* Code blocks, inline commands and script elements. */
struct snippets snippets_find(const struct reading *reading);

/* For a script: whether it names anything that could reach outside its own process. */
bool snippets_worth_parsing(const struct reading *reading);
