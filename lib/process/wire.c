#include "lib/process/wire.h"

#include "lib/base/clock.h"
#include "lib/base/system.h"

#include <errno.h>
#include <poll.h>
#include <stdalign.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef MSG_CMSG_CLOEXEC /* on macOS, where only helpers that start no program take descriptors */
#define MSG_CMSG_CLOEXEC 0
#endif

void wire_put_number(struct buffer *message, uint64_t number)
{
    buffer_add(message, (struct slice){(const char *)&number, sizeof number});
}

void wire_put_bytes(struct buffer *message, struct slice bytes)
{
    wire_put_number(message, bytes.len);
    buffer_add(message, bytes);
}

void wire_put_string(struct buffer *message, const char *text)
{
    wire_put_bytes(message, slice_of(text));
}

static struct slice take(struct wire_reader *reader, size_t count)
{
    struct slice taken = SLICE("");
    reader->broken = reader->broken || !slice_take(&reader->rest, count, &taken);
    return taken;
}

uint64_t wire_get_number(struct wire_reader *reader)
{
    uint64_t number = 0;
    struct slice bytes = take(reader, sizeof number);
    memcpy(&number, bytes.ptr, bytes.len);
    return number;
}

struct slice wire_get_bytes(struct wire_reader *reader)
{
    return take(reader, wire_get_number(reader));
}

const char *wire_get_string(struct wire_reader *reader)
{
    const char *text = arena_string(reader->arena, wire_get_bytes(reader));
    reader->broken = reader->broken || !text;
    return text ? text : "";
}

static bool send_all(int socket, struct slice bytes, struct error *err)
{
    while (bytes.len) {
        ssize_t sent = UNINTERRUPTED(send(socket, bytes.ptr, bytes.len, MSG_NOSIGNAL));
        if (sent < 0)
            return fail_errno(err, "writing to a helper process");
        bytes = slice_from(bytes, (size_t)sent);
    }
    return true;
}

bool wire_send(int socket, struct slice message, struct error *err)
{
    /* The length travels with the first bytes, so a short message wakes its reader once. */
    char head[8192];
    uint64_t len = message.len;
    struct slice first = slice_range(message, 0, sizeof head - sizeof len);
    memcpy(head, &len, sizeof len);
    memcpy(head + sizeof len, first.ptr, first.len);
    return send_all(socket, (struct slice){head, sizeof len + first.len}, err) &&
           send_all(socket, slice_from(message, first.len), err);
}

static bool receive_all(int socket, char *into, size_t count, int seconds, int64_t started, struct error *err)
{
    while (count) {
        int64_t left = started + (int64_t)seconds * 1000 - clock_milliseconds();
        struct pollfd ready = {.fd = socket, .events = POLLIN};
        if (seconds != WIRE_FOREVER && UNINTERRUPTED(poll(&ready, 1, (int)MAX(left, 0))) == 0)
            return fail(err, ERROR_LIMIT, "passed the time limit of %d s", seconds);
        ssize_t got = UNINTERRUPTED(read(socket, into, count));
        if (got <= 0)
            return fail(err, ERROR_NOT_FOUND, "a helper process ended early");
        into += got;
        count -= (size_t)got;
    }
    return true;
}

bool wire_receive(struct arena *arena, int socket, size_t limit, int seconds, struct slice *message, struct error *err)
{
    int64_t started = clock_milliseconds();
    uint64_t len = 0;
    if (!receive_all(socket, (char *)&len, sizeof len, seconds, started, err))
        return false;
    if (len > limit)
        return fail(err, ERROR_LIMIT, "a helper process sent more than the limit of %zu bytes", limit);
    struct buffer bytes = {.arena = arena};
    char *into = buffer_reserve(&bytes, len);
    *message = (struct slice){into, len};
    return receive_all(socket, into, len, seconds, started, err);
}

struct parcel {
    struct iovec data;
    struct msghdr header;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static void parcel_init(struct parcel *parcel, void *data, size_t size)
{
    *parcel = (struct parcel){
        .data = {data, size},
        .header = {.msg_iov = &parcel->data,
                   .msg_iovlen = 1,
                   .msg_control = parcel->control,
                   .msg_controllen = sizeof parcel->control},
    };
}

bool wire_send_fd(int socket, int fd, void *data, size_t size, struct error *err)
{
    struct parcel parcel;
    parcel_init(&parcel, data, size);
    struct cmsghdr *control = (void *)parcel.control;
    *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(control), &fd, sizeof fd);
    return UNINTERRUPTED(sendmsg(socket, &parcel.header, MSG_NOSIGNAL)) == (ssize_t)size ||
           fail_errno(err, "writing to a helper process");
}

bool wire_receive_fd(int socket, int *fd, void *data, size_t size, struct error *err)
{
    struct parcel parcel;
    parcel_init(&parcel, data, size);
    ssize_t got = UNINTERRUPTED(recvmsg(socket, &parcel.header, MSG_CMSG_CLOEXEC | MSG_WAITALL));
    struct cmsghdr *control = got == (ssize_t)size ? CMSG_FIRSTHDR(&parcel.header) : NULL;
    if (!control || control->cmsg_type != SCM_RIGHTS)
        return fail(err, ERROR_NOT_FOUND, "a helper process ended early");
    memcpy(fd, CMSG_DATA(control), sizeof *fd);
    return true;
}

bool wire_pair(int *ours, int *theirs, struct error *err)
{
    int pair[2];
    if (!system_socket_pair(pair))
        return fail_errno(err, "creating a socket pair");
    *ours = pair[0];
    *theirs = pair[1];
    return true;
}
