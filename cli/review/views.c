#include "cli/review/views.h"

#include "cli/output/passage_text.h"
#include "cli/output/report_text.h"
#include "cli/output/submission_view.h"
#include "lib/base/utf8.h"

enum { OWNERS_SHOWN = 200, MENTIONS_SHOWN = 50 };

static void show_finding(const struct review_details *d, const struct finding *finding)
{
    AUTO_PAGE page;
    const struct file *file = bundle_find(d->bundle, slice_of(finding->place.file));
    page_open(&page);
    /* The finding goes into the file below its line, so that one screen has both. */
    struct file before = file ? *file : (struct file){0};
    struct slice rest = before.bytes, line;
    for (size_t i = 0; i < finding->place.line && slice_next(&rest, '\n', &line); i++)
        continue;
    before.bytes.len -= rest.len;
    review_details_print_lines(&page.out, before.bytes, 1, finding->place.line);
    output_wrapped(
        &page.out, "      ^ ",
        arena_printf(d->arena, "%s: %s [%s]", severity_name(finding->severity), finding->message, finding->rule));
    LIST_EACH (step, &finding->path)
        output_wrapped(&page.out, "     -> ", step_format(d->arena, step));
    output_wrapped(&page.out, "   why: ", finding->why);
    review_details_print_lines(&page.out, rest, finding->place.line + 1, 0);
    screen_browse(&page, finding->place.file, arena_printf(d->arena, "%5zu > ", finding->place.line));
}

/* The report does not say where a capability came from, so this shows where the skill spells it out. */
static void show_mentions(const struct review_details *d, const struct capability *capability)
{
    AUTO_PAGE page;
    struct slice wanted = slice_of(capability->value), start;
    size_t shown = 0;
    page_open(&page);
    if (slice_starts(wanted, "pkg:"))
        slice_cut(wanted, '/', &start, &wanted);
    wanted = slice_strip(capability->kind == CAPABILITY_FETCH
                             ? slice_range(wanted, 0, 1 + slice_span_until(slice_from(wanted, 1), "@"))
                             : wanted,
                         "~/$*");
    output_heading(&page.out, capability_format(d->arena, capability));
    LIST_EACH (file, bundle_files(d->bundle)) {
        struct slice rest = file->bytes, line;
        for (size_t number = 1, earlier = shown; wanted.len && shown < MENTIONS_SHOWN && slice_next(&rest, '\n', &line);
             number++) {
            if (slice_find(line, wanted) == SLICE_NONE)
                continue;
            if (shown++ == earlier)
                output_heading(&page.out, file->path);
            review_details_print_lines(&page.out, line, number, 0);
        }
    }
    if (!shown)
        output_line(&page.out, "No file spells it out. It is put together in the code, or only the sandbox saw it.");
    screen_browse(&page, "where it is named", NULL);
}

bool view_source(struct registry *registry, const struct overview *overview, struct error *err)
{
    if (overview_finding(overview))
        show_finding(&overview->review_details, overview_finding(overview));
    else if (overview_capability(overview))
        show_mentions(&overview->review_details, overview_capability(overview));
    else
        return view_files(registry, overview, err);
    return true;
}

bool view_passages(struct registry *registry, const struct overview *overview, struct error *err)
{
    AUTO_PAGE page;
    const struct review_details *d = &overview->review_details;
    (void)registry, (void)err;
    page_open(&page);
    passages_print(&page.out, &d->report.passages, 0, d->bundle, d->earlier);
    if (!d->report.passages.count)
        output_line(&page.out, "Its report has no passages.");
    screen_browse(&page, "passages", NULL);
    return true;
}

static void print_file(const struct output *out, struct arena *arena, const struct file *file)
{
    output_heading(out, arena_printf(arena, "==> %s (%zu bytes)", file->path, file->bytes.len));
    if (review_details_is_text(file))
        review_details_print_lines(out, file->bytes, 1, 0);
}

bool view_files(struct registry *registry, const struct overview *overview, struct error *err)
{
    AUTO_PAGE page;
    const struct bundle *bundle = overview->review_details.bundle;
    (void)registry, (void)err;
    page_open(&page);
    LIST_EACH (file, bundle_files(bundle))
        if (bundle_files(bundle)->count > 1)
            output_line(&page.out, "%8zu  %s", file->bytes.len, file->path);
    print_file(&page.out, overview->review_details.arena, bundle_main(bundle));
    LIST_EACH (file, bundle_files(bundle))
        if (file != bundle_main(bundle))
            print_file(&page.out, overview->review_details.arena, file);
    screen_browse(&page, "every file; tab goes to the next", "==> ");
    return true;
}

bool view_report(struct registry *registry, const struct overview *overview, struct error *err)
{
    AUTO_PAGE page;
    (void)registry, (void)err;
    page_open(&page);
    submission_print(&(struct invocation){.arena = overview->review_details.arena, .out = page.out},
                     &overview->review_details, true);
    screen_browse(&page, "the whole report", NULL);
    return true;
}

bool view_changes(struct registry *registry, const struct overview *overview, struct error *err)
{
    AUTO_PAGE page;
    (void)registry;
    page_open(&page);
    if (!changes_print(&page.out, &overview->review_details, &overview->changes, err))
        return false;
    screen_browse(&page, "diff", NULL);
    return true;
}

bool view_owner(struct registry *registry, const struct overview *overview, struct error *err)
{
    AUTO_PAGE page;
    struct submissions list;
    const char *owner = overview->review_details.submission.name.owner;
    page_open(&page);
    if (!registry_owned_by(registry, overview->review_details.arena, owner, OWNERS_SHOWN, &list, err))
        return false;
    LIST_EACH (other, &list) {
        output_line(&page.out, "%.10s  %-11s%-18s%s@%s", other->submitted, other->verdict, state_name(other->state),
                    other->name.slug, other->name.version);
        output_text(&page.out, STYLE_FAINT, "%12s%.*s", "",
                    SLICE_ARGS(utf8_prefix(slice_of(other->description), page.out.width - 14)));
        output_newline(&page.out);
    }
    screen_browse(&page, arena_printf(overview->review_details.arena, "%s's submissions, newest first", owner), NULL);
    return true;
}

bool view_help(struct registry *registry, const struct overview *overview, struct error *err)
{
    static const char *const lines[][2] = {
        {"a", "approve, with the ticked capabilities; Enter confirms and Esc backs out"},
        {"r", "reject; a release that is back in review is revoked"},
        {"c", "request changes; the author sees the reason"},
        {"s  p", "skip to the next; go back to one that was skipped"},
        {"q", "quit"},
        {"j k", "move over findings and capabilities, as the arrows do"},
        {"Enter", "open the source at the finding, or where the capability is named"},
        {"1-9", "open that finding"},
        {"space", "tick or untick the capability"},
        {"+", "add a capability"},
        {"v", "read the passages, each between the lines around it"},
        {"f", "read every file, SKILL.md first"},
        {"d", "diff with the last release, or the nearest copy"},
        {"x", "the whole report, with every note and every run"},
        {"o", "the owner's other skills"},
        {"", "Hidden characters show as <U+200B>, and addresses as hxxps://a[.]example."},
    };
    AUTO_PAGE page;
    (void)registry, (void)overview, (void)err;
    page_open(&page);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        output_line(&page.out, "%-6s%s", lines[i][0], lines[i][1]);
    screen_browse(&page, "keys", NULL);
    return true;
}
