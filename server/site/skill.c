/* A skill's page. A withdrawn release has one too, with none of its content. */
#include "lib/net/http.h"
#include "lib/skill/limits.h"
#include "lib/skill/version.h"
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
    struct report report;
    const struct listed_file *main_file; /* NULL for a plugin */
};

static const char *text(const struct view *v, const char *plain)
{
    return html_escape(v->x->arena, plain);
}

static void add_withdrawal(struct view *v)
{
    const struct release *r = v->release;
    buffer_printf(&v->page,
                  "<div class=\"notice bad\"><p>On %.10s this release %s</p><p>It cannot be installed or run%s. ",
                  text(v, r->withdrawn_at), site_excerpt(v->x->arena, r->withdrawn, DESCRIPTION_POINTS),
                  r->is_revoked ? "" : " until it is approved again");
    buffer_printf(&v->page, "If you have it, %s<code>skillvet uninstall %s</code>.%s</p></div>",
                  v->skill_releases.latest ? "run <code>skillvet update</code>, or remove it with " : "remove it with ",
                  text(v, r->name.slug),
                  r->is_revoked ? " If it did harm, also replace the keys that it could read." : "");
}

static void add_heading(struct view *v)
{
    const struct release *r = v->release, *latest = v->skill_releases.latest;
    buffer_printf(&v->page, "<h1><a class=owner href=\"%s/%s/skills\">%s/</a>%s <span class=version>%s</span>%s</h1>",
                  site_link(v->x, v->x->base), http_escape(v->x->arena, r->name.owner), text(v, r->name.owner),
                  text(v, r->name.slug), text(v, r->name.version), site_standing(r));
    if (r->withdrawn)
        add_withdrawal(v);
    else
        buffer_printf(&v->page, "<p class=lead dir=auto>%s</p>",
                      site_excerpt(v->x->arena, r->description, DESCRIPTION_POINTS));
    if (!r->withdrawn && r->yanked)
        buffer_printf(&v->page,
                      "<p class=notice>Installs that have it go on, but there are no new ones. It " RELEASE_YANKED
                      "</p>",
                      site_excerpt(v->x->arena, r->yanked, DESCRIPTION_POINTS));
    if (latest && latest != r)
        buffer_printf(&v->page, "<p class=notice>%s <a href=\"%s\">%s</a>.</p>",
                      version_compare(slice_of(latest->name.version), slice_of(r->name.version)) > 0
                          ? "There is a newer version,"
                          : "The version to install is",
                      site_release_link(v->x, &latest->name, ""), text(v, latest->name.version));
    if (!r->withdrawn && report_verdict(&v->report) != VERDICT_CLEAN)
        buffer_printf(&v->page,
                      "<p class=notice><strong>Vetting found it %s</strong>, and a reviewer approved it all the same. "
                      "Read <a href=#report>the findings</a> before you install it.</p>",
                      verdict_name(report_verdict(&v->report)));
    if (v->approval.imported_by)
        buffer_printf(&v->page, "<p class=notice>Imported by %s. That %s wrote it is not verified.</p>",
                      text(v, v->approval.imported_by), text(v, r->name.owner));
    if (r->alias)
        buffer_add_text(&v->page, "<p class=notice>Private: only its owner and the reviewers see it.</p>");
}

/* In a field, which the Tab key reaches and selects. */
static void add_command(struct view *v, const char *label, const char *command)
{
    buffer_printf(&v->page, "<label>%s<input class=command readonly spellcheck=false value=\"%s\"></label>", label,
                  text(v, command));
}

static void add_commands(struct view *v)
{
    struct arena *arena = v->x->arena;
    struct name bare = {v->release->name.owner, v->release->name.slug, NULL};
    bool is_latest = v->release == v->skill_releases.latest,
         is_public = !v->release->alias && !v->x->server->is_private;
    const char *base = v->x->base, *name = name_format(arena, is_latest ? &bare : &v->release->name);
    const char *for_hubs = arena_printf(arena, "@%s%s%s", name_format(arena, &bare), is_latest ? "" : " --version ",
                                        is_latest ? "" : v->release->name.version);
    buffer_add_text(&v->page, "<section><h2>Install</h2>");
    if (!is_public)
        add_command(v, "Once, with your token", arena_printf(arena, "skillvet login %s", base));
    if (v->main_file)
        add_command(v, "Confined to what it may do",
                    arena_printf(arena, "skillvet install %s --confine --registry %s", name, base));
    add_command(v, "Not confined", arena_printf(arena, "skillvet install %s --registry %s", name, base));
    buffer_add_text(&v->page, "<details><summary>With other clients, which check no signature</summary>");
    add_command(v, "OpenClaw",
                arena_printf(arena, "OPENCLAW_CLAWHUB_URL=%s openclaw skills install %s", base, for_hubs));
    add_command(v, "ClawHub's", arena_printf(arena, "CLAWHUB_REGISTRY=%s clawhub install %s", base, for_hubs));
    if (is_latest && is_public)
        add_command(v, "skills", arena_printf(arena, "skills add %s", skill_releases_page_url(v->x, &bare)));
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
                  "%s%s<dt>On<dd>%.10s<dt>Log<dd><a href=\"%s/log?before=%zu\">Entry "
                  "%zu</a><dt>Digest<dd><code>%s</code></dl></section>\n",
                  a->reviewers.count ? "" : "a key that has been revoked",
                  a->self_reviewed ? ", who also submitted it" : "", text(v, v->release->published),
                  site_link(v->x, v->x->base), index + 1, index, digest_format(v->x->arena, &a->digest));
}

