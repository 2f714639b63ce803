/* The `workspace` commands. */
#include "runner/vault/workspace.h"
#include "cli/prompt.h"
#include "lib/base/amount.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#include <sys/stat.h>
#include <unistd.h>

enum { PATHS_SHOWN = 3 };

/* At the command's --revision. */
static bool open_named(const struct invocation *invocation, struct workspace *workspace, struct revision *revision,
                       struct error *err)
{
    AUTO_VAULT vault = {0};
    struct vault_access access = prompt_vault_access(invocation);
    uint64_t number = REVISION_LATEST;
    return (!invocation_option(invocation, OPTION_REVISION) ||
            amount_parse(invocation_option(invocation, OPTION_REVISION), AMOUNT_COUNT, "--revision", &number, err)) &&
           vault_open(invocation->arena, &access, false, &vault, err) &&
           workspace_open(&vault, invocation->operands.items[0], workspace, err) &&
           workspace_revision(workspace, invocation->arena, number, revision, err);
}

static bool change_list(struct invocation *invocation, bool creates, struct error *err)
{
    AUTO_VAULT vault = {0};
    struct vault_access access = prompt_vault_access(invocation);
    const char *name = invocation->operands.items[0];
    if (!vault_open(invocation->arena, &access, true, &vault, err) ||
        !(creates ? workspace_create : workspace_delete)(&vault, name, err))
        return false;
    invocation_tell(invocation,
                    json_pack("{s:i, s:s, s:b}", "schema", 1, "name", name, creates ? "created" : "removed", true),
                    "%s the workspace %s", creates ? "Made" : "Deleted", name);
    return true;
}

bool command_workspace_create(struct invocation *invocation, struct error *err)
{
    return change_list(invocation, true, err);
}

bool command_workspace_delete(struct invocation *invocation, struct error *err)
{
    return (!invocation_option(invocation, OPTION_YES) && prompt_is_possible() &&
            !prompt_confirm("Delete it, with its history, for good?")) ||
           change_list(invocation, false, err);
}

bool command_workspace_list(struct invocation *invocation, struct error *err)
{
    AUTO_VAULT vault = {0};
    AUTO_WORKSPACE workspace = {0};
    struct revision revision = {0};
    if (invocation->operands.count ? !open_named(invocation, &workspace, &revision, err)
                                   : !vault_open(invocation->arena, &(struct vault_access){0}, false, &vault, err))
        return false;
    LIST_EACH (entry, &vault.entries)
        if (strcmp(entry->scope, VAULT_WORKSPACES) == 0)
            invocation_tell(invocation,
                            json_pack("{s:i, s:o, s:o}", "schema", 1, "name", json_text(entry->name), "time",
                                      json_text(entry->time)),
                            "%-23s made %.10s", entry->name, entry->time);
    LIST_EACH (file, &revision.files)
        invocation_tell(
            invocation,
            json_pack("{s:i, s:o, s:I}", "schema", 1, "path", json_text(file->path), "size", (json_int_t)file->size),
            "%10zu  %s", file->size, file->path);
    return true;
}

static const char *path_in(struct arena *arena, const char *typed)
{
    struct slice path = slice_of(typed);
    slice_take_prefix(&path, "/workspace/");
    return arena_string(arena, path_normalise(arena, path));
}

static void print_commit(const struct invocation *invocation, const struct commit *commit,
                         const struct strings *received, const struct strings *left_out)
{
    json_t *conflicts = json_array();
    LIST_EACH (path, left_out)
        invocation_remark(invocation, WORKSPACE_LEFT_OUT, *path);
    LIST_EACH (conflict, &commit->conflicts) {
        invocation_remark(invocation, "%s", snapshot_describe_conflict(invocation->arena, conflict));
        json_array_append_new(
            conflicts, json_pack("{s:o, s:o}", "path", json_text(conflict->path), "copy", json_text(conflict->copy)));
    }
    invocation_tell(invocation,
                    json_pack("{s:i, s:I, s:o, s:o, s:o, s:o}", "schema", 1, "revision",
                              (json_int_t)commit->revision.number, "stored", json_texts(&commit->changed), "received",
                              json_texts(received), "conflicts", conflicts, "left_out", json_texts(left_out)),
                    "Revision %zu: %zu change%s stored%s", (size_t)commit->revision.number, commit->changed.count,
                    plural(commit->changed.count),
                    received->count ? arena_printf(invocation->arena, ", %zu received", received->count) : "");
}

static bool store_source(const struct workspace *w, const char *source, const char *path, struct snapshot *files,
                         struct strings *left_out, struct error *err)
{
    AUTO_CLOSE int fd = strcmp(source, "-") == 0 ? dup(STDIN_FILENO) : open(source, O_RDONLY | O_CLOEXEC);
    struct stat status;
    struct slice bytes;
    if (fd < 0 || fstat(fd, &status) != 0)
        return fail_errno(err, "%s", source);
    if (!S_ISDIR(status.st_mode))
        return workspace_check_path(path, err) && fs_read_all(w->arena, fd, LIMIT_WORKSPACE_BYTES, &bytes, err) &&
               workspace_store(w, path, bytes, files, err);
    if ((*path && !workspace_check_path(path, err)) || !workspace_store_tree(w, fd, files, left_out, err))
        return false;
    LIST_EACH (file, files)
        file->path = path_join(w->arena, path, file->path);
    return true;
}

