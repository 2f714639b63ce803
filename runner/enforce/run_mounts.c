#include "runner/enforce/run_mounts.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/user.h"
#include "sandbox-tester/internet/conversation.h"
#include "sandbox/net/authority.h"

#include <sys/stat.h>

/* The sandbox has its own of each. The host's /tmp holds other programs' sockets. */
#define NEVER_SHARED \
    "/ /tmp /var/tmp /etc /var /run /home /etc/passwd /etc/group /etc/hosts /etc/resolv.conf /etc/nsswitch.conf"

static const char *rebase(struct arena *arena, const char *path, const char *from, const char *to)
{
    struct slice rest;
    return path_within(slice_of(path), slice_of(from), &rest) ? path_join(arena, to, arena_string(arena, rest)) : path;
}

static const char *run_mounts_inner(const struct run_mounts *run_mounts, struct arena *arena, const char *path)
{
    return rebase(arena, path, run_mounts->home, jail_home(&run_mounts->jail));
}

const char *run_mounts_host(const struct run_mounts *run_mounts, struct arena *arena, const char *path)
{
    return rebase(arena, run_mounts_inner(run_mounts, arena, path), jail_home(&run_mounts->jail), run_mounts->home);
}

bool run_mounts_is_below(const char *path, const char *folders)
{
    for (struct slice rest = slice_of(folders), folder, inner; slice_next(&rest, ' ', &folder);)
        if (path_within(slice_of(path), folder, &inner))
            return true;
    return false;
}

bool run_mounts_may_share(const struct run_mounts *run_mounts, const char *inner, const char *host)
{
    LIST_EACH (hidden, &run_mounts->plan->hidden)
        if (path_is_within(fs_real_path(run_mounts->arena, host), *hidden))
            return false;
    bool is_taken = run_mounts_is_below(inner, RUN_MOUNTS_NOTHING_BELOW) ||
                    (run_mounts->plan->workspace && path_is_within(inner, ENFORCE_WORKSPACE));
    return !is_taken && !slice_among(slice_of(inner), NEVER_SHARED) && !path_is_within(host, run_mounts->plan->folder);
}

/* Any skill's run may have left the link. This only explains: what opens the path later follows none either. */
bool run_mounts_has_link(const struct run_mounts *run_mounts, const char *host)
{
    struct stat status;
    for (struct slice path = slice_of(host); path.len > 1; path = path_parent(path)) {
        const char *link = arena_string(run_mounts->arena, path);
        if (lstat(link, &status) != 0 || !S_ISLNK(status.st_mode))
            continue;
        run_mounts->plan->tell(arena_printf(run_mounts->arena, "left out %s: %s is a link, which no approval follows",
                                            host, strcmp(host, link) == 0 ? "it" : link),
                               run_mounts->plan->context);
        return true;
    }
    return false;
}

/* Outer ones first, and writing before reading. */
static int by_path(const void *left, const void *right)
{
    const struct share *a = left, *b = right;
    int order = ORDER(slice_strip_end(slice_of(a->inner), "/").len, slice_strip_end(slice_of(b->inner), "/").len);
    return order ? order : ORDER(b->is_writable, a->is_writable);
}

static bool lend(struct run_mounts *run_mounts, const struct share *share, struct error *err)
{
    struct copied_file copied_file;
    if (!copied_file_read(run_mounts->arena, share->host, share->inner, &copied_file, err))
        return false;
    LIST_PUSH(run_mounts->arena, &run_mounts->copied_files, copied_file);
    LIST_PUSH(run_mounts->arena, &run_mounts->jail.files,
              {copied_file.before.ptr
                   ? copied_file.inner
                   : arena_printf(run_mounts->arena, "%.*s/", SLICE_ARGS(path_parent(slice_of(copied_file.inner)))),
               copied_file.before});
    return true;
}

static bool add_share(struct run_mounts *run_mounts, struct share share, struct error *err)
{
    struct stat status;
    struct error absent;
    AUTO_CLOSE int made = -1;
    bool is_tree = slice_ends(slice_of(share.inner), "/"), is_nested = false;
    share.inner = arena_string(run_mounts->arena, slice_strip_end(slice_of(share.inner), "/"));
    share.host = run_mounts_host(run_mounts, run_mounts->arena, share.inner);
    LIST_EACH (outer, &run_mounts->jail.shares) {
        if (path_is_within(share.inner, outer->inner) && outer->is_writable >= share.is_writable)
            return true;
        is_nested = is_nested || path_is_within(share.inner, outer->inner);
    }
    LIST_EACH (copied_file, &run_mounts->copied_files)
        if (path_is_within(share.inner, copied_file->inner))
            return true;
    if (!*share.inner || !run_mounts_may_share(run_mounts, share.inner, share.host) ||
        run_mounts_has_link(run_mounts, share.host) ||
        (is_tree && share.is_writable && !fs_make_beneath(FS_FROM_TOP, slice_of(share.host), 0700, &made, &absent)))
        return true;
    if (project_shows(run_mounts, share.host))
        return true;
    bool exists = stat(share.host, &status) == 0;
    if (share.is_writable && !is_nested &&
        (!exists || (S_ISREG(status.st_mode) && (size_t)status.st_size <= COPIED_FILE_BYTES)) &&
        (path_is_within(share.inner, jail_home(&run_mounts->jail)) || path_is_within(share.inner, "/tmp")))
        return lend(run_mounts, &share, err);
    /* Without its final slash, an approval is of one file. */
    if (exists && (is_tree ? S_ISDIR(status.st_mode) : !S_ISDIR(status.st_mode)))
        LIST_PUSH(run_mounts->arena, &run_mounts->jail.shares, share);
    return true;
}

