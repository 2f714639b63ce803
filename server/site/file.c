/* One of a release's files, as text. */
#include "lib/base/amount.h"
#include "lib/base/html.h"
#include "lib/net/http.h"
#include "lib/skill/limits.h"
#include "registry/store/objects.h"
#include "server/site/site.h"

#define SHOWN_BYTES MEGABYTE

bool site_read_text(const struct exchange *x, const struct listed_file *file, struct slice *out)
{
    struct error unread;
    return objects_file(x->registry, x->arena, file, SHOWN_BYTES, out, &unread) &&
           slice_find_byte(*out, 0) == SLICE_NONE;
}

bool site_file(struct exchange *x, struct error *err)
{
    const struct release *release;
    const struct listed_file *wanted = NULL;
    struct listing listing;
    struct slice text;
    if (!skill_releases_pick(x, &release, err) ||
        !objects_listing(x->registry, x->arena, &release->digest, &listing, err))
        return false;
    LIST_EACH (file, &listing)
        wanted = slice_is(slice_of(exchange_value(x, "path")), file->path) ? file : wanted;
    if (!wanted)
        return fail(err, ERROR_NOT_FOUND, "%s has no such file", name_format(x->arena, &release->name));
    const char *download =
        skill_releases_hub_url(x, arena_printf(x->arena, "skills/%s/file", release->name.slug), &release->name);
    struct buffer page = site_begin(x, wanted->path, NULL);
    buffer_printf(
        &page,
        "<h1>%s</h1><p class=lead>In <a href=\"%s\">%s</a> · %s · <a download href=\"%s&amp;path=%s\">Download</a></p>",
        html_escape(x->arena, wanted->path), site_release_link(x, &release->name, ""),
        html_escape(x->arena, name_format(x->arena, &release->name)),
        amount_format(x->arena, objects_size(x->registry, &wanted->digest), AMOUNT_BYTES), site_link(x, download),
        http_escape(x->arena, wanted->path));
    bool is_text = site_read_text(x, wanted, &text);
    buffer_add_text(&page, is_text ? "<pre>\n" : "<p>It is no text, or is over 1 MB, so it is only a download.</p>");
    site_add_lines(&page, is_text ? text : SLICE(""));
    buffer_add_text(&page, is_text ? "</pre>" : "");
    return site_end(x, 200, &page);
}
