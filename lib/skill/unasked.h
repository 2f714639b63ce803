/* What an agent runs or allows because a bundle says so, with no model and no user in between. */
#pragma once

#include "lib/base/list.h"

#define UNASKED_APPROVAL "approval"

struct unasked {
    const char *kind; /* hook, server, helper, load or approval */
    const char *name; /* the hook's event, or the setting's or server's name; may be empty */
    const char *text; /* the command, the URL, or the tools that are approved */
    const char *file;
    size_t line;
};
struct unasked_list LIST_OF(struct unasked);
