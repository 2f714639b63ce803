/* What every page has. */
#include "lib/base/embed.h"
#include "lib/base/url.h"
#include "lib/base/utf8.h"
#include "lib/net/http.h"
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

const char *site_release_link(const struct exchange *x, const struct name *name, const char *part)
{
    return arena_printf(x->arena, "%s%s?version=%s",
                        site_link(x, skill_releases_page_url(x, &(struct name){name->owner, name->slug, NULL})), part,
                        http_escape(x->arena, name->version));
}

void site_add_lines(struct buffer *page, struct slice text)
{
    for (struct slice line; text.len;) {
        bool is_whole = slice_cut(text, '\n', &line, &text);
        slice_take_suffix(&line, "\r");
        for (struct slice piece; line.len;) {
            bool has_tab = slice_cut(line, '\t', &piece, &line);
            buffer_printf(page, "%s%s", html_escape_bytes(page->arena, piece), has_tab ? "\t" : "");
        }
        buffer_add_text(page, is_whole ? "\n" : "");
    }
}

const char *site_standing(const struct release *release)
{
    if (release->withdrawn)
        return release->is_revoked ? " <b class=\"badge critical\">revoked</b>"
                                   : " <b class=\"badge high\">back in review</b>";
    return release->yanked ? " <b class=badge>yanked</b>" : "";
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
        "<button>Search</button></form><nav><a href=\"%s/revocations\">Revocations</a>",
        html_escape(x->arena, title), root, root, root, html_escape(x->arena, words), root);
    if (x->session && *x->user.name)
        buffer_printf(&page, "<form method=post action=\"%s/sign-out\"><button class=plain>Sign out %s</button></form>",
                      root, html_escape(x->arena, x->user.name));
    buffer_add_text(&page, "</nav></header>\n<main>");
    return page;
}

bool site_end(struct exchange *x, unsigned status, struct buffer *page)
{
    const char *root = site_link(x, x->base);
    buffer_printf(page,
                  "</main>\n<footer>Vetting lowers the risk and does not end it: an agent that follows a skill's prose "
                  "keeps its own permissions. "
                  "<a href=\"%s/log\">Signed log</a> · <a href=\"%s/openapi.json\">API</a></footer></html>\n",
                  root, root);
    return exchange_reply(x, status, TYPE_HTML, buffer_slice(page));
}

void site_error(struct exchange *x, unsigned status, const char *message)
{
    const char *title = status == 404   ? "Not found"
                        : status == 401 ? "Sign in"
                                        : "That did not work",
               *root = site_link(x, x->base);
    const char *slug = x->given ? exchange_value(x, "slug") : NULL;
    struct buffer page = site_begin(x, title, NULL);
    buffer_printf(&page, "<h1>%s</h1>", title);
    if (status == 401) {
        site_add_sign_in(x, &page, strcmp(x->method, "POST") == 0 ? "/" : x->target, x->token ? message : NULL);
        site_end(x, status, &page);
        return;
    }
    buffer_printf(&page, "<p>%s</p><ul>", html_escape(x->arena, message));
    if (slug)
        buffer_printf(&page, "<li><a href=\"%s/?q=%s\">Search for “%s”</a></li>", root, http_escape(x->arena, slug),
                      html_escape(x->arena, slug));
    if (slug && status == 404 && !x->is_signed_in)
        buffer_printf(&page, "<li><a href=\"%s/sign-in\">Sign in</a>, if it is a private skill of yours</li>", root);
    buffer_printf(&page, "<li><a href=\"%s/\">See the newest skills</a></li></ul>", root);
    site_end(x, status, &page);
}

bool site_style(struct exchange *x, struct error *err)
{
    (void)err;
    x->reply.lasts = true;
    return exchange_reply(x, 200, "text/css; charset=utf-8", slice_of(site_style_sheet));
}
