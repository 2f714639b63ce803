/* One skill's releases, as a request names them and its user may see them. */
#pragma once

#include "server/exchange.h"

struct skill_releases {
    struct releases all;          /* withdrawn ones too, the preferred one first; never empty */
    const struct release *latest; /* NULL if all are withdrawn or yanked */
};

/* The name in the request's `slug`, `version`, and `owner` or `ownerHandle`. */
struct name skill_releases_name(const struct exchange *x);
/* A bare slug that several owners have is ERROR_REFUSED, and `all` then holds all of their releases. Unless the skill
 * is private, the reply is marked as lasting. */
MUST_CHECK bool skill_releases_open(struct exchange *x, const struct name *name, struct skill_releases *out,
                                    struct error *err);
/* That version, or else the latest, even if it is withdrawn. */
MUST_CHECK bool skill_releases_find(const struct skill_releases *skill_releases, const char *version,
                                    const struct release **out, struct error *err);
/* The release that the request names. One that is withdrawn is ERROR_FORBIDDEN. */
MUST_CHECK bool skill_releases_pick(struct exchange *x, const struct release **out, struct error *err);

/* The same, and so is one that is yanked. */
MUST_CHECK bool skill_releases_pick_to_install(struct exchange *x, const struct release **out, struct error *err);
/* The release's attestation. A bad signature is an error, unless the release is withdrawn. */
MUST_CHECK bool skill_releases_attestation(struct exchange *x, const struct release *release, struct attestation *out,
                                           struct error *err);

const char *skill_releases_page_url(const struct exchange *x, const struct name *name);
/* ROUTE is below ClawHub's API. */
const char *skill_releases_hub_url(const struct exchange *x, const char *route, const struct name *name);
