#include "server/exchange.h"

#include "lib/skill/limits.h"
#include "registry/store/objects.h"
#include <stdatomic.h>
#include <sys/eventfd.h>

#define LARGE_BUNDLE_BYTES (16 * MEGABYTE)
enum { LARGE_BUNDLES = 2 };

bool server_open_db_connection(const struct server *server, enum registry_rights rights, struct registry **out,
                               struct error *err)
{
    if (!store_open(server->key_holder->folder, rights, out, err))
        return false;
    (*out)->key_holder = server->key_holder;
    return true;
}

const char *exchange_value(const struct exchange *x, const char *name)
{
    const char *value = json_get_text(x->arena, x->given, name);
    return value && *value ? value : NULL;
}

uint64_t exchange_number(const struct exchange *x, const char *name, uint64_t usual, uint64_t most)
{
    uint64_t number;
    return slice_to_number(slice_of(exchange_value(x, name)), &number) ? MIN(number, most) : usual;
}

bool exchange_reply(struct exchange *x, unsigned status, const char *type, struct slice body)
{
    x->reply.status = status;
    x->reply.type = type;
    x->reply.body = body;
    return true;
}

bool exchange_reply_json(struct exchange *x, unsigned status, json_t *json)
{
    json_auto_t *owned = json;
    return exchange_reply(x, status, TYPE_JSON, slice_of(arena_printf(x->arena, "%s\n", json_format(x->arena, owned))));
}

void exchange_wake_jobs(const struct exchange *x)
{
    eventfd_write(x->server->wake, 1);
}

bool exchange_check_json(struct slice text, struct error *err)
{
    return slice_count_byte(text, ',') + slice_count_byte(text, '{') + slice_count_byte(text, '[') <=
               LIMIT_REQUEST_VALUES ||
           fail(err, ERROR_LIMIT, "the request passes the limit of %zu JSON values", LIMIT_REQUEST_VALUES);
}

static atomic_int large_bundles;

bool exchange_make_room(struct exchange *x, const struct digest *bundle, struct error *err)
{
    struct listing listing = {0};
    struct error later;
    size_t bytes = 0;
    if (!objects_listing(x->registry, x->arena, bundle, &listing, &later))
        return true;
    LIST_EACH (file, &listing)
        bytes += objects_size(x->registry, &file->digest);
    x->has_room = bytes > LARGE_BUNDLE_BYTES;
    if (!x->has_room || ++large_bundles <= LARGE_BUNDLES)
        return true;
    return exchange_fail_busy(err);
}

void exchange_free_room(struct exchange *x)
{
    large_bundles -= x->has_room;
}

bool exchange_fail_busy(struct error *err)
{
    error_set(err, ERROR_QUOTA, "the server is busy with other large transfers; try again shortly");
    err->wait_seconds = 2;
    return false;
}
