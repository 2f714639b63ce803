#include "importer/git.h"

#include "importer/tree.h"
#include "lib/base/library.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#include <git2.h>

#define FUNCTIONS(each) \
    each(git_clone) each(git_clone_options_init) each(git_error_last) each(git_libgit2_init) each(git_libgit2_opts) \
        each(git_object_dup) each(git_object_free) each(git_object_lookup_bypath) each(git_odb_free) \
            each(git_odb_object_data) each(git_odb_object_free) each(git_odb_object_size) each(git_odb_read) \
                each(git_odb_read_header) each(git_repository_free) each(git_repository_odb) \
                    each(git_repository_open_ext) each(git_revparse_single) each(git_tree_entry_filemode) \
                        each(git_tree_entry_id) each(git_tree_entry_name) each(git_tree_walk)

static struct {
    FUNCTIONS(LIBRARY_SLOT)
} git;

DEFINE_CLEANUP(repository_cleanup, git_repository *, git.git_repository_free)
DEFINE_CLEANUP(object_cleanup, git_object *, git.git_object_free)
DEFINE_CLEANUP(odb_cleanup, git_odb *, git.git_odb_free)
DEFINE_CLEANUP(odb_object_cleanup, git_odb_object *, git.git_odb_object_free)

struct object_ids LIST_OF(git_oid);

struct commit {
    struct arena *arena;
    git_odb *objects;
    struct tree tree;
    struct object_ids ids; /* by entry */
    size_t folders;
    struct error *err;
};

static bool git_failed(struct error *err, const char *doing)
{
    const git_error *last = git.git_error_last();
    return fail(err, ERROR_INPUT, "%s: %s", doing, last ? last->message : "libgit2 gave no cause");
}

bool git_prepare(struct error *err)
{
    if (!library_load("libgit2.so." LIBGIT2_SOVERSION, FUNCTIONS(LIBRARY_NAME), &git, err))
        return false;
    if (git.git_libgit2_init() < 0)
        return git_failed(err, "starting libgit2");
    for (int level = GIT_CONFIG_LEVEL_SYSTEM; level <= GIT_CONFIG_LEVEL_GLOBAL; level++)
        git.git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
    /* That check guards against a stranger's configuration running programs, and the child can run none. */
    git.git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    return true;
}

static int on_progress(const git_indexer_progress *progress, void *too_large)
{
    *(bool *)too_large = progress->received_bytes > LIMIT_DOWNLOAD_BYTES;
    return *(bool *)too_large ? GIT_EUSER : 0;
}

bool git_fetch(const char *url, const char *folder, struct error *err)
{
    CLEANUP(repository_cleanup) git_repository *repository = NULL;
    bool too_large = false;
    git_clone_options options;
    git.git_clone_options_init(&options, GIT_CLONE_OPTIONS_VERSION);
    options.bare = 1;
    options.local = GIT_CLONE_NO_LOCAL;
    options.fetch_opts.proxy_opts.type = GIT_PROXY_AUTO;
    options.fetch_opts.callbacks.transfer_progress = on_progress;
    options.fetch_opts.callbacks.payload = &too_large;
    if (git.git_clone(&repository, url, folder, &options) == 0)
        return true;
    if (too_large)
        return fail(err, ERROR_LIMIT, "the clone passes the limit of %zu MB", LIMIT_DOWNLOAD_BYTES / MEGABYTE);
    if (slice_contains(slice_of(git.git_error_last() ? git.git_error_last()->message : ""), "authentication"))
        return fail(err, ERROR_INPUT, "the repository is missing or needs a login; clone it and name the folder");
    return git_failed(err, "cloning failed");
}

static bool read_blob(git_odb *objects, const git_oid *id, struct arena *arena, size_t limit, struct slice *out,
                      struct error *err)
{
    CLEANUP(odb_object_cleanup) git_odb_object *blob = NULL;
    size_t size;
    git_object_t type;
    if (git.git_odb_read_header(&size, &type, objects, id) != 0)
        return git_failed(err, "reading a file");
    if (size > limit)
        return fail(err, ERROR_LIMIT, "too large");
    if (git.git_odb_read(&blob, objects, id) != 0)
        return git_failed(err, "reading a file");
    *out = arena_copy(arena, (struct slice){git.git_odb_object_data(blob), git.git_odb_object_size(blob)});
    return true;
}

