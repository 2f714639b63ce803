#include "tests/unit/support.h"

#include "lib/base/scratch.h"
#include "scanner/scanner.h"

int fixture_open(void **state)
{
    struct arena *arena = arena_open();
    struct fixture *f = *state = ARENA_NEW(arena, struct fixture);
    f->arena = arena;
    return scratch_make(arena, NULL, &f->folder, &f->err) ? 0 : -1;
}

int fixture_close(void **state)
{
    struct fixture *f = *state;
    scratch_remove(&f->folder);
    arena_close(f->arena);
    return 0;
}

static _Noreturn void give_up(const char *file, int line)
{
    _fail(file, line);
    abort();
}

void check_ok(const struct fixture *f, bool succeeded, const char *file, int line)
{
    if (succeeded)
        return;
    print_error("unexpected error: %s\n", f->err.message);
    give_up(file, line);
}

void check_fails(const struct fixture *f, bool succeeded, const char *words, const char *file, int line)
{
    if (!succeeded && slice_contains(slice_of(f->err.message), words))
        return;
    print_error("expected an error with '%s', got: %s\n", words, succeeded ? "success" : f->err.message);
    give_up(file, line);
}

struct files files_of(struct fixture *f, const char *const *pairs)
{
    struct files files = {0};
    for (; pairs[0]; pairs += 2)
        LIST_PUSH(f->arena, &files, {pairs[0], slice_of(pairs[1])});
    return files;
}

const struct bundle *bundle_of(struct fixture *f, struct files files)
{
    const struct bundle *bundle = NULL;
    assert_ok(f, bundle_make(f->arena, &files, &bundle, &f->err));
    return bundle;
}

struct report scan_for_usage(struct fixture *f, struct files files, struct usage *usage)
{
    static struct scanner *scanner;
    struct report report = {.source = "sample", .name = "folder"};
    if (!scanner)
        assert_ok(f, scanner_open(&(struct scanner_options){.skips_classifier = true}, &scanner, &f->err));
    assert_ok(f, scanner_run_unconfined(scanner, f->arena, &files, 0, &report, usage, &f->err));
    return report;
}

struct report scan_files(struct fixture *f, struct files files)
{
    return scan_for_usage(f, files, NULL);
}

const struct finding *finding_of(const struct report *report, const char *rule)
{
    LIST_EACH (finding, &report->findings)
        if (strcmp(finding->rule, rule) == 0)
            return finding;
    return NULL;
}

const char *capabilities_of(struct fixture *f, const struct report *report, unsigned evidence)
{
    struct buffer out = {.arena = f->arena};
    LIST_EACH (capability, &report->capabilities)
        if (capability->evidence & evidence)
            buffer_printf(&out, "%s%s", out.len ? " " : "", capability_format(f->arena, capability));
    return buffer_string(&out);
}

uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33);
}
