/* Takes away this process's rights before it meets hostile bytes: seccomp, Landlock where the kernel has it, and
 * resource limits. No profile can start a program or signal another process. */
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

/* Compiles the profile's filter once, so that each forked child only has to load it. */
MUST_CHECK bool confine_prepare(enum confine_profile profile, struct error *err);
MUST_CHECK bool confine_self(const struct confinement *confinement, struct error *err);

/* Lowers both the soft and the hard limit; one that is lower already stays. */
MUST_CHECK bool confine_lower_limit(int resource, rlim_t value, struct error *err);
/* The kernel's Landlock version, or 0. */
int confine_landlock_version(void);