static bool read_file(void *context, size_t index, struct arena *arena, size_t limit, struct slice *out,
                      struct error *err)
{
    const struct commit *commit = context;
    return read_blob(commit->objects, &commit->ids.items[index], arena, limit, out, err);
}

static bool add_entry(struct commit *commit, const char *folder, const git_tree_entry *source, struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    struct tree_entry entry = {.path = path_join(scratch, folder, git.git_tree_entry_name(source))};
    git_filemode_t mode = git.git_tree_entry_filemode(source);
    struct slice target;
    /* A few trees that name one another can unfold into billions of folders. */
    if (mode == GIT_FILEMODE_TREE)
        return (++commit->folders <= LIMIT_SOURCE_ENTRIES && strlen(entry.path) <= 4 * LIMIT_PATH_BYTES) ||
               fail(err, ERROR_LIMIT, "passes the limit on the number or depth of folders");
    if (mode == GIT_FILEMODE_COMMIT)
        entry = (struct tree_entry){entry.path, TREE_SPECIAL, "a git submodule"};
    if (mode == GIT_FILEMODE_LINK) {
        if (!read_blob(commit->objects, git.git_tree_entry_id(source), scratch, 4 * LIMIT_PATH_BYTES, &target, err))
            return wrap(err, "the link %s", entry.path);
        entry = (struct tree_entry){entry.path, TREE_LINK, target.ptr};
    }
    LIST_PUSH(commit->arena, &commit->ids, *git.git_tree_entry_id(source));
    return tree_add(commit->arena, &commit->tree, entry, err);
}

static int on_entry(const char *folder, const git_tree_entry *entry, void *context)
{
    struct commit *commit = context;
    return add_entry(commit, folder, entry, commit->err) ? 0 : GIT_EUSER;
}

static bool find_tree(struct arena *arena, git_repository *repository, const char *ref, const char *path,
                      git_object **out, struct error *err)
{
    CLEANUP(object_cleanup) git_object *root = NULL;
    ref = *ref ? ref : "HEAD";
    /* A fresh clone has the other branches only under origin/. */
    if (git.git_revparse_single(&root, repository, arena_printf(arena, "%s^{tree}", ref)) != 0 &&
        git.git_revparse_single(&root, repository, arena_printf(arena, "origin/%s^{tree}", ref)) != 0)
        return fail(err, ERROR_NOT_FOUND, "the repository has no branch, tag or commit '%s'", ref);
    if (!*path)
        return git.git_object_dup(out, root) == 0 || git_failed(err, "reading the commit");
    return git.git_object_lookup_bypath(out, root, path, GIT_OBJECT_TREE) == 0 ||
           fail(err, ERROR_NOT_FOUND, "there is no folder '%s' at %s", path, ref);
}

bool git_deliver(const char *folder, const char *ref, const char *path, const struct import_options *options,
                 const struct candidate_sink *sink, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(repository_cleanup) git_repository *repository = NULL;
    CLEANUP(odb_cleanup) git_odb *objects = NULL;
    CLEANUP(object_cleanup) git_object *tree = NULL;
    if (git.git_repository_open_ext(&repository, folder, GIT_REPOSITORY_OPEN_NO_SEARCH, NULL) != 0 ||
        git.git_repository_odb(&objects, repository) != 0)
        return git_failed(err, "not a git repository that holds all its own data (for a worktree, name its folder)");
    if (!find_tree(arena, repository, ref, path, &tree, err))
        return false;
    struct commit commit = {
        .arena = arena, .objects = objects, .tree = {.read = read_file, .context = &commit}, .err = err};
    int status = git.git_tree_walk((git_tree *)tree, GIT_TREEWALK_PRE, on_entry, &commit);
    if (status != 0)
        return status != GIT_EUSER && git_failed(err, "reading the commit");
    return tree_deliver(&commit.tree, options, sink, err);
}
