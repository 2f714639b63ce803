#include "lib/skill/report.h"

enum verdict report_verdict(const struct report *report)
{
    if (report->error || !report->scanned)
        return VERDICT_ERROR;
    enum severity worst = SEVERITY_INFO;
    LIST_EACH (finding, &report->findings)
        worst = MAX(worst, finding->severity);
    return severity_verdict(worst);
}

void report_add_capability(struct arena *arena, struct report *report, enum capability_kind kind, struct slice value,
                           unsigned evidence)
{
    struct capability capability;
    struct error malformed;
    if (!capability_make(arena, kind, value, &capability, &malformed))
        return;
    capability.evidence = evidence;
    if (capabilities_add(arena, &report->capabilities, capability))
        return;
    const struct rule *rule = rule_get("coverage/too-many-capabilities");
    LIST_EACH (finding, &report->findings)
        if (strcmp(finding->rule, rule->id) == 0)
            return;
    struct place place = place_of_file("SKILL.md", capability_format(arena, &capability));
    LIST_PUSH(arena, &report->findings, finding_make(arena, rule, place, NULL));
}
