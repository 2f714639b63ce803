#include "importer/import.h"

#include "importer/archive.h"
#include "importer/folder.h"
#include "importer/git.h"
#include "importer/hub/crawl.h"
#include "importer/installs/roots.h"
#include "importer/source.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/user.h"
#include "lib/net/http.h"
#include "lib/process/child.h"
#include "lib/skill/limits.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct import {
    struct arena *arena;
    struct source source;
    const char *shown; /* the source as reports name it */
    const struct import_options *options;
    const struct candidate_sink *sink;
    size_t delivered;
    bool sink_failed;
    int archive;
    const char *repository;
};

static bool deliver(const struct candidate *candidate, void *context, struct error *err)
{
    struct import *import = context;
    import->delivered++;
    import->sink_failed = !import->sink->take(candidate, import->sink->context, err);
    return !import->sink_failed;
}

static bool send_to_parent(const struct candidate *candidate, void *parent, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer message = {.arena = arena};
    candidate_encode(&message, candidate);
    return child_send(*(const int *)parent, buffer_slice(&message), err);
}

static bool receive_from_child(struct slice message, void *context, struct error *err)
{
    struct import *import = context;
    AUTO_ARENA *arena = arena_open();
    struct wire_reader reader = {.arena = arena, .rest = message};
    struct candidate candidate;
    candidate_decode(&reader, &candidate);
    /* A child that could name a local folder could have any of the user's files published. */
    if (reader.broken || candidate.unread || candidate.placement.group || candidate.marks || candidate.known_as)
        return fail(err, ERROR_SYSTEM, "the unpacker sent a malformed reply");
    candidate.origin = (struct origin){0};
    candidate.placement = (struct placement){0};
    candidate.sandbox_ms = candidate.model_tokens = 0;
    candidate.source = path_join(arena, import->shown, candidate.source);
    if (!*candidate.folder_name)
        candidate.folder_name = import->source.name;
    return deliver(&candidate, import, err);
}

static bool run_confined(struct import *import, bool (*run)(int, struct slice, void *, struct error *),
                         enum confine_profile profile, struct error *err)
{
    bool fetches = profile == CONFINE_FETCH;
    struct child_job job = {
        .name = fetches ? "the download" : "the unpacker",
        .confinement = {profile, import->repository, LIMIT_CHILD_MEMORY},
        .seconds = fetches ? LIMIT_FETCH_SECONDS : LIMIT_UNPACK_SECONDS,
        .input = import->archive,
        .frame_limit = LIMIT_MESSAGE_BYTES,
        .run = run,
        .receive = receive_from_child,
        .context = import,
    };
    return child_run(&job, err);
}

static bool unpack_archive(int parent, struct slice request, void *context, struct error *err)
{
    const struct import *import = context;
    (void)request;
    return archive_deliver(import->archive, import->options, &(struct candidate_sink){send_to_parent, &parent}, err);
}

static bool unpack_commit(int parent, struct slice request, void *context, struct error *err)
{
    const struct import *import = context;
    (void)request;
    return git_deliver(import->repository, import->source.ref, import->source.path, import->options,
                       &(struct candidate_sink){send_to_parent, &parent}, err);
}

static bool download(int parent, struct slice request, void *context, struct error *err)
{
    const struct import *import = context;
    (void)parent, (void)request;
    return http_download(import->source.location, import->archive, LIMIT_DOWNLOAD_BYTES, err);
}

static bool clone_repository(int parent, struct slice request, void *context, struct error *err)
{
    const struct import *import = context;
    (void)parent, (void)request;
    return git_fetch(import->source.location, import->repository, err);
}

static bool import_path(struct import *import, struct error *err)
{
    const char *path = import->source.location;
    struct candidate_sink sink = {deliver, import};
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(err, ERROR_NOT_FOUND, "%s", errno == ENOENT ? "there is no such file or folder" : strerror(errno));
    if (S_ISDIR(status.st_mode))
        return folder_find_skills(path, &sink, err);
    if (!S_ISREG(status.st_mode))
        return fail(err, ERROR_INPUT, "not a folder or a regular file");
    if (bundle_is_main_name(path_name(slice_of(path))))
        return folder_take_lone_file(path, &sink, err);
    AUTO_CLOSE int fd = import->archive = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return fd >= 0 ? run_confined(import, unpack_archive, CONFINE_COMPUTE, err) : fail_errno(err, "cannot read it");
}

