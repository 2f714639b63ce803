#include "importer/local_state.h"

#include "importer/ignore.h"
#include "importer/originals.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "lib/skill/report.h"

#include <sys/stat.h>

#define SECRET_NAMES ".netrc .npmrc .pypirc .pgpass id_rsa id_ecdsa id_ed25519"
#define STATE_EXTENSIONS "env pem key p12 pfx db db-wal db-shm sqlite sqlite3 log pickle session"
#define SECRET_WORDS \
    "credentials credential creds secret secrets token tokens key keys apikey auth oauth cookie cookies session " \
    "sessions wallet"
#define STATE_WORDS "config settings local state cache history"
/* Authors ship files there. A skill at work does not write to them. */
#define CONTENT_FOLDERS "assets references reference resources docs fixtures schemas tests"
#define STATE_FOLDERS "state cache logs tmp sessions memory secrets credentials"
#define EXAMPLE_WORDS "example examples sample samples template templates schema dist"

#define USUAL_NAMES \
    "readme license licence notice changelog contributing package package-lock requirements pyproject tsconfig"

enum { INSTALL_SECONDS = 10 }; /* unpacking takes a moment */

bool local_state_is_generated(struct slice name)
{
    return slice_among(name, "node_modules .venv venv");
}

static bool has_word(struct slice text, const char *separators, const char *words)
{
    for (struct slice word; slice_next_word(&text, separators, &word);)
        if (slice_among_nocase(word, words))
            return true;
    return false;
}

/* An editor's backup is as private as its original. */
static struct slice original_name(struct slice path)
{
    struct slice name = slice_strip_end(path_name(path), "~");
    while (slice_among_nocase(path_extension(name), "bak backup old orig save"))
        name.len -= path_extension(name).len + 1;
    return name;
}

static bool is_named_as_secret(struct slice path)
{
    struct slice name = original_name(path);
    return slice_among_nocase(name, SECRET_NAMES) ||
           (slice_starts_nocase(name, ".env") && !has_word(name, "._-", EXAMPLE_WORDS));
}

static bool is_essential(const struct file *file)
{
    struct slice path = slice_of(file->path);
    return bundle_is_main_name(path) ||
           (!is_named_as_secret(path) &&
            (language_of_file(path, file->bytes) >= LANGUAGE_SHELL || language_is_native(file->bytes)));
}

static bool is_named_as_state(struct slice path)
{
    struct slice name = original_name(path), extension = path_extension(name);
    bool is_data = !extension.len || slice_among_nocase(extension, "json jsonl yaml yml toml ini cfg conf txt");
    if (is_named_as_secret(path) || slice_among_nocase(extension, STATE_EXTENSIONS) ||
        has_word(path_parent(path), "/", "__pycache__"))
        return true;
    if (has_word(path_parent(path), "/", EXAMPLE_WORDS))
        return false;
    bool may_be_live = is_data && !has_word(name, "._-", EXAMPLE_WORDS);
    if (may_be_live && has_word(name, "._-", SECRET_WORDS))
        return true;
    if (has_word(path_parent(path), "/", CONTENT_FOLDERS))
        return has_word(path_parent(path), "/.", SECRET_WORDS);
    return has_word(path_parent(path), "/.", STATE_FOLDERS) || (may_be_live && has_word(name, "._-", STATE_WORDS));
}

static bool is_ignored(const struct ignore_rules *rules, struct slice path)
{
    for (struct slice part = path; part.len; part = path_parent(part))
        if (ignore_match(rules, part, part.len < path.len))
            return true;
    return false;
}

static int64_t written(struct arena *arena, const struct candidate *candidate, const char *path)
{
    struct stat status;
    return lstat(path_join(arena, candidate->unread, path), &status) == 0 ? status.st_mtime : 0;
}

/* The files that may be local. A copy of an install has new times throughout, so its oldest file sets the mark. */
static struct map find_suspects(struct arena *arena, const struct candidate *c, const struct as_installed *installed)
{
    struct map suspects = {0};
    struct ignore_rules ignore = {0};
    int64_t oldest = INT64_MAX / 2;
    LIST_EACH (file, &c->files) {
        oldest = installed->time ? MIN(oldest, written(arena, c, file->path)) : oldest;
        if (ignore_is_file_name(path_name(slice_of(file->path))))
            ignore_add_file(arena, &ignore, file->path, file->bytes);
    }
    LIST_EACH (file, &c->files)
        if (!is_essential(file) &&
            (is_named_as_state(slice_of(file->path)) || is_ignored(&ignore, slice_of(file->path)) ||
             (installed->time && (fingerprint_is_dot_path(file->path) ||
                                  written(arena, c, file->path) - INSTALL_SECONDS > MAX(oldest, installed->time)))))
            map_add(arena, &suspects, slice_of(file->path));
    return suspects;
}

/* What the fingerprint does not account for is the user's. Only code makes it another skill. */
static bool find_from_hub(struct arena *arena, const struct candidate *c, const struct as_installed *installed,
                          struct map *suspects, struct map *originals)
{
    bool has_other_code = false;
    if (!originals_find(arena, c, installed, suspects, originals))
        return false;
    LIST_EACH (file, &c->files) {
        if (map_get(originals, slice_of(file->path)))
            continue;
        bool is_unknown = installed->kind == FINGERPRINT_CLAWHUB && fingerprint_is_dot_path(file->path);
        if (is_essential(file))
            has_other_code = has_other_code || !is_unknown;
        else
            map_add(arena, suspects, slice_of(file->path));
    }
    return !has_other_code;
}

