/* usage: bench-fill REGISTRY REPORT COUNT [all]
 * Submits made-up skills through the registry's own interface, each with a copy of REPORT, and approves two in five, or
 * all. One in ten is a near-copy, and one owner has a twentieth of all. With a COUNT of 0 it publishes real manuals
 * instead, and runs nothing: each line of its input has an owner, a name, a description and a main file, with tabs
 * between them. */
#include "client/open.h"
#include "lib/base/fs.h"
#include "lib/skill/report_json.h"
#include "registry/registry.h"

#include <sodium.h>
#include <stdio.h>

/* Low numbers are far more common, as words are. */
static const char *words(struct arena *arena, unsigned seed, unsigned count)
{
    struct buffer text = {.arena = arena};
    for (unsigned i = 0; i < count; i++)
        buffer_printf(&text, "word%d ", rand_r(&seed) % (1 << rand_r(&seed) % 15));
    return buffer_string(&text);
}

static bool add(struct registry *registry, struct report report, const char *owner, struct slice manual, bool approves,
                struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct files files = {0};
    const struct bundle *bundle;
    struct submission submission, decided;
    bool is_new;
    LIST_PUSH(arena, &files, {"SKILL.md", manual});
    if (!bundle_make(arena, &files, &bundle, err))
        return false;
    report.digest = *bundle_digest(bundle);
    return registry_submit(registry, arena, &(struct submit_request){bundle, &report, .submitter = owner}, &submission,
                           &is_new, err) &&
           (!approves ||
            registry_act(registry, arena,
                         &(struct action_request){.action = ACTION_APPROVE, .id = submission.id, .actor = "reviewer"},
                         &decided, err));
}

static bool add_made_up(struct registry *registry, struct report report, unsigned number, bool approves,
                        struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    report.name = arena_printf(arena, "skill-%u", number);
    report.description = words(arena, ~number, 20);
    const char *manual =
        arena_printf(arena, "%s\n%s\n", report.name, words(arena, number % 10 ? number : number % 1000, 200));
    return add(registry, report, arena_printf(arena, "owner%u", number % 20 ? number % 9973 + 1 : 0), slice_of(manual),
               approves, err);
}

static bool add_listed(struct registry *registry, struct arena *arena, struct report report, struct error *err)
{
    struct slice list, manual;
    if (!fs_read_all(arena, fileno(stdin), SIZE_MAX, &list, err))
        return false;
    for (struct slice line, field; slice_next_word(&list, "\n", &line);) {
        const char *fields[4] = {0};
        for (size_t i = 0; i < COUNT_OF(fields) && slice_next(&line, '\t', &field); i++)
            fields[i] = arena_string(arena, field);
        report.name = fields[1];
        report.description = fields[2];
        if (!fs_read_file(arena, AT_FDCWD, fields[3], SIZE_MAX, &manual, err) ||
            !add(registry, report, fields[0], manual, true, err))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_REGISTRY *registry = NULL;
    struct error err = {0};
    struct slice text;
    struct report report;
    uint64_t count;
    if (argc < 4 || !slice_to_number(slice_of(argv[3]), &count) || sodium_init() < 0)
        return EXIT_FAILURE;
    bool ok = fs_read_file(arena, AT_FDCWD, argv[2], SIZE_MAX, &text, &err) &&
              report_parse(arena, text, &report, &err) && registry_open(argv[1], RIGHTS_OPERATOR, &registry, &err) &&
              registry_create(registry, &err) && (count || add_listed(registry, arena, report, &err));
    for (unsigned number = 0; ok && number < count; number++)
        ok = add_made_up(registry, report, number, argc > 4 || number % 5 >= 3, &err);
    if (!ok)
        (void)fprintf(stderr, "%s\n", err.message);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