static bool take_downloaded_main_file(struct import *import, struct slice name, struct error *err)
{
    struct candidate candidate = {.source = import->shown, .folder_name = import->source.name};
    struct slice bytes;
    if (lseek(import->archive, 0, SEEK_SET) != 0 ||
        !fs_read_all(import->arena, import->archive, LIMIT_SKILL_BYTES, &bytes, err))
        return collector_overflow(err);
    LIST_PUSH(import->arena, &candidate.files, {arena_string(import->arena, name), bytes});
    return deliver(&candidate, import, err);
}

static bool import_url(struct import *import, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    if (!fs_memory_file(SLICE(""), &fd, err))
        return false;
    import->archive = fd;
    if (!run_confined(import, download, CONFINE_FETCH, err))
        return false;
    struct slice name = path_name(slice_of(import->shown));
    return bundle_is_main_name(name) ? take_downloaded_main_file(import, name, err)
                                     : run_confined(import, unpack_archive, CONFINE_COMPUTE, err);
}

static bool import_git(struct import *import, struct error *err)
{
    AUTO_CLOSE int watcher = -1;
    AUTO_SCRATCH clone = {0};
    if (!git_prepare(err))
        return false;
    import->repository = fs_real_path(import->arena, import->source.location);
    if (import->source.kind == SOURCE_REMOTE_GIT) {
        if (!scratch_make(import->arena, NULL, &clone, err) || !scratch_watch(clone, &watcher, err))
            return false;
        import->repository = clone.path;
        if (!run_confined(import, clone_repository, CONFINE_FETCH, err))
            return false;
    }
    return run_confined(import, unpack_commit, CONFINE_READ, err);
}

bool import_unpack(struct slice archive, const struct candidate_sink *sink, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    if (!fs_memory_file(archive, &fd, err))
        return false;
    struct import import = {
        .shown = "", .source.name = "", .options = &(struct import_options){0}, .sink = sink, .archive = fd};
    return run_confined(&import, unpack_archive, CONFINE_COMPUTE, err);
}

static bool import_hub(struct import *import, struct error *err)
{
    return hub_crawl(import->source.location, import->options, &(struct candidate_sink){deliver, import}, err) &&
           (import->delivered || fail(err, ERROR_NOT_FOUND, "the server has no such skills"));
}

static bool import_installs(struct import *import, struct error *err)
{
    const char *home;
    if (!user_path(import->arena, USER_HOME, "", &home, err))
        return false;
    struct roots roots =
        (import->source.kind == SOURCE_AGENTS ? roots_of_agents : roots_of_openclaw)(import->arena, home);
    return roots_deliver(&roots, &(struct candidate_sink){deliver, import}, err) &&
           (import->delivered || fail(err, ERROR_NOT_FOUND, "no installed skill was found below %s", home));
}

bool import_find(const char *source, const struct import_options *options, const struct candidate_sink *sink,
                 struct error *err)
{
    static bool (*const importers[])(struct import *, struct error *) = {
        [SOURCE_PATH] = import_path,       [SOURCE_URL] = import_url, [SOURCE_LOCAL_GIT] = import_git,
        [SOURCE_REMOTE_GIT] = import_git,  [SOURCE_HUB] = import_hub, [SOURCE_OPENCLAW] = import_installs,
        [SOURCE_AGENTS] = import_installs,
    };
    AUTO_ARENA *arena = arena_open();
    struct import import = {.arena = arena,
                            .shown = http_public_url(arena, options->shown_as ? options->shown_as : source),
                            .options = options,
                            .sink = sink};
    bool read = source_parse(arena, source, &import.source, err) && importers[import.source.kind](&import, err);
    if (import.sink_failed || (read && import.delivered))
        return read;
    const char *cause = read ? "there is no SKILL.md in it or below it" : arena_text(arena, err->message);
    return deliver(&(struct candidate){.source = import.shown, .folder_name = import.source.name, .error = cause},
                   &import, err);
}
