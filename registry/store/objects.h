/* Content-addressed files: each lives at objects/XX/REST, named by its SHA-256. A bundle's listing is one of them,
 * so a bundle's digest leads to all that it holds. */
#pragma once

#include "registry/store/store.h"

/* Durable on return. Writing what is there already changes nothing, unless it was damaged. */
MUST_CHECK bool objects_put_bundle(const struct registry *registry, const struct bundle *bundle, struct error *err);

/* These ask nobody's right to see it, so `digest` must come from a release that the viewer was given. */
MUST_CHECK bool objects_listing(const struct registry *registry, struct arena *arena, const struct digest *digest,
                                struct listing *out, struct error *err);
MUST_CHECK bool objects_file(const struct registry *registry, struct arena *arena, const struct listed_file *file,
                             size_t limit, struct slice *out, struct error *err);
/* 0 if it is missing. */
size_t objects_size(const struct registry *registry, const struct digest *digest);
