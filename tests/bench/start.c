/* Times a traced sandbox with its fake internet against bare bubblewrap, in turns, and prints the medians. */
#include "lib/process/child.h"
#include "sandbox-tester/internet/conversation.h"
#include "sandbox/sandbox.h"

#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define BARE \
    "bwrap --unshare-all --die-with-parent --new-session --clearenv --ro-bind /usr /usr --symlink usr/lib /lib " \
    "--symlink usr/lib64 /lib64 --proc /proc --dev /dev --tmpfs /tmp --"

enum { ROUNDS = 41 };

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static struct strings words_of(struct arena *arena, const char *line)
{
    struct strings words = {0};
    for (struct slice rest = slice_of(line), word; slice_next(&rest, ' ', &word);)
        LIST_PUSH(arena, &words, arena_string(arena, word));
    return words;
}

static bool run_traced(struct arena *arena, const char *command, struct error *err)
{
    struct jail_plan plan = {
        .working_folder = JAIL_HOME, .command = words_of(arena, command), .allowance = ALLOWANCE_OF_A_RUN};
    AUTO_RESULT result = {0};
    return sandbox_run(arena, &plan, &(struct internet_plan){.responder = &fake_internet}, &result, err) &&
           (!result.exit || fail(err, ERROR_SYSTEM, "%s failed", command));
}

static bool run_bare(struct arena *arena, const char *command, struct error *err)
{
    struct strings words = words_of(arena, arena_printf(arena, BARE " %s", command));
    char **argv = arena_alloc(arena, words.count + 1, sizeof *argv);
    for (size_t i = 0; i < words.count; i++)
        memcpy(&argv[i], &words.items[i], sizeof *argv);
    pid_t pid;
    int status;
    if (!child_fork(&pid, err))
        return false;
    if (pid == 0)
        _exit(execvp("bwrap", argv));
    return (waitpid(pid, &status, 0) == pid && status == 0) || fail(err, ERROR_SYSTEM, "%s failed", command);
}

static int by_value(const void *a, const void *b)
{
    return ORDER(*(const double *)a, *(const double *)b);
}

int main(void)
{
    static const char *const commands[] = {"/usr/bin/true", "/usr/bin/python3 -c __import__('urllib.request')",
                                           "/usr/bin/node -e 0"};
    double times[COUNT_OF(commands)][2][ROUNDS], empty[2] = {0};
    struct error err;
    for (size_t turn = 0; turn < ROUNDS * COUNT_OF(commands) * 2; turn++) {
        AUTO_ARENA *arena = arena_open();
        size_t traced = turn % 2, command = turn / 2 % COUNT_OF(commands);
        double start = milliseconds();
        if (!(traced ? run_traced : run_bare)(arena, commands[command], &err))
            return fprintf(stderr, "%s\n", err.message) > 0;
        times[command][traced][turn / 2 / COUNT_OF(commands)] = milliseconds() - start;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        double medians[2];
        for (size_t traced = 0; traced < 2; traced++) {
            qsort(times[i][traced], ROUNDS, sizeof(double), by_value);
            medians[traced] = times[i][traced][ROUNDS / 2] - empty[traced];
            empty[traced] = i ? empty[traced] : medians[traced];
        }
        printf("%-52s bare %5.1f ms, traced %5.1f ms, %.2fx%s\n", commands[i], medians[0], medians[1],
               medians[1] / medians[0], i ? " (less the start)" : "");
    }
    return 0;
}
