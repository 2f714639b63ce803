/* How a release is named: OWNER/SLUG@VERSION. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

struct name {
    const char *owner; /* NULL when not given */
    const char *slug;
    const char *version; /* NULL when not given */
};

/* Reads [@][OWNER/]SLUG[@VERSION], in any case. */
MUST_CHECK bool name_parse(struct arena *arena, struct slice text, struct name *out, struct error *err);
const char *name_format(struct arena *arena, const struct name *name);

/* A slug is up to 96 of a-z and 0-9 with single inner hyphens, which is safe as a folder's name.
 * These give the nearest slug, or owner's handle, to `text`; empty if it has no ASCII letter or digit. Accents are
 * taken off. If letters would still be lost, it ends in a hash of the whole text, so that two names stay two. */
const char *name_slugify(struct arena *arena, struct slice text);
const char *name_handle(struct arena *arena, struct slice text);
/* Whether the slug of `text` has to end in that hash. */
bool name_loses_letters(struct slice text);
/* The ASCII letters and digits of a key holder's name, which is how a key's file is named. */
const char *name_of_key_file(struct arena *arena, struct slice text);
/* For what a user names: an account, a key, a tier or a workspace. */
MUST_CHECK bool name_check_handle(const char *name, struct error *err);
/* The name that the words of a search may be. Its slug is never NULL, but may be empty. */
struct name name_in_query(struct arena *arena, const char *words);
