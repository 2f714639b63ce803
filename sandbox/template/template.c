#include "sandbox/template/template.h"

#include "lib/base/buffer.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/user.h"
#include "lib/skill/limits.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define DESCRIPTION "template.json"
#define TREE "tree"

enum { FORMAT = 1, LONGEST_NAME = 64 };

struct copier {
    struct template *template;
    struct buffer listing;
};

static bool store_folder(struct arena *arena, const char **out, struct error *err)
{
    return user_path(arena, USER_DATA, "skillvet/templates", out, err);
}

bool template_check_name(const char *name, struct error *err)
{
    struct slice text = slice_of(name);
    return (slice_only(text, SET_ALNUM "._-") && slice_span(text, SET_ALNUM) && text.len <= LONGEST_NAME) ||
           fail(err, ERROR_USAGE, "'%s' is not a template's name: use up to %d letters, digits, dots and hyphens", name,
                LONGEST_NAME);
}

static bool locate(struct arena *arena, const char *name, const char **folder, struct error *err)
{
    if (!template_check_name(name, err) || !store_folder(arena, folder, err))
        return false;
    *folder = path_join(arena, *folder, name);
    return fs_exists(*folder) ||
           fail(err, ERROR_NOT_FOUND, "there is no template '%s'; `skillvet template list` shows them", name);
}

bool template_find(struct arena *arena, const char *name, struct template *out, struct error *err)
{
    const char *folder;
    struct slice text;
    json_auto_t *json = NULL;
    if (!locate(arena, name, &folder, err))
        return false;
    if (!fs_read_file(arena, AT_FDCWD, path_join(arena, folder, DESCRIPTION), 8 * MEGABYTE, &text, err) ||
        !json_parse(text, &json, err))
        return wrap(err, "template '%s' is damaged; build it again", name);
    *out = (struct template){
        .name = name,
        .folder = fs_real_path(arena, path_join(arena, folder, TREE)),
        .built = json_get_text(arena, json, "built"),
        .files = (size_t)json_get_number(json, "files"),
        .bytes = (size_t)json_get_number(json, "bytes"),
    };
    return (json_get_number(json, "format") == FORMAT && out->built && fs_exists(out->folder) &&
            json_get_texts(arena, json, "packages", &out->packages) &&
            digest_parse(slice_of(json_get_text(arena, json, "digest")), &out->digest)) ||
           fail(err, ERROR_INPUT, "template '%s' is damaged or from a newer skillvet; build it again", name);
}

