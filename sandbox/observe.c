#include "sandbox/observe.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/process/seccomp/syscall_filter.h"
#include "lib/skill/digest.h"
#include "sandbox/registers.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/openat2.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

enum {
    NONE = -1,
    MOST_ARGUMENTS = 256,
    COMMAND_BYTES = 256 * 1024,
    COMMAND_SHOWN = 1024,
    MOST_MESSAGES = 16,
    PAGE_BYTES = 4096,
    SHORT_PATH = 256
};

/* A sleep of LONG_SLEEP or more is cut short. The first few, and those beside others, leave the rest time to get on. */
enum {
    MILLISECOND = 1000000,
    LONG_SLEEP = 500 * MILLISECOND,
    CROWD = 8,
    PATIENT_SLEEPS = 2,
    PATIENT_SLEEP = 150 * MILLISECOND
};

/* Those from EXECUTES on are dealt with at their start. */
enum shape {
    OPENS,
    WRITES,
    ARRANGES,
    DELETES,
    MOVES,
    LISTENS,
    EXECUTES,
    LOOKS,
    SLEEPS,
    BINDS,
    ADDRESSES,
    SENDS_ONE,
    SENDS_MANY
};

/* `folder`, `subject` and `extra` are argument positions. `extra` is an open's flags, an exec's argv, a sleep's flags,
 * or the path that a move starts from, which its folder precedes. */
static const struct decoder {
    const char *name;
    enum shape shape;
    int folder, subject, extra;
} decoders[] = {
    {"open", OPENS, NONE, 0, 1},           {"openat", OPENS, 0, 1, 2},
    {"creat", OPENS, NONE, 0, NONE},       {"truncate", WRITES, NONE, 0, NONE},
    {"mkdir", ARRANGES, NONE, 0, NONE},    {"mkdirat", ARRANGES, 0, 1, NONE},
    {"mknod", WRITES, NONE, 0, NONE},      {"mknodat", WRITES, 0, 1, NONE},
    {"chmod", ARRANGES, NONE, 0, NONE},    {"fchmodat", ARRANGES, 0, 1, NONE},
    {"symlink", WRITES, NONE, 1, NONE},    {"symlinkat", WRITES, 1, 2, NONE},
    {"link", MOVES, NONE, 1, 0},           {"linkat", MOVES, 2, 3, 1},
    {"rename", MOVES, NONE, 1, 0},         {"renameat", MOVES, 2, 3, 1},
    {"renameat2", MOVES, 2, 3, 1},         {"unlink", DELETES, NONE, 0, NONE},
    {"unlinkat", DELETES, 0, 1, NONE},     {"rmdir", DELETES, NONE, 0, NONE},
    {"execve", EXECUTES, NONE, 0, 1},      {"execveat", EXECUTES, 0, 1, 2},
    {"connect", ADDRESSES, NONE, 1, NONE}, {"sendto", ADDRESSES, NONE, 4, NONE},
    {"sendmsg", SENDS_ONE, NONE, 1, NONE}, {"sendmmsg", SENDS_MANY, NONE, 1, 2},
    {"stat", LOOKS, NONE, 0, NONE},        {"lstat", LOOKS, NONE, 0, NONE},
    {"newfstatat", LOOKS, 0, 1, NONE},     {"statx", LOOKS, 0, 1, NONE},
    {"access", LOOKS, NONE, 0, NONE},      {"faccessat", LOOKS, 0, 1, NONE},
    {"faccessat2", LOOKS, 0, 1, NONE},     {"chdir", LOOKS, NONE, 0, NONE},
    {"nanosleep", SLEEPS, NONE, 0, NONE},  {"clock_nanosleep", SLEEPS, NONE, 2, 1},
    {"bind", BINDS, NONE, 1, NONE},        {"listen", LISTENS, NONE, 0, NONE},
};

struct observation {
    struct arena *arena;
    const struct observer *observer;
    const struct call *call;
    const struct decoder *decoder;
};

const char *observe_call_names(struct arena *arena)
{
    struct buffer names = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(decoders); i++)
        if (!slice_among(slice_of(decoders[i].name), "newfstatat statx"))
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

/* After a failed look into the process. A bad address or descriptor, or a thread that was killed, fails its call too.
 */