static bool is_included(const struct strings *included, const char *path)
{
    AUTO_ARENA *arena = arena_open();
    LIST_EACH (typed, included) {
        struct slice inner, wanted = path_normalise(arena, slice_of(*typed));
        if (wanted.len && path_within(slice_of(path), wanted, &inner))
            return true;
    }
    return false;
}

static bool find_signed(struct arena *arena, const struct candidate *c, const struct listing *listing,
                        struct map *suspects, struct map *originals)
{
    struct map digests = {0};
    size_t same = 0;
    bool has_other_code = false;
    LIST_EACH (entry, listing)
        map_put(arena, &digests, slice_of(entry->path), &entry->digest);
    LIST_EACH (file, &c->files) {
        struct digest now = digest_of(file->bytes);
        const struct digest *then = map_get(&digests, slice_of(file->path));
        if (then && digest_equal(then, &now))
            same += map_add(arena, originals, slice_of(file->path));
        else if (is_essential(file))
            has_other_code = true;
        else if (!then)
            map_add(arena, suspects, slice_of(file->path));
    }
    return !has_other_code && same == listing->count;
}

static void hold_those(struct arena *arena, struct candidate *c, const struct map *suspects,
                       const struct map *originals)
{
    struct files all = c->files;
    c->files = (struct files){0};
    LIST_EACH (file, &all) {
        bool holds = map_get(suspects, slice_of(file->path)) && !map_get(originals, slice_of(file->path));
        struct files *list = holds ? &c->held : &c->files;
        LIST_PUSH(arena, list, *file);
        /* Bytecode is no state to keep: beside a signed script, it would run in its place. */
        if (holds)
            LIST_PUSH(
                arena, &c->omissions,
                {OMITTED_BY_RULE, file->path, slice_ends(slice_of(file->path), ".pyc") ? "a cache" : REPORT_HELD_BACK});
    }
}

static bool is_part_of_the_skill(const struct candidate *c, const struct file *file)
{
    struct slice name = path_name(slice_of(file->path)), stem, extension;
    slice_cut(name, '.', &stem, &extension);
    if (is_essential(file) || slice_among_nocase(stem, USUAL_NAMES))
        return true;
    LIST_EACH (other, &c->files)
        if (bundle_is_main_name(slice_of(other->path)) && slice_find(other->bytes, name) != SLICE_NONE)
            return true;
    return false;
}

/* Where a hub is named but no fingerprint, the files that SKILL.md names are taken to be the hub's. A folder that is no
 * install, and has no receipt, is taken to be meant for publishing as it is. */
static void list_own_files(struct arena *arena, struct candidate *c, const struct map *originals)
{
    bool is_unchecked = c->origin.changes == CHANGES_UNKNOWN;
    bool has_upstream = c->origin.slug || !is_unchecked;
    if (!has_upstream && !c->placement.group)
        return;
    LIST_EACH (file, &c->files) {
        bool is_upstreams = map_get(originals, slice_of(file->path)) ||
                            (has_upstream && is_unchecked && is_part_of_the_skill(c, file)) ||
                            (c->origin.changes == CHANGES_NONE && is_essential(file));
        if (!is_upstreams)
            LIST_PUSH(arena, &c->own_files, file->path);
    }
}

void local_state_hold(struct arena *arena, struct candidate *candidate, const struct as_installed *installed,
                      const struct strings *included)
{
    struct map suspects = find_suspects(arena, candidate, installed), originals = {0};
    bool is_ours = installed->signed_files.count > 0;
    if (is_ours || installed->fingerprint.hex[0]) {
        bool same = is_ours ? find_signed(arena, candidate, &installed->signed_files, &suspects, &originals)
                            : find_from_hub(arena, candidate, installed, &suspects, &originals);
        candidate->origin.changes = same ? CHANGES_NONE : CHANGES_MADE;
    }
    if (candidate->origin.slug && !is_ours && !is_included(included, RECEIPTS_CARD))
        receipts_drop_card(arena, candidate);
    LIST_EACH (file, &candidate->files) {
        if (!is_included(included, file->path) || !map_add(arena, &originals, slice_of(file->path)))
            continue;
        /* With a file that the fingerprint does not cover, it is no longer upstream's version. */
        if (candidate->origin.changes == CHANGES_NONE && !fingerprint_is_dot_path(file->path) &&
            strcmp(file->path, RECEIPTS_CARD) != 0)
            candidate->origin.changes = CHANGES_MADE;
    }
    hold_those(arena, candidate, &suspects, &originals);
    list_own_files(arena, candidate, &originals);
    LIST_EACH (file, &candidate->aside)
        LIST_PUSH(arena, &candidate->held, *file);
    LIST_EACH (omission, &candidate->omissions)
        if (omission->kind == OMITTED_LINK && is_named_as_secret(slice_of(omission->path)))
            *omission = (struct omission){OMITTED_BY_RULE, omission->path, REPORT_HELD_BACK};
}

bool local_state_hold_file(struct arena *arena, struct candidate *candidate, const char *path)
{
    const struct file *file = files_find(&candidate->files, path);
    struct map suspects = {0};
    if (!file || is_essential(file))
        return false;
    map_add(arena, &suspects, slice_of(path));
    hold_those(arena, candidate, &suspects, &(struct map){0});
    return true;
}
