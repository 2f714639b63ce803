/* A call whose callee is not the skill's own: a library function (calls.c) or a method of some value (methods.c). */
#pragma once

#include "scanner/code/machine.h"

struct call {
    const struct op *receiver; /* the expression before the dot, or NULL */
    struct slice name;         /* a function's dotted name, or a method's own */
    const struct value *self;  /* for a method */
    const struct value *arguments;
};

/* The argument at `index`, or else the one under any of `keywords`; unknown if there is neither. */
const struct value *call_argument(const struct call *call, size_t index, const char *keywords);
/* Calls each function among the arguments with `given`. Gives the last one's result, or NULL if there is none. */
const struct value *call_back(struct machine *m, const struct call *call, const struct value *given);

const struct value *method_call(struct machine *m, const struct call *call);
