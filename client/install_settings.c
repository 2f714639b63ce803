#include "client/install_settings.h"

#include "api/shape.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"

enum { FORMAT = 1 };

static const struct field fields[] = {
    {"denied", offsetof(struct install_settings, denied), .kind = FIELD_CAPABILITY, .traits = IS_LIST},
    {"template", offsetof(struct install_settings, template), .kind = FIELD_TEXT, .traits = MAY_LACK},
    {"environment", offsetof(struct install_settings, environment), .kind = FIELD_TEXT, .traits = MAY_LACK},
};
static const struct shape shape = {"Settings", sizeof(struct install_settings), fields, COUNT_OF(fields)};

bool install_settings_read(struct arena *arena, const char *folder, struct install_settings *out, struct error *err)
{
    json_auto_t *json = NULL;
    const char *path = path_join(arena, folder, SETTINGS_PATH);
    *out = (struct install_settings){0};
    return !fs_exists(path) || (json_load_ours(path, FORMAT, "the install's settings", &json, err) &&
                                (shape_read(arena, &shape, SLICE(""), json, out, err) || wrap(err, "%s", path)));
}

bool install_settings_write(int folder, const struct install_settings *settings, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (!settings->denied.count && !settings->template && !settings->environment)
        return true;
    json_auto_t *json = shape_to_json(arena, &shape, settings);
    json_object_set_new(json, "format", json_integer(FORMAT));
    return fs_create_file(folder, SETTINGS_PATH, slice_of(json_format(arena, json)), 0644, err);
}

void install_settings_add(struct arena *arena, struct install_settings *settings, const struct install_settings *more)
{
    LIST_EACH (denied, &more->denied)
        capabilities_add(arena, &settings->denied, *denied);
    if (more->template || more->environment) {
        settings->template = more->template;
        settings->environment = more->environment;
    }
}

bool install_settings_check_environment(const char *folder, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return (*folder == '/' &&
            (fs_exists(path_join(arena, folder, "pyvenv.cfg")) || fs_exists(path_join(arena, folder, "conda-meta")))) ||
           fail(err, ERROR_INPUT, "%s is not a virtualenv or a conda environment", folder);
}

static bool is_denied(const struct install_settings *settings, const struct capability *capability)
{
    LIST_EACH (denied, &settings->denied) {
        bool is_same = denied->kind == capability->kind && strcmp(denied->value, capability->value) == 0;
        if (is_same || capability_undoes_denial(capability, denied))
            return true;
    }
    return false;
}

struct capabilities install_settings_narrow(struct arena *arena, const struct install_settings *settings,
                                            const struct capabilities *approved)
{
    struct capabilities kept = {0};
    LIST_EACH (capability, approved) {
        struct capability reading = {.kind = CAPABILITY_READ, .value = capability->value};
        if (!is_denied(settings, capability))
            capabilities_add(arena, &kept, *capability);
        else if (capability->kind == CAPABILITY_WRITE && !is_denied(settings, &reading))
            capabilities_add(arena, &kept, reading);
    }
    return kept;
}