bool template_list(struct arena *arena, struct templates *out, struct error *err)
{
    const char *folder;
    struct fs_entries entries;
    struct error unfinished;
    *out = (struct templates){0};
    if (!store_folder(arena, &folder, err) || !fs_list_path(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        if (!template_check_name(entry->name, &unfinished))
            continue;
        LIST_PUSH(arena, out, {0});
        if (!template_find(arena, entry->name, LIST_LAST(out), err))
            return false;
    }
    return true;
}

bool template_remove(const char *name, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *folder;
    return locate(arena, name, &folder, err) && scratch_discard(folder, err);
}

static void note_package(struct copier *copier, struct slice path, struct slice bytes)
{
    struct arena *arena = copier->listing.arena;
    struct slice folder = path_parent(path), above = path_parent(folder), name, version;
    if (slice_is(above, "python") && slice_is(path_name(path), "METADATA") &&
        slice_take_suffix(&folder, ".dist-info") && slice_cut_last(path_name(folder), '-', &name, &version))
        LIST_PUSH(arena, &copier->template->packages,
                  arena_printf(arena, "pkg:pypi/%.*s@%.*s", SLICE_ARGS(name), SLICE_ARGS(version)));
    above = slice_starts(path_name(above), "@") ? path_parent(above) : above;
    if (!slice_is(path_name(path), "package.json") || !slice_is(path_name(above), "node_modules") ||
        bytes.len > MEGABYTE)
        return;
    json_auto_t *json = json_loadb(bytes.ptr, bytes.len, 0, NULL);
    const char *number = json_get_text(arena, json, "version");
    LIST_PUSH(arena, &copier->template->packages,
              arena_printf(arena, "pkg:npm/%.*s@%s", SLICE_ARGS(slice_from(folder, above.len + 1)),
                           number ? number : "unknown"));
}

/* A link is copied as a link. Nothing follows it here, and a sandbox finds only its own files through it. */
static bool copy_entry(struct copier *copier, int from, int to, const struct fs_entry *entry, const char *path,
                       struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int fd = -1;
    struct stat status;
    struct slice bytes = slice_of(S_ISLNK(entry->type) ? fs_read_link(arena, from, entry->name) : "");
    if (S_ISLNK(entry->type) && symlinkat(bytes.ptr, to, entry->name) != 0)
        return fail_errno(err, "creating %s", path);
    if (!S_ISLNK(entry->type) && !S_ISREG(entry->type))
        return fail(err, ERROR_INPUT, "%s is not a file, folder or link", path);
    if (S_ISREG(entry->type) && !(fs_open_beneath(from, entry->name, O_RDONLY, &fd, err) && fstat(fd, &status) == 0 &&
                                  fs_read_all(arena, fd, LIMIT_TEMPLATE_DISK - copier->template->bytes, &bytes, err) &&
                                  fs_create_file(to, entry->name, bytes, status.st_mode & S_IXUSR ? 0555 : 0444, err)))
        return wrap(err, "copying %s", path);
    buffer_printf(&copier->listing, "%s %c%s%c", digest_of(bytes).hex, S_ISLNK(entry->type) ? '@' : ' ', path, '\0');
    copier->template->files++;
    copier->template->bytes += bytes.len;
    note_package(copier, slice_of(path), bytes);
    return true;
}

static bool copy_folder(struct copier *copier, int from, int parent, const char *name, const char *path,
                        struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int to = -1;
    struct fs_entries entries;
    if (slice_count_byte(slice_of(path), '/') > LIMIT_FOLDER_DEPTH)
        return fail(err, ERROR_LIMIT, "the packages pass the limit of %zu folders deep", LIMIT_FOLDER_DEPTH);
    if (!fs_list(arena, from, &entries, err) || !fs_make_folders(parent, name, 0755, err) ||
        !fs_open_beneath(parent, name, O_DIRECTORY, &to, err))
        return false;
    LIST_EACH (entry, &entries) {
        AUTO_CLOSE int inner = -1;
        const char *inner_path = path_join(arena, path, entry->name);
        if (S_ISDIR(entry->type) ? !fs_open_beneath(from, entry->name, O_DIRECTORY, &inner, err) ||
                                       !copy_folder(copier, inner, to, entry->name, inner_path, err)
                                 : !copy_entry(copier, from, to, entry, inner_path, err))
            return false;
    }
    return true;
}

bool template_store(struct arena *arena, const char *name, int tree, struct template *out, struct error *err)
{
    AUTO_SCRATCH scratch = {0};
    AUTO_CLOSE int root = -1;
    const char *store;
    struct copier copier = {out, {.arena = arena}};
    *out = (struct template){.name = name, .built = clock_timestamp(arena)};
    if (!store_folder(arena, &store, err) || !fs_make_folders(AT_FDCWD, store, 0700, err) ||
        !scratch_make(arena, store, &scratch, err) || !fs_open(AT_FDCWD, scratch.path, O_DIRECTORY, &root, err))
        return false;
    /* Root's sandboxes read it as another user. */
    mode_t mask = umask(022);
    bool copied = copy_folder(&copier, tree, root, TREE, "", err);
    umask(mask);
    out->digest = digest_of(buffer_slice(&copier.listing));
    json_auto_t *json =
        json_pack("{s:i, s:s, s:s, s:I, s:I, s:o}", "format", FORMAT, "digest", digest_format(arena, &out->digest),
                  "built", out->built, "files", (json_int_t)out->files, "bytes", (json_int_t)out->bytes, "packages",
                  json_texts(&out->packages));
    if (!copied || !fs_create_file(root, DESCRIPTION, slice_of(json_format(arena, json)), 0644, err))
        return false;
    /* After an exchange, the scratch folder is the old template. */
    const char *folder = path_join(arena, store, name);
    bool (*move)(const char *, const char *) = fs_exists(folder) ? system_exchange : system_rename_new;
    return (system_sync_tree(root) && move(scratch.path, folder) && fs_sync_name(folder)) ||
           fail_errno(err, "storing %s", folder);
}
