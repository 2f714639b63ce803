#include "client/shown.h"

#include "api/shape.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/user.h"
#include "registry/submission_id.h"

#include <unistd.h>

#define FIELD(name, member, kind, traits) \
    { \
        name, offsetof(struct shown, member), FIELD_##kind, traits, NULL, NULL \
    }

enum { FORMAT = 1 };

static const struct field fields[] = {
    FIELD("id", submission.id, TEXT, 0),
    FIELD("owner", submission.name.owner, TEXT, 0),
    FIELD("slug", submission.name.slug, TEXT, 0),
    FIELD("version", submission.name.version, TEXT, 0),
    FIELD("digest", submission.digest, DIGEST, 0),
    FIELD("report", submission.report, DIGEST, MAY_LACK),
    FIELD("capabilities", capabilities, CAPABILITY, MAY_LACK | IS_LIST | BY_POINTER),
};
static const struct shape shape = {"Shown", sizeof(struct shown), fields, COUNT_OF(fields)};

/* The id is the registry's own text. */
static bool path_of(struct arena *arena, const char *id, const char **out, struct error *err)
{
    struct digest digest = digest_of(slice_of(id));
    return user_path(arena, USER_DATA, arena_printf(arena, "skillvet/shown/%.32s.json", digest.hex), out, err);
}

bool shown_recall(struct arena *arena, const char *id, struct shown **out, struct error *err)
{
    json_auto_t *json = NULL;
    const char *path;
    *out = NULL;
    if (!path_of(arena, id, &path, err) || !fs_exists(path))
        return true;
    *out = ARENA_NEW(arena, struct shown);
    return json_load_ours(path, FORMAT, "the record of what you were shown", &json, err) &&
           (shape_read(arena, &shape, SLICE(""), json, *out, err) || wrap(err, "%s", path));
}

bool shown_remember(const struct submission *submission, const struct capabilities *capabilities, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct capabilities list = capabilities ? *capabilities : (struct capabilities){0};
    struct shown *before, now = {*submission, capabilities ? &list : NULL};
    const char *path;
    if (!capabilities && submission_id_commits(submission->id))
        return true;
    if (!shown_recall(arena, submission->id, &before, err))
        before = NULL; /* a damaged one is replaced */
    const char *name = name_format(arena, &submission->name);
    if (before && (strcmp(name_format(arena, &before->submission.name), name) != 0 ||
                   !digest_equal(&before->submission.digest, &submission->digest)))
        return fail(err, ERROR_UNTRUSTED,
                    "the registry gives %s for the id %s, which it has shown as another name or other content", name,
                    submission->id);
    if (before && !capabilities)
        return true;
    if (!capabilities)
        now.submission.report = (struct digest){0};
    json_auto_t *json = shape_to_json(arena, &shape, &now);
    json_object_set_new(json, "format", json_integer(FORMAT));
    return path_of(arena, submission->id, &path, err) && json_save(path, json, err);
}

void shown_forget(const char *id)
{
    AUTO_ARENA *arena = arena_open();
    const char *path;
    struct error no_home;
    if (path_of(arena, id, &path, &no_home))
        unlink(path);
}
