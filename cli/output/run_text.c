#include "cli/output/run_text.h"

#include "lib/base/map.h"
#include "lib/base/utf8.h"

enum { LIST_SHOWN = 8, OUTPUT_LINES_SHOWN = 2, LINE_POINTS = 160 };

struct printer {
    const struct output *out;
    struct arena *arena;
    struct map shown;
};

static void print_list(struct printer *p, const char *label, const struct strings *items)
{
    size_t count = 0;
    LIST_EACH (item, items)
        if (map_add(p->arena, &p->shown, slice_of(arena_printf(p->arena, "%s %s", label, *item))) &&
            count++ < LIST_SHOWN)
            output_line(p->out, "      %-11s%.*s", count > 1 ? "" : label,
                        SLICE_ARGS(utf8_prefix(slice_of(*item), LINE_POINTS)));
    if (count > LIST_SHOWN)
        output_line(p->out, "      %-11sand %zu more", "", count - LIST_SHOWN);
}

static void print_run(struct printer *p, const struct run *run)
{
    struct strings requests = {0}, lines = {0}, programs = run->programs;
    struct slice command = slice_of(run->command), line, rest;
    bool is_longer = slice_cut(command, '\n', &line, &rest);
    output_text(p->out, STYLE_PLAIN, "  $ %.*s%s  ", SLICE_ARGS(utf8_prefix(line, LINE_POINTS)), is_longer ? " …" : "");
    output_text(p->out, run->outcome == OUTCOME_RAN ? STYLE_FAINT : STYLE_WARNING, "(%s)", run_summary(p->arena, run));
    output_newline(p->out);
    LIST_EACH (request, &run->requests)
        LIST_PUSH(p->arena, &requests,
                  arena_printf(p->arena, request->size ? "%s, %zu bytes" : "%s", request_format(p->arena, request),
                               request->size));
    for (rest = slice_trim(slice_of(run->output));
         !run->cause && lines.count < OUTPUT_LINES_SHOWN && slice_next_word(&rest, "\n", &line);)
        LIST_PUSH(p->arena, &lines, arena_string(p->arena, line));
    /* The first is the command itself. */
    if (programs.count &&
        slice_starts(command, arena_string(p->arena, slice_range(slice_of(*programs.items), 0,
                                                                 slice_span_until(slice_of(*programs.items), " ")))))
        programs = (struct strings){programs.items + 1, programs.count - 1, 0};
    print_list(p, "started", &programs);
    print_list(p, "stood in", &run->stand_ins);
    print_list(p, "called", &run->calls);
    print_list(p, "read", &run->read);
    print_list(p, "wrote", &run->written);
    print_list(p, "connected", &run->connections);
    print_list(p, "sent", &requests);
    print_list(p, "printed", &lines);
}

const char *run_totals(struct arena *arena, const struct report *report)
{
    static const char *const words[] = {"ran",         "died at start", "timed out", "stopped at a limit",
                                        "only loaded", "not run"};
    enum { ONLY_LOADED = OUTCOME_STOPPED + 1, NOT_RUN };
    size_t counts[COUNT_OF(words)] = {[NOT_RUN] = report->not_run.count};
    struct buffer text = {.arena = arena};
    LIST_EACH (run, &report->runs)
        counts[run_is_only_a_module(run) ? ONLY_LOADED : (size_t)run->outcome]++;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (counts[i])
            buffer_printf(&text, "%s%zu %s", text.len ? ", " : "", counts[i], words[i]);
    return text.len ? buffer_string(&text) : "nothing to run";
}

void run_print_all(const struct output *out, const struct report *report)
{
    AUTO_ARENA *arena = arena_open();
    struct printer printer = {out, arena, {0}};
    LIST_EACH (run, &report->runs)
        print_run(&printer, run);
    output_line(out, "  %s", run_totals(arena, report));
    if (report->template && !package_lock_has(&report->lock))
        output_line(out, "  with template %s, %s", report->template, digest_format(arena, &report->template_digest));
}
