/* The pages that list releases. */
#include "server/site/site.h"
#include "server/skill_releases.h"

enum { SKILLS_A_PAGE = 30, SEARCH_HITS = 60, REVOCATIONS = 500, EXCERPT_POINTS = 200, REASON_POINTS = 1000 };

static void add_card(const struct exchange *x, struct buffer *page, const struct release *release)
{
    const struct name *name = &release->name;
    buffer_printf(
        page,
        "<li><a href=\"%s\"><span class=owner>%s/</span>%s</a><p dir=auto>%s</p><small>%s · %.10s%s</small></li>\n",
        site_link(x, skill_releases_page_url(x, &(struct name){name->owner, name->slug, NULL})),
        html_escape(x->arena, name->owner), html_escape(x->arena, name->slug),
        site_excerpt(x->arena, release->description, EXCERPT_POINTS), html_escape(x->arena, name->version),
        html_escape(x->arena, release->published), release->alias ? " · private" : "");
}

bool site_home(struct exchange *x, struct error *err)
{
    const char *words = exchange_value(x, "q");
    struct releases found;
    if (words ? !registry_search(x->registry, x->arena, words, SEARCH_HITS, &found, err)
              : !skills_page(x->registry, x->arena, "", exchange_number(x, "before", 0, INT64_MAX), SKILLS_A_PAGE + 1,
                             &found, err))
        return false;
    bool has_more = !words && found.count > SKILLS_A_PAGE;
    struct buffer page = site_begin(x, words ? words : "Vetted skills", words);
    found.count -= has_more;
    if (words)
        buffer_printf(&page, "<h1>%s “%s”</h1>",
                      !found.count                 ? "No skill matches"
                      : found.count == SEARCH_HITS ? "The best matches for"
                                                   : "Skills that match",
                      site_excerpt(x->arena, words, EXCERPT_POINTS));
    else
        buffer_printf(&page, "<h1>Vetted skills</h1><p class=lead>%s</p>",
                      found.count ? "Each was scanned, run in a sandbox, approved by a person, and signed into a "
                                    "public log. The newest come first."
                                  : "Nothing has been published here yet.");
    buffer_add_text(&page, "<ul class=cards>\n");
    LIST_EACH (release, &found)
        add_card(x, &page, release);
    buffer_add_text(&page, "</ul>");
    if (has_more)
        buffer_printf(&page, "<p><a rel=next href=\"?before=%s\">Older skills →</a></p>",
                      db_number(x->arena, LIST_LAST(&found)->number));
    return site_end(x, 200, &page);
}

bool site_revocations(struct exchange *x, struct error *err)
{
    struct releases found;
    if (!releases_withdrawn(x->registry, x->arena, REVOCATIONS, &found, err))
        return false;
    struct buffer page = site_begin(x, "Revocations", NULL);
    buffer_printf(&page, "<h1>Revocations</h1><p class=lead>%s</p><ul class=\"cards wide\">\n",
                  found.count ? "These can no longer be installed. Nothing removes a copy that you have: "
                                "<code>skillvet list</code> shows whether you have one."
                              : "No release has been taken back.");
    LIST_EACH (release, &found)
        buffer_printf(&page, "<li><a href=\"%s\">%s</a><p>It %s</p></li>\n",
                      site_link(x, skill_releases_page_url(x, &release->name)),
                      html_escape(x->arena, name_format(x->arena, &release->name)),
                      site_excerpt(x->arena, release->withdrawn, REASON_POINTS));
    buffer_printf(&page, "</ul>%s",
                  found.count == REVOCATIONS ? "<p>These are the newest; <code>skillvet log list</code> has all.</p>"
                                             : "");
    x->reply.lasts = true;
    return site_end(x, 200, &page);
}
