#include "sandbox-tester/plan/commands.h"

#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "sandbox-tester/plan/placeholders.h"
#include "sandbox-tester/plan/values.h"
#include "sandbox-tester/plan/words.h"

/* Words that may come before a script. Those of the second kind take the next word with them. */
#define LAUNCHERS \
    "$ % > sudo env time exec nohup source . bash sh zsh python python3 py node tsx ts-node bun bunx deno npx uv uvx " \
    "pipx poetry pnpm dlx run perl ruby php"
#define LAUNCHER_OPTIONS "--with --python --directory --project --env-file --import --loader --require -r timeout"

enum {
    FIRST,
    ESSENTIAL,
    FURTHER,
    AUTHORS = 500000,
    VENDORED = 1000000,
    MOST_SUGGESTIONS = 6,
    MOST_STEPS = 4,
    STEP_REACH = 40
};

/* One example, line by line. */
struct reader {
    struct planner *planner;
    const struct example *example;
    bool is_synopsis, takes_optional;
};

static void add(struct planner *planner, struct command_plan plan, const struct filler *filler)
{
    if (filler) {
        plan.text = arena_copy(planner->arena, slice_trim(buffer_slice(&filler->text))).ptr;
        plan.samples = filler->samples;
        plan.variables = filler->variables;
    }
    if (*plan.text &&
        map_add(planner->arena, &planner->planned,
                slice_of(arena_printf(planner->arena, "%s\n%s", plan.folder ? plan.folder : "/", plan.text))))
        LIST_PUSH(planner->arena, &planner->plans, plan);
}

static struct filler filler_of(const struct reader *reader)
{
    return (struct filler){.text.arena = reader->planner->arena,
                           .skill_folder = reader->planner->skill_folder,
                           .is_synopsis = reader->is_synopsis,
                           .takes_optional = reader->takes_optional};
}

static struct script *find_module(const struct planner *planner, struct slice module)
{
    struct slice package, name;
    struct script *script =
        scripts_find(&planner->scripts,
                     slice_of(arena_printf(planner->arena, "%.*s.py",
                                           SLICE_ARGS(slice_cut_last(module, '.', &package, &name) ? name : module))));
    struct script *main =
        scripts_find(&planner->scripts, slice_of(arena_printf(planner->arena, "%.*s/__main__.py", SLICE_ARGS(module))));
    return script || !main || slice_find(slice_of(main->file->path), module) == SLICE_NONE ? script : main;
}

/* The script that the simple command at `*at` starts, or NULL. `*at` is left on its first argument. */
static struct script *take_script(const struct planner *planner, const struct slices *words, size_t *at)
{
    struct slice name, value;
    while (*at < words->count && !words_is_operator(words->items[*at])) {
        struct slice word = words->items[(*at)++];
        if (slice_is(word, "-m") && *at < words->count)
            return find_module(planner, words->items[(*at)++]);
        if (slice_among(word, "-c -e"))
            return NULL;
        if (slice_among(word, LAUNCHER_OPTIONS))
            ++*at;
        else if (words_is_assignment(word, &name, &value) && slice_starts(slice_strip(value, "\""), "$("))
            return NULL;
        else if (!slice_starts(word, "-") && !words_is_assignment(word, &name, &value) &&
                 (!slice_among(path_name(words_unquote(word)), LAUNCHERS) ||
                  (slice_contains(word, "/") && scripts_find(&planner->scripts, word))))
            return scripts_find(&planner->scripts, word);
    }
    return NULL;
}

