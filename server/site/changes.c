/* What a release changed: first its capabilities, and then its files. */
#include "lib/base/diff.h"
#include "lib/base/html.h"
#include "lib/base/map.h"
#include "lib/skill/limits.h"
#include "lib/skill/version.h"
#include "registry/store/objects.h"
#include "server/site/site.h"

enum { MOST_FILES_IN_BRIEF = 10 };
#define MOST_COMPARED_BYTES (2 * MEGABYTE)

struct comparison {
    struct exchange *x;
    struct buffer *page;
    bool with_lines;
    size_t files, compared_bytes;
};

/* A withdrawn release's content is never shown, so the comparison passes over it. */
static const struct release *find_previous(const struct skill_releases *all, const struct release *release)
{
    const struct release *previous = NULL;
    LIST_EACH (other, &all->all) {
        struct slice version = slice_of(other->name.version);
        if (!other->withdrawn && version_compare(version, slice_of(release->name.version)) < 0 &&
            (!previous || version_compare(version, slice_of(previous->name.version)) > 0))
            previous = other;
    }
    return previous;
}

static size_t add_capabilities(struct buffer *page, const struct capabilities *these, const struct capabilities *others,
                               const char *badge)
{
    size_t count = 0;
    LIST_EACH (capability, these) {
        if (capabilities_find(others, capability))
            continue;
        buffer_printf(page, "<li>%s %s</li>", badge, site_capability(page->arena, capability));
        count++;
    }
    return count;
}

static bool add_lines(struct comparison *c, const struct listed_file *before, const struct listed_file *after,
                      struct error *err)
{
    struct slice old = SLICE(""), new = SLICE("");
    struct diff_lines lines;
    bool is_shown = c->compared_bytes < MOST_COMPARED_BYTES && (!before || site_read_text(c->x, before, &old)) &&
                    site_read_text(c->x, after, &new);
    c->compared_bytes += old.len + new.len;
    if (!is_shown) {
        buffer_add_text(c->page, "<p>It is no text, or is too much to compare here.</p>");
        return true;
    }
    if (!diff_texts(c->x->arena, old, new, &lines, err))
        return false;
    buffer_add_text(c->page, "<pre>");
    LIST_EACH (line, &lines) {
        const char *tag = line->kind == '+' ? "ins" : line->kind == '-' ? "del" : "span";
        buffer_printf(c->page, "<%s>%c", tag, line->kind);
        site_add_lines(c->page, line->text);
        buffer_printf(c->page, "</%s>\n", tag);
    }
    buffer_add_text(c->page, "</pre>");
    return true;
}

/* Either may be NULL. */
static bool add_file(struct comparison *c, const struct listed_file *before, const struct listed_file *after,
                     struct error *err)
{
    if ((before && after && digest_equal(&before->digest, &after->digest)) ||
        (++c->files > MOST_FILES_IN_BRIEF && !c->with_lines))
        return true;
    buffer_printf(c->page, "<li>%s <code>%s</code>",
                  !before  ? "Added"
                  : !after ? "Removed"
                           : "Changed",
                  html_escape(c->x->arena, after    ? after->path
                                           : before ? before->path
                                                    : ""));
    if (c->with_lines && after && !add_lines(c, before, after, err))
        return false;
    buffer_add_text(c->page, "</li>");
    return true;
}

static bool add_files(struct comparison *c, const struct release *previous, const struct release *release,
                      struct error *err)
{
    struct arena *arena = c->x->arena;
    struct listing before, after;
    struct map old = {0}, kept = {0};
    if (!objects_listing(c->x->registry, arena, &previous->digest, &before, err) ||
        !objects_listing(c->x->registry, arena, &release->digest, &after, err))
        return false;
    LIST_EACH (file, &before)
        map_put(arena, &old, slice_of(file->path), file);
    LIST_EACH (file, &after) {
        map_add(arena, &kept, slice_of(file->path));
        if (!add_file(c, map_get(&old, slice_of(file->path)), file, err))
            return false;
    }
    LIST_EACH (file, &before)
        if (!map_get(&kept, slice_of(file->path)) && !add_file(c, file, NULL, err))
            return false;
    return true;
}

bool site_add_changes(struct exchange *x, struct buffer *page, const struct skill_releases *all,
                      const struct release *release, bool with_lines, struct error *err)
{
    const struct release *previous = find_previous(all, release);
    struct comparison comparison = {.x = x, .page = page, .with_lines = with_lines};
    struct attestation before, after;
    if (!previous) {
        buffer_add_text(page, with_lines ? "<p>There is no earlier version to compare it with.</p>" : "");
        return true;
    }
    if (!skill_releases_attestation(x, previous, &before, err) || !skill_releases_attestation(x, release, &after, err))
        return false;
    buffer_printf(page, "<section><h2>Changes since %s</h2><ul class=rows>",
                  html_escape(x->arena, previous->name.version));
    size_t changed =
        add_capabilities(page, &after.capabilities, &before.capabilities, "<b class=\"badge high\">new</b>");
    changed += add_capabilities(page, &before.capabilities, &after.capabilities, "<b class=badge>no longer</b>");
    buffer_add_text(page, changed ? "" : "<li>It has the same capabilities.</li>");
    if (!add_files(&comparison, previous, release, err))
        return false;
    buffer_add_text(page, "</ul>");
    if (!with_lines && comparison.files)
        buffer_printf(page, "<p><a href=\"%s\">%s, line by line</a></p>",
                      site_release_link(x, &release->name, "/changes"),
                      comparison.files > 1 ? arena_printf(x->arena, "All %zu files", comparison.files) : "That file");
    buffer_add_text(page, "</section>\n");
    return true;
}

bool site_changes(struct exchange *x, struct error *err)
{
    struct name name = skill_releases_name(x);
    struct skill_releases all;
    const struct release *release;
    if (!skill_releases_pick(x, &release, err) || !skill_releases_open(x, &name, &all, err))
        return false;
    const char *title = name_format(x->arena, &release->name);
    struct buffer page = site_begin(x, title, NULL);
    buffer_printf(&page, "<h1>What is new in <a href=\"%s\">%s</a></h1>", site_release_link(x, &release->name, ""),
                  html_escape(x->arena, title));
    return site_add_changes(x, &page, &all, release, true, err) && site_end(x, 200, &page);
}
