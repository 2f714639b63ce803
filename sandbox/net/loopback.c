#include "sandbox/net/loopback.h"

#include "lib/base/fs.h"
#include "lib/process/child.h"
#include "lib/process/wire.h"
#include "lib/skill/limits.h"
#include "sandbox/net/reach.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define STATE_LISTEN "0A"

bool ports_has(const struct ports *ports, unsigned port)
{
    LIST_EACH (each, ports)
        if (*each == port)
            return true;
    return false;
}

/* Lines read "N: ADDRESS:PORT ADDRESS:PORT STATE ...", in hex. */
static void read_table(struct arena *arena, const char *path, struct ports *into)
{
    struct slice text;
    struct error absent;
    if (!fs_read_file(arena, AT_FDCWD, path, 64 * MEGABYTE, &text, &absent))
        return;
    for (struct slice line; slice_next(&text, '\n', &line);) {
        struct slice columns[4] = {0}, address, digits;
        for (size_t i = 0; i < COUNT_OF(columns) && slice_next_word(&line, " ", &columns[i]); i++)
            continue;
        if (!slice_is(columns[3], STATE_LISTEN) || !slice_cut(columns[1], ':', &address, &digits))
            continue;
        unsigned port = (unsigned)strtoul(arena_copy(arena, digits).ptr, NULL, 16);
        if (!ports_has(into, port))
            LIST_PUSH(arena, into, port);
    }
}

struct ports loopback_listeners(struct arena *arena, pid_t process)
{
    struct ports ports = {0};
    read_table(arena, arena_printf(arena, "/proc/%d/net/tcp", process), &ports);
    read_table(arena, arena_printf(arena, "/proc/%d/net/tcp6", process), &ports);
    return ports;
}

static union peer loopback_address(int family, unsigned port)
{
    if (family == AF_INET6)
        return (union peer){
            .v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port), .sin6_addr = in6addr_loopback}};
    return (union peer){
        .v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr = {htonl(INADDR_LOOPBACK)}}};
}

int loopback_listen(unsigned port)
{
    union peer address = loopback_address(AF_INET, port);
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, &address.any, sizeof address.v4) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;
    int cause = errno;
    fs_close(&fd);
    errno = cause;
    return -1;
}

static bool enter(pid_t init, const char *name)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int space = open(arena_printf(arena, "/proc/%d/ns/%s", init, name), O_RDONLY | O_CLOEXEC);
    return setns(space, 0) == 0;
}

/* It answers with a socket either way, and says beside it whether that is connected. */
static bool answer(int channel, unsigned port)
{
    struct error gone;
    for (int family = AF_INET6;; family = AF_INET) {
        union peer address = loopback_address(family, port);
        AUTO_CLOSE int fd = socket(family, SOCK_STREAM, 0);
        /* A server that accepts nothing must not hold up the supervisor for long. */
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = 1}, sizeof(struct timeval));
        char is_connected = (char)(connect(fd, &address.any, sizeof address) == 0);
        if (is_connected || family == AF_INET)
            return wire_send_fd(channel, fd, &is_connected, 1, &gone);
    }
}

bool connector_open(pid_t init, struct connector *out, struct error *err)
{
    AUTO_CLOSE int theirs = -1;
    if (!wire_pair(&out->channel, &theirs, err) || !child_fork(&out->pid, err))
        return false;
    if (out->pid)
        return true;
    fs_close_others(&theirs, 1);
    bool is_inside = enter(init, "user") && enter(init, "net");
    for (unsigned port; is_inside && read(theirs, &port, sizeof port) == sizeof port && answer(theirs, port);)
        continue;
    _exit(EXIT_SUCCESS);
}

int connector_connect(const struct connector *connector, unsigned port)
{
    struct error gone;
    char is_connected = false;
    int fd = -1;
    if (send(connector->channel, &port, sizeof port, MSG_NOSIGNAL) != sizeof port ||
        !wire_receive_fd(connector->channel, &fd, &is_connected, 1, &gone) || !is_connected ||
        fcntl(fd, F_SETFL, O_NONBLOCK) != 0)
        fs_close(&fd);
    return fd;
}

void connector_close(struct connector *connector)
{
    if (connector->pid <= 0)
        return;
    fs_close(&connector->channel);
    waitpid(connector->pid, NULL, 0);
}
