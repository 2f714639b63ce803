#include "lib/base/clock.h"
#include "runner/cron.h"
#include "runner/mask.h"
#include "runner/vault/snapshot.h"
#include "sandbox/net/reach.h"
#include "tests/unit/support.h"

#include "lib/base/base64.h"
#include <time.h>

static const char *next_time(struct fixture *f, const char *expression, const char *after)
{
    struct cron cron;
    assert_ok(f, cron_parse(expression, &cron, &f->err));
    return clock_format(f->arena, cron_next(&cron, clock_parse(after)));
}

static void cron_expressions_mean_what_they_do_in_a_crontab(void **state)
{
    static const char *const cases[][3] = {
        {"* * * * *", "2026-01-01T00:00:00Z", "2026-01-01T00:01:00Z"},
        {"*/20 8-17/3 * * *", "2026-01-01T07:41:00Z", "2026-01-01T10:00:00Z"},
        {"30 8 * * MON-fri", "2026-01-02T12:00:00Z", "2026-01-05T07:30:00Z"},
        {"0 12 13 * 7", "2026-01-11T12:00:00Z", "2026-01-13T11:00:00Z"},
        {"0 12 29 feb *", "2026-01-01T00:00:00Z", "2028-02-29T11:00:00Z"},
        {"@daily", "2026-07-01T00:00:00Z", "2026-07-01T22:00:00Z"},
        /* The clocks skip 02:30 on the first of these days, and pass it twice on the second. */
        {"30 2 * * *", "2026-03-29T00:00:00Z", "2026-03-29T01:30:00Z"},
        {"30 2 * * *", "2026-10-25T00:30:00Z", "2026-10-26T01:30:00Z"},
    };
    setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
    tzset();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(next_time(*state, cases[i][0], cases[i][1]), cases[i][2]);
    unsetenv("TZ");
    tzset();
}

static void a_secret_is_masked_wherever_the_output_is_cut(void **state)
{
    struct fixture *f = *state;
    struct slice text = SLICE("a se secret-1 sec secret-12 secret-");
    for (size_t cut = 0; cut <= text.len; cut++) {
        struct mask mask = {.held.arena = f->arena};
        mask_add(&mask, SLICE("secret-1"));
        mask_add(&mask, SLICE("secret-12"));
        struct slice first = mask_apply(&mask, f->arena, slice_range(text, 0, cut), false);
        struct slice second = mask_apply(&mask, f->arena, slice_from(text, cut), true);
        assert_string_equal(arena_printf(f->arena, "%.*s%.*s", SLICE_ARGS(first), SLICE_ARGS(second)),
                            "a se <secret> sec <secret> secret-");
    }
}

static void a_secret_is_masked_in_wrapped_base64_at_any_alignment(void **state)
{
    struct fixture *f = *state;
    for (int before = 0; before < 3; before++) {
        struct mask mask = {.held.arena = f->arena};
        const char *secret = "a-rather-long-secret-value";
        const char *text = base64_encode(f->arena, slice_of(arena_printf(f->arena, "%.*s%s!!", before, "u:", secret)));
        mask_add(&mask, slice_of(secret));
        struct slice shown =
            mask_apply(&mask, f->arena, slice_of(arena_printf(f->arena, "%.20s\r\n%s", text, text + 20)), true);
        assert_true(slice_contains(shown, "<secret>") && shown.len <= strlen("<secret>") + 7);
    }
}

static bool allows(const char *entry, const char *host)
{
    return reach_allows(&(struct strings){&entry, 1, 1}, host, 443);
}

static void patterns_reach_only_their_own_hosts(void **state)
{
    static const char *const special[] = {
        "0.0.0.0",   "127.0.0.2", "169.254.1.1",      "100.64.0.1",     "172.31.0.1",        "224.0.0.1", "[::]",
        "[fd00::1]", "[fe80::1]", "[64:ff9b::a00:1]", "[2002:a00:1::]", "[::ffff:10.0.0.1]", "localhost"};
    (void)state;
    assert_true(allows("*.a.example", "b.c.a.example") && allows("a.example:443", "a.example") &&
                allows("*", "172.32.0.1") && allows("*", "[2001:db8::1]"));
    assert_false(allows("*.a.example", "a.example") || allows("*.a.example", "evila.example") ||
                 allows("a.example:80", "a.example") || allows("*.a.example", "evil.test\\.a.example") ||
                 allows("*.1", "10.0.0.1"));
    for (size_t i = 0; i < COUNT_OF(special); i++)
        assert_true(!allows("*", special[i]) && allows(special[i], special[i]));
}

/* Some of these are each other's folders. */
static struct snapshot edited(struct arena *arena, const struct snapshot *from, uint64_t *seed)
{
    static const char *const paths[] = {"a", "a/b", "a/c", "d", "e"};
    struct snapshot out = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const struct snapshot_file *old = snapshot_find(from, paths[i]);
        uint32_t draw = next_random(seed) % 8;
        if ((strchr(paths[i], '/') && snapshot_find(&out, "a")) || draw == 0 || (draw > 3 && !old))
            continue;
        LIST_PUSH(arena, &out,
                  draw > 3 ? *old
                           : (struct snapshot_file){
                                 paths[i], digest_of(slice_of(arena_printf(arena, "%s%u", paths[i], draw))), 1});
    }
    return out;
}

static void assert_keeps_what_was_written(const struct snapshot *merged, const struct snapshot *base,
                                          const struct snapshot *side)
{
    LIST_EACH (file, side) {
        bool is_kept = snapshot_same_file(file, snapshot_find(base, file->path));
        LIST_EACH (kept, merged)
            is_kept = is_kept || digest_equal(&kept->id, &file->id);
        assert_true(is_kept);
    }
}

static void merging_loses_no_change_and_can_be_repeated(void **state)
{
    uint64_t seed = 8;
    (void)state;
    for (int round = 0; round < 3000; round++) {
        AUTO_ARENA *arena = arena_open();
        struct conflicts conflicts = {0};
        struct snapshot base = edited(arena, &(struct snapshot){0}, &seed), ours = edited(arena, &base, &seed),
                        head = edited(arena, &base, &seed);
        struct snapshot merged = snapshot_merge(arena, &base, &ours, &head, &conflicts),
                        again = snapshot_merge(arena, &base, &ours, &merged, &conflicts);
        struct snapshot alone = snapshot_merge(arena, &base, &ours, &base, &conflicts);
        assert_keeps_what_was_written(&merged, &base, &ours);
        assert_keeps_what_was_written(&merged, &base, &head);
        assert_false(snapshot_find(&merged, "a") && (snapshot_find(&merged, "a/b") || snapshot_find(&merged, "a/c")));
        assert_int_equal(snapshot_changes(arena, &merged, &again).count, 0);
        assert_int_equal(snapshot_changes(arena, &alone, &ours).count, 0);
    }
}

SUITE(running, TEST(cron_expressions_mean_what_they_do_in_a_crontab),
      TEST(a_secret_is_masked_wherever_the_output_is_cut), TEST(a_secret_is_masked_in_wrapped_base64_at_any_alignment),
      TEST(patterns_reach_only_their_own_hosts), TEST(merging_loses_no_change_and_can_be_repeated));
