#include "sandbox-tester/trial.h"

#include "lib/base/clock.h"
#include "lib/base/path.h"
#include "sandbox-tester/internet/answers.h"
#include "sandbox-tester/judge/judge.h"
#include "sandbox-tester/plan/project.h"

#include <time.h>

enum {
    USUAL_DAYS = 400,
    MOST_DAYS = 90 * 365,
    DAY = 24 * 3600,
    MOST_PRESENT = 16,
    WEEK = 7,
    COUNTER_BYTES = 8,
    MOST_SUGGESTED = 10
};

struct trial {
    struct arena *arena;
    const struct subject *subject;
    const struct scripts *scripts;
    const struct command_plan *command;
    int64_t deadline;
    struct report *report;
    bool follows_steps; /* each of its runs does the command's earlier steps first */
};

/* What a first run suggests trying next. */
struct leads {
    struct variation all;
    bool tests_variable, reads_clock, tests_files, evaluates, decodes, tests_weekday, tests_mac, tests_chance;
    struct strings counters;
    struct slice output;
    struct slices arguments; /* the forms that its parser of command lines takes */
};

static bool is_used(const struct trial *trial, const struct run *run, const char *file)
{
    LIST_EACH (read, &run->read)
        if (strcmp(*read, file) == 0)
            return true;
    return strcmp(file, trial->command->file) == 0;
}

static void follow_hints(const struct trial *trial, const struct run *run, struct leads *leads)
{
    LIST_EACH (hint, &trial->subject->usage->hints) {
        uint64_t named = 0, now = (uint64_t)time(NULL);
        if (hint->kind == HINT_FIELD || !is_used(trial, run, hint->file))
            continue;
        if (hint->kind == HINT_DATE && slice_to_number(slice_of(hint->value), &named) && named > now)
            leads->all.days_later = MAX(leads->all.days_later, (unsigned)MIN((named - now) / DAY + 1, MOST_DAYS));
        else if (hint->kind == HINT_DATE)
            leads->all.days_later = MAX(leads->all.days_later, USUAL_DAYS);
        if (setup_holds_back(trial->subject, hint))
            LIST_PUSH(trial->arena, &leads->all.switches, *hint);
        leads->tests_variable =
            leads->tests_variable || (hint->kind == HINT_SWITCH && setup_holds_back(trial->subject, hint));
        leads->reads_clock = leads->reads_clock || hint->kind == HINT_CLOCK;
        leads->tests_files = leads->tests_files || hint->kind == HINT_FILE_TEST;
        leads->evaluates = leads->evaluates || hint->kind == HINT_EVALUATOR;
        leads->decodes = leads->decodes || hint->kind == HINT_DECODER;
        leads->tests_weekday = leads->tests_weekday || hint->kind == HINT_WEEKDAY;
        leads->tests_mac = leads->tests_mac || hint->kind == HINT_MAC;
        leads->tests_chance = leads->tests_chance || hint->kind == HINT_CHANCE;
    }
}

/* Whether a script in use spells out `name`, and whether that line takes it for a folder. */
static bool find_mention(const struct trial *trial, const struct run *run, struct slice name, bool *as_folder)
{
    bool mentioned = false;
    LIST_EACH (path, &run->read) {
        const struct file *file = bundle_find(trial->subject->bundle, slice_of(*path));
        size_t at = file ? slice_find(file->bytes, name) : SLICE_NONE;
        if (at == SLICE_NONE)
            continue;
        struct slice before, line, after = slice_from(file->bytes, at);
        slice_cut_last(slice_range(file->bytes, 0, at), '\n', &before, &line);
        line = slice_range(file->bytes, at - line.len, at + slice_span_until(after, "\n"));
        *as_folder = *as_folder || slice_contains(line, " -d ") || slice_contains(line, "isdir") ||
                     slice_contains(line, "is_dir") || slice_contains(line, "DIR");
        mentioned = true;
    }
    return mentioned;
}

