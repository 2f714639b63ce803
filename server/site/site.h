/* The catalogue in a browser. It has no script, and no text of a skill becomes a tag, an attribute or a link. */
#pragma once

#include "lib/base/html.h"
#include "lib/skill/report.h"
#include "lib/trust/attestation.h"
#include "server/skill_releases.h"

handler site_home, site_owner, site_skill, site_file, site_changes, site_revocations, site_log, site_style,
    site_sign_in_form, site_sign_in, site_sign_out;

void site_error(struct exchange *x, unsigned status, const char *message);

/* ---- For the pages. All that these give is HTML, or is safe in an attribute. ---- */

/* Up to the start of the main part. `words` fills the search box, and may be NULL. */
struct buffer site_begin(const struct exchange *x, const char *title, const char *words);
bool site_end(struct exchange *x, unsigned status, struct buffer *page);

/* One of the server's own URLs, without its origin. */
const char *site_link(const struct exchange *x, const char *url);
/* To a release's page or, with a `part` such as "/file", to one below it. */
const char *site_release_link(const struct exchange *x, const struct name *name, const char *part);
/* Text with its line breaks as spaces, cut to `points`. */
const char *site_excerpt(struct arena *arena, const char *text, size_t points);
/* Text that keeps its lines. */
void site_add_lines(struct buffer *page, struct slice text);
/* Why it cannot be installed, as a badge; or empty. */
const char *site_standing(const struct release *release);

/* ---- sign_in.c ---- */

/* `next` is where to go afterwards, and `problem` may be NULL. */
void site_add_sign_in(const struct exchange *x, struct buffer *page, const char *next, const char *problem);

/* ---- vetting.c ---- */

const char *site_capability(struct arena *arena, const struct capability *capability);
/* `manual` is the text of its main file. */
void site_add_capabilities(struct buffer *page, const struct capabilities *approved, const struct report *report,
                           struct slice manual);
void site_add_report(struct buffer *page, const struct report *report);

/* ---- changes.c ---- */

/* Against the version before, if there is one. `with_lines` also shows how each file changed. */
MUST_CHECK bool site_add_changes(struct exchange *x, struct buffer *page, const struct skill_releases *all,
                                 const struct release *release, bool with_lines, struct error *err);

/* ---- file.c ---- */

/* False if it is too large or is no text. */
bool site_read_text(const struct exchange *x, const struct listed_file *file, struct slice *out);
