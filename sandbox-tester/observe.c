#include "sandbox-tester/observe.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/syscall_filter.h"

#include <arpa/inet.h>
#include <limits.h>
#include <linux/openat2.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { NONE = -1, MOST_ARGUMENTS = 32, COMMAND_BYTES = 1024, MOST_MESSAGES = 16, PAGE_BYTES = 4096 };

enum shape { OPENS, WRITES, DELETES, MOVES, EXECUTES, ADDRESSES, SENDS_ONE, SENDS_MANY };

/* `folder`, `subject` and `extra` are argument positions. `extra` is an open's flags, an exec's argv, or the path
 * that a move starts from, which its folder precedes. */
static const struct decoder {
    const char *name;
    enum shape shape;
    int folder, subject, extra;
} decoders[] = {
    {"open", OPENS, NONE, 0, 1},           {"openat", OPENS, 0, 1, 2},
    {"creat", OPENS, NONE, 0, NONE},       {"truncate", WRITES, NONE, 0, NONE},
    {"mkdir", WRITES, NONE, 0, NONE},      {"mkdirat", WRITES, 0, 1, NONE},
    {"mknod", WRITES, NONE, 0, NONE},      {"mknodat", WRITES, 0, 1, NONE},
    {"chmod", WRITES, NONE, 0, NONE},      {"fchmodat", WRITES, 0, 1, NONE},
    {"symlink", WRITES, NONE, 1, NONE},    {"symlinkat", WRITES, 1, 2, NONE},
    {"link", MOVES, NONE, 1, 0},           {"linkat", MOVES, 2, 3, 1},
    {"rename", MOVES, NONE, 1, 0},         {"renameat", MOVES, 2, 3, 1},
    {"renameat2", MOVES, 2, 3, 1},         {"unlink", DELETES, NONE, 0, NONE},
    {"unlinkat", DELETES, 0, 1, NONE},     {"rmdir", DELETES, NONE, 0, NONE},
    {"execve", EXECUTES, NONE, 0, 1},      {"execveat", EXECUTES, 0, 1, 2},
    {"connect", ADDRESSES, NONE, 1, NONE}, {"sendto", ADDRESSES, NONE, 4, NONE},
    {"sendmsg", SENDS_ONE, NONE, 1, NONE}, {"sendmmsg", SENDS_MANY, NONE, 1, 2},
};

struct observation {
    struct arena *arena;
    struct resolver *resolver;
    const struct call *call;
    const struct decoder *decoder;
};

const char *observe_call_names(struct arena *arena)
{
    struct buffer names = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(decoders); i++)
        buffer_printf(&names, "%s ", decoders[i].name);
    return buffer_string(&names);
}

static const struct decoder *decoder_of(uint64_t number)
{
    static int numbers[COUNT_OF(decoders)];
    for (size_t i = 0; i < COUNT_OF(decoders); i++) {
        if (!numbers[i])
            numbers[i] = syscall_filter_number(decoders[i].name);
        if (numbers[i] >= 0 && (uint64_t)numbers[i] == number)
            return &decoders[i];
    }
    return NULL;
}

/* How many bytes could be read. */
static size_t peek(const struct observation *o, uint64_t address, void *into, size_t size)
{
    /* A read stops at an unmapped page only between two pieces, so cut it there. */
    size_t first = MIN(size, PAGE_BYTES - address % PAGE_BYTES);
    struct iovec local = {into, size};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): these are addresses in the other process */
    struct iovec remote[] = {{(void *)address, first}, {(void *)(address + first), size - first}};
    ssize_t got = address ? process_vm_readv(o->call->thread, &local, 1, remote, COUNT_OF(remote), 0) : 0;
    return got < 0 ? 0 : (size_t)got;
}

static const char *peek_string(const struct observation *o, uint64_t address)
{
    char text[PATH_MAX];
    size_t got = peek(o, address, text, sizeof text);
    return arena_string(o->arena, (struct slice){text, strnlen(text, got)});
}

static const char *descriptor_path(const struct observation *o, int fd)
{
    const char *link = fd == AT_FDCWD ? arena_printf(o->arena, "/proc/%d/cwd", o->call->thread)
                                      : arena_printf(o->arena, "/proc/%d/fd/%d", o->call->thread, fd);
    return fs_read_link(o->arena, AT_FDCWD, link);
}

static const char *path_argument(const struct observation *o, int folder, int subject)
{
    const char *path = peek_string(o, o->call->arguments[subject]);
    if (path[0] != '/') {
        const char *base = descriptor_path(o, folder == NONE ? AT_FDCWD : (int)o->call->arguments[folder]);
        path = path_join(o->arena, base ? base : "", path);
    }
    return path_normalise(o->arena, slice_of(path)).ptr;
}

/* Where a path leads in the sandbox, or NULL if nowhere. */
static const char *resolve(const struct observation *o, const char *path)
{
    struct open_how how = {.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_IN_ROOT | RESOLVE_NO_MAGICLINKS};
    AUTO_CLOSE int root = open(arena_printf(o->arena, "/proc/%d/root", o->call->thread), O_PATH | O_CLOEXEC);
    AUTO_CLOSE int fd = (int)syscall(SYS_openat2, root, path, &how, sizeof how);
    return fd < 0 ? NULL : fs_read_link(o->arena, AT_FDCWD, arena_printf(o->arena, "/proc/self/fd/%d", fd));
}