static void add_versions(struct view *v)
{
    buffer_add_text(&v->page, "<section><h2>Versions</h2><ul class=rows>");
    for (size_t i = 0; i < MIN(v->skill_releases.all.count, MOST_ROWS); i++) {
        const struct release *r = &v->skill_releases.all.items[i];
        buffer_printf(&v->page, "<li><a href=\"%s\"%s>%s</a> <small>%.10s</small>",
                      site_link(v->x, skill_releases_page_url(v->x, &r->name)),
                      r == v->release ? " aria-current=page" : "", text(v, r->name.version), text(v, r->published));
        buffer_add_text(&v->page, site_standing(r));
        if (r->withdrawn && r != v->release)
            buffer_printf(&v->page, "<br><small>It %s</small>",
                          site_excerpt(v->x->arena, r->withdrawn, DESCRIPTION_POINTS));
        buffer_add_text(&v->page, "</li>");
    }
    buffer_add_text(&v->page, "</ul></section>\n");
}

static void add_files(struct view *v)
{
    struct arena *arena = v->x->arena;
    const struct name *name = &v->release->name;
    const char *file_link = site_release_link(v->x, name, "/file");
    buffer_add_text(&v->page, "<section><h2>Files</h2><ul class=rows>");
    LIST_EACH (file, &v->listing)
        buffer_printf(&v->page, "<li><a href=\"%s&amp;path=%s\">%s</a> <small>%s</small></li>", file_link,
                      http_escape(arena, file->path), text(v, file->path),
                      amount_format(arena, objects_size(v->x->registry, &file->digest), AMOUNT_BYTES));
    buffer_printf(&v->page, "</ul><p><a download href=\"%s\">%s as a zip</a></p></section>\n",
                  site_link(v->x, skill_releases_hub_url(v->x, "download", name)),
                  v->listing.count > 1 ? arena_printf(arena, "All %zu files", v->listing.count) : "The same");
}

static void add_main_file(struct view *v, struct slice bytes)
{
    struct error err = {.kind = ERROR_LIMIT};
    buffer_add_text(
        &v->page,
        "<article class=readme><p class=label>SKILL.md, in its author's words. Links are not live, and no image is "
        "loaded. Text that an agent reads but Markdown would hide is <span class=unseen>marked</span>.</p>\n");
    if (!bytes.len || bytes.len > MARKDOWN_BYTES || !markdown_render(v->x->server->launcher, bytes, &v->page, &err)) {
        buffer_printf(&v->page, "<p>It %s here. It is among the files.</p>",
                      err.kind == ERROR_LIMIT ? "is too large to show" : "could not be shown");
        v->x->reply.lasts = v->x->reply.lasts && err.kind == ERROR_LIMIT;
    }
    buffer_add_text(&v->page, "</article>\n");
}

static bool add_content(struct view *v, struct error *err)
{
    struct slice manual = SLICE("");
    LIST_EACH (file, &v->listing)
        if (bundle_is_main_name(slice_of(file->path)) && (!v->main_file || strcmp(file->path, "SKILL.md") == 0))
            v->main_file = file;
    if (v->main_file && !site_read_text(v->x, v->main_file, &manual))
        manual = SLICE("");
    buffer_add_text(&v->page, "<div class=skill><div class=facts>");
    if (!v->release->yanked)
        add_commands(v);
    if (!site_add_changes(v->x, &v->page, &v->skill_releases, v->release, false, err))
        return false;
    site_add_capabilities(&v->page, &v->approval.capabilities, &v->report, manual);
    site_add_report(&v->page, &v->report);
    add_approval(v);
    add_versions(v);
    add_files(v);
    buffer_add_text(&v->page, "</div>");
    if (v->main_file)
        add_main_file(v, manual);
    buffer_add_text(&v->page, "</div>");
    return true;
}

bool site_skill(struct exchange *x, struct error *err)
{
    struct name name = skill_releases_name(x);
    struct view v = {.x = x};
    if (!skill_releases_open(x, &name, &v.skill_releases, err) ||
        !skill_releases_find(&v.skill_releases, name.version, &v.release, err) ||
        !skill_releases_attestation(x, v.release, &v.approval, err))
        return false;
    bool stands = !v.release->withdrawn;
    struct submission signed_for = {v.release->submission, .digest = v.release->digest, .report = v.approval.report};
    if (stands && !(objects_listing(x->registry, x->arena, &v.release->digest, &v.listing, err) &&
                    registry_report(x->registry, x->arena, &signed_for, &v.report, err)))
        return false;
    v.page = site_begin(x, name_format(x->arena, &v.release->name), NULL);
    add_heading(&v);
    if (stands)
        return add_content(&v, err) && site_end(x, 200, &v.page);
    buffer_add_text(&v.page, "<div class=facts>");
    add_approval(&v);
    add_versions(&v);
    buffer_add_text(&v.page, "</div>");
    return site_end(x, 200, &v.page);
}