/* Taken for a file, a path that leads to another approved one would stand in its way. */
static bool is_only_a_way(const struct shares *wanted, const struct share *share)
{
    struct slice inner;
    if (slice_ends(slice_of(share->inner), "/"))
        return false;
    LIST_EACH (other, wanted)
        if (path_within(slice_of(other->inner), slice_of(share->inner), &inner) && inner.len)
            return true;
    return false;
}

/* Those outside the project. A folder's ends in a slash. */
static struct shares approved_paths(struct run_mounts *run_mounts)
{
    struct arena *arena = run_mounts->arena;
    struct shares wanted = {0};
    LIST_EACH (c, &run_mounts->plan->approved) {
        if ((c->kind != CAPABILITY_READ && c->kind != CAPABILITY_WRITE) || *c->value == '.')
            continue;
        const char *named = *c->value == '~' ? arena_printf(arena, "%s%s", run_mounts->home, c->value + 1) : c->value;
        const char *inner = run_mounts_inner(run_mounts, arena, path_normalise(arena, slice_of(named)).ptr),
                   *host = run_mounts_host(run_mounts, arena, inner);
        bool is_tree = slice_ends(slice_of(c->value), "/"), is_writable = c->kind == CAPABILITY_WRITE;
        if (programs_is_profile(run_mounts, host))
            continue;
        LIST_PUSH(arena, &wanted,
                  {.inner = arena_printf(arena, "%s%s", inner, is_tree ? "/" : ""), .is_writable = is_writable});
        if (run_mounts_may_share(run_mounts, inner, host))
            LIST_PUSH(arena, &run_mounts->guard.openings, {host, is_tree, is_writable, .is_approved = true});
    }
    LIST_SORT(&wanted, by_path);
    return wanted;
}

/* Mounted, even inside the project, since that is faster than the view. */
static void add_tool(struct run_mounts *run_mounts, const char *path)
{
    const char *inner = run_mounts_inner(run_mounts, run_mounts->arena, path);
    LIST_EACH (share, &run_mounts->jail.shares)
        if (strcmp(share->inner, inner) == 0)
            return;
    if (!fs_exists(path) || strcmp(fs_real_path(run_mounts->arena, path), path) != 0 ||
        !run_mounts_may_share(run_mounts, inner, path))
        return;
    LIST_PUSH(run_mounts->arena, &run_mounts->jail.shares, {.host = path, .inner = inner});
    LIST_PUSH(run_mounts->arena, &run_mounts->guard.openings, {path, .is_tree = true, .is_approved = true});
}

static bool add_paths(struct run_mounts *run_mounts, struct error *err)
{
    struct arena *arena = run_mounts->arena;
    struct shares wanted = approved_paths(run_mounts), *shares = &run_mounts->jail.shares;
    if (run_mounts->jail.home)
        project_open(run_mounts);
    LIST_EACH (share, &wanted)
        if (!run_mounts->plan->is_trial && !is_only_a_way(&wanted, share) && !add_share(run_mounts, *share, err))
            return false;
    LIST_EACH (path, &run_mounts->tools)
        add_tool(run_mounts, *path);
    LIST_EACH (share, shares)
        LIST_EACH (hidden, &run_mounts->plan->hidden)
            if (path_is_within(*hidden, share->host) && !project_shows(run_mounts, *hidden))
                LIST_PUSH(arena, &run_mounts->jail.hidden, rebase(arena, *hidden, share->host, share->inner));
    LIST_EACH (share, &run_mounts->viewed)
        LIST_PUSH(arena, shares, *share);
    LIST_SORT(shares, by_path);
    return true;
}

const char *run_mounts_variable(const struct enforce_plan *plan, const char *name)
{
    const char *value = NULL;
    LIST_EACH (variable, &plan->variables)
        value = strncmp(*variable, name, strlen(name)) == 0 && (*variable)[strlen(name)] == '='
                    ? *variable + strlen(name) + 1
                    : value;
    return value;
}

