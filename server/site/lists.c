/* The pages that list releases. */
#include "lib/base/html.h"
#include "lib/net/http.h"
#include "registry/store/store.h"
#include "server/site/site.h"

enum {
    SKILLS_A_PAGE = 30,
    SEARCH_HITS = 30,
    SUGGESTIONS = 6,
    REVOCATIONS = 500,
    EXCERPT_POINTS = 200,
    REASON_POINTS = 1000
};

static void add_cards(const struct exchange *x, struct buffer *page, const struct releases *releases)
{
    buffer_add_text(page, "<ul class=cards>\n");
    LIST_EACH (release, releases) {
        const struct name *name = &release->name;
        bool is_flagged = !slice_is(slice_of(release->verdict), "clean");
        buffer_printf(page,
                      "<li%s><a href=\"%s\"><span class=owner>%s/</span>%s</a><p dir=auto>%s</p><small>%s · "
                      "%.10s%s%s</small></li>\n",
                      is_flagged ? " class=flagged" : "",
                      site_link(x, skill_releases_page_url(x, &(struct name){name->owner, name->slug, NULL})),
                      html_escape(x->arena, name->owner), html_escape(x->arena, name->slug),
                      site_excerpt(x->arena, release->description, EXCERPT_POINTS),
                      html_escape(x->arena, name->version), html_escape(x->arena, release->published),
                      release->alias ? " · private" : "",
                      is_flagged ? " <b class=\"badge suspicious\">approved with findings</b>" : "");
    }
    buffer_add_text(page, "</ul>");
}

static void add_withdrawn(const struct exchange *x, struct buffer *page, const struct release *release)
{
    buffer_printf(
        page, "<li><a href=\"%s\">%s</a><p>It %s</p><small>%.10s%s</small></li>\n",
        site_release_link(x, &release->name, ""), html_escape(x->arena, name_format(x->arena, &release->name)),
        site_excerpt(x->arena,
                     release->withdrawn ? release->withdrawn : arena_printf(x->arena, RELEASE_YANKED, release->yanked),
                     REASON_POINTS),
        html_escape(x->arena, release->withdrawn_at), site_standing(release));
}

static bool show_results(struct exchange *x, const char *words, struct error *err)
{
    struct releases found, gone, newest = {0};
    if (!registry_search(x->registry, x->arena, words, SEARCH_HITS, &found, err) ||
        !registry_search_gone(x->registry, x->arena, words, &gone, err) ||
        (!found.count && !gone.count &&
         !registry_search(x->registry, x->arena, SEARCH_NEWEST, SUGGESTIONS, &newest, err)))
        return false;
    struct buffer page = site_begin(x, words, words);
    buffer_printf(&page, "<h1>%s “%s”</h1>", found.count || gone.count ? "The best matches for" : "No skill matches",
                  site_excerpt(x->arena, words, EXCERPT_POINTS));
    buffer_add_text(&page, gone.count ? "<ul class=\"cards wide\">\n" : "");
    LIST_EACH (release, &gone)
        add_withdrawn(x, &page, release);
    buffer_add_text(&page, gone.count ? "</ul>" : "");
    if (!found.count && !gone.count)
        buffer_printf(
            &page,
            "<p class=lead>Try the name of the service or program, or say what it should do in other words.%s</p>",
            newest.count ? " These are the newest skills." : "");
    add_cards(x, &page, found.count ? &found : &newest);
    return site_end(x, 200, &page);
}

static bool read_page(struct exchange *x, const char *owner, struct releases *out, struct error *err)
{
    return skills_page(x->registry, x->arena,
                       &(struct skills_range){owner, "", exchange_number(x, "before", 0, INT64_MAX), SKILLS_A_PAGE + 1},
                       out, err);
}

static bool end_with_page(struct exchange *x, struct buffer *page, struct releases *found)
{
    bool has_more = found->count > SKILLS_A_PAGE;
    found->count -= has_more;
    add_cards(x, page, found);
    if (has_more)
        buffer_printf(page, "<p><a rel=next href=\"?before=%s\">Older skills →</a></p>",
                      db_number(x->arena, LIST_LAST(found)->number));
    return site_end(x, 200, page);
}

bool site_home(struct exchange *x, struct error *err)
{
    struct releases found;
    if (exchange_value(x, "q"))
        return show_results(x, exchange_value(x, "q"), err);
    if (!read_page(x, NULL, &found, err))
        return false;
    struct buffer page = site_begin(x, "Vetted skills", NULL);
    buffer_printf(
        &page, "<h1>Vetted skills</h1><p class=lead>%s</p>",
        found.count ? "Each was scanned, approved by a person, and signed into a log. A skill's page says which of its "
                      "commands, if any, were also run in a sandbox. The newest come first."
                    : "Nothing has been published here yet.");
    return end_with_page(x, &page, &found);
}

bool site_owner(struct exchange *x, struct error *err)
{
    const char *owner = skill_releases_name(x).owner;
    struct releases found;
    if (!read_page(x, owner, &found, err))
        return false;
    if (!found.count)
        return fail(err, ERROR_NOT_FOUND, "%s has no skill here that can be installed", owner);
    struct buffer page = site_begin(x, owner, NULL);
    buffer_printf(&page,
                  "<h1>Skills of %s</h1><p class=lead>For an imported skill, the owner is what its source claims.</p>",
                  html_escape(x->arena, owner));
    return end_with_page(x, &page, &found);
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
                              : "No release has been revoked.");
    LIST_EACH (release, &found)
        add_withdrawn(x, &page, release);
    buffer_printf(&page, "</ul>%s",
                  found.count == REVOCATIONS ? "<p>These are the newest; the signed log has all.</p>" : "");
    x->reply.lasts = true;
    return site_end(x, 200, &page);
}