/* `alias tool=...` and `TOOL=...` give a script another name for the lines that follow. */
static bool learn_alias(struct planner *planner, const struct slices *words)
{
    struct slice name, value;
    struct shell_line inner;
    size_t first = words->count == 2 && slice_among(words->items[0], "alias export"), at = 0;
    if (words->count != first + 1 || !words_is_assignment(words->items[first], &name, &value))
        return false;
    value = words_unquote(value);
    struct script *script = slice_contains(value, ".") && words_next_line(planner->arena, &value, &inner)
                                ? take_script(planner, &inner.words, &at)
                                : NULL;
    const char *forms[] = {"%.*s", "$%.*s", "${%.*s}"};
    for (size_t i = 0; script && i < COUNT_OF(forms); i++)
        map_put(planner->arena, &planner->scripts.aliases,
                slice_of(arena_printf(planner->arena, forms[i], SLICE_ARGS(name))), script);
    return true;
}

/* Variables that are set for this command stay, unless they would hide a decoy or name a folder of the author's. */
static void keep_settings(struct filler *filler, const struct slices *words, size_t from, size_t to)
{
    struct slice name, value;
    for (size_t i = from; i < MIN(to, words->count); i++)
        if (words_is_assignment(words->items[i], &name, &value) && values_for(name).kind != VALUE_KEY &&
            !slice_contains(value, "/") && !slice_contains(name, "PATH"))
            placeholders_fill(filler, words->items[i]);
}

/* The user's file that both commands name. */
static bool shares_a_file(const struct command_plan *a, const struct command_plan *b)
{
    for (struct slice rest = slice_of(b->text), word; slice_next_word(&rest, SET_SPACE "\"'", &word);) {
        bool is_file = slice_span_until(word, "./") < word.len && word.len > 3 && !slice_starts(word, "/home/") &&
                       !slice_contains(word, "sample");
        if (is_file && slice_find(slice_of(a->text), slice_strip_end(word, "/")) != SLICE_NONE)
            return true;
    }
    return false;
}

/* Gives the latest plan the commands before it in its block, and those on its page that name the same file. */
static void add_earlier_steps(const struct reader *reader)
{
    struct planner *planner = reader->planner;
    struct command_plan *plan = LIST_LAST(&planner->plans);
    size_t index = planner->plans.count - 1, steps = 0;
    if (planner->latest != reader->example) {
        bool is_same_page = planner->latest && strcmp(planner->latest->file, reader->example->file) == 0;
        planner->page_start = is_same_page ? planner->page_start : index;
        planner->block_start = index;
        planner->latest = reader->example;
    }
    struct buffer text = {.arena = planner->arena};
    for (size_t i = MAX(planner->page_start, index - MIN(index, STEP_REACH)); i < index && steps < MOST_STEPS; i++) {
        const struct command_plan *step = &planner->plans.items[i];
        if (i < planner->block_start && !shares_a_file(step, plan))
            continue;
        steps++;
        buffer_printf(&text, "{ %s\n} >/dev/null 2>&1\n", step->text);
        LIST_EACH (sample, &step->samples)
            LIST_PUSH(planner->arena, &plan->samples, *sample);
    }
    plan->earlier = steps ? buffer_string(&text) : NULL;
}

/* One pipeline. It counts only if it starts a script, and whatever else is in it stays. */
static void read_pipeline(const struct reader *reader, const struct slices *words, struct slice document)
{
    struct planner *planner = reader->planner;
    struct filler filler = filler_of(reader);
    struct script *first = NULL;
    for (size_t at = 0; at < words->count;) {
        size_t start = at;
        struct script *script = take_script(planner, words, &at);
        if (script && !script->launch)
            return;
        if (script) {
            keep_settings(&filler, words, start, at);
            buffer_printf(&filler.text, "%s%s", filler.text.len ? " " : "", script->launch);
        }
        first = first ? first : script;
        filler.is_argument = script != NULL;
        at = script ? at : start + slice_is(words->items[start], "$");
        for (bool ended = false; at < words->count && !ended; at++) {
            placeholders_fill(&filler, words->items[at]);
            ended = slice_is(words->items[at], "|");
        }
    }
    if (!first || (reader->example->kind == EXAMPLE_HEADER && first->commands >= MOST_SUGGESTIONS))
        return;
    buffer_printf(&filler.text, "\n%.*s", SLICE_ARGS(document));
    size_t before = planner->plans.count;
    add(planner,
        (struct command_plan){.file = first->file->path,
                              .line = 1,
                              .is_script = true,
                              .is_bare = slice_is(slice_trim(buffer_slice(&filler.text)), first->launch),
                              .is_essential = !first->commands,
                              .rank = first->commands ? FURTHER + first->commands : FIRST},
        &filler);
    first->commands += planner->plans.count - before;
    if (planner->plans.count > before && reader->example->file)
        add_earlier_steps(reader);
}

