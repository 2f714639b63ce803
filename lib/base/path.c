#include "lib/base/path.h"

#include "lib/base/buffer.h"

struct slice path_name(struct slice path)
{
    struct slice parent, name;
    return slice_cut_last(path, '/', &parent, &name) ? name : path;
}

struct slice path_parent(struct slice path)
{
    struct slice parent, name;
    return slice_cut_last(path, '/', &parent, &name) ? parent : SLICE("");
}

const char *path_folder(struct arena *arena, const char *path)
{
    return arena_string(arena, path_parent(slice_of(path)));
}

struct slice path_extension(struct slice path)
{
    struct slice stem, extension;
    slice_cut_last(path_name(path), '.', &stem, &extension);
    return stem.len ? extension : SLICE("");
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    bool joined = !*folder || !*name || slice_ends(slice_of(folder), "/");
    return arena_printf(arena, "%s%s%s", folder, joined ? "" : "/", name);
}

bool path_within(struct slice path, struct slice folder, struct slice *inner)
{
    struct slice head;
    if (!slice_take(&path, folder.len, &head) || !slice_equal(head, folder))
        return false;
    if (folder.len && path.len && !slice_take_prefix(&path, "/"))
        return false;
    *inner = path;
    return true;
}

struct slice path_normalise(struct arena *arena, struct slice path)
{
    bool absolute = slice_starts(path, "/");
    struct buffer out = {.arena = arena};
    size_t depth = 0;
    for (struct slice part; slice_next_word(&path, "/", &part);) {
        bool climbs = slice_is(part, "..");
        if (climbs && depth > 0) {
            out.len = path_parent(buffer_slice(&out)).len;
            depth--;
        } else if (!slice_is(part, ".") && !(climbs && absolute)) {
            if (absolute || out.len)
                buffer_add_byte(&out, '/');
            buffer_add(&out, part);
            depth += !climbs;
        }
    }
    return absolute && !out.len ? SLICE("/") : slice_of(buffer_string(&out));
}

bool path_is_within(const char *path, const char *folder)
{
    struct slice inner;
    return path_within(slice_of(path), slice_of(folder), &inner);
}
