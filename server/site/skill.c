/* A skill's page. A withdrawn release has one too, with none of its content. */
#include "lib/net/http.h"
#include "lib/skill/limits.h"
#include "registry/store/objects.h"
#include "server/site/markdown.h"
#include "server/site/site.h"
#include "server/skill_releases.h"

enum { DESCRIPTION_POINTS = 1024, MOST_ROWS = 200 };

struct view {
    struct exchange *x;
    struct buffer page;
    struct skill_releases skill_releases;
    const struct release *release;
    struct attestation approval;
    struct listing listing;
};

static const char *text(const struct view *v, const char *plain)
{
    return html_escape(v->x->arena, plain);
}

static void add_heading(struct view *v)
{
    const struct release *r = v->release;
    buffer_printf(&v->page, "<h1><span class=owner>%s/</span>%s <span class=version>%s</span></h1>",
                  text(v, r->name.owner), text(v, r->name.slug), text(v, r->name.version));
    if (r->withdrawn)
        buffer_printf(&v->page, "<p class=\"notice bad\">This release %s</p>",
                      site_excerpt(v->x->arena, r->withdrawn, DESCRIPTION_POINTS));
    else
        buffer_printf(&v->page, "<p class=lead dir=auto>%s</p>",
                      site_excerpt(v->x->arena, r->description, DESCRIPTION_POINTS));
    if (v->approval.imported_by)
        buffer_printf(&v->page, "<p class=notice>Imported by %s. That %s wrote it is not verified.</p>",
                      text(v, v->approval.imported_by), text(v, r->name.owner));
    if (r->alias)
        buffer_add_text(&v->page, "<p class=notice>Private: only its owner and the reviewers see it.</p>");
}

static void add_commands(struct view *v)
{
    struct name bare = {v->release->name.owner, v->release->name.slug, NULL};
    bool is_latest = v->release == v->skill_releases.latest;
    const char *base = text(v, v->x->base), *name = text(v, name_format(v->x->arena, &bare)),
               *version = is_latest ? "" : text(v, v->release->name.version);
    buffer_printf(&v->page,
                  "<section><h2>Install</h2><pre class=command>skillvet install %s%s%s <span "
                  "class=whole>--registry</span> %s</pre>"
                  "<details><summary>With other clients, which check no signature</summary>"
                  "<pre class=command>OPENCLAW_CLAWHUB_URL=%s openclaw skills install @%s%s%s</pre>"
                  "<pre class=command>CLAWHUB_REGISTRY=%s clawhub install @%s%s%s</pre>",
                  name, is_latest ? "" : "@", version, base, base, name, is_latest ? "" : " --version ", version, base,
                  name, is_latest ? "" : " --version ", version);
    if (is_latest && !v->release->alias)
        buffer_printf(&v->page, "<pre class=command>skills add %s</pre>",
                      text(v, skill_releases_page_url(v->x, &bare)));
    buffer_add_text(&v->page, "</details></section>\n");
}

static void add_approval(struct view *v)
{
    const struct attestation *a = &v->approval;
    size_t index = v->release->log_index;
    buffer_add_text(&v->page, "<section><h2>Approval</h2><dl><dt>By<dd>");
    LIST_EACH (reviewer, &a->reviewers)
        buffer_printf(&v->page, "%s%s", reviewer == a->reviewers.items ? "" : " and ", text(v, *reviewer));
    buffer_printf(&v->page,
                  "%s%s<dt>On<dd>%.10s<dt>Log<dd><a href=\"%s" API_PREFIX
                  "/log?start=%zu&amp;end=%zu\">Entry %zu</a><dt>Digest<dd><code>%s</code></dl></section>\n",
                  a->reviewers.count ? "" : "a key that has been revoked",
                  a->self_reviewed ? ", who also submitted it" : "", text(v, v->release->published),
                  site_link(v->x, v->x->base), index, index + 1, index, digest_format(v->x->arena, &a->digest));
}