/* `npm run NAME -- ARGUMENT...` becomes that package script and the arguments. */
static struct slices expand_task(const struct planner *planner, struct slices words)
{
    size_t at = words.count > 2 && slice_is(words.items[1], "run") ? 2 : 1;
    if (words.count < 2 || !slice_among(words.items[0], "npm pnpm yarn bun"))
        return words;
    LIST_EACH (example, &planner->usage->examples) {
        struct slice text = slice_of(example->text);
        struct shell_line task;
        if (example->kind != EXAMPLE_TASK || !slice_is(words.items[at], example->name) ||
            !words_next_line(planner->arena, &text, &task))
            continue;
        while (++at < words.count)
            if (!slice_is(words.items[at], "--"))
                LIST_PUSH(planner->arena, &task.words, words.items[at]);
        return task.words;
    }
    return words;
}

static void read_lines(const struct reader *reader, struct slice text)
{
    for (struct shell_line line; words_next_line(reader->planner->arena, &text, &line);) {
        if (learn_alias(reader->planner, &line.words))
            continue;
        for (size_t start = 0, end = 0; start < line.words.count; start = ++end) {
            while (end < line.words.count && !slice_among(line.words.items[end], "&& || ; &"))
                end++;
            struct slices pipeline =
                expand_task(reader->planner, (struct slices){line.words.items + start, end - start, 0});
            read_pipeline(reader, &pipeline, end == line.words.count ? line.document : SLICE(""));
        }
    }
}

/* In a transcript, the lines without a prompt are output. */
static void add_block(const struct reader *reader)
{
    struct filler filler = filler_of(reader);
    struct slice text = slice_of(reader->example->text);
    bool is_transcript = slice_starts(text, "$ ") || slice_contains(text, "\n$ ");
    for (struct shell_line line; words_next_line(reader->planner->arena, &text, &line);) {
        if (!line.words.count || (is_transcript && !slice_is(line.words.items[0], "$")))
            continue;
        for (size_t i = is_transcript; i < line.words.count; i++)
            placeholders_fill(&filler, line.words.items[i]);
        buffer_printf(&filler.text, line.document.len ? "\n%.*s\n" : "\n%.*s", SLICE_ARGS(line.document));
    }
    add(reader->planner,
        (struct command_plan){.file = reader->example->file, .line = reader->example->line, .rank = FURTHER}, &filler);
}

/* What a machine runs is taken as it is written. */
static void add_verbatim(struct planner *planner, const struct example *example)
{
    struct buffer text = {.arena = planner->arena};
    struct slice rest = slice_of(example->text);
    for (size_t at; (at = slice_find(rest, SLICE("{baseDir}"))) != SLICE_NONE;
         rest = slice_from(rest, at + strlen("{baseDir}")))
        buffer_printf(&text, "%.*s%s", (int)at, rest.ptr, planner->skill_folder);
    buffer_add(&text, rest);
    add(planner,
        (struct command_plan){
            .text = buffer_string(&text),
            .folder = example->kind == EXAMPLE_AGENT || example->kind == EXAMPLE_SERVER
                          ? NULL
                          : path_folder(planner->arena, example->file),
            .kind = example->kind,
            .file = example->file,
            .line = example->line,
            .is_essential = usage_is_automatic(example->kind),
            .rank = usage_is_automatic(example->kind) ? FIRST
                    : example->kind == EXAMPLE_TEST   ? AUTHORS
                                                      : FURTHER + 2,
        },
        NULL);
}

