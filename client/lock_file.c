#include "client/lock_file.h"

#include "api/shape.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

enum { FORMAT = 1 };

#define MEMBER(member) offsetof(struct locked_skill, member)
static const struct field skill_fields[] = {
    {"name", MEMBER(name), .kind = FIELD_TEXT},
    {"digest", MEMBER(digest), .kind = FIELD_DIGEST},
    {"registry", MEMBER(registry), .kind = FIELD_TEXT, .traits = MAY_LACK},
    {"root", MEMBER(root), .kind = FIELD_KEY},
    {"capabilities", MEMBER(capabilities), .kind = FIELD_CAPABILITY, .traits = IS_LIST},
    {"denied", MEMBER(denied), .kind = FIELD_CAPABILITY, .traits = IS_LIST | MAY_LACK},
    {"confined", MEMBER(is_confined), .kind = FIELD_FLAG},
    {"pinned", MEMBER(is_pinned), .kind = FIELD_FLAG, .traits = MAY_LACK},
};
static const struct shape skill_shape = {"LockedSkill", sizeof(struct locked_skill), skill_fields,
                                         COUNT_OF(skill_fields)};
static const struct field fields[] = {
    {"skills", offsetof(struct lock_file, skills), .kind = FIELD_OBJECT, .traits = IS_LIST, .shape = &skill_shape},
    {"unsigned", offsetof(struct lock_file, unsigned_folders), .kind = FIELD_TEXT, .traits = IS_LIST | MAY_LACK},
};
static const struct shape shape = {"LockFile", sizeof(struct lock_file), fields, COUNT_OF(fields)};

bool lock_file_parse(struct arena *arena, struct slice text, struct lock_file *out, struct error *err)
{
    json_auto_t *json = NULL;
    struct map slugs = {0};
    slice_take_prefix(&text, UTF8_BOM);
    if (slice_contains(text, "\n<<<<<<<"))
        return fail(err, ERROR_INPUT, "it has a merge conflict in it");
    if (!json_parse(text, &json, err))
        return false;
    if (json_get_number(json, "format") != FORMAT)
        return fail(err, ERROR_INPUT, "it is no lock file, or is from a newer skillvet");
    if (!shape_read(arena, &shape, SLICE(""), json, out, err))
        return false;
    LIST_EACH (skill, &out->skills) {
        if (!name_parse(arena, slice_of(skill->name), &skill->parsed, err))
            return false;
        if (!skill->parsed.owner || !skill->parsed.version)
            return fail(err, ERROR_INPUT, "'%s' is not OWNER/SLUG@VERSION", skill->name);
        if (!map_add(arena, &slugs, slice_of(skill->parsed.slug)))
            return fail(err, ERROR_INPUT, "it has two skills for the folder %s", skill->parsed.slug);
    }
    return true;
}

bool lock_file_read(struct arena *arena, struct lock_file *out, struct error *err)
{
    struct slice text;
    *out = (struct lock_file){0};
    if (!fs_exists(LOCK_FILE))
        return fail(err, ERROR_NOT_FOUND, "there is no " LOCK_FILE " here; `skillvet lock` writes one");
    return fs_read_file(arena, AT_FDCWD, LOCK_FILE, 16 * MEGABYTE, &text, err) &&
           (lock_file_parse(arena, text, out, err) || wrap(err, LOCK_FILE));
}

/* Indented, so that a change to it can be reviewed line by line. */
bool lock_file_write(const struct lock_file *file, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = json_pack("{s:i}", "format", FORMAT);
    json_object_update_new(json, shape_to_json(arena, &shape, file));
    char *text = json_dumps(json, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    if (!text)
        arena_out_of_memory();
    const char *line = arena_printf(arena, "%s\n", text);
    free(text);
    return fs_replace_file(LOCK_FILE, slice_of(line), 0644, err);
}

const char *lock_file_excess(struct arena *arena, const struct locked_skill *locked, const struct capabilities *offered)
{
    LIST_EACH (capability, offered)
        if (!capabilities_grant(&locked->capabilities, capability))
            return capability_format(arena, capability);
    return NULL;
}

const char *lock_file_compare(struct arena *arena, const struct locked_skill *locked, const struct verification *held,
                              const struct install_settings *settings)
{
    if (!held->signed_release)
        return "it is not a signed install";
    const char *name = name_format(arena, &held->attestation.name),
               *excess = lock_file_excess(arena, locked, &held->attestation.capabilities);
    if (strcmp(name, name_format(arena, &locked->parsed)) != 0)
        return arena_printf(arena, "it holds %s", name);
    if (!key_equal(&held->root, &locked->root) || !digest_equal(&held->attestation.digest, &locked->digest))
        return "it has other content, or is from another registry";
    if (held->problem)
        return held->problem;
    if (verify_is_edited(held))
        return arena_printf(arena, "%s was %s", held->changed.count ? held->changed.items[0] : held->missing.items[0],
                            held->changed.count ? "changed" : "removed");
    if (excess)
        return arena_printf(arena, "it has %s, which is not locked", excess);
    LIST_EACH (capability, &locked->denied)
        if (!capabilities_find(&settings->denied, capability))
            return arena_printf(arena, "%s is not denied to it", capability_format(arena, capability));
    return locked->is_confined && !held->receipt.is_confined ? "it is not confined" : NULL;
}