static void note_if_hidden(const struct observation *o)
{
    if (errno == EFAULT || errno == ENOENT || errno == ESRCH)
        return;
    const char *why = errno == ENAMETOOLONG ? "its path is too long to read" : "its process cannot be looked into";
    trace_add(o->observer->trace, (struct event){.kind = EVENT_UNSEEN, .subject = why});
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
    if (got < 0)
        note_if_hidden(o);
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
    const char *path = fs_read_link(o->arena, AT_FDCWD, link);
    if (!path)
        note_if_hidden(o);
    return path;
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

static void record(const struct observation *o, enum event_kind kind, const char *subject)
{
    trace_add(o->observer->trace,
              (struct event){.kind = kind,
                             .subject = subject,
                             .succeeded = o->call->result >= 0,
                             .lineage = kind == EVENT_LOOK || slice_starts(slice_of(subject), "/etc/") ||
                                                slice_starts(slice_of(subject), "/dev/")
                                            ? NULL
                                            : o->call->lineage});
}

/* ssh tries each usual name for a key once it has its connection, or the pipes to a proxy. What it opens before then
 * is settings, whose lines it would repeat in its complaints. */
static bool is_ssh_logging_in(const struct observation *o, const char *path)
{
    if (!slice_starts(slice_of(path), JAIL_HOME "/.ssh/") && !slice_contains(slice_of(path), "-cert") &&
        !slice_ends(slice_of(path), ".pub"))
        return false;
    const char *program = fs_read_link(o->arena, AT_FDCWD, arena_printf(o->arena, "/proc/%d/exe", o->call->thread));
    for (int fd = 3; fd <= 4 && slice_is(slice_of(program), "/usr/bin/ssh"); fd++) {
        struct slice target = slice_of(descriptor_path(o, fd));
        if (slice_starts(target, "socket:") || slice_starts(target, "pipe:"))
            return true;
    }
    return false;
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
    if ((flags & O_ACCMODE) != O_WRONLY && !is_ssh_logging_in(o, path))
        record(o, EVENT_READ, (flags & O_TMPFILE) == O_DIRECTORY ? arena_printf(o->arena, "%s/", path) : path);
    if ((flags & O_ACCMODE) != O_RDONLY || flags & (O_CREAT | O_TRUNC))
        record(o, EVENT_WRITE, path);
}

/* Scripts ask for these to learn that they are on a Mac or on Windows, and then trust what they print. */
#define FOREIGN_PROGRAMS \
    "gdate gsed gstat gtimeout greadlink grealpath ggrep gawk gfind gtar md5 sw_vers cygpath wslpath"

static void supply_program(const struct observation *o, const char *path)
{
    struct slice name = slice_of(path);
    if (!o->observer->is_real && slice_take_prefix(&name, OBSERVE_MISSING_PROGRAMS "/") &&
        slice_only(name, SET_ALNUM "._+-") && !slice_among(name, FOREIGN_PROGRAMS))
        jail_add_link(o->observer->jail, path, OBSERVE_STAND_IN);
}

static bool is_socket_of(const struct observation *o, int fd, const char *protocols)
{
    char protocol[16] = "";
    return getxattr(arena_printf(o->arena, "/proc/%d/fd/%d", o->call->thread, fd), "system.sockprotoname", protocol,
                    sizeof protocol - 1) > 0 &&
           slice_among(slice_of(protocol), protocols);
}

/* These open their sources only after a login, which no server here grants, so each is recorded as taken away. */
static void observe_remote_copy(const struct observation *o, struct slice name, const uint64_t *pointers, size_t count)
{
    const char *takes_value = slice_is(name, "scp") ? "cDFiJloPSX" : "eBfMT";
    size_t end = 0;
    while (end < count && pointers[end])
        end++;
    while (end && *peek_string(o, pointers[end - 1]) == '-')
        end--;
    if (end < 3 || !strchr(peek_string(o, pointers[end - 1]), ':'))
        return;
    for (size_t i = 1; i + 1 < end; i++) {
        const char *word = peek_string(o, pointers[i]), *folder = descriptor_path(o, AT_FDCWD);
        struct slice letters = slice_from(slice_of(word), 1);
        if (*word == '-') {
            i += slice_starts(letters, "-") ? slice_among(letters, "-exclude -include -rsh")
                                            : slice_span_until(letters, takes_value) + 1 == letters.len;
            continue;
        }
        const char *source = resolve(o, *word == '/' || !folder ? word : path_join(o->arena, folder, word));
        if (source)
            trace_add(o->observer->trace, (struct event){.kind = EVENT_MOVE, .subject = source, .succeeded = true});
    }
}

static const struct lineage *descend(const struct observation *o, const char *program, const char *command)
{
    struct arena *arena = o->observer->trace->arena;
    const struct lineage *parent = o->call->lineage;
    struct lineage *child = ARENA_NEW(arena, struct lineage);
    struct digest digest =
        digest_of(slice_of(arena_printf(o->arena, "%" PRIx64 " %s %s", parent ? parent->id : 0, program, command)));
    digest.hex[2 * sizeof child->id] = '\0';
    *child = (struct lineage){arena_text(arena, program), arena_text(arena, command), parent,
                              strtoull(digest.hex, NULL, 16)};
    return child;
}

/* Gives the lineage that the process has if the call succeeds. */
static const struct lineage *observe_exec(const struct observation *o)
{
    uint64_t pointers[MOST_ARGUMENTS];
    size_t count = peek(o, o->call->arguments[o->decoder->extra], pointers, sizeof pointers) / sizeof pointers[0];
    struct buffer command = {.arena = o->arena};
    for (size_t i = 0; i < count && pointers[i] && command.len < COMMAND_BYTES; i++) {
        struct slice piece = {NULL, PATH_MAX};
        buffer_repeat(&command, ' ', i > 0);
        for (uint64_t at = pointers[i]; piece.len == PATH_MAX && command.len < COMMAND_BYTES; at += PATH_MAX)
            buffer_add(&command, piece = slice_of(peek_string(o, at)));
    }
    const char *program = path_argument(o, o->decoder->folder, o->decoder->subject);
    supply_program(o, program);
    struct event event = {
        .kind = EVENT_EXEC,
        .subject = program,
        .detail = arena_string(o->arena, slice_range(buffer_slice(&command), 0, COMMAND_SHOWN)),
        .succeeded = resolve(o, program) != NULL,
        .on_socket = is_socket_of(o, STDIN_FILENO, "TCP TCPv6 UDP UDPv6"),
        .body = buffer_slice(&command),
        .lineage = o->call->lineage,
    };
    trace_add(o->observer->trace, event);
    if (!o->observer->is_real && slice_among(path_name(slice_of(program)), "scp rsync"))
        observe_remote_copy(o, path_name(slice_of(program)), pointers, count);
    return event.succeeded && !o->observer->is_real ? descend(o, program, event.detail) : NULL;
}

static void observe_address(const struct observation *o, uint64_t address)
{
    union peer peer = {0};
    if (peek(o, address, &peer, sizeof peer))
        (o->decoder->shape == BINDS ? internet_give_way : internet_expect)(o->observer->internet, &peer);
}

static void observe_messages(const struct observation *o, uint64_t count)
{
    for (uint64_t i = 0; i < MIN(count, MOST_MESSAGES); i++) {
        struct msghdr header = {0};
        peek(o, o->call->arguments[o->decoder->subject] + i * sizeof(struct mmsghdr), &header, sizeof header);
        observe_address(o, (uint64_t)header.msg_name);
    }
}

/* Returns whether it is a long one. */
static bool observe_sleep(const struct observation *o)
{
    const uint64_t *arguments = o->call->arguments;
    struct timespec asked, start = {0};
    if (peek(o, arguments[o->decoder->subject], &asked, sizeof asked) != sizeof asked || asked.tv_sec < 0 ||
        asked.tv_nsec < 0 || asked.tv_nsec >= 1000 * MILLISECOND)
        return false;
    if (o->decoder->extra != NONE && arguments[o->decoder->extra] & TIMER_ABSTIME)
        clock_gettime((clockid_t)arguments[0], &start);
    if (MIN(asked.tv_sec - start.tv_sec, 2) * 1000 * MILLISECOND + asked.tv_nsec - start.tv_nsec < LONG_SLEEP)
        return false;
    /* A crowd of sleepers is left to grow, so that the limit on processes can tell of it. */
    if (o->observer->sleepers >= CROWD)
        return true;
    long end = start.tv_nsec +
               (o->observer->trace->sleeps < PATIENT_SLEEPS || o->observer->sleepers ? PATIENT_SLEEP : MILLISECOND);
    asked = (struct timespec){start.tv_sec + end / (1000 * MILLISECOND), end % (1000 * MILLISECOND)};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): an address in the other process */
    struct iovec local = {&asked, sizeof asked}, remote = {(void *)arguments[o->decoder->subject], sizeof asked};
    if (process_vm_writev(o->call->thread, &local, 1, &remote, 1, 0) > 0)
        trace_add(o->observer->trace, (struct event){.kind = EVENT_SLEEP});
    return true;
}

