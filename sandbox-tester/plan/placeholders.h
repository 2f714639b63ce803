/* Turns the words of a manual's command into ones that can run. */
#pragma once

#include "lib/base/buffer.h"
#include "lib/skill/file.h"

struct filler {
    struct buffer text;
    const char *skill_folder;
    bool is_argument;         /* of one of the skill's scripts, so the user's files that it names are only examples */
    bool is_synopsis;         /* from a usage message, where a bare word may be a placeholder too */
    bool takes_optional;      /* [name] is filled too, as some usage messages write what they need that way */
    struct files samples;     /* files that it will look for, relative to the working folder or absolute */
    struct strings variables; /* that it reads */
    struct slice previous;
    bool in_remark; /* past an opening bracket, where an example turns to prose */
};

/* Appends the word to `text`, with its placeholders filled. An optional one is dropped. */
void placeholders_fill(struct filler *filler, struct slice word);
