/* Content-addressed files: each lives at objects/XX/REST, named by its SHA-256. A bundle's listing is one of them,
 * so a bundle's digest leads to all that it holds. */
#pragma once

#include "registry/store.h"

/* Durable on return. Writing what is there already changes nothing, unless it was damaged. */
MUST_CHECK bool objects_put_bundle(const struct registry *registry, const struct bundle *bundle, struct error *err);
