/* Finding a user in a registry's folder. */
#pragma once

#include "registry/store/store.h"

/* Who someone says that they are. The first that is not NULL counts. */
struct credentials {
    const char *token;
    const char *session; /* a browser's cookie */
    const char *name;    /* that a trusted proxy vouches for */
};

/* ERROR_UNKNOWN if that is nobody's, or has expired. `*requests` is their cap. */
MUST_CHECK bool accounts_identify(struct registry *registry, struct arena *arena, const struct credentials *credentials,
                                  struct account *out, uint64_t *requests, struct error *err);

enum { SESSION_SECONDS = 12 * 3600 };
/* Gives a new session for the token's user. */
MUST_CHECK bool accounts_sign_in(struct registry *registry, struct arena *arena, const char *token,
                                 const char **session, struct error *err);
MUST_CHECK bool accounts_sign_out(struct registry *registry, const char *session, struct error *err);
MUST_CHECK bool accounts_get(struct registry *registry, struct arena *arena, const char *name, struct account *out,
                             const char **token_hash, struct error *err);
