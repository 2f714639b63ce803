#include "sandbox/net/resolver.h"

#include "lib/base/buffer.h"

#include <arpa/nameser.h>
#include <sys/socket.h>

#define FIRST_ADDRESS 0xC6120001U /* 198.18.0.1 */

enum { MOST_NAMES = 60000 };

static uint32_t address_of(struct resolver *resolver, const char *name)
{
    struct arena *arena = resolver->trace->arena;
    uint32_t *address = map_get(&resolver->addresses, slice_of(name));
    if (address || resolver->names.count == MOST_NAMES)
        return address ? *address : FIRST_ADDRESS + MOST_NAMES;
    address = ARENA_NEW(arena, uint32_t);
    *address = FIRST_ADDRESS + (uint32_t)resolver->names.count;
    LIST_PUSH(arena, &resolver->names, arena_string(arena, slice_of(name)));
    map_put(arena, &resolver->addresses, slice_of(*LIST_LAST(&resolver->names)), address);
    return *address;
}

struct slice resolver_answer(struct arena *arena, struct resolver *resolver, struct slice query)
{
    const unsigned char *packet = (const unsigned char *)query.ptr;
    char asked[NS_MAXDNAME];
    int name_len = query.len <= NS_HFIXEDSZ
                       ? -1
                       : ns_name_uncompress(packet, packet + query.len, packet + NS_HFIXEDSZ, asked, sizeof asked);
    size_t end = NS_HFIXEDSZ + (size_t)name_len + NS_QFIXEDSZ;
    if (name_len < 0 || end > query.len)
        return SLICE("");
    const char *name = arena_lower(arena, slice_of(asked)).ptr;
    trace_add(resolver->trace,
              (struct event){.kind = EVENT_LOOKUP, .subject = name, .succeeded = true, .body = slice_of(asked)});

    bool wants_address = slice_equal(slice_range(query, end - NS_QFIXEDSZ, end - 2), SLICE("\0\1"));
    struct buffer reply = {.arena = arena};
    buffer_add(&reply, slice_range(query, 0, 2));
    /* A recursive answer without error: one question, then one record or none. */
    buffer_add(&reply, wants_address ? SLICE("\x81\x80\0\1\0\1\0\0\0\0") : SLICE("\x81\x80\0\1\0\0\0\0\0\0"));
    buffer_add(&reply, slice_range(query, NS_HFIXEDSZ, end));
    if (wants_address) {
        uint32_t address = htonl(address_of(resolver, name));
        /* The question's name, type A, class IN, 60 seconds, 4 bytes. */
        buffer_add(&reply, SLICE("\xC0\x0C\0\1\0\1\0\0\0\x3C\0\4"));
        buffer_add(&reply, (struct slice){(const char *)&address, sizeof address});
    }
    return buffer_slice(&reply);
}

const char *resolver_name(const struct resolver *resolver, struct in_addr address)
{
    uint32_t index = ntohl(address.s_addr) - FIRST_ADDRESS;
    return index < resolver->names.count ? resolver->names.items[index] : NULL;
}
