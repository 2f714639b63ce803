/* ClawHub's API, as far as `clawhub`, `openclaw skills` and `skills add` use it. None of them checks a signature, and
 * only a refused download stops them all, so every route that gives a skill's bytes goes through skill_releases_pick().
 */
#pragma once

#include "server/exchange.h"

handler hub_search, hub_list, hub_discovery;                           /* lists.c */
handler hub_detail, hub_versions, hub_version, hub_resolve;            /* details.c */
handler hub_install, hub_verify, hub_verdicts;                         /* verdicts.c */
handler hub_zip, hub_file, hub_agent_index;                            /* downloads.c */
handler hub_whoami, hub_announce, hub_upload, hub_publish, hub_delete; /* publishing.c */

/* Unix milliseconds. */
json_int_t hub_time(const struct release *release);
/* The caller owns these. `first` is the skill's oldest release, if that is known. */
json_t *hub_skill_json(const struct release *latest, const struct release *first);
json_t *hub_version_json(const struct release *release);
