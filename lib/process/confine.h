/* Takes away this process's rights before it meets hostile bytes. No profile can start a program or signal another
 * process. confine_system.h is what each system has to supply. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/slice.h"

#include <sys/resource.h>

enum confine_profile {
    CONFINE_COMPUTE, /* memory and the descriptors already open */
    CONFINE_SERVE,   /* COMPUTE, and taking connected sockets from its parent, and talking over them */
    CONFINE_READ,    /* COMPUTE, and reading below `folder` */
    CONFINE_FETCH,   /* READ, and the network, the system's files for DNS and TLS, and writing below `folder` */
};

struct confinement {
    enum confine_profile profile;
    const char *folder; /* may be NULL */
    size_t memory;      /* bytes of address space */
};

/* Fails unless confine_prove() passes afterwards. */
MUST_CHECK bool confine_self(const struct confinement *confinement, struct error *err);

/* Tries to open a file and to use the network, and fails if something works that the profile forbids. */
MUST_CHECK bool confine_prove(enum confine_profile profile, struct error *err);

/* Lowers both the soft and the hard limit; one that is lower already stays. */
MUST_CHECK bool confine_lower_limit(int resource, rlim_t value, struct error *err);
