/* Messages between our own processes: length-prefixed frames of length-prefixed fields, in this machine's byte
 * order. The sender may have been taken over, so readers check every length. */
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/error.h"

void wire_put_number(struct buffer *message, uint64_t number);
void wire_put_bytes(struct buffer *message, struct slice bytes);
void wire_put_string(struct buffer *message, const char *text);

/* Reading past the end, or a string with a NUL, sets `broken` and yields something empty. Check it at the end. */
struct wire_reader {
    struct arena *arena;
    struct slice rest;
    bool broken;
};

uint64_t wire_get_number(struct wire_reader *reader);
struct slice wire_get_bytes(struct wire_reader *reader);
const char *wire_get_string(struct wire_reader *reader);

/* `socket` is a stream socket. A closed peer is an error, never a signal. */
MUST_CHECK bool wire_send(int socket, struct slice message, struct error *err);

enum { WIRE_FOREVER = -1 };
/* Waits for a frame of at most `limit` bytes. The peer's hanging up is ERROR_NOT_FOUND; waiting longer than
 * `seconds` is ERROR_LIMIT. */
MUST_CHECK bool wire_receive(struct arena *arena, int socket, size_t limit, int seconds, struct slice *message,
                             struct error *err);

/* Passes a descriptor, with `size` bytes of data, over a Unix socket. */
MUST_CHECK bool wire_send_fd(int socket, int fd, void *data, size_t size, struct error *err);
MUST_CHECK bool wire_receive_fd(int socket, int *fd, void *data, size_t size, struct error *err);

/* A connected pair of Unix stream sockets. */
MUST_CHECK bool wire_pair(int *ours, int *theirs, struct error *err);
