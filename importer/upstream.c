#include "importer/upstream.h"

#include "importer/source.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/system.h"
#include "lib/base/url.h"
#include "lib/net/http.h"

#include <errno.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_BYTES = 64 * 1024 };

static bool is_over_ssh(struct slice text)
{
    size_t colon = slice_find_byte(text, ':');
    return slice_starts(text, "ssh://") ||
           (!slice_contains(text, "://") && colon != SLICE_NONE && slice_find_byte(text, '@') < colon);
}

bool upstream_parse(struct arena *arena, const char *source, struct git_upstream *out, struct error *err)
{
    struct slice text = slice_of(source), url, fragment, ref, path;
    struct source parsed;
    slice_take_prefix(&text, "git+");
    slice_cut(text, '#', &url, &fragment);
    slice_cut(fragment, ':', &ref, &path);
    if (is_over_ssh(url)) {
        *out = (struct git_upstream){.url = arena_string(arena, url),
                                     .ref = arena_string(arena, ref),
                                     .path = arena_string(arena, slice_strip(path, "/"))};
    } else if (!slice_contains(url, "://")) {
        return fail(err, ERROR_USAGE, "an upstream is a git repository's URL, or clawhub: with --from");
    } else if (strcmp(http_public_url(arena, source), source) != 0) {
        return fail(
            err, ERROR_USAGE,
            "an upstream's URL takes no login or query, since the registry keeps it; git's own credentials are used");
    } else if (source_parse(arena, arena_printf(arena, "git+%.*s", SLICE_ARGS(text)), &parsed, err)) {
        *out = (struct git_upstream){parsed.location, parsed.ref, parsed.path,
                                     .is_local = parsed.kind == SOURCE_LOCAL_GIT};
    } else {
        return false;
    }
    struct slice above = path_parent(slice_strip_end(slice_of(out->url), "/"));
    bool is_only_host = slice_contains(above, "://") && !url_split(above).rest.len;
    above = is_only_host ? SLICE("") : path_name(above);
    out->publisher =
        arena_string(arena, slice_contains(above, ":") ? slice_from(above, slice_find_byte(above, ':') + 1) : above);
    return (*out->url != '-' &&
            (!*out->ref || (*out->ref != '-' && slice_only(slice_of(out->ref), SET_ALNUM "/._-@")))) ||
           fail(err, ERROR_USAGE, "'%s' is not a branch, tag or commit of a repository", source);
}

/* posix_spawn() takes no constant strings. */
static char *writable_copy(struct arena *arena, const char *text)
{
    return memcpy(arena_bytes(arena, strlen(text) + 1), text, strlen(text) + 1);
}

/* `words` follow the options that every call has, and end with NULL. */
static bool run_git(struct arena *arena, const char *folder, const char *const *words, struct slice *output,
                    struct error *err)
{
    const char *options[] = {"git", "-c", "protocol.ext.allow=never", "-c", "gc.auto=0", "--git-dir", folder};
    AUTO_CLOSE int log = -1;
    struct LIST_OF(char *) command = {0};
    posix_spawn_file_actions_t actions;
    pid_t pid;
    int status = 0;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        LIST_PUSH(arena, &command, writable_copy(arena, options[i]));
    for (const char *const *word = words; *word; word++)
        LIST_PUSH(arena, &command, writable_copy(arena, *word));
    LIST_PUSH(arena, &command, NULL);
    if (!fs_memory_file(SLICE(""), &log, err))
        return false;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    errno = posix_spawnp(&pid, "git", &actions, NULL, command.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (errno || waitpid(pid, &status, 0) < 0 || lseek(log, 0, SEEK_SET) != 0)
        return fail_errno(err, "starting git");
    if (!fs_read_all(arena, log, OUTPUT_BYTES, output, err))
        return false;
    *output = slice_trim(*output);
    return status == 0 || fail(err, ERROR_INPUT, "git %s: %.*s", words[0],
                               SLICE_ARGS(slice_range(*output, 0, slice_span_until(*output, "\r\n"))));
}

bool upstream_fetch(struct arena *arena, const struct git_upstream *upstream, const char *folder, const char **commit,
                    struct error *err)
{
    const char *ref = *upstream->ref ? upstream->ref : "HEAD";
    struct slice output;
    if (!run_git(arena, folder, (const char *[]){"init", "--quiet", "--bare", "--template=", NULL}, &output, err) ||
        !run_git(arena, folder,
                 (const char *[]){"fetch", "--quiet", "--depth=1", "--no-tags", "--", upstream->url, ref, NULL},
                 &output, err) ||
        !run_git(arena, folder, (const char *[]){"rev-parse", "--verify", "FETCH_HEAD^{commit}", NULL}, &output, err))
        return false;
    *commit = arena_string(arena, output);
    return slice_only(output, SET_DIGITS "abcdef") || fail(err, ERROR_SYSTEM, "git named no commit");
}
