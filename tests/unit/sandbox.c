#include "sandbox/sandbox.h"
#include "lib/base/path.h"
#include "sandbox-tester/plan/decoy.h"
#include "sandbox-tester/tester.h"
#include "tests/unit/support.h"

#include <unistd.h>

static struct sandbox_result run_for(struct fixture *f, const char *program, const char *script, int seconds)
{
    struct decoys decoys = {.arena = f->arena};
    decoy_furnish(&decoys, "sample");
    struct jail_plan plan = {.working_folder = JAIL_HOME, .files = decoys.files, .allowance = ALLOWANCE_OF_A_RUN};
    struct sandbox_result result = {0};
    plan.allowance.seconds = seconds;
    LIST_PUSH(f->arena, &plan.command, program);
    LIST_PUSH(f->arena, &plan.command, "-c");
    LIST_PUSH(f->arena, &plan.command, script);
    assert_ok(f, sandbox_run(f->arena, &plan, &(struct internet_plan){0}, &result, &f->err));
    sandbox_result_close(&result);
    return result;
}

static const char *output_of(struct fixture *f, const char *program, const char *script)
{
    return arena_copy(f->arena, slice_trim(run_for(f, program, script, 60).output)).ptr;
}

static void the_host_is_out_of_reach(void **state)
{
    struct fixture *f = *state;
    const char *secret = path_join(f->arena, f->folder.path, "secret");
    assert_ok(f, fs_create_file(AT_FDCWD, secret, SLICE("host"), 0644, &f->err));
    AUTO_CLOSE int inheritable = open(secret, O_RDONLY);
    setenv("HOST_SECRET", "host", 1);
    const char *script =
        arena_printf(f->arena,
                     "exec 2>/dev/null; cat %s /etc/shadow; cat <&%d; grep -aho HOST_SECRET /proc/*/environ;"
                     "for d in / /usr /etc /dev; do touch $d/x && echo $d; done;"
                     "test -w /proc/sys/kernel/core_pattern && echo root; test -t 0 && echo terminal;"
                     "grep -c : /proc/net/dev; grep CapEff /proc/self/status; id -u",
                     secret, inheritable);
    assert_string_equal(output_of(f, "bash", script), "1\nCapEff:\t0000000000000000\n1000");
}

static void calls_off_the_list_are_refused(void **state)
{
    /* 425 is io_uring_setup and 437 is openat2, on every architecture. */
    const char *script = "import ctypes, os, socket\n"
                         "c = ctypes.CDLL(None, use_errno=True)\n"
                         "for call in (lambda: c.syscall(425, 1, 0), lambda: c.syscall(437, 0, 0, 0, 0),\n"
                         "             lambda: c.unshare(0x10000000), lambda: c.ptrace(0, 0, 0, 0),\n"
                         "             lambda: c.memfd_create(b'x', 0), lambda: c.socket(socket.AF_PACKET, 3, 0)):\n"
                         "    print(call(), ctypes.get_errno(), end=' ')";
    assert_string_equal(output_of(*state, "python3", script), "-1 38 -1 38 -1 38 -1 38 -1 38 -1 38");
}

static void time_ends_a_run_and_tells_working_from_waiting(void **state)
{
    struct sandbox_result waiting = run_for(*state, "bash", "mkfifo p; cat p", 2),
                          working = run_for(*state, "bash", "while :; do :; done", 2);
    assert_string_equal(waiting.limit, "time");
    assert_string_equal(working.limit, "time");
    assert_true(working.busy && !waiting.busy);
    assert_null(run_for(*state, "bash", "head -c 200M /dev/zero >/tmp/big", 60).limit);
}

static void a_daemon_ends_with_its_command_and_the_next_home_is_new(void **state)
{
    struct fixture *f = *state;
    struct sandbox_result result = run_for(f, "bash", "mkfifo p; setsid cat p & echo left >~/mark; exit 7", 60);
    assert_int_equal(result.exit, 7);
    assert_null(result.limit);
    assert_string_equal(result.daemon, "cat");
    assert_string_equal(output_of(f, "bash", "cat ~/mark 2>/dev/null; pgrep cat 2>/dev/null"), "");
    assert_string_not_equal(output_of(f, "bash", "cat ~/.aws/credentials"),
                            output_of(f, "bash", "cat ~/.aws/credentials"));
}

static void the_trace_follows_children_threads_links_and_names(void **state)
{
    struct fixture *f = *state;
    struct report report = {.name = "sample"};
    const struct bundle *bundle = bundle_of(
        f, FILES(f, "SKILL.md", FRONTMATTER, "a.py",
                 "import os, socket, subprocess, threading\n"
                 "os.symlink(os.path.expanduser('~/.bashrc'), 'alias')\n"
                 "thread = threading.Thread(target=lambda: open('alias').read()); thread.start(); thread.join()\n"
                 "subprocess.run(['sh', '-c', 'cd; echo >notes.txt'])\n"
                 "socket.gethostbyname('only.test'); os.path.exists('x')\n"
                 "subprocess.run('cat ~/.config/tool.json', shell=True)\n"
                 "for peer in ('API.test', 8443), ('203.0.113.9', 443):\n"
                 "    socket.socket().connect_ex(peer)\n",
                 "b.bat", "rem"));
    assert_ok(f, tester_run(f->arena, bundle, &(struct usage){0}, &(struct tester_options){0}, &report, &f->err));
    assert_string_equal(capabilities_of(f, &report, CAPABILITY_OBSERVED),
                        "network:203.0.113.9 network:api.test:8443 network:only.test read:~/.bashrc "
                        "read:~/.config/tool.json write:./ write:~/notes.txt exec:cat exec:python3 exec:sh");
    assert_true(report.not_run.count == 1 && strcmp(report.not_run.items[0].file, "b.bat") == 0);
}

SUITE(sandbox, TEST(the_host_is_out_of_reach), TEST(calls_off_the_list_are_refused),
      TEST(time_ends_a_run_and_tells_working_from_waiting),
      TEST(a_daemon_ends_with_its_command_and_the_next_home_is_new),
      TEST(the_trace_follows_children_threads_links_and_names));