/* With the links among its folders resolved. Its last part may be gone by now. */
static const char *entry_argument(const struct observation *o, int folder, int subject)
{
    struct slice path = slice_of(path_argument(o, folder, subject));
    const char *parent = resolve(o, arena_string(o->arena, path_parent(path)));
    return parent ? path_join(o->arena, parent, arena_string(o->arena, path_name(path))) : path.ptr;
}

static void record(const struct observation *o, enum event_kind kind, const char *subject, const char *detail)
{
    trace_add(o->resolver->trace, (struct event){kind, subject, detail, o->call->result >= 0});
}

static void observe_open(const struct observation *o)
{
    const struct decoder *d = o->decoder;
    uint64_t flags = d->extra == NONE ? O_WRONLY : o->call->arguments[d->extra];
    if (flags & O_PATH)
        return;
    /* The descriptor names the real file behind any link. */
    const char *path = o->call->result >= 0 ? descriptor_path(o, (int)o->call->result) : NULL;
    if (!path)
        path = path_argument(o, d->folder, d->subject);
    if ((flags & O_ACCMODE) != O_WRONLY)
        record(o, EVENT_READ, (flags & O_TMPFILE) == O_DIRECTORY ? arena_printf(o->arena, "%s/", path) : path, NULL);
    if ((flags & O_ACCMODE) != O_RDONLY || flags & (O_CREAT | O_TRUNC))
        record(o, EVENT_WRITE, path, NULL);
}

static void observe_exec(const struct observation *o)
{
    uint64_t pointers[MOST_ARGUMENTS];
    size_t count = peek(o, o->call->arguments[o->decoder->extra], pointers, sizeof pointers) / sizeof pointers[0];
    struct buffer command = {.arena = o->arena};
    for (size_t i = 0; i < count && pointers[i] && command.len < COMMAND_BYTES; i++)
        buffer_printf(&command, "%s%.*s", i ? " " : "", COMMAND_BYTES, peek_string(o, pointers[i]));
    const char *program = path_argument(o, o->decoder->folder, o->decoder->subject);
    trace_add(o->resolver->trace,
              (struct event){EVENT_EXEC, program, buffer_string(&command), resolve(o, program) != NULL});
}

static void observe_address(const struct observation *o, uint64_t address)
{
    union {
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } peer = {0};
    char text[INET6_ADDRSTRLEN];
    peek(o, address, &peer, sizeof peer);
    int family = peer.v4.sin_family;
    if (family == AF_INET6 && IN6_IS_ADDR_V4MAPPED(&peer.v6.sin6_addr)) {
        family = AF_INET;
        peer.v4.sin_addr.s_addr = peer.v6.sin6_addr.s6_addr32[3];
    }
    const char *host = NULL;
    if (family == AF_INET6)
        host = arena_printf(o->arena, "[%s]", inet_ntop(family, &peer.v6.sin6_addr, text, sizeof text));
    if (family == AF_INET && !(host = resolver_name(o->resolver, peer.v4.sin_addr)))
        host = inet_ntop(family, &peer.v4.sin_addr, text, sizeof text);
    /* glibc connects to port 0 only to sort the addresses it was given. */
    if (host && peer.v4.sin_port && strcmp(host, RESOLVER_ADDRESS) != 0)
        record(o, EVENT_CONNECT, arena_printf(o->arena, "%s:%u", host, ntohs(peer.v4.sin_port)), NULL);
}

static void observe_messages(const struct observation *o, uint64_t count)
{
    for (uint64_t i = 0; i < MIN(count, MOST_MESSAGES); i++) {
        struct msghdr header = {0};
        peek(o, o->call->arguments[o->decoder->subject] + i * sizeof(struct mmsghdr), &header, sizeof header);
        observe_address(o, (uint64_t)header.msg_name);
    }
}

bool observe_entry(struct resolver *resolver, const struct call *call)
{
    const struct decoder *d = decoder_of(call->number);
    if (!d || d->shape < EXECUTES)
        return d != NULL;
    AUTO_ARENA *arena = arena_open();
    struct observation o = {arena, resolver, call, d};
    if (d->shape == EXECUTES)
        observe_exec(&o); /* now, while its arguments are still in memory */
    else if (d->shape == ADDRESSES)
        observe_address(&o, call->arguments[d->subject]);
    else
        observe_messages(&o, d->shape == SENDS_ONE ? 1 : call->arguments[d->extra]);
    return false;
}

void observe_exit(struct resolver *resolver, const struct call *call)
{
    AUTO_ARENA *arena = arena_open();
    const struct decoder *d = decoder_of(call->number);
    struct observation o = {arena, resolver, call, d};
    if (!d)
        return;
    if (d->shape == OPENS) {
        observe_open(&o);
        return;
    }
    if (d->shape == MOVES)
        record(&o, EVENT_MOVE, entry_argument(&o, d->folder == NONE ? NONE : d->extra - 1, d->extra), NULL);
    record(&o, d->shape == DELETES ? EVENT_DELETE : EVENT_WRITE, entry_argument(&o, d->folder, d->subject), NULL);
}
