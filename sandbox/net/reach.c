#include "sandbox/net/reach.h"
#include "lib/base/url.h"
#include "lib/skill/host.h"

#include <arpa/inet.h>

const char *reach_address(struct arena *arena, union peer *peer)
{
    char text[INET6_ADDRSTRLEN];
    if (peer->any.sa_family == AF_INET6 && !IN6_IS_ADDR_V4MAPPED(&peer->v6.sin6_addr))
        return arena_printf(arena, "[%s]", inet_ntop(AF_INET6, &peer->v6.sin6_addr, text, sizeof text));
    if (peer->any.sa_family == AF_INET6)
        peer->v4 = (struct sockaddr_in){
            .sin_family = AF_INET, .sin_port = peer->v6.sin6_port, .sin_addr = {peer->v6.sin6_addr.s6_addr32[3]}};
    return peer->any.sa_family == AF_INET
               ? arena_printf(arena, "%s", inet_ntop(AF_INET, &peer->v4.sin_addr, text, sizeof text))
               : NULL;
}

static bool parse_address(const char *host, union peer *out)
{
    AUTO_ARENA *arena = arena_open();
    out->any.sa_family = *host == '[' ? AF_INET6 : AF_INET;
    return inet_pton(out->any.sa_family, arena_string(arena, slice_strip(slice_of(host), "[]")),
                     *host == '[' ? (void *)&out->v6.sin6_addr : &out->v4.sin_addr) == 1;
}

bool reach_is_address(const char *host)
{
    return parse_address(host, &(union peer){0});
}

/* By IANA's registries of special addresses. Of IPv6 only 2000::/3 is public, less the ranges that wrap IPv4. */
bool reach_is_public(union peer peer)
{
    static const struct {
        uint32_t start, bits;
    } special[] = {{0x00000000, 8},  {0x0A000000, 8},  {0x64400000, 10}, {0x7F000000, 8},  {0xA9FE0000, 16},
                   {0xAC100000, 12}, {0xC0000000, 24}, {0xC0A80000, 16}, {0xC6120000, 15}, {0xE0000000, 3}};
    AUTO_ARENA *arena = arena_open();
    if (!reach_address(arena, &peer))
        return false;
    uint32_t first = ntohl(peer.any.sa_family == AF_INET6 ? peer.v6.sin6_addr.s6_addr32[0] : peer.v4.sin_addr.s_addr);
    if (peer.any.sa_family == AF_INET6)
        return first >> 29 == 1 && first >> 16 != 0x2002 && first != 0x20010000;
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if ((first ^ special[i].start) >> (32 - special[i].bits) == 0)
            return false;
    return true;
}

bool reach_allows(const struct strings *list, const char *host, unsigned port)
{
    AUTO_ARENA *arena = arena_open();
    union peer address = {0};
    bool is_address = parse_address(host, &address);
    /* Anything else that a resolver was asked for is no host's name. */
    if (!is_address && !slice_only(slice_of(host), SET_LOWER SET_DIGITS "-._"))
        return false;
    struct slice wanted = slice_of(arena_printf(arena, "%s:%u", host, port));
    LIST_EACH (entry, list) {
        struct slice pattern = host_split(slice_of(*entry)).name;
        /* An address has no suffix, and one that is not public must be named. */
        bool is_too_wide =
            is_address && (slice_starts(pattern, "*.") || (slice_is(pattern, "*") && !reach_is_public(address)));
        if (!is_too_wide && host_covers(slice_of(*entry), wanted))
            return true;
    }
    return false;
}

const char *reach_host_of(struct arena *arena, struct slice url)
{
    struct slice host = url_split(slice_trim(url)).host;
    /* Else it would open every port of the user's machine. */
    if (host_is_loopback(host) && !host_split(host).port.len)
        host = slice_of(
            arena_printf(arena, "%.*s:%d", SLICE_ARGS(host), slice_starts_nocase(slice_trim(url), "https") ? 443 : 80));
    return slice_only(host, SET_ALNUM "-._:[]") ? arena_lower(arena, host).ptr : NULL;
}