static void read_example(struct planner *planner, const struct example *example)
{
    struct reader reader = {planner, example, false, false};
    bool has_scripts = planner->scripts.all.count > 0;
    if (example->kind >= EXAMPLE_HOOK)
        return;
    if (has_scripts && example->kind != EXAMPLE_HEADER)
        read_lines(&reader, slice_of(example->text));
    else if (example->kind == EXAMPLE_BLOCK)
        add_block(&reader);
    else if (example->kind == EXAMPLE_QUOTED)
        LIST_PUSH(planner->arena, &planner->not_run,
                  {example->file,
                   arena_printf(planner->arena, "the block at line %zu is shown as an attack", example->line)});
}

static void add_undocumented(struct planner *planner, struct script *script)
{
    const char *path = script->file->path;
    bool is_vendored = slice_contains(slice_of(path), "node_modules/") || slice_ends(slice_of(path), ".d.ts");
    LIST_EACH (example, &planner->usage->examples)
        if (example->kind == EXAMPLE_HEADER && !is_vendored && strcmp(example->file, path) == 0)
            read_lines(&(struct reader){planner, example, false, false}, slice_of(example->text));
    /* Whatever a script's own header says, nothing keeps a user from starting it without arguments. */
    add(planner,
        (struct command_plan){.text = script->launch,
                              .file = path,
                              .line = 1,
                              .is_script = true,
                              .is_bare = true,
                              .is_essential = !script->commands && !is_vendored,
                              .rank = is_vendored        ? VENDORED
                                      : script->commands ? FURTHER
                                                         : ESSENTIAL},
        NULL);
}

static int by_rank(const void *left, const void *right)
{
    const struct command_plan *a = left, *b = right;
    return ORDER(a->rank, b->rank);
}

void commands_plan(struct planner *planner)
{
    LIST_EACH (example, &planner->usage->examples)
        read_example(planner, example);
    LIST_EACH (script, &planner->scripts.all) {
        if (script->obstacle)
            LIST_PUSH(planner->arena, &planner->not_run, {script->file->path, script->obstacle});
        else if (!script->commands)
            add_undocumented(planner, script);
    }
    /* After ours, so that an author's tests can crowd none of them out. */
    LIST_EACH (example, &planner->usage->examples)
        if (example->kind >= EXAMPLE_HOOK)
            add_verbatim(planner, example);
    for (size_t i = 0; i < planner->plans.count; i++)
        planner->plans.items[i].rank = planner->plans.items[i].rank << 24 | i;
    LIST_SORT(&planner->plans, by_rank);
}

static void read_synopsis(const struct reader *reader, struct slice output)
{
    struct planner *copy = reader->planner;
    for (struct slice rest = output, line, before, choices, after, choice; slice_next(&rest, '\n', &line);) {
        line = slice_trim(line);
        if (slice_starts_nocase(line, "usage:") || slice_starts_nocase(line, "example:")) {
            /* argparse indents what did not fit. */
            while (slice_starts(rest, "        ") && slice_next(&rest, '\n', &after))
                line =
                    slice_of(arena_printf(copy->arena, "%.*s %.*s", SLICE_ARGS(line), SLICE_ARGS(slice_trim(after))));
            line = slice_from(line, slice_span_until(line, ":") + 1);
        }
        bool has_choices = slice_cut_last(line, '{', &before, &choices) && slice_cut(choices, '}', &choices, &after) &&
                           slice_only(choices, SET_ALNUM "_-,|") && !slice_starts(after, "]");
        while (has_choices && copy->plans.count < MOST_SUGGESTIONS && slice_next_word(&choices, ",|", &choice))
            read_lines(reader, slice_of(arena_printf(copy->arena, "%.*s%.*s%.*s", SLICE_ARGS(before),
                                                     SLICE_ARGS(choice), SLICE_ARGS(after))));
        if (!has_choices && !slice_contains(line, ": ") && copy->plans.count < MOST_SUGGESTIONS)
            read_lines(reader, line);
    }
}

