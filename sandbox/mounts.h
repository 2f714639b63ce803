/* What a real run is shown of the host: its shares and its programs. */
#pragma once

#include "sandbox/jail.h"

/* Where a sealed bundle is written, to be mounted over whatever its own folder holds. */
#define MOUNTS_BUNDLE "/run/skill"

struct mounts;

/* In the supervisor. Root's sandbox runs as nobody, so its shares are mounted with root's files as nobody's. */
struct mounts *mounts_open(struct arena *arena, const struct jail_plan *plan);
void mounts_close(struct mounts *mounts);
DEFINE_CLEANUP(mounts_cleanup, struct mounts *, mounts_close)

/* In the new namespaces, in this order; the last once the root has its files. It sends a view's device over `control`.
 */
void mounts_close_others(const struct mounts *mounts, int keep);
MUST_CHECK bool mounts_take(struct mounts *mounts, struct error *err);
MUST_CHECK bool mounts_place(struct mounts *mounts, int control, struct error *err);
