#include "tests/fuzz/injector.h"

#include "lib/base/buffer.h"
#include "runner/injector.h"

#include <openssl/bio.h>

#define SECRET "k3y-that-must-stay-hidden"

enum { ROOM = 1 << 20 };

DEFINE_CLEANUP(stream_cleanup, BIO *, BIO_free)

static bool count(const struct relay_passage *passage, size_t bytes)
{
    (void)passage, (void)bytes;
    return true;
}

static void complain(const struct relay_passage *passage, const char *cause)
{
    (void)passage, (void)cause;
}

/* Gives two ends of a connection, where `*ours` has sent `text` with `value` for each "@", and no more. */
static void connect_and_send(struct arena *arena, struct slice text, const char *value, BIO **ours, BIO **theirs)
{
    struct buffer filled = {.arena = arena};
    for (size_t i = 0; i < text.len; i++)
        buffer_add(&filled, text.ptr[i] == '@' ? slice_of(value) : slice_range(text, i, i + 1));
    if (!BIO_new_bio_pair(ours, ROOM, theirs, ROOM))
        abort();
    BIO_write(*ours, filled.bytes, (int)MIN(filled.len, ROOM));
    (void)BIO_shutdown_wr(*ours);
}

bool injector_take_exchange(struct arena *arena, struct slice input)
{
    static struct injector *injector;
    static const char *placeholder;
    struct error err;
    if (!injector && !injector_open(&injector, &err))
        abort();
    if (!placeholder)
        placeholder = injector_add(injector, SLICE(SECRET), "a.test:443");

    CLEANUP(stream_cleanup) BIO *run = NULL, *inner = NULL, *host = NULL, *outer = NULL;
    struct slice request, reply;
    slice_cut(input, '\0', &request, &reply);
    connect_and_send(arena, request, placeholder, &run, &inner);
    connect_and_send(arena, reply, SECRET, &host, &outer);
    struct relay_passage passage = {.host = "a.test", .port = 443, .count = count, .complain = complain};
    bool is_done = injector_exchange(injector, &passage, inner, outer);

    char *seen;
    int len = BIO_nread0(run, &seen);
    if (len > 0 && slice_contains((struct slice){seen, (size_t)len}, SECRET))
        abort();
    return is_done;
}