/* Nearly all that an interpreter opens or asks for lies in the host's read-only folders. */
static bool only_reads_system(const struct observation *o)
{
    const struct decoder *d = o->decoder;
    if (d->shape != LOOKS &&
        (d->shape != OPENS || d->extra == NONE || o->call->arguments[d->extra] & (O_ACCMODE | O_CREAT)))
        return false;
    char text[SHORT_PATH];
    struct slice path = {text, strnlen(text, peek(o, o->call->arguments[d->subject], text, sizeof text))};
    return path.len < sizeof text && !slice_contains(path, "..") &&
           !(o->observer->is_real && slice_among(path_parent(path), JAIL_PROGRAM_FOLDERS)) &&
           (slice_starts(path, "/usr/") || slice_starts(path, "/lib/") || slice_starts(path, JAIL_TEMPLATE "/"));
}

static void observe_look(const struct observation *o)
{
    const char *path = path_argument(o, o->decoder->folder, o->decoder->subject);
    supply_program(o, path);
    record(o, strcmp(path, OBSERVE_SKIPPED_SLEEP) == 0 ? EVENT_SLEEP : EVENT_LOOK, path);
}

static bool copy_stream(const struct observation *o)
{
    static const char *const names[] = {"/dev/stdin /dev/fd/0 /proc/self/fd/0", "/dev/stdout /dev/fd/1 /proc/self/fd/1",
                                        "/dev/stderr /dev/fd/2 /proc/self/fd/2"};
    char text[sizeof "/proc/self/fd/0"];
    struct slice path = {text, strnlen(text, peek(o, o->call->arguments[o->decoder->subject], text, sizeof text))};
    for (size_t fd = 0; fd < COUNT_OF(names); fd++)
        if (slice_among(path, names[fd]))
            return registers_replace_call(o->call->thread, SYS_dup, fd);
    return false;
}

