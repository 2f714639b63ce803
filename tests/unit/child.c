#include "lib/process/child.h"
#include "lib/base/path.h"
#include "lib/process/confine_system.h"
#include "lib/skill/limits.h"
#include "tests/unit/support.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

struct attempt {
    struct fixture *f;
    const char *inside, *outside;
    int inherited;
    const char *reply;
};

static bool try_everything(int parent, struct slice request, void *context, struct error *err)
{
    const struct attempt *a = context;
    struct buffer allowed = {.arena = a->f->arena};
    char byte;
    if (slice_is(request, "crash"))
        __builtin_trap();
    while (slice_is(request, "spin"))
        continue;
    buffer_add_text(&allowed, read(a->inherited, &byte, 1) >= 0 ? "inherited " : "");
    buffer_add_text(&allowed, open(a->inside, O_RDONLY) >= 0 ? "inside " : "");
    buffer_add_text(&allowed, open(a->inside, O_WRONLY) >= 0 ? "write " : "");
    buffer_add_text(&allowed, open(a->outside, O_RDONLY) >= 0 ? "outside " : "");
    buffer_add_text(&allowed, socket(AF_INET, SOCK_STREAM, 0) >= 0 ? "network " : "");
    buffer_add_text(&allowed, socket(AF_UNIX, SOCK_STREAM, 0) >= 0 ? "unix " : "");
    buffer_add_text(&allowed, kill(getpid(), 0) == 0 ? "signal " : "");
    execl("/bin/true", "true", NULL);
    return child_send(parent, buffer_slice(&allowed), err);
}

static bool keep_reply(struct slice message, void *context, struct error *err)
{
    struct attempt *a = context;
    (void)err;
    a->reply = arena_copy(a->f->arena, message).ptr;
    return true;
}

static struct child_job job_for(struct fixture *f, enum confine_profile profile)
{
    struct attempt *a = ARENA_NEW(f->arena, struct attempt);
    const char *folder = path_join(f->arena, f->folder.path, "open");
    *a = (struct attempt){f, path_join(f->arena, folder, "file"), path_join(f->arena, f->folder.path, "key"), -1, NULL};
    assert_true(fs_exists(a->inside) || (fs_create_file(AT_FDCWD, a->inside, SLICE("x"), 0644, &f->err) &&
                                         fs_create_file(AT_FDCWD, a->outside, SLICE("x"), 0644, &f->err)));
    return (struct child_job){
        "the child", {profile, folder, LIMIT_CHILD_MEMORY}, 30, 0, MEGABYTE, try_everything, keep_reply, a};
}

static const char *allowed_under(struct fixture *f, enum confine_profile profile)
{
    struct child_job job = job_for(f, profile);
    struct attempt *a = job.context;
    AUTO_CLOSE int fd = a->inherited = open(a->outside, O_RDONLY);
    assert_true(fd >= 0);
    assert_ok(f, child_run(&job, &f->err));
    return a->reply;
}

static void a_parser_has_no_files_network_or_programs(void **state)
{
    assert_string_equal(allowed_under(*state, CONFINE_COMPUTE), "");
}

static void the_git_reader_and_the_fetcher_reach_only_their_folder(void **state)
{
    if (!confine_keeps_to_folder())
        skip();
    assert_string_equal(allowed_under(*state, CONFINE_READ), "inside ");
    assert_string_equal(allowed_under(*state, CONFINE_FETCH), "inside write network ");
}

static void a_process_that_is_not_confined_fails_the_proof(void **state)
{
    struct fixture *f = *state;
    assert_fails(f, confine_prove(CONFINE_COMPUTE, &f->err), "could open a file");
    assert_fails(f, confine_prove(CONFINE_READ, &f->err), "confinement has no effect");
}

static void a_crash_or_a_hang_is_an_error_and_the_next_request_is_served(void **state)
{
    struct fixture *f = *state;
    struct child_job job = job_for(f, CONFINE_COMPUTE), impatient = job;
    CLEANUP(child_stop) struct child child = {0};
    void (*handler)(int) = signal(SIGILL, SIG_DFL); /* cmocka's would run on in the child */
    impatient.seconds = 1;
    assert_fails(f, child_call(&child, &job, SLICE("crash"), &f->err), "the child crashed");
    assert_fails(f, child_call(&child, &impatient, SLICE("spin"), &f->err), "time limit of 1 s");
    assert_ok(f, child_call(&child, &job, SLICE(""), &f->err));
    (void)signal(SIGILL, handler);
}

SUITE(child, TEST(a_parser_has_no_files_network_or_programs),
      TEST(the_git_reader_and_the_fetcher_reach_only_their_folder),
      TEST(a_process_that_is_not_confined_fails_the_proof),
      TEST(a_crash_or_a_hang_is_an_error_and_the_next_request_is_served));
