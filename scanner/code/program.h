/* One command line, for the functions that know what its program does. */
#pragma once

#include "scanner/code/apis.h"
#include "scanner/code/machine.h"

struct program {
    struct slice name;
    struct values arguments;
    const struct value *input; /* unknown when nothing is piped in */
};

static inline bool program_is_option(const struct value *word)
{
    return slice_starts(word->text, "-") && word->text.len > 1;
}

/* The word after any of the space-separated `options`, or NULL. */
const struct value *program_option(const struct program *program, const char *options);
/* The arguments that are not options. */
struct values program_operands(struct machine *m, const struct program *program);

/* transfers.c: ROLE_HTTP, ROLE_SOCKET, ROLE_REMOTE_COPY and ROLE_LOOKUP. Gives the output. */
const struct value *program_transfer(struct machine *m, const struct program *program, enum role role);
/* installers.c: ROLE_PACKAGES. */
void program_install(struct machine *m, const struct program *program);
