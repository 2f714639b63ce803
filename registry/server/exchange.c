#include "registry/server/exchange.h"

#include <sys/eventfd.h>

bool server_open_seat(const struct server *server, struct registry **out, struct error *err)
{
    if (!registry_open(server->key_holder->folder, out, err))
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