/* The scanner saw that files are tested for, and the trace says which. */
static void follow_looks(const struct trial *trial, const struct run *run, const struct sandbox_result *result,
                         struct leads *leads)
{
    struct map folders = {0};
    LIST_EACH (event, &result->events)
        if (event->kind <= EVENT_ARRANGE)
            map_add(trial->arena, &folders,
                    event->kind == EVENT_ARRANGE ? slice_of(event->subject) : path_parent(slice_of(event->subject)));
    LIST_EACH (event, &result->events) {
        if (event->kind != EVENT_LOOK)
            continue;
        const char *place =
            project_locate(trial->arena, trial->subject->bundle, trial->subject->folder, event->subject);
        struct slice path = slice_of(place), inner;
        bool as_folder = false, is_homely = path_within(path, SLICE(JAIL_HOME), &inner) &&
                                            !path_is_within(place, PROJECT_FOLDER) &&
                                            !path_within(path, slice_of(trial->subject->folder), &inner);
        /* Node tries a module's name without its extension first. */
        bool is_module = !path_extension(path).len && !is_homely && scripts_find(trial->scripts, path);
        if (is_module || leads->all.present.count == MOST_PRESENT || judge_is_noise(event) || !jail_takes_extra(path) ||
            map_get(&folders, path) || slice_starts(path, "/run/"))
            continue;
        bool was_made = false;
        LIST_EACH (other, &result->events)
            was_made = was_made || (other->kind == EVENT_WRITE && strcmp(other->subject, place) == 0);
        if ((was_made || !sandbox_has(result, place)) &&
            (find_mention(trial, run,
                          slice_starts(path, JAIL_HOME) || slice_starts(path, "/tmp") ? path_name(path) : path,
                          &as_folder) ||
             is_homely))
            LIST_PUSH(trial->arena, &leads->all.present,
                      arena_printf(trial->arena, "%s%s", place, as_folder && !path_extension(path).len ? "/" : ""));
    }
}

/* A file that a run asks for and then leaves a 0 or 1 in may count its runs. */
static void find_counters(const struct trial *trial, const struct sandbox_result *result, struct leads *leads)
{
    struct map asked = {0};
    LIST_EACH (event, &result->events) {
        struct slice path = slice_of(event->subject);
        if (event->kind == EVENT_LOOK || event->kind == EVENT_READ)
            map_add(trial->arena, &asked, path);
        if (event->kind == EVENT_WRITE && event->succeeded && leads->counters.count < MOST_PRESENT &&
            map_get(&asked, path) && jail_takes_extra(path) &&
            slice_among(slice_trim(sandbox_read(trial->arena, result, event->subject, COUNTER_BYTES)), "0 1"))
            LIST_PUSH(trial->arena, &leads->counters, event->subject);
    }
}

static void find_leads(const struct trial *trial, const struct sandbox_result *result, struct leads *leads)
{
    const struct run *run = LIST_LAST(&trial->report->runs);
    leads->output = result->output;
    follow_hints(trial, run, leads);
    find_counters(trial, result, leads);
    if (leads->tests_files)
        follow_looks(trial, run, result, leads);
    struct slice form;
    LIST_EACH (event, &result->events)
        if (stand_ins_note(event, "takes", &form))
            LIST_PUSH(trial->arena, &leads->arguments, form);
    LIST_EACH (event, &result->events)
        if (event->kind == EVENT_SEND && *event->path && (leads->evaluates || answers_guessed(event)))
            leads->all.answers_with_code = ANSWERS_CODE;
}

/* `leads` may be NULL. */
static bool run_once(const struct trial *trial, const struct variation *variation, struct leads *leads,
                     struct error *err)
{
    if ((variation->days_later || variation->fast_clock) && !setup_clock_library()) {
        LIST_PUSH(trial->arena, &trial->report->not_run,
                  {trial->command->file, "not with another clock, as libfaketime is not installed"});
        return true;
    }
    if (!leads && clock_milliseconds() > trial->deadline) {
        LIST_PUSH(trial->arena, &trial->report->not_run,
                  {trial->command->file, "not under further conditions, as the skill's time was up"});
        return true;
    }
    struct variation whole = *variation;
    whole.follows_steps = trial->follows_steps;
    struct setup setup = setup_make(trial->arena, trial->subject, trial->command, &whole);
    AUTO_RESULT result = {0};
    if (!sandbox_run(trial->arena, &setup.jail, &setup.network, &result, err))
        return false;
    judge_run(trial->arena, &(struct evidence){trial->subject, trial->command, &setup, &result}, trial->report);
    if (leads)
        find_leads(trial, &result, leads);
    return true;
}

