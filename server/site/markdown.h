/* A skill's Markdown as HTML. A confined child parses it and sends only the numbers of tags and plain text, so not even
 * a child that was taken over can put markup of its own on a page. Raw HTML, comments, the frontmatter and all that
 * Markdown would hide show as the text that they are. */
#pragma once

#include "lib/base/buffer.h"
#include "lib/process/launcher.h"

#define MARKDOWN_BYTES ((size_t)256000) /* OpenClaw loads no larger SKILL.md */

/* Appends to `out`, or fails and leaves it alone. */
MUST_CHECK bool markdown_render(const struct launcher *launcher, struct slice text, struct buffer *out,
                                struct error *err);

/* Its two halves. */
struct slice markdown_tokens(struct arena *arena, struct slice text);
MUST_CHECK bool markdown_tokens_to_html(struct slice tokens, struct buffer *out, struct error *err);
