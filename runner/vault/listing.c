/* A revision's list of files as a tree. A part ends where a hash of its last path or id says so, and not at a count, so
 * adding a file leaves the other parts as they were. A short list is one part. */
#include "lib/base/json.h"
#include "runner/vault/workspace.h"

enum { USUAL_PART = 32, LARGEST_PART = 8 * USUAL_PART };

static bool ends_part(const struct digest *hash, size_t count)
{
    return count == LARGEST_PART || (count > 1 && strtoul(hash->hex + DIGEST_HEX_LEN - 2, NULL, 16) % USUAL_PART == 0);
}

/* Releases `items`. */
static bool store_part(const struct workspace *w, const char *kind, json_t *items, struct snapshot *stored,
                       struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = json_pack("{s:o}", kind, items);
    return workspace_store(w, "", slice_of(json_format(arena, json)), stored, err);
}

static bool store_files(const struct workspace *w, const struct snapshot *files, struct snapshot *parts,
                        struct error *err)
{
    size_t start = 0;
    for (size_t end = 1; end < files->count && files->count > USUAL_PART; end++) {
        struct digest hash = cipher_name(w->key, slice_of(files->items[end - 1].path));
        if (!ends_part(&hash, end - start))
            continue;
        if (!store_part(w, "files", snapshot_to_json(&(struct snapshot){files->items + start, end - start, 0}), parts,
                        err))
            return false;
        start = end;
    }
    struct snapshot last = start ? (struct snapshot){files->items + start, files->count - start, 0} : *files;
    return store_part(w, "files", snapshot_to_json(&last), parts, err);
}

static bool store_level(const struct workspace *w, const struct snapshot *parts, struct snapshot *above,
                        struct error *err)
{
    struct strings ids = {0};
    LIST_EACH (part, parts) {
        LIST_PUSH(w->arena, &ids, part->id.hex);
        if (part != LIST_LAST(parts) && !ends_part(&part->id, ids.count))
            continue;
        if (!store_part(w, "parts", json_texts(&ids), above, err))
            return false;
        ids.count = 0;
    }
    return true;
}

bool listing_store(const struct workspace *w, const struct snapshot *files, struct digest *root, struct error *err)
{
    struct snapshot parts = {0};
    if (!store_files(w, files, &parts, err))
        return false;
    while (parts.count > 1) {
        struct snapshot above = {0};
        if (!store_level(w, &parts, &above, err))
            return false;
        parts = above;
    }
    LIST_EACH (part, &parts)
        *root = part->id;
    return true;
}

/* A part's name is a keyed hash of its content, so no part can lead back to itself. */
bool listing_read(const struct workspace *w, struct arena *arena, const struct digest *root, struct snapshot *files,
                  struct snapshot *own_parts, struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    json_auto_t *json = NULL;
    struct slice text;
    struct strings parts = {0};
    struct snapshot own;
    LIST_PUSH(arena, own_parts, {.id = *root});
    if (!workspace_read(w, scratch, &(struct snapshot_file){"the list of files", .id = *root}, &text, err) ||
        !json_parse(text, &json, err))
        return false;
    if (!json_get_texts(scratch, json, "parts", &parts)) {
        if (!snapshot_from_json(arena, json_object_get(json, "files"), &own, err))
            return false;
        LIST_EACH (file, &own)
            LIST_PUSH(arena, files, *file);
    }
    LIST_EACH (part, &parts) {
        struct digest id;
        if (!digest_parse(slice_of(*part), &id))
            return fail(err, ERROR_INPUT, "the workspace %s has a damaged list of files", w->name);
        if (!listing_read(w, arena, &id, files, own_parts, err))
            return false;
    }
    return true;
}
