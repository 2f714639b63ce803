#include "lib/base/diff.h"

#include "lib/base/library.h"

#include <git2.h>
#include <pthread.h>

#define FUNCTIONS(each) each(git_libgit2_init) each(git_diff_buffers)

static struct {
    FUNCTIONS(LIBRARY_SLOT)
} git;

struct collection {
    struct arena *arena;
    struct diff_lines *lines;
};

static int on_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context)
{
    struct collection *c = context;
    (void)delta;
    LIST_PUSH(c->arena, c->lines,
              {'@', slice_of(arena_printf(c->arena, "@ -%d,%d +%d,%d @@", hunk->old_start, hunk->old_lines,
                                          hunk->new_start, hunk->new_lines))});
    return 0;
}

static int on_line(const git_diff_delta *delta, const git_diff_hunk *hunk, const git_diff_line *line, void *context)
{
    struct collection *c = context;
    struct slice text = {line->content, line->content_len};
    (void)delta, (void)hunk;
    slice_take_suffix(&text, "\n");
    if (line->origin && strchr("+- ", line->origin))
        LIST_PUSH(c->arena, c->lines, {line->origin, arena_copy(c->arena, text)});
    return 0;
}

static bool load(struct error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool is_loaded;
    pthread_mutex_lock(&lock);
    bool is_ready = is_loaded =
        is_loaded || (library_load("libgit2.so." LIBGIT2_SOVERSION, FUNCTIONS(LIBRARY_NAME), &git, err) &&
                      (git.git_libgit2_init() >= 0 || fail(err, ERROR_SYSTEM, "libgit2 could not start")));
    pthread_mutex_unlock(&lock);
    return is_ready;
}

bool diff_texts(struct arena *arena, struct slice before, struct slice after, struct diff_lines *out, struct error *err)
{
    git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION, .flags = GIT_DIFF_FORCE_TEXT, .context_lines = 2};
    *out = (struct diff_lines){0};
    if (!load(err))
        return false;
    return git.git_diff_buffers(before.ptr, before.len, NULL, after.ptr, after.len, NULL, &options, NULL, NULL, on_hunk,
                                on_line, &(struct collection){arena, out}) == 0 ||
           fail(err, ERROR_SYSTEM, "libgit2 could not compare two files");
}
