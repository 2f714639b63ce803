#include "runner/enforce/last_run.h"

#include "api/shape.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/user.h"
#include "lib/skill/name.h"

#include <unistd.h>

enum { FORMAT = 1 };

static const struct field denial_fields[] = {
    {"line", offsetof(struct denial, line), .kind = FIELD_TEXT},
    {"capability", offsetof(struct denial, capability), .kind = FIELD_TEXT, .traits = MAY_LACK},
};
static const struct shape denial_shape = {"Denial", sizeof(struct denial), denial_fields, COUNT_OF(denial_fields)};
static const struct field fields[] = {
    {"name", offsetof(struct last_run, name), .kind = FIELD_TEXT},
    {"time", offsetof(struct last_run, time), .kind = FIELD_TEXT},
    {"denials", offsetof(struct last_run, denials), .kind = FIELD_OBJECT, .traits = IS_LIST, .shape = &denial_shape},
};
static const struct shape shape = {"LastRun", sizeof(struct last_run), fields, COUNT_OF(fields)};

static bool path_of(struct arena *arena, const char *slug, const char **out, struct error *err)
{
    return user_path(arena, USER_DATA,
                     slug ? arena_printf(arena, "skillvet/denials/of-%s.json", slug) : "skillvet/denials/last.json",
                     out, err);
}

void last_run_save(const struct last_run *run)
{
    AUTO_ARENA *arena = arena_open();
    struct error lost;
    struct name name;
    if (!name_parse(arena, slice_of(run->name), &name, &lost))
        return;
    json_auto_t *json = shape_to_json(arena, &shape, run);
    json_object_set_new(json, "format", json_integer(FORMAT));
    const char *slugs[] = {name.slug, NULL}, *path;
    for (size_t i = 0; i < COUNT_OF(slugs) && path_of(arena, slugs[i], &path, &lost); i++)
        if (!run->denials.count || !json_save(path, json, &lost))
            unlink(path);
}

bool last_run_load(struct arena *arena, const char *slug, struct last_run *out, struct error *err)
{
    json_auto_t *json = NULL;
    const char *path;
    *out = (struct last_run){0};
    return path_of(arena, slug, &path, err) &&
           (!fs_exists(path) || (json_load_ours(path, FORMAT, "the record of the last run", &json, err) &&
                                 shape_read(arena, &shape, SLICE(""), json, out, err)));
}
