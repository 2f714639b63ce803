#include "sandbox-tester/judge/unpack.h"

#include "lib/base/inflate.h"
#include "lib/process/wire.h"
#include "lib/skill/limits.h"

enum { ZIP_HEADER = 30, COST_OF_A_TRY = 4096 };
enum stream_format { STREAM_NONE, STREAM_GZIP, STREAM_ZLIB, STREAM_ZIP };

static enum stream_format format_at(struct slice bytes, size_t at)
{
    unsigned first = slice_at(bytes, at), second = slice_at(bytes, at + 1);
    if (first == 0x1F && second == 0x8B)
        return STREAM_GZIP;
    if (first == 0x78 && (second == 0x01 || second == 0x5E || second == 0x9C || second == 0xDA))
        return STREAM_ZLIB;
    return first == 'P' && slice_starts(slice_from(bytes, at), "PK\3\4") ? STREAM_ZIP : STREAM_NONE;
}

static bool inflate_at(struct arena *arena, struct slice rest, enum stream_format format, struct slice *out)
{
    size_t names = slice_at(rest, 26) + slice_at(rest, 28) + 256U * (slice_at(rest, 27) + slice_at(rest, 29));
    if (format == STREAM_ZIP)
        return inflate_raw(arena, slice_from(rest, ZIP_HEADER + names), LIMIT_RUN_TRAFFIC, out);
    return inflate_wrapped(arena, rest, LIMIT_RUN_TRAFFIC, out);
}

/* Sends a message for each try, with no bytes if it was no stream. The parent ends it at its budget. */
static bool inflate_all(int parent, struct slice bytes, void *context, struct error *err)
{
    (void)context;
    for (size_t at = 0; at + 2 < bytes.len; at++) {
        enum stream_format format = format_at(bytes, at);
        if (format == STREAM_NONE)
            continue;
        AUTO_ARENA *arena = arena_open();
        struct buffer message = {.arena = arena};
        struct slice plain;
        wire_put_number(&message, format);
        wire_put_bytes(&message, inflate_at(arena, slice_from(bytes, at), format, &plain) ? plain : SLICE(""));
        if (!child_send(parent, buffer_slice(&message), err))
            return false;
    }
    return true;
}

struct gathering {
    struct arena *arena;
    struct unpacked_list found;
    size_t budget;
};

static bool receive(struct slice message, void *context, struct error *err)
{
    static const char *const names[] = {[STREAM_GZIP] = "gzip", [STREAM_ZLIB] = "zlib", [STREAM_ZIP] = "zip"};
    struct gathering *g = context;
    struct wire_reader reader = {.arena = g->arena, .rest = message};
    uint64_t format = wire_get_number(&reader);
    struct slice plain = wire_get_bytes(&reader);
    if (reader.broken || format == STREAM_NONE || format > STREAM_ZIP || COST_OF_A_TRY + plain.len > g->budget)
        return fail(err, ERROR_LIMIT, "too much to unpack");
    g->budget -= COST_OF_A_TRY + plain.len;
    if (plain.len)
        LIST_PUSH(g->arena, &g->found, {names[format], arena_copy(g->arena, plain)});
    return true;
}

struct unpacked_list unpack_streams(struct arena *arena, struct child *child, struct slice bytes, size_t *budget)
{
    struct gathering g = {arena, .budget = *budget};
    struct child_job job = {.name = "the unpacker",
                            .confinement = {CONFINE_COMPUTE, NULL, LIMIT_CHILD_MEMORY},
                            .seconds = LIMIT_SCAN_SECONDS,
                            .frame_limit = 4 * LIMIT_RUN_TRAFFIC,
                            .run = inflate_all,
                            .receive = receive,
                            .context = &g};
    struct error err;
    size_t first = 0;
    while (first + 2 < bytes.len && format_at(bytes, first) == STREAM_NONE)
        first++;
    if (first + 2 < bytes.len && *budget)
        *budget = child_call(child, &job, slice_from(bytes, first), &err) ? g.budget : 0;
    return g.found;
}
