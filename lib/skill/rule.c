#include "lib/skill/rule.h"

#include <stdlib.h>

static int compare_with_id(const void *id, const void *rule)
{
    return slice_compare(*(const struct slice *)id, slice_of(((const struct rule *)rule)->id));
}

const struct rule *rule_find(struct slice id)
{
    return bsearch(&id, rule_table, rule_count, sizeof *rule_table, compare_with_id);
}

const struct rule *rule_get(const char *id)
{
    const struct rule *rule = rule_find(slice_of(id));
    if (!rule)
        abort();
    return rule;
}

enum severity rule_severity(const struct rule *rule, const char *case_name)
{
    if (!case_name)
        return rule->severity;
    for (const struct rule_case *one = rule->cases; one->name; one++)
        if (strcmp(one->name, case_name) == 0)
            return one->severity;
    abort();
}
