/* What answers a sandbox's TCP connections in place of real hosts. The sandbox accepts the connections and confines
 * the process that answers them; what is said is up to whoever runs the sandbox. */
#pragma once

#include "lib/base/error.h"
#include "sandbox/trace.h"

/* One connection. */
struct conversation;

struct responder {
    /* The authority that the sandbox should trust, in PEM. */
    bool (*certificate)(struct slice *out, struct error *err);
    /* Called before the answering process is forked. The rest are called in that process. */
    void (*prepare)(void);
    /* Borrows the non-blocking socket `fd`. `mode` is the network plan's. */
    struct conversation *(*open)(struct trace *trace, int fd, const char *host, unsigned port, unsigned mode);
    /* Reads and answers what is waiting. False when the connection is over. */
    bool (*serve)(struct conversation *conversation);
    void (*tick)(struct conversation *conversation, int64_t now);
    /* Records what was left unfinished. */
    void (*close)(struct conversation *conversation);
};
