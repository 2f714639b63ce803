/* The servers that this user has logged in to, each with its token. The latest is their usual registry. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"
#include "lib/base/list.h"

struct login {
    const char *registry;
    const char *token; /* may be NULL */
};
struct logins LIST_OF(struct login);

MUST_CHECK bool logins_load(struct arena *arena, struct logins *out, struct error *err);
/* NULL if there is none for exactly that URL. */
const char *logins_token(const struct logins *logins, const char *registry);
/* Forgets the login at `registry`, and adds `login` unless that is NULL. */
MUST_CHECK bool logins_replace(const char *registry, const struct login *login, struct error *err);
