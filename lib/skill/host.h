/* Hosts, and the patterns for them that a network capability holds: HOST[:PORT], *.SUFFIX[:PORT] or *[:PORT]. */
#pragma once

#include "lib/base/slice.h"

struct host {
    struct slice name;
    struct slice port; /* empty for any */
};
/* An IPv6 address keeps its brackets. */
struct host host_split(struct slice text);

/* Whether it is the machine itself, by its whole name. It may have a port. */
bool host_is_loopback(struct slice host);
/* Whether all that the pattern `narrow` allows is allowed by `wide`. A plain host is a pattern too. */
bool host_covers(struct slice wide, struct slice narrow);
/* Whether some host and port is allowed by both. */
bool host_overlaps(struct slice a, struct slice b);

/* The domain that was registered, such as b.co.uk for a.b.co.uk: a part of `name`, which has no port. Only the
 * registries' own suffixes count, so all of a hosting service's customers share one domain. */
struct slice host_domain(struct slice name);