static void add_versions(struct view *v)
{
    buffer_add_text(&v->page, "<section><h2>Versions</h2><ul class=rows>");
    for (size_t i = 0; i < MIN(v->skill_releases.all.count, MOST_ROWS); i++) {
        const struct release *r = &v->skill_releases.all.items[i];
        buffer_printf(&v->page, "<li><a href=\"%s\"%s>%s</a> <small>%.10s</small>",
                      site_link(v->x, skill_releases_page_url(v->x, &r->name)),
                      r == v->release ? " aria-current=page" : "", text(v, r->name.version), text(v, r->published));
        if (r->withdrawn)
            buffer_printf(&v->page, " <b class=\"badge critical\">withdrawn</b><br><small>It %s</small>",
                          site_excerpt(v->x->arena, r->withdrawn, DESCRIPTION_POINTS));
        buffer_add_text(&v->page, "</li>");
    }
    buffer_add_text(&v->page, "</ul></section>\n");
}

static void add_files(struct view *v)
{
    struct arena *arena = v->x->arena;
    const struct name *name = &v->release->name;
    const char *file_url = skill_releases_hub_url(v->x, arena_printf(arena, "skills/%s/file", name->slug), name);
    buffer_add_text(&v->page, "<section><h2>Files</h2><ul class=rows>");
    for (size_t i = 0; i < MIN(v->listing.count, MOST_ROWS); i++) {
        const struct listed_file *file = &v->listing.items[i];
        buffer_printf(&v->page, "<li><a download href=\"%s&amp;path=%s\">%s</a> <small>%s</small></li>",
                      site_link(v->x, file_url), http_escape(arena, file->path), text(v, file->path),
                      amount_format(arena, objects_size(v->x->registry, &file->digest), AMOUNT_BYTES));
    }
    buffer_printf(&v->page, "</ul><p><a download href=\"%s\">%s as a zip</a></p></section>\n",
                  site_link(v->x, skill_releases_hub_url(v->x, "download", name)),
                  v->listing.count > 1 ? arena_printf(arena, "All %zu files", v->listing.count) : "The same");
}

static void add_main_file(struct view *v)
{
    const struct listed_file *main = NULL;
    struct slice bytes;
    struct error err = {.message = "it has no main file"};
    LIST_EACH (file, &v->listing)
        if (bundle_is_main_name(slice_of(file->path)) && (!main || strcmp(file->path, "SKILL.md") == 0))
            main = file;
    buffer_add_text(&v->page, "<article class=readme><p class=label>SKILL.md, in its author's words. Links are not "
                              "live, and no image is loaded.</p>\n");
    if (!main || !objects_file(v->x->registry, v->x->arena, main, MARKDOWN_BYTES, &bytes, &err) ||
        !markdown_render(v->x->server->launcher, bytes, &v->page, &err)) {
        buffer_printf(&v->page, "<p>It %s here. It is among the files.</p>",
                      err.kind == ERROR_LIMIT ? "is too large to show" : "could not be shown");
        v->x->reply.lasts = v->x->reply.lasts && err.kind == ERROR_LIMIT;
    }
    buffer_add_text(&v->page, "</article>\n");
}

bool site_skill(struct exchange *x, struct error *err)
{
    struct name name = skill_releases_name(x);
    struct view v = {.x = x};
    struct report report;
    if (!skill_releases_open(x, &name, &v.skill_releases, err) ||
        !skill_releases_find(&v.skill_releases, name.version, &v.release, err) ||
        !skill_releases_attestation(x, v.release, &v.approval, err))
        return false;
    bool stands = !v.release->withdrawn;
    struct submission signed_for = {v.release->submission, .digest = v.release->digest, .report = v.approval.report};
    if (stands && !(objects_listing(x->registry, x->arena, &v.release->digest, &v.listing, err) &&
                    registry_report(x->registry, x->arena, &signed_for, &report, err)))
        return false;
    v.page = site_begin(x, name_format(x->arena, &v.release->name), NULL);
    add_heading(&v);
    buffer_printf(&v.page, "<div class=\"%s\"><div class=facts>", stands ? "skill" : "withdrawn");
    if (stands) {
        add_commands(&v);
        site_add_capabilities(&v.page, &v.approval.capabilities);
        site_add_report(&v.page, &report);
    }
    add_approval(&v);
    add_versions(&v);
    if (stands)
        add_files(&v);
    buffer_add_text(&v.page, "</div>");
    if (stands)
        add_main_file(&v);
    buffer_add_text(&v.page, "</div>");
    return site_end(x, 200, &v.page);
}
