/* What every page has. */
#include "lib/base/embed.h"
#include "lib/base/url.h"
#include "lib/base/utf8.h"
#include "server/site/site.h"

EMBED(site_style_sheet, "server/site/style.css");

const char *site_link(const struct exchange *x, const char *url)
{
    return html_escape_bytes(x->arena, url_split(slice_of(url)).rest);
}

const char *site_excerpt(struct arena *arena, const char *text, size_t points)
{
    struct buffer out = {.arena = arena};
    struct slice kept = utf8_prefix(slice_of(text), points);
    for (struct slice rest = kept, line; slice_next_word(&rest, "\r\n", &line);)
        buffer_printf(&out, "%s%s", out.len ? " " : "", html_escape_bytes(arena, line));
    buffer_add_text(&out, kept.len < slice_of(text).len ? "…" : "");
    return buffer_string(&out);
}

struct buffer site_begin(const struct exchange *x, const char *title, const char *words)
{
    struct buffer page = {.arena = x->arena};
    const char *root = site_link(x, x->base);
    buffer_printf(
        &page,
        "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">"
        "<title>%s · skillvet</title><link rel=stylesheet href=\"%s/style.css\">\n"
        "<header><a class=brand href=\"%s/\">skillvet</a><form role=search action=\"%s/\">"
        "<input type=search name=q value=\"%s\" placeholder=\"Search skills\" aria-label=\"Search skills\">"
        "<button>Search</button></form><a href=\"%s/revocations\">Revocations</a></header>\n<main>",
        html_escape(x->arena, title), root, root, root, html_escape(x->arena, words), root);
    return page;
}

bool site_end(struct exchange *x, unsigned status, struct buffer *page)
{
    const char *root = site_link(x, x->base);
    buffer_printf(page,
                  "</main>\n<footer>Vetting lowers the risk and does not end it: an agent that follows a skill's prose "
                  "keeps its own permissions. "
                  "<a href=\"%s" API_PREFIX
                  "/checkpoint\">Signed log</a> · <a href=\"%s/openapi.json\">API</a></footer></html>\n",
                  root, root);
    return exchange_reply(x, status, TYPE_HTML, buffer_slice(page));
}

void site_error(struct exchange *x, unsigned status, const char *message)
{
    const char *title = status == 404 ? "Not found" : "That did not work";
    struct buffer page = site_begin(x, title, NULL);
    buffer_printf(&page, "<h1>%s</h1><p>%s</p>", title, html_escape(x->arena, message));
    site_end(x, status, &page);
}

bool site_style(struct exchange *x, struct error *err)
{
    (void)err;
    x->reply.lasts = true;
    return exchange_reply(x, 200, "text/css; charset=utf-8", slice_of(site_style_sheet));
}