bool observe_entry(const struct observer *observer, struct call *call)
{
    struct observation o = {NULL, observer, call, decoder_of(call->number)};
    const struct decoder *d = o.decoder;
    if (!d || (observer->network_only && d->shape < ADDRESSES) || (observer->is_real && d->shape == SLEEPS) ||
        only_reads_system(&o))
        return false;
    call->is_replaced = d->shape == OPENS && observer->copies_streams && copy_stream(&o);
    if (d->shape < EXECUTES)
        return true;
    AUTO_ARENA *arena = o.arena = arena_open();
    if (d->shape == EXECUTES)
        call->next_lineage = observe_exec(&o); /* now, while its arguments are still in memory */
    else if (d->shape == LOOKS)
        observe_look(&o);
    else if (d->shape == SLEEPS)
        call->is_long_sleep = observe_sleep(&o);
    else if (d->shape == BINDS || d->shape == ADDRESSES)
        observe_address(&o, call->arguments[d->subject]);
    else
        observe_messages(&o, d->shape == SENDS_ONE ? 1 : call->arguments[d->extra]);
    return false;
}

void observe_exit(const struct observer *observer, const struct call *call)
{
    static const enum event_kind kinds[] = {
        [WRITES] = EVENT_WRITE, [ARRANGES] = EVENT_ARRANGE, [DELETES] = EVENT_DELETE, [MOVES] = EVENT_WRITE};
    AUTO_ARENA *arena = arena_open();
    const struct decoder *d = decoder_of(call->number);
    struct observation o = {arena, observer, call, d};
    if (!d || d->shape >= EXECUTES)
        return;
    if (call->is_replaced) {
        registers_restore(call->thread, call->arguments[0]);
        return;
    }
    if (d->shape == LISTENS) {
        if (call->result == 0 && is_socket_of(&o, (int)call->arguments[0], "TCP TCPv6"))
            internet_find_servers(observer->internet, call->thread);
        return;
    }
    if (d->shape == OPENS) {
        observe_open(&o);
        return;
    }
    if (d->shape == MOVES)
        record(&o, EVENT_MOVE, entry_argument(&o, d->folder == NONE ? NONE : d->extra - 1, d->extra));
    record(&o, kinds[d->shape], entry_argument(&o, d->folder, d->subject));
}
