/* The catalogue in a browser. It has no script, and no text of a skill becomes a tag, an attribute or a link. */
#pragma once

#include "lib/base/html.h"
#include "server/exchange.h"

handler site_home, site_skill, site_revocations, site_style;
void site_error(struct exchange *x, unsigned status, const char *message);

/* ---- For the pages. All that these give is HTML, or is safe in an attribute. ---- */

/* Up to the start of the main part. `words` fills the search box, and may be NULL. */
struct buffer site_begin(const struct exchange *x, const char *title, const char *words);
bool site_end(struct exchange *x, unsigned status, struct buffer *page);
/* One of the server's own URLs, without its origin. */
const char *site_link(const struct exchange *x, const char *url);
/* Text with its line breaks as spaces, cut to `points`. */
const char *site_excerpt(struct arena *arena, const char *text, size_t points);

/* ---- findings.c ---- */

void site_add_capabilities(struct buffer *page, const struct capabilities *capabilities);
void site_add_report(struct buffer *page, const struct report *report);
