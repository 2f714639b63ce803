#include "client/logins.h"

#include "api/shape.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/user.h"

#define LOGINS_PATH "skillvet/logins.json"

enum { FORMAT = 1 };

static const struct field login_fields[] = {
    {"registry", offsetof(struct login, registry), .kind = FIELD_TEXT},
    {"token", offsetof(struct login, token), .kind = FIELD_TEXT, .traits = MAY_LACK},
};
static const struct shape login_shape = {"Login", sizeof(struct login), login_fields, COUNT_OF(login_fields)};
static const struct field list_field = {"logins", 0, .kind = FIELD_OBJECT, .traits = IS_LIST, .shape = &login_shape};
static const struct shape shape = {"Logins", sizeof(struct logins), &list_field, 1};

bool logins_load(struct arena *arena, struct logins *out, struct error *err)
{
    json_auto_t *json = NULL;
    const char *path;
    struct error homeless;
    *out = (struct logins){0};
    if (!user_path(arena, USER_CONFIG, LOGINS_PATH, &path, &homeless) || !fs_exists(path))
        return true;
    return json_load_ours(path, FORMAT, "the list of logins", &json, err) &&
           (shape_read(arena, &shape, SLICE(""), json, out, err) || wrap(err, "%s", path));
}

const char *logins_token(const struct logins *logins, const char *registry)
{
    LIST_EACH (login, logins)
        if (strcmp(login->registry, registry) == 0)
            return login->token;
    return NULL;
}

bool logins_replace(const char *registry, const struct login *login, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int lock = -1;
    struct logins before, after = {0};
    const char *path;
    if (!user_path(arena, USER_CONFIG, LOGINS_PATH, &path, err) ||
        !fs_lock_folder(path_folder(arena, path), &lock, err) || !logins_load(arena, &before, err))
        return false;
    LIST_EACH (other, &before)
        if (strcmp(other->registry, registry) != 0)
            LIST_PUSH(arena, &after, *other);
    if (login)
        LIST_PUSH(arena, &after, *login);
    json_auto_t *json = shape_to_json(arena, &shape, &after);
    json_object_set_new(json, "format", json_integer(FORMAT));
    return fs_replace_file(path, slice_of(arena_printf(arena, "%s\n", json_format(arena, json))), 0600, err);
}
