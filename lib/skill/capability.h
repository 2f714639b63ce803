/* A capability is something that a skill does to its user's machine, written KIND:VALUE. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

enum capability_kind {
    CAPABILITY_NETWORK,
    CAPABILITY_ENV,
    CAPABILITY_READ,
    CAPABILITY_WRITE,
    CAPABILITY_EXEC,
    CAPABILITY_FETCH,
    CAPABILITY_LISTEN,
    CAPABILITY_KINDS
};

/* How we know of it; a set of bits. */
enum { CAPABILITY_DECLARED = 1, CAPABILITY_FOUND = 2, CAPABILITY_OBSERVED = 4 };

/* The line that shows why a skill needs something. */
struct citation {
    const char *file; /* NULL if there is none */
    size_t line;
    const char *text;
};

/* As a path: the folder that the user starts the skill in, and the files named on its command line. */
#define CAPABILITY_PROJECT "./"

struct capability {
    enum capability_kind kind;
    const char *value;
    unsigned evidence;
    struct citation source;
};
/* Sorted by kind and value, without repeats. */
struct capabilities LIST_OF(struct capability);

const char *capability_kind_name(enum capability_kind kind);
const char *capability_format(struct arena *arena, const struct capability *capability);

/* Both check the value's form, and put a host in lower case. */
MUST_CHECK bool capability_make(struct arena *arena, enum capability_kind kind, struct slice value,
                                struct capability *out, struct error *err);
MUST_CHECK bool capability_parse(struct arena *arena, struct slice text, struct capability *out, struct error *err);
/* Whether a run that has `wide` needs no `narrow`, for hosts, paths and ports. */
bool capability_grants(const struct capability *wide, const struct capability *narrow);

/* The value of the `listen` that a server on this port needs. A port that the kernel chose is another each time. */
const char *capability_port(struct arena *arena, unsigned port);
/* Whether it names loopback with no port. Only approvals from 0.1.0 have that, which opens all of the host's ports. */
bool capability_is_all_loopback(const struct capability *capability);
/* Whether `kept` would still let a run have what `denied` names, on any port. */
bool capability_undoes_denial(const struct capability *kept, const struct capability *denied);

/* Adds it, or its evidence to the entry that is there. False when the list is at LIMIT_CAPABILITIES. */
bool capabilities_add(struct arena *arena, struct capabilities *list, struct capability capability);
/* NULL if it is not there. */
const struct capability *capabilities_find(const struct capabilities *list, const struct capability *capability);
/* False if it was not there. */
bool capabilities_remove(struct capabilities *list, const struct capability *capability);
/* Whether it is there, or one that is there grants it. */
bool capabilities_grant(const struct capabilities *list, const struct capability *capability);
struct strings capabilities_format(struct arena *arena, const struct capabilities *list);
/* The same for those of `list` that `others` lacks. */
struct strings capabilities_only_in(struct arena *arena, const struct capabilities *list,
                                    const struct capabilities *others);
