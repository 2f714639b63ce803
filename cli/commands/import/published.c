#include "cli/commands/import/published.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"

enum { MOST_VERSIONS = 5 }; /* each costs a download */

static bool is_held_and_same(struct arena *arena, const struct result *r, const struct strings *held,
                             const struct file *file)
{
    struct slice bytes;
    struct error unread;
    LIST_EACH (path, held)
        if (strcmp(*path, file->path) == 0)
            return fs_read_file(arena, AT_FDCWD, path_join(arena, r->report.source, *path), file->bytes.len, &bytes,
                                &unread) &&
                   slice_equal(bytes, file->bytes);
    return false;
}

/* Whether the release is the skill's bundle, and some of the files that were held back from that. */
static bool take_if_same(struct registry *registry, struct arena *arena, const struct release *release,
                         struct result *r)
{
    AUTO_ARENA *scratch = arena_open();
    struct strings held = result_held_back(scratch, r);
    const struct bundle *whole, *rest;
    struct files others = {0};
    struct gaps left_out = {0};
    struct error unusable;
    if (!registry_bundle(registry, scratch, &release->digest, &whole, &unusable))
        return false;
    LIST_EACH (file, bundle_files(whole))
        if (!is_held_and_same(scratch, r, &held, file))
            LIST_PUSH(scratch, &others, *file);
    if (!bundle_make(scratch, &others, &rest, &unusable) || !digest_equal(bundle_digest(rest), &r->report.digest))
        return false;
    LIST_EACH (gap, &r->report.left_out)
        if (!bundle_find(whole, slice_of(gap->file)))
            LIST_PUSH(arena, &left_out, *gap);
    r->report.left_out = left_out;
    r->report.digest = release->digest;
    return true;
}

static void look_among_namesakes(struct registry *registry, struct arena *arena, struct result *r)
{
    const struct origin *origin = &r->report.origin;
    struct name name = {origin->owner, name_slugify(arena, slice_of(origin->slug ? origin->slug : r->report.name)),
                        NULL};
    struct releases releases;
    struct error none;
    if (!*name.slug || !registry_releases(registry, arena, &name, &releases, &none))
        return;
    for (size_t i = 0; i < MIN(releases.count, MOST_VERSIONS); i++)
        if (take_if_same(registry, arena, &releases.items[i], r))
            return;
}

/* One that stands comes before one that was withdrawn, and then one of the owner that it claims. */
static int preference(const struct release *release, const struct result *r)
{
    return 2 * !release->withdrawn + slice_is(slice_of(r->report.origin.owner), release->name.owner);
}

bool published_recognise(struct registry *registry, struct arena *arena, struct result *r, struct error *err)
{
    struct releases releases;
    const struct release *best = NULL;
    if (result_held_back(arena, r).count)
        look_among_namesakes(registry, arena, r);
    if (!registry_releases_of(registry, arena, &r->report.digest, &releases, err))
        return false;
    LIST_EACH (release, &releases)
        best = !best || preference(release, r) > preference(best, r) ? release : best;
    return !best || registry_submission(registry, arena, best->submission, &r->submission, err);
}
