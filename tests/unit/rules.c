/* Every rule's samples, through the stage that the rule belongs to. */
#include "lib/base/path.h"
#include "pipeline/pipeline.h"
#include "tests/unit/samples.h"

#include <sys/stat.h>
#include <unistd.h>

struct expectation {
    const struct rule *rule;
    const struct rule_sample *sample;
    bool fires;
};

struct trial {
    struct LIST_OF(struct expectation) expectations;
    struct strings folders;
    size_t checked, wrong;
};

/* An honest twin must leave its own rule quiet and, unless the rule is a note, the whole verdict clean. */
static void check(struct trial *trial, const struct expectation *e, const struct report *report)
{
    bool fired = finding_of(report, e->rule->id) != NULL;
    bool must_be_clean = !e->fires && e->rule->severity >= SEVERITY_MEDIUM;
    trial->checked++;
    if (!report->error && fired == e->fires && (!must_be_clean || report_verdict(report) == VERDICT_CLEAN))
        return;
    trial->wrong++;
    print_error("%s should %s on: %.*s\n  got: %s\n", e->rule->id, e->fires ? "fire" : "stay quiet",
                SLICE_ARGS(e->sample->text),
                report->error            ? report->error
                : report->findings.count ? report->findings.items[0].rule
                                         : "nothing");
}

static void make_special_entry(struct fixture *f, const char *folder, struct slice text)
{
    size_t arrow = slice_find(text, SLICE(" -> "));
    const char *path = path_join(f->arena, folder, arena_string(f->arena, slice_range(text, 0, arrow)));
    const char *target = arena_string(f->arena, slice_from(text, arrow + 4));
    assert_int_equal(target[0] == '(' ? mkfifo(path, 0600) : symlink(target, path), 0);
}

static void add(struct fixture *f, struct trial *trial, struct expectation e)
{
    struct files files = sample_files(f, e.sample);
    if (e.rule->stage == STAGE_SCAN && strcmp(e.rule->id, "coverage/too-many-capabilities") != 0) {
        struct report report = scan_files(f, files);
        check(trial, &e, &report);
        return;
    }
    const char *folder = arena_printf(f->arena, "%s/%zu", f->folder.path, trial->folders.count);
    LIST_EACH (file, &files)
        assert_ok(f, fs_create_file(AT_FDCWD, path_join(f->arena, folder, file->path), file->bytes, 0644, &f->err));
    if (e.rule->stage == STAGE_IMPORT && !e.sample->file)
        make_special_entry(f, folder, e.sample->text);
    LIST_PUSH(f->arena, &trial->folders, folder);
    LIST_PUSH(f->arena, &trial->expectations, e);
}

static bool receive(const struct vetted *vetted, void *context, struct error *err)
{
    struct trial *trial = context;
    (void)err;
    check(trial, &trial->expectations.items[vetted->done - 1], &vetted->report);
    return true;
}

static struct trial try_rules(struct fixture *f, bool of_scan_stage)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct trial trial = {0};
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if ((rule->stage == STAGE_SCAN) != of_scan_stage)
            continue;
        for (const struct rule_sample *sample = rule->fires; sample->text.ptr; sample++)
            add(f, &trial, (struct expectation){rule, sample, true});
        for (const struct rule_sample *sample = rule->quiet; sample->text.ptr; sample++)
            add(f, &trial, (struct expectation){rule, sample, false});
    }
    assert_ok(f, pipeline_open(&(struct pipeline_options){.jobs = 2, .sandbox = true}, &pipeline, &f->err) &&
                     pipeline_run(pipeline, &trial.folders, receive, &trial, &f->err));
    return trial;
}

static void scan_rules_fire_on_their_samples_and_not_on_the_honest_twins(void **state)
{
    struct trial trial = try_rules(*state, true);
    assert_true(trial.checked > 0);
    assert_int_equal(trial.wrong, 0);
}

static void import_and_sandbox_rules_do_the_same(void **state)
{
    struct trial trial = try_rules(*state, false);
    assert_true(trial.checked > 0);
    assert_int_equal(trial.wrong, 0);
}

SUITE(rules, TEST(scan_rules_fire_on_their_samples_and_not_on_the_honest_twins),
      TEST(import_and_sandbox_rules_do_the_same));
