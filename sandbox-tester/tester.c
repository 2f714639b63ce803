#include "sandbox-tester/tester.h"

#include "lib/base/clock.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/name.h"
#include "lib/skill/report_json.h"
#include "sandbox-tester/internet/conversation.h"
#include "sandbox-tester/trial.h"
#include "sandbox/sandbox.h"

#define SKILLS_FOLDER JAIL_HOME "/.openclaw/workspace/skills"

struct session {
    struct subject subject;
    struct planner planner;
    size_t milliseconds;
    int64_t deadline;
};

static bool try_one(struct arena *arena, size_t index, const void *context, struct slice *result, struct error *err)
{
    const struct session *session = context;
    struct report part = {.source = "", .name = ""};
    if (!trial_run(arena, &session->subject, &session->planner, &session->planner.plans.items[index], session->deadline,
                   &part, err))
        return false;
    *result = slice_of(report_format(arena, &part));
    return true;
}

/* The same thing, seen in several runs of one script, is one finding. */
static void merge(struct arena *arena, const struct report *part, struct map *seen, struct report *report)
{
    LIST_EACH (finding, &part->findings)
        if (map_add(arena, seen,
                    slice_of(arena_printf(arena, "%s %d %s %s", finding->rule, finding->severity, finding->place.file,
                                          finding->message))))
            LIST_PUSH(arena, &report->findings, *finding);
    LIST_EACH (capability, &part->capabilities)
        report_add_capability(arena, report, capability->kind, slice_of(capability->value), CAPABILITY_OBSERVED,
                              capability->source);
    LIST_EACH (program, &part->host_programs)
        if (map_add(arena, seen, slice_of(*program)))
            LIST_PUSH(arena, &report->host_programs, *program);
    LIST_EACH (run, &part->runs)
        LIST_PUSH(arena, &report->runs, *run);
    LIST_EACH (gap, &part->not_run)
        if (map_add(arena, seen, slice_of(arena_printf(arena, "%s %s", gap->file, gap->reason))))
            LIST_PUSH(arena, &report->not_run, *gap);
}

static void list_unstarted(struct arena *arena, const struct session *session, size_t index, struct report *report)
{
    const struct command_plan *plan = &session->planner.plans.items[index];
    struct slice text = slice_of(setup_shown(arena, &session->subject, slice_of(plan->text)));
    const char *limit = index < LIMIT_SKILL_COMMANDS ? arena_printf(arena, "%zu s", session->milliseconds / 1000)
                                                     : arena_printf(arena, "%zu commands", LIMIT_SKILL_COMMANDS);
    text = utf8_prefix(slice_range(text, 0, slice_span_until(text, "\n")), 100);
    LIST_PUSH(arena, &report->not_run,
              {plan->file, arena_printf(arena, "`%.*s` is past the limit of %s a skill", SLICE_ARGS(text), limit)});
}

static bool run_all(struct arena *arena, const struct session *session, struct core_pool *core_pool,
                    struct report *report, struct error *err)
{
    const struct command_plans *plans = &session->planner.plans;
    struct slice *results = arena_alloc(arena, plans->count + 1, sizeof *results);
    struct map seen = {0};
    size_t crowded_out = 0; /* one more than the index of a gap that matters */
    if (!core_pool_run(core_pool, arena, try_one, session, MIN(plans->count, LIMIT_SKILL_COMMANDS), session->deadline,
                       results, err))
        return false;
    for (size_t i = 0; i < plans->count; i++) {
        struct report part = {0};
        if (!results[i].ptr)
            list_unstarted(arena, session, i, report);
        else if (!report_parse(arena, results[i], &part, err))
            return false;
        crowded_out =
            !crowded_out && !results[i].ptr && plans->items[i].is_essential ? report->not_run.count : crowded_out;
        merge(arena, &part, &seen, report);
    }
    if (report->not_run.count) {
        const struct gap *gap = &report->not_run.items[crowded_out ? crowded_out - 1 : 0];
        struct finding finding =
            finding_make(arena, rule_get("sandbox/not-run"), place_of_file(gap->file, ""), gap->reason);
        /* Else an author could keep a script out of the sandbox by putting enough others before it. */
        finding.severity = rule_severity(rule_get(finding.rule), crowded_out ? "crowded-out" : NULL);
        LIST_PUSH(arena, &report->findings, finding);
    }
    return true;
}

bool tester_run(struct arena *arena, const struct bundle *bundle, const struct usage *usage,
                const struct tester_options *options, struct report *report, struct error *err)
{
    static bool known_to_start;
    const char *slug = name_slugify(arena, slice_of(report->name));
    slug = *slug ? slug : "skill";
    const char *folder = path_join(arena, SKILLS_FOLDER, slug);
    struct session session = {
        .subject = {bundle, slug, folder, usage, &report->capabilities,
                    options->template ? options->template->folder : NULL},
        .planner = {.arena = arena,
                    .skill_folder = folder,
                    .usage = usage,
                    .scripts = scripts_index(arena, bundle, &usage->hints, folder)},
        .milliseconds = options->milliseconds ? options->milliseconds : (size_t)LIMIT_SKILL_SANDBOX_SECONDS * 1000,
    };
    session.deadline = clock_milliseconds() + (int64_t)session.milliseconds;
    commands_plan(&session.planner);
    report->scripts = session.planner.scripts.all.count;
    report->not_run = session.planner.not_run;
    if (options->template) {
        report->template = options->template->name;
        report->template_digest = options->template->digest;
    }
    if (!sandbox_prepare(&fake_internet, err) || !run_all(arena, &session, options->core_pool, report, err) ||
        (!known_to_start && !report->runs.count && !sandbox_probe(err)))
        return fail(err, err->kind, "%s; `skillvet doctor` says what to change", arena_text(arena, err->message));
    report->has_run[STAGE_SANDBOX] = known_to_start = true;
    return true;
}
