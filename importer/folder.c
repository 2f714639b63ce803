#include "importer/folder.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "lib/skill/plugin.h"

#include <sys/stat.h>

enum { AGENT_DEPTH = 6 };

bool folder_is_skipped(struct slice name)
{
    return slice_among(name, ".git node_modules __MACOSX");
}

static const char *own_name(struct arena *arena, const char *folder)
{
    return utf8_string(arena, path_name(slice_of(fs_real_path(arena, folder))));
}

static bool list_path(struct arena *arena, const char *path, struct fs_entries *entries, struct error *err)
{
    AUTO_CLOSE int fd = open(path, O_DIRECTORY | O_CLOEXEC);
    return fd >= 0 ? fs_list(arena, fd, entries, err) : fail_errno(err, "cannot open the folder");
}

static bool holds_main_file(const struct fs_entries *entries)
{
    LIST_EACH (entry, entries)
        if (!S_ISDIR(entry->type) && bundle_is_main_name(slice_of(entry->name)))
            return true;
    return false;
}

static bool is_plugin(struct arena *arena, const char *path, const struct fs_entries *entries)
{
    LIST_EACH (entry, entries)
        for (struct slice rest = SLICE(PLUGIN_MARKERS), marker; slice_next(&rest, ' ', &marker);)
            if (slice_is(slice_range(marker, 0, slice_span_until(marker, "/")), entry->name) &&
                fs_exists(path_join(arena, path, arena_string(arena, marker))))
                return true;
    return false;
}

struct search {
    const struct candidate_sink *sink;
    bool as_agent;
    struct arena *arena;
    struct map entered; /* an agent follows every link, so it could go round */
};

static bool search(struct search *s, const char *path, size_t depth, bool linked, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct candidate candidate = {.source = path};
    struct fs_entries entries = {0};
    struct error problem;
    if (depth > LIMIT_FOLDER_DEPTH)
        candidate.error = arena_printf(arena, "passes the limit of %zu folders deep", LIMIT_FOLDER_DEPTH);
    else if (!list_path(arena, path, &entries, &problem) && !linked)
        candidate.error = problem.message;
    else if (holds_main_file(&entries))
        candidate.unread = path;
    if (candidate.error || candidate.unread)
        return s->sink->take(&candidate, s->sink->context, err);
    if (s->as_agent ? depth == AGENT_DEPTH || !map_add(s->arena, &s->entered, slice_of(fs_real_path(s->arena, path)))
                    : linked)
        return true;
    LIST_EACH (entry, &entries) {
        bool enters = (S_ISDIR(entry->type) || S_ISLNK(entry->type)) && !(s->as_agent && *entry->name == '.');
        if (enters && !folder_is_skipped(slice_of(entry->name)) &&
            !search(s, path_join(arena, path, entry->name), depth + 1, S_ISLNK(entry->type), err))
            return false;
    }
    /* After its skills, so that they keep their names if it shares one. */
    candidate.unread = path;
    return !is_plugin(arena, path, &entries) || s->sink->take(&candidate, s->sink->context, err);
}

bool folder_find_skills(const char *path, const struct candidate_sink *sink, struct error *err)
{
    return search(&(struct search){.sink = sink}, path, 0, false, err);
}

bool folder_find_installed(const char *path, const struct candidate_sink *sink, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return search(&(struct search){.sink = sink, .as_agent = true, .arena = arena}, path, 0, false, err);
}

static bool read_regular(struct collector *collector, int fd, const char *path, struct error *err)
{
    struct stat status;
    struct slice bytes;
    /* The entry may have been swapped since it was listed. */
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return fail(err, ERROR_INPUT, "%s is not a regular file", path);
    if (!fs_read_all(collector->arena, fd, collector_room(collector), &bytes, err))
        return err->kind == ERROR_LIMIT ? collector_overflow(err) : wrap(err, "%s", path);
    return collector_add_file(collector, path, bytes, err);
}

static bool read_entries(struct collector *collector, int folder, const char *prefix, struct error *err);

static bool read_entry(struct collector *collector, int folder, const struct fs_entry *entry, const char *path,
                       struct error *err)
{
    if (!collector_wants(collector, path, S_ISDIR(entry->type)))
        return true;
    if (S_ISLNK(entry->type)) {
        const char *target = fs_read_link(collector->arena, folder, entry->name);
        return collector_add_omission(collector, (struct omission){OMITTED_LINK, path, target ? target : "?"}, err);
    }
    if (!S_ISREG(entry->type) && !S_ISDIR(entry->type))
        return collector_add_omission(collector, (struct omission){OMITTED_SPECIAL, path, "a device, pipe or socket"},
                                      err);
    AUTO_CLOSE int fd = openat(folder, entry->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return fail_errno(err, "cannot read %s", path);
    if (S_ISDIR(entry->type))
        return bundle_check_path(slice_of(path), err) && read_entries(collector, fd, path, err);
    return read_regular(collector, fd, path, err);
}

static bool read_entries(struct collector *collector, int folder, const char *prefix, struct error *err)
{
    struct fs_entries entries;
    if (!fs_list(collector->arena, folder, &entries, err))
        return wrap(err, "%s/", prefix);
    /* Ignore files go first, so that what they name is never read and counts towards no limit. */
    for (int round = 0; round < 2; round++) {
        LIST_EACH (entry, &entries)
            if (ignore_is_file_name(slice_of(entry->name)) == (round == 0) &&
                !read_entry(collector, folder, entry, path_join(collector->arena, prefix, entry->name), err))
                return false;
    }
    return true;
}

bool folder_read(struct collector *collector, const char *path, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    collector->candidate.folder_name = own_name(collector->arena, path);
    return fs_open(AT_FDCWD, path, O_DIRECTORY, &fd, err) && read_entries(collector, fd, "", err);
}

bool folder_take_lone_file(const char *path, const struct candidate_sink *sink, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *name = arena_string(arena, path_name(slice_of(path)));
    const char *folder = arena_printf(arena, "%.*s.", (int)(strlen(path) - strlen(name)), path);
    struct collector collector = {.arena = arena,
                                  .candidate = {.source = path, .folder_name = own_name(arena, folder)}};
    AUTO_CLOSE int fd = -1;
    if (!fs_open(AT_FDCWD, path, O_RDONLY, &fd, err) || !read_regular(&collector, fd, name, err))
        return false;
    struct fs_entries beside;
    struct error unlistable;
    if (list_path(arena, folder, &beside, &unlistable) && beside.count > 1)
        LIST_PUSH(arena, &collector.candidate.omissions,
                  {OMITTED_BY_RULE, "*", "the source is the one file; name its folder to include what lies beside it"});
    return sink->take(&collector.candidate, sink->context, err);
}