bool command_workspace_put(struct invocation *invocation, struct error *err)
{
    AUTO_WORKSPACE workspace = {0};
    struct revision head;
    struct snapshot added = {0}, replaced = {0};
    struct strings left_out = {0};
    struct commit commit;
    const char *source = invocation->operands.items[1],
               *name = arena_string(invocation->arena, path_name(slice_strip_end(slice_of(source), "/")));
    const char *typed = invocation->operands.count > 2 ? invocation->operands.items[2] : name;
    if (strcmp(typed, "-") == 0)
        return fail(err, ERROR_USAGE, "standard input needs a PATH to be stored at");
    const char *path = path_in(invocation->arena,
                               slice_ends(slice_of(typed), "/") ? path_join(invocation->arena, typed, name) : typed);
    AUTO_CLOSE int hold = -1;
    if (!open_named(invocation, &workspace, &head, err) || !workspace_hold(&workspace, &hold, err) ||
        !store_source(&workspace, source, strcmp(path, ".") == 0 ? "" : path, &added, &left_out, err))
        return false;
    LIST_EACH (file, &added)
        if (snapshot_find(&head.files, file->path))
            LIST_PUSH(invocation->arena, &replaced, *snapshot_find(&head.files, file->path));
    if (!workspace_commit(&workspace, &replaced, &added, "put", &commit, err))
        return false;
    print_commit(invocation, &commit, &(struct strings){0}, &left_out);
    return true;
}

bool command_workspace_get(struct invocation *invocation, struct error *err)
{
    AUTO_WORKSPACE workspace = {0};
    struct revision revision;
    struct slice bytes;
    const char *path = path_in(invocation->arena, invocation->operands.items[1]),
               *target = invocation->operands.count > 2 ? invocation->operands.items[2] : "-";
    if (!open_named(invocation, &workspace, &revision, err))
        return false;
    const struct snapshot_file *file = snapshot_find(&revision.files, path);
    if (!file)
        return fail(err, ERROR_NOT_FOUND, "the workspace %s has no file %s; `skillvet workspace list %s` shows them",
                    workspace.name, path, workspace.name);
    if (!workspace_read(&workspace, invocation->arena, file, &bytes, err))
        return false;
    if (strcmp(target, "-") != 0)
        return fs_replace_file(target, bytes, 0600, err);
    if (!isatty(STDOUT_FILENO))
        return fs_write_all(STDOUT_FILENO, bytes, err);
    for (struct slice line; slice_next(&bytes, '\n', &line); output_newline(&invocation->out)) /* a skill wrote it */
        output_bytes(&invocation->out, STYLE_PLAIN, line);
    return true;
}

bool command_workspace_sync(struct invocation *invocation, struct error *err)
{
    AUTO_WORKSPACE workspace = {0};
    struct revision readable;
    struct commit commit;
    struct strings received, left_out = {0};
    if (!open_named(invocation, &workspace, &readable, err) ||
        !workspace_sync(&workspace, invocation->operands.items[1], &commit, &received, &left_out, err))
        return false;
    print_commit(invocation, &commit, &received, &left_out);
    return true;
}

bool command_workspace_history(struct invocation *invocation, struct error *err)
{
    AUTO_WORKSPACE workspace = {0};
    struct revision head;
    struct revision_numbers all;
    if (!open_named(invocation, &workspace, &head, err) ||
        !workspace_revisions(&workspace, invocation->arena, &all, err))
        return false;
    for (size_t at = 0; at < all.count; at++) {
        uint64_t number = all.items[at];
        AUTO_ARENA *arena = arena_open();
        struct revision before, after;
        struct buffer some = {.arena = arena};
        if (!workspace_revision(&workspace, arena, at ? all.items[at - 1] : 0, &before, err) ||
            !workspace_revision(&workspace, arena, number, &after, err))
            return false;
        struct strings changed = snapshot_changes(arena, &before.files, &after.files);
        for (size_t i = 0; i < MIN(changed.count, PATHS_SHOWN); i++)
            buffer_printf(&some, "%s%s%s", i ? ", " : "", changed.items[i],
                          snapshot_find(&after.files, changed.items[i]) ? "" : " (deleted)");
        invocation_tell(invocation,
                        json_pack("{s:i, s:I, s:o, s:o, s:o}", "schema", 1, "revision", (json_int_t)number, "time",
                                  json_text(after.time), "by", json_text(after.by), "changed", json_texts(&changed)),
                        "%4zu  %s  %s: %s%s", (size_t)number, after.time, after.by, buffer_string(&some),
                        changed.count > PATHS_SHOWN ? arena_printf(arena, " and %zu more", changed.count - PATHS_SHOWN)
                                                    : "");
    }
    return true;
}

bool command_workspace_prune(struct invocation *invocation, struct error *err)
{
    AUTO_WORKSPACE workspace = {0};
    struct revision head;
    struct pruned pruned;
    uint64_t keep;
    if (!slice_to_number(slice_of(invocation_option(invocation, OPTION_KEEP)), &keep) || !keep)
        return fail(err, ERROR_USAGE, "workspace prune needs --keep, with the number of revisions to keep, at least 1");
    if (!open_named(invocation, &workspace, &head, err) || !workspace_prune(&workspace, keep, &pruned, err))
        return false;
    invocation_tell(invocation,
                    json_pack("{s:i, s:I, s:I}", "schema", 1, "revisions", (json_int_t)pruned.revisions, "bytes",
                              (json_int_t)pruned.bytes),
                    "Deleted %zu revision%s, which freed %zu KB", pruned.revisions, plural(pruned.revisions),
                    (pruned.bytes + 1023) / 1024);
    return true;
}
