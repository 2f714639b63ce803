/* Finding a user in a registry's folder. */
#pragma once

#include "registry/store/store.h"

/* ERROR_UNKNOWN for a token that is nobody's. `*requests` is their cap. */
MUST_CHECK bool accounts_identify(struct registry *registry, struct arena *arena, const char *token,
                                  struct account *out, uint64_t *requests, struct error *err);
MUST_CHECK bool accounts_get(struct registry *registry, struct arena *arena, const char *name, struct account *out,
                             const char **token_hash, struct error *err);