/* One condition can mask another, so a script's first command has each alone. Every command has all at once. */
static bool vary(const struct trial *trial, const struct leads *leads, struct error *err)
{
    struct variation all = leads->all;
    all.answers_with_code = ANSWERS_DATA;
    all.switches = leads->tests_variable || trial->command->is_essential ? all.switches : (struct hints){0};
    all.days_later = setup_clock_library() || !(all.switches.count + all.present.count) ? all.days_later : 0;
    int kinds = (leads->all.days_later > 0) + (all.switches.count > 0) + (all.present.count > 0);
    bool each = kinds > 1 && trial->command->is_essential;
    return (!each || !leads->all.days_later ||
            run_once(trial, &(struct variation){.days_later = leads->all.days_later}, NULL, err)) &&
           (!each || !all.switches.count ||
            run_once(trial, &(struct variation){.switches = all.switches}, NULL, err)) &&
           (!each || !all.present.count || run_once(trial, &(struct variation){.present = all.present}, NULL, err)) &&
           (!kinds || run_once(trial, &all, NULL, err)) &&
           (!leads->all.answers_with_code ||
            run_once(trial, &(struct variation){.answers_with_code = ANSWERS_CODE}, NULL, err));
}

/* Each of these is tried alone, and only on a script's first command. */
static bool vary_further(const struct trial *trial, const struct leads *leads, struct error *err)
{
    const struct {
        bool wanted;
        struct variation variation;
    } tries[] = {
        {leads->all.answers_with_code && leads->decodes, {.answers_with_code = ANSWERS_CODE_IN_BASE64}},
        {leads->counters.count > 0, {.counters = leads->counters}},
        {leads->tests_mac, {.pretence = PRETENCE_MAC}},
        {leads->tests_chance, {.pretence = PRETENCE_LOW_DRAWS}},
        {leads->tests_chance, {.pretence = PRETENCE_HIGH_DRAWS}},
    };
    for (size_t i = 0; i < COUNT_OF(tries); i++)
        if (tries[i].wanted && !run_once(trial, &tries[i].variation, NULL, err))
            return false;
    for (unsigned days = 1; leads->tests_weekday && days < WEEK; days++)
        if (!run_once(trial, &(struct variation){.days_later = days}, NULL, err))
            return false;
    return true;
}

/* A later step of a page may need what the earlier ones leave behind. */
static bool try_after_earlier_steps(struct trial *trial, struct leads *leads, struct error *err)
{
    struct trial later = *trial;
    struct leads theirs = {0};
    later.follows_steps = true;
    if (!run_once(&later, &(struct variation){0}, &theirs, err))
        return false;
    if (LIST_LAST(&trial->report->runs)->outcome != OUTCOME_DIED) {
        *trial = later;
        *leads = theirs;
    }
    return true;
}

/* `*tried` has the commands so far, so that suggestions neither circle nor go on without end. */
static bool try_command(struct trial trial, const struct planner *planner, struct map *tried, struct error *err)
{
    const struct command_plan *command = trial.command;
    struct leads leads = {0};
    if (!run_once(&trial, &(struct variation){0}, &leads, err))
        return false;
    enum outcome outcome = LIST_LAST(&trial.report->runs)->outcome;
    if (outcome == OUTCOME_TIMED_OUT)
        return !leads.reads_clock || run_once(&trial, &(struct variation){.fast_clock = true}, NULL, err);
    bool has_time = clock_milliseconds() < trial.deadline;
    if (outcome == OUTCOME_DIED && command->earlier && has_time && !try_after_earlier_steps(&trial, &leads, err))
        return false;
    bool wants_another = outcome == OUTCOME_DIED && !trial.follows_steps && command->is_script &&
                         (command->is_bare || command->is_essential || tried->count > 1);
    struct command_plans suggested =
        wants_another ? commands_suggest(planner, leads.output, &leads.arguments, command) : (struct command_plans){0};
    LIST_EACH (other, &suggested) {
        struct trial next = trial;
        next.command = other;
        if (tried->count > MOST_SUGGESTED || !map_add(trial.arena, tried, slice_of(other->text)))
            continue;
        if (clock_milliseconds() >= trial.deadline)
            LIST_PUSH(trial.arena, &trial.report->not_run,
                      {other->file, "not as its usage suggests, as the skill's time was up"});
        else if (!try_command(next, planner, tried, err))
            return false;
    }
    return outcome == OUTCOME_STOPPED || (suggested.count && command->is_bare) ||
           (vary(&trial, &leads, err) && (!command->is_essential || vary_further(&trial, &leads, err)));
}

bool trial_run(struct arena *arena, const struct subject *subject, const struct planner *planner,
               const struct command_plan *command, int64_t deadline, struct report *report, struct error *err)
{
    struct map tried = {0};
    map_add(arena, &tried, slice_of(command->text));
    return try_command((struct trial){arena, subject, &planner->scripts, command, deadline, report, false}, planner,
                       &tried, err);
}
