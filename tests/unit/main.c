/* usage: unit-tests [PATTERN], where PATTERN is a suite's name, or picks tests by name and may hold * and ?. */
#include "tests/unit/support.h"

#include <locale.h>
#include <sodium.h>

extern const struct suite base_suite, child_suite, skill_suite, trust_suite, merkle_suite, importer_suite,
    scanner_suite, rules_suite, flows_suite, rewrites_suite, planning_suite, sandbox_suite, registry_suite,
    running_suite, classifier_suite;

int main(int argc, char **argv)
{
    const struct suite *suites[] = {&base_suite,     &child_suite,    &skill_suite,     &trust_suite,
                                    &merkle_suite,   &importer_suite, &scanner_suite,   &rules_suite,
                                    &flows_suite,    &rewrites_suite, &planning_suite,  &sandbox_suite,
                                    &registry_suite, &running_suite,  &classifier_suite};
    AUTO_ARENA *arena = arena_open();
    struct LIST_OF(struct CMUnitTest) all = {0};
    if (!setlocale(LC_CTYPE, "C.UTF-8") || sodium_init() < 0)
        return EXIT_FAILURE;
    for (size_t i = 0; i < COUNT_OF(suites); i++)
        if (argc > 1 && strcmp(argv[1], suites[i]->name) == 0)
            return _cmocka_run_group_tests(argv[1], suites[i]->tests, suites[i]->count, NULL, NULL) != 0;
    for (size_t i = 0; i < COUNT_OF(suites); i++)
        for (size_t j = 0; j < suites[i]->count; j++)
            LIST_PUSH(arena, &all, suites[i]->tests[j]);
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("skillvet", all.items, all.count, NULL, NULL) ? EXIT_FAILURE : EXIT_SUCCESS;
}