static void add_variables_and_hosts(struct run_mounts *run_mounts)
{
    struct arena *arena = run_mounts->arena;
    LIST_PUSH(arena, &run_mounts->jail.environment, "NODE_OPTIONS=--use-openssl-ca");
    LIST_PUSH(arena, &run_mounts->jail.environment, "npm_config_update_notifier=false");
    LIST_EACH (c, &run_mounts->plan->approved) {
        bool is_variable = c->kind == CAPABILITY_ENV || (c->kind == CAPABILITY_NETWORK && *c->value == '$');
        const char *name = c->value + (*c->value == '$');
        const char *value = is_variable && !slice_among(slice_of(name), RUN_MOUNTS_OWN_VARIABLES) &&
                                    !slice_starts(slice_of(name), "SKILLVET_")
                                ? run_mounts_variable(run_mounts->plan, name)
                                : NULL;
        const char *host = c->kind != CAPABILITY_NETWORK ? NULL
                           : is_variable                 ? reach_host_of(arena, slice_of(value))
                                                         : c->value;
        if (value && c->kind == CAPABILITY_ENV)
            LIST_PUSH(arena, &run_mounts->jail.environment, arena_printf(arena, "%s=%s", name, value));
        if (host)
            LIST_PUSH(arena, &run_mounts->network.relay.reachable, host);
        if (c->kind == CAPABILITY_LISTEN)
            LIST_PUSH(arena, &run_mounts->network.open_ports, c->value);
    }
}

static bool add_certificates(struct run_mounts *run_mounts, struct error *err)
{
    struct buffer all = {.arena = run_mounts->arena};
    struct slice trusted, ours;
    if (!internet_certificates(run_mounts->arena, &run_mounts->network, &trusted, err))
        return false;
    if (run_mounts->plan->interceptor) {
        if (!authority_certificate(&ours, err))
            return false;
        buffer_printf(&all, "%.*s%.*s", SLICE_ARGS(ours), SLICE_ARGS(trusted));
        trusted = buffer_slice(&all);
    }
    LIST_PUSH(run_mounts->arena, &run_mounts->jail.files, {JAIL_CERTIFICATES, trusted});
    return true;
}

bool run_mounts_make(struct arena *arena, const struct enforce_plan *plan, struct run_mounts *run_mounts,
                     struct error *err)
{
    const char *home;
    if (!user_path(arena, USER_HOME, "", &home, err))
        return false;
    home = fs_real_path(arena, home);
    *run_mounts = (struct run_mounts){
        arena,
        plan,
        home,
        .jail.home = project_is_approved(&plan->approved) ? home : NULL,
        .network = {.is_real = !plan->is_trial,
                    .relay = {.requests = plan->requests, .bytes = plan->bytes, .interceptor = plan->interceptor},
                    .responder = plan->is_trial ? &fake_internet : NULL,
                    .is_limited = true},
        .guard = {arena, home, plan->folder, plan->hidden, .hides_all_secrets = plan->is_trial}};
    if (slice_among(slice_of(run_mounts->home), NEVER_SHARED))
        return fail(err, ERROR_REFUSED, "HOME is %s, which is not a folder of your own", run_mounts->home);
    const char *folder = run_mounts_inner(run_mounts, arena, plan->folder);
    run_mounts->jail = (struct jail_plan){
        plan->bundle,
        folder,
        folder,
        .allowance = {0, plan->memory ? plan->memory : LIMIT_RUN_MEMORY, LIMIT_RUN_DISK, LIMIT_RUN_FILES, 0},
        .home = run_mounts->jail.home,
        .writable_folder = plan->writes_workspace ? ENFORCE_WORKSPACE : NULL,
        .seals_bundle = true,
        .inherits_streams = !plan->capture};
    /* It says, as a shell would, if the command is not there. */
    LIST_PUSH(arena, &run_mounts->jail.command, "/usr/bin/env");
    LIST_PUSH(arena, &run_mounts->jail.command, "--");
    LIST_EACH (word, &plan->command)
        LIST_PUSH(arena, &run_mounts->jail.command, *word);
    if (!path_is_within(run_mounts->home, jail_home(&run_mounts->jail)))
        LIST_PUSH(arena, &run_mounts->jail.links, {run_mounts->home, SLICE(JAIL_HOME)});
    if (plan->workspace) {
        LIST_PUSH(arena, &run_mounts->jail.files, {ENFORCE_WORKSPACE "/", SLICE("")});
        LIST_EACH (file, plan->workspace)
            LIST_PUSH(arena, &run_mounts->jail.files, {path_join(arena, ENFORCE_WORKSPACE, file->path), file->bytes});
    }
    add_variables_and_hosts(run_mounts);
    programs_add(run_mounts);
    packages_add(run_mounts);
    if (programs_has(run_mounts, SLICE("git")))
        git_add_settings(run_mounts);
    return add_certificates(run_mounts, err) && add_paths(run_mounts, err);
}
