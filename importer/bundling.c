/* From a candidate to its bundle, and the start of its report. */
#include "importer/collector.h"
#include "importer/folder.h"
#include "importer/import.h"
#include "importer/local_state.h"
#include "lib/base/path.h"

static void report_omission(struct arena *arena, const struct omission *omission, struct report *report)
{
    if (omission->kind == OMITTED_BY_RULE) {
        LIST_PUSH(arena, &report->left_out, {omission->path, omission->detail});
        if (strcmp(omission->detail, REPORT_HELD_BACK) == 0 &&
            local_state_is_generated(path_name(slice_of(omission->path))))
            LIST_PUSH(arena, &report->findings,
                      finding_make(arena, rule_get("coverage/unread"), place_of_file(omission->path, ""),
                                   "its installed packages are held back unread"));
        return;
    }
    bool is_link = omission->kind == OMITTED_LINK;
    const char *what = is_link ? arena_printf(arena, "a link to %s", omission->detail) : omission->detail;
    const struct rule *rule = rule_get(is_link ? "import/link" : "import/special-file");
    LIST_PUSH(arena, &report->unread, {omission->path, what});
    LIST_PUSH(arena, &report->findings, finding_make(arena, rule, place_of_file(omission->path, what), NULL));
}

static bool read_folder(struct arena *arena, struct candidate *candidate, struct import_options options,
                        struct error *err)
{
    struct collector collector = {.arena = arena, .options = options, .candidate = *candidate};
    bool read = folder_read(&collector, candidate->unread, err);
    collector_finish(&collector);
    *candidate = collector.candidate;
    return read;
}

static bool holds_something_back(const struct candidate *candidate)
{
    LIST_EACH (omission, &candidate->omissions)
        if (strcmp(omission->detail, REPORT_HELD_BACK) == 0)
            return true;
    return false;
}

static bool read_candidate(struct arena *arena, struct candidate *candidate, const struct import_options *options,
                           struct error *err)
{
    struct candidate unread = *candidate;
    if (candidate->error)
        return fail(err, ERROR_INPUT, "%s", candidate->error);
    if (candidate->unread && !read_folder(arena, candidate, *options, err))
        return false;
    struct as_installed installed = receipts_read(arena, candidate);
    /* Only now is it known that the packages which were passed over are the author's. */
    if (installed.is_archived && candidate->unread && holds_something_back(candidate)) {
        unread.origin = candidate->origin;
        *candidate = unread;
        if (!read_folder(arena, candidate, (struct import_options){0}, err))
            return false;
    }
    candidate->is_local = options->holds_back && candidate->unread && !installed.is_archived;
    if (candidate->is_local)
        local_state_hold(arena, candidate, &installed, &options->included);
    else if (installed.is_archived && options->holds_back)
        receipts_drop_card(arena, candidate);
    if (options->holds_back)
        candidate->aside = (struct files){0};
    return true;
}

bool import_bundle(struct arena *arena, struct candidate *candidate, const struct import_options *options,
                   const struct bundle **out, struct report *report, struct error *err)
{
    bool read = read_candidate(arena, candidate, options, err);
    *report = (struct report){.source = candidate->source, .name = candidate->folder_name, .origin = candidate->origin};
    if (!read || !import_rebundle(arena, candidate, out, report, err))
        return false;
    candidate->placement.is_managed = candidate->placement.is_managed || bundle_is_plugin(*out);
    return true;
}

bool import_rebundle(struct arena *arena, const struct candidate *candidate, const struct bundle **out,
                     struct report *report, struct error *err)
{
    *report = (struct report){.source = candidate->source, .name = candidate->folder_name, .origin = candidate->origin};
    if (!bundle_make(arena, &candidate->files, out, err))
        return false;
    report->digest = *bundle_digest(*out);
    report->files = candidate->files.count;
    LIST_EACH (omission, &candidate->omissions)
        report_omission(arena, omission, report);
    return true;
}

bool import_files(struct arena *arena, const struct files *files, const struct bundle **out, struct report *report,
                  struct error *err)
{
    struct collector collector = {.arena = arena};
    LIST_EACH (file, files)
        if (!collector_add_file(&collector, file->path, file->bytes, err))
            return false;
    collector_finish(&collector);
    return import_rebundle(arena, &collector.candidate, out, report, err);
}
