/* What the unit tests share. Each file ends with one SUITE(), which main.c lists. */
#pragma once

#include "lib/base/fs.h"
#include "lib/base/scratch.h"
#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

/* cmocka has a fail() of its own, and tests use that one. */
#undef fail
#include <cmocka.h>

struct fixture {
    struct arena *arena;
    struct scratch folder;
    struct error err;
};

int fixture_open(void **state);
int fixture_close(void **state);

struct suite {
    const char *name;
    const struct CMUnitTest *tests;
    size_t count;
};
#define TEST(function) cmocka_unit_test_setup_teardown(function, fixture_open, fixture_close)
#define SUITE(name, ...) \
    static const struct CMUnitTest name##_tests[] = {__VA_ARGS__}; \
    const struct suite name##_suite = {#name, name##_tests, COUNT_OF(name##_tests)}

/* For calls whose last argument is &f->err. */
void check_ok(const struct fixture *f, bool succeeded, const char *file, int line);
void check_fails(const struct fixture *f, bool succeeded, const char *words, const char *file, int line);
#define assert_ok(f, call) check_ok(f, call, __FILE__, __LINE__)
#define assert_fails(f, call, words) check_fails(f, call, words, __FILE__, __LINE__)
#define assert_slice(f, actual, expected) assert_string_equal(arena_copy((f)->arena, actual).ptr, expected)

#define FRONTMATTER "---\nname: sample\ndescription: A sample.\n---\n"

/* Paths and contents in turn. */
struct files files_of(struct fixture *f, const char *const *pairs);
#define FILES(f, ...) files_of(f, (const char *const[]){__VA_ARGS__, NULL})
const struct bundle *bundle_of(struct fixture *f, struct files files);

/* With the rules alone. The first file is the main one. */
struct report scan_files(struct fixture *f, struct files files);
struct report scan_for_usage(struct fixture *f, struct files files, struct usage *usage);
/* NULL if the rule did not fire. */
const struct finding *finding_of(const struct report *report, const char *rule);
/* Those with that evidence, separated by spaces. */
const char *capabilities_of(struct fixture *f, const struct report *report, unsigned evidence);

/* A small seeded generator. */
uint32_t next_random(uint64_t *state);
