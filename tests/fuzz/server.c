#include "tests/fuzz/server.h"

#include "client/open.h"
#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/utf8.h"
#include "server/daemon.h"
#include "server/limiter.h"
#include "server/metrics.h"

#include <arpa/inet.h>
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

static struct {
    struct arena *arena;
    struct scratch folder;
    struct launcher launcher;
    struct registry *registry;
    struct server server;
    struct daemon *daemon;
    struct sockaddr_in address;
    struct account user;
    struct error err;
} site;

static void require(bool holds)
{
    if (holds)
        return;
    (void)dprintf(STDOUT_FILENO, "%s\n", site.err.message); /* the server's log has the other stream */
    abort();
}

static void change_user(enum account_change change)
{
    struct account_request request = {change, "u", change == ACCOUNT_ADD ? "reviewer" : NULL, .actor = "root"};
    require(registry_change_account(site.registry, site.arena, &request, &site.user, &site.err));
}

static void publish(void)
{
    struct files files = {0};
    const struct bundle *bundle;
    struct submission submission, decided;
    bool is_new;
    LIST_PUSH(site.arena, &files, {"SKILL.md", SLICE("---\nname: s\ndescription: A word.\n---\n# S\n")});
    require(bundle_make(site.arena, &files, &bundle, &site.err));
    struct report report = {.source = "s",
                            .name = "s",
                            .digest = *bundle_digest(bundle),
                            .rules = site.server.rules,
                            .has_run[STAGE_SCAN] = true,
                            .has_run[STAGE_SANDBOX] = true};
    require(registry_submit(site.registry, site.arena, &(struct submit_request){bundle, &report, .submitter = "o"},
                            &submission, &is_new, &site.err) &&
            registry_act(site.registry, site.arena,
                         &(struct action_request){.action = ACTION_APPROVE, .id = submission.id, .actor = "r"},
                         &decided, &site.err));
}

static void stop(void)
{
    daemon_close(site.daemon);
    launcher_close(&site.launcher);
    scratch_remove(&site.folder);
}

static void start(void)
{
    static const struct server_options options = {.listen = "127.0.0.1:0"};
    const char *url;
    uint64_t port = 0;
    site.arena = arena_open();
    require(launcher_open(&site.launcher, NULL, &site.err) && scratch_make(site.arena, NULL, &site.folder, &site.err) &&
            registry_open(path_join(site.arena, site.folder.path, "registry"), RIGHTS_OPERATOR, &site.registry,
                          &site.err) &&
            registry_create(site.registry, &site.err));
    site.server = (struct server){.key_holder = site.registry,
                                  .launcher = &site.launcher,
                                  .limiter = limiter_open(),
                                  .metrics = metrics_open(site.arena),
                                  .rules = digest_of(SLICE("")),
                                  .wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    publish();
    change_user(ACCOUNT_ADD);
    require(daemon_open(site.arena, &site.server, &options, &site.daemon, &url, &site.err) &&
            slice_to_number(slice_of(strrchr(url, ':') + 1), &port) && atexit(stop) == 0);
    site.address = (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static bool exchange(struct arena *arena, struct slice head, struct slice body)
{
    AUTO_CLOSE int fd = -1;
    struct buffer request = {.arena = arena};
    struct slice reply;
    if (!site.daemon)
        start();
    buffer_add(&request, head);
    buffer_printf(&request, "\r\nConnection: close\r\nAuthorization: Bearer %s\r\nContent-Length: %zu\r\n\r\n",
                  site.user.token, body.len);
    buffer_add(&request, body);
    fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require((fd >= 0 && UNINTERRUPTED(connect(fd, &site.address, sizeof site.address)) == 0) ||
            fail_errno(&site.err, "connecting"));
    /* The server may hang up on what it will not read, or wait for more. It overlooks an end sent with the data. */
    if (send(fd, request.bytes, request.len, MSG_NOSIGNAL) < 0 || poll(&(struct pollfd){fd, POLLIN, 0}, 1, 50) < 0 ||
        shutdown(fd, SHUT_WR) != 0 || !fs_read_all(arena, fd, SIZE_MAX, &reply, &site.err))
        return false;
    /* An error that names the server's folder is passed off as a failure, and the fuzzer can learn that name. */
    require(!slice_starts(reply, "HTTP/1.1 500") || slice_contains(buffer_slice(&request), site.folder.path) ||
            fail(&site.err, ERROR_SYSTEM, "%.*s", SLICE_ARGS(reply)));
    if (slice_starts(reply, "HTTP/1.1 401")) /* an earlier input has replaced the token */
        change_user(ACCOUNT_ROTATE);
    return slice_starts(reply, "HTTP/1.1 200");
}

bool server_take_request(struct arena *arena, struct slice input)
{
    size_t end = MIN(slice_find(input, SLICE("\r\n\r\n")), input.len);
    return exchange(arena, slice_range(input, 0, end), slice_from(input, end + 4));
}

bool server_take_form(struct arena *arena, struct slice input)
{
    return exchange(arena,
                    SLICE("POST /api/v1/skills HTTP/1.1\r\nHost: h\r\nContent-Type: multipart/form-data; boundary=bb"),
                    input);
}

bool server_take_search(struct arena *arena, struct slice input)
{
    struct releases found;
    if (!site.daemon)
        start();
    require(registry_search(site.registry, arena, utf8_string(arena, input), 10, &found, &site.err));
    return found.count > 0;
}
