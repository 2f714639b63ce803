#include "importer/collector.h"

#include "importer/local_state.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/clutter.h"
#include "lib/skill/limits.h"
#include "lib/skill/report.h"

#define RECEIPTS \
    "_meta.json .clawhub/origin.json .clawhub/lock.json .clawdhub/origin.json .clawdhub/lock.json " \
    ".openclaw/source-origin.json " BUNDLE_RECEIPT_FOLDER

/* Why what is at exactly this path is no part of any bundle, or NULL. */
static const char *aside_reason(struct slice path)
{
    struct slice name = path_name(path);
    if (slice_among(path, RECEIPTS))
        return "an installer's receipt";
    if (slice_among(name, "__MACOSX .DS_Store Icon\r") || slice_starts(name, "._"))
        return "macOS metadata";
    return clutter_is_desktop_file(name) ? "Windows metadata" : NULL;
}

static void omit(struct collector *collector, struct slice path, const char *reason)
{
    if (collector->candidate.omissions.count < LIMIT_SKILL_FILES &&
        map_add(collector->arena, &collector->omitted, path))
        LIST_PUSH(collector->arena, &collector->candidate.omissions,
                  {OMITTED_BY_RULE, utf8_string(collector->arena, path), reason});
}

enum fate { KEEP, SET_ASIDE, DROP };

/* The outermost folder that has a fate decides for all below it. */
static enum fate decide(struct collector *collector, struct slice path, bool is_folder)
{
    for (struct slice rest = path, name; slice_next(&rest, '/', &name);) {
        struct slice prefix = slice_strip_end(slice_range(path, 0, path.len - rest.len), "/");
        if (slice_is(prefix, ".git")) {
            omit(collector, prefix, "git's own folder, which was not read");
            return DROP;
        }
        if (collector->options.holds_back && collector->candidate.unread && (is_folder || rest.len) &&
            local_state_is_generated(name)) {
            omit(collector, prefix, REPORT_HELD_BACK);
            return DROP;
        }
        const char *reason = aside_reason(prefix);
        if (reason) {
            omit(collector, prefix, reason);
            return collector->options.for_publishing ? DROP : SET_ASIDE;
        }
        bool is_certain = !collector->is_unordered || (collector->has_root_rules && prefix.len == name.len);
        const struct ignore_rule *rule =
            is_certain ? ignore_match(&collector->ignore, prefix, is_folder || rest.len) : NULL;
        if (rule && !bundle_is_main_name(prefix)) {
            omit(collector, prefix, arena_printf(collector->arena, "named by %s", rule->file));
            return DROP;
        }
    }
    return KEEP;
}

bool collector_wants(struct collector *collector, const char *path, bool is_folder)
{
    return decide(collector, slice_of(path), is_folder) != DROP;
}

size_t collector_room(const struct collector *collector)
{
    return LIMIT_SKILL_BYTES - collector->bytes;
}

bool collector_overflow(struct error *err)
{
    return bundle_check_size(0, SIZE_MAX, err);
}

static bool count_entry(struct collector *collector, const char *path, size_t bytes, struct error *err)
{
    collector->bytes += bytes;
    collector->entries++;
    return bundle_check_path(slice_of(path), err) && bundle_check_size(collector->entries, collector->bytes, err);
}

bool collector_add_file(struct collector *collector, const char *path, struct slice bytes, struct error *err)
{
    /* No bundle's path may hold the carriage return of Finder's "Icon\r", but what is set aside is only scanned. */
    struct slice stem = slice_of(path);
    if (slice_among(path_name(stem), "Icon\r ._Icon\r") && slice_take_suffix(&stem, "\r")) {
        const char *shown = arena_printf(collector->arena, "%.*s^M", SLICE_ARGS(stem));
        LIST_PUSH(collector->arena, &collector->candidate.aside, {shown, bytes});
        return count_entry(collector, shown, bytes.len, err);
    }
    if (!count_entry(collector, path, bytes.len, err))
        return false;
    /* macOS decomposes accented names and libarchive composes them. One form gives one digest. */
    path = utf8_compose(collector->arena, slice_of(path)).ptr;
    if (collector->options.for_publishing && ignore_is_file_name(path_name(slice_of(path))))
        ignore_add_file(collector->arena, &collector->ignore, path, bytes);
    LIST_PUSH(collector->arena, &collector->candidate.files, {path, bytes});
    return true;
}

bool collector_add_omission(struct collector *collector, struct omission omission, struct error *err)
{
    if (!count_entry(collector, omission.path, 0, err))
        return false;
    LIST_PUSH(collector->arena, &collector->candidate.omissions, omission);
    return true;
}

void collector_finish(struct collector *collector)
{
    struct candidate *candidate = &collector->candidate;
    struct files gathered = candidate->files;
    struct omissions noted = candidate->omissions;
    collector->is_unordered = false;
    candidate->files = (struct files){0};
    candidate->omissions = (struct omissions){0};
    LIST_EACH (omission, &noted)
        if (omission->kind == OMITTED_BY_RULE || decide(collector, slice_of(omission->path), false) != DROP)
            LIST_PUSH(collector->arena, &candidate->omissions, *omission);
    LIST_EACH (file, &gathered) {
        enum fate fate = decide(collector, slice_of(file->path), false);
        struct files *list = fate == KEEP ? &candidate->files : &candidate->aside;
        if (fate != DROP)
            LIST_PUSH(collector->arena, list, *file);
    }
}