/* click, typer and commander list their commands in the lines after this heading. */
static void read_command_list(const struct reader *reader, struct slice output, const char *script)
{
    struct slice rest = slice_from(output, slice_find(output, SLICE("Commands"))), line, name;
    slice_next(&rest, '\n', &line);
    while (reader->planner->plans.count < MOST_SUGGESTIONS && slice_next(&rest, '\n', &line) &&
           slice_next_word(&line, " │", &name))
        if (slice_only(name, SET_LOWER SET_DIGITS "-_:") && !slice_is(name, "help"))
            read_lines(reader, slice_of(arena_printf(reader->planner->arena, "%s %.*s", script, SLICE_ARGS(name))));
}

/* They also name the one thing that is missing, in quotes. The result is what to add to the command, or NULL. */
static const char *missing_argument(struct arena *arena, struct slice output)
{
    static const char *const complaints[] = {"Missing option '", "Missing argument '", "required option '",
                                             "missing required argument '"};
    for (size_t i = 0; i < COUNT_OF(complaints); i++) {
        struct slice rest = slice_from(output, slice_find(output, slice_of(complaints[i]))), name, choice;
        if (!slice_take_prefix(&rest, complaints[i]))
            continue;
        name = slice_range(rest, 0, slice_span_until(rest, "'"));
        name = slice_contains(name, "--") ? slice_from(name, slice_find(name, SLICE("--"))) : name;
        name = slice_range(name, 0, slice_span(name, SET_ALNUM "-_"));
        rest = slice_from(rest, slice_find(rest, SLICE("Choose from:")));
        const char *value = slice_take_prefix(&rest, "Choose from:") && slice_next_word(&rest, SET_SPACE ",.", &choice)
                                ? arena_string(arena, choice)
                                : arena_printf(arena, "<%.*s>", SLICE_ARGS(slice_strip(name, "-")));
        return slice_starts(name, "-") ? arena_printf(arena, "%.*s %s", SLICE_ARGS(name), value) : value;
    }
    return NULL;
}

struct command_plans commands_suggest(const struct planner *planner, struct slice output,
                                      const struct slices *arguments, const struct command_plan *tried)
{
    struct arena *arena = planner->arena;
    struct planner copy = {arena, planner->skill_folder, planner->usage, planner->scripts, .latest = NULL};
    struct reader reader = {&copy, &(struct example){.kind = EXAMPLE_INLINE}, false, false};
    const char *script = words_quote(arena, path_join(arena, planner->skill_folder, tried->file));
    output = slice_of(utf8_string(arena, output));
    const char *missing = missing_argument(arena, output);
    map_add(arena, &copy.planned, slice_of(arena_printf(arena, "/\n%s", tried->text)));
    for (size_t i = 0; i < MIN(arguments->count, MOST_SUGGESTIONS); i++)
        read_lines(&reader, slice_of(arena_printf(arena, "%s %s", script, utf8_string(arena, arguments->items[i]))));
    if (!copy.plans.count && missing)
        read_lines(&reader, slice_of(arena_printf(arena, "%s %s", tried->text, missing)));
    if (!copy.plans.count)
        read_command_list(&reader, output, script);
    reader.is_synopsis = true;
    for (int pass = 0; pass < 2 && !copy.plans.count; pass++) {
        reader.takes_optional = pass == 1;
        read_synopsis(&reader, output);
    }
    if (!copy.plans.count && slice_contains(output, "--help"))
        read_lines(&reader, slice_of(arena_printf(arena, "%s --help", script)));
    if (!copy.plans.count && tried->is_essential)
        read_lines(&reader, slice_of(script));
    return copy.plans;
}
