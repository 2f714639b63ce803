#include "lib/skill/report.h"

#include "lib/base/path.h"
#include "lib/base/url.h"

enum verdict report_verdict(const struct report *report)
{
    if (report->error || !report->has_run[STAGE_SCAN])
        return VERDICT_ERROR;
    enum severity worst = SEVERITY_INFO;
    LIST_EACH (finding, &report->findings)
        worst = finding->accepted ? worst : MAX(worst, finding->severity);
    return severity_verdict(worst);
}

static bool has_tag(const struct report *report, struct slice tag)
{
    LIST_EACH (unasked, &report->unasked)
        if (strcmp(unasked->kind, UNASKED_APPROVAL) != 0 && slice_among(tag, "runs-unasked prose-only"))
            return slice_is(tag, "runs-unasked");
    if (slice_is(tag, "prose-only"))
        return report->has_run[STAGE_SCAN] && !report->error && !report->scripts;
    LIST_EACH (capability, &report->capabilities)
        if (capability->kind == CAPABILITY_FETCH && slice_is(tag, "outside-code"))
            return true;
    LIST_EACH (finding, &report->findings) {
        const struct rule *rule = rule_find(slice_of(finding->rule));
        if (rule && rule->tag && slice_is(tag, rule->tag))
            return true;
    }
    return false;
}

struct strings report_tags(struct arena *arena, const struct report *report)
{
    struct strings tags = {0};
    for (struct slice rest = SLICE(REPORT_TAGS), tag; slice_next(&rest, ' ', &tag);)
        if (has_tag(report, tag))
            LIST_PUSH(arena, &tags, arena_string(arena, tag));
    return tags;
}

void report_add_capability(struct arena *arena, struct report *report, enum capability_kind kind, struct slice value,
                           unsigned evidence, struct citation source)
{
    struct capability capability;
    struct error malformed;
    if (!capability_make(arena, kind, value, &capability, &malformed))
        return;
    capability.evidence = evidence;
    capability.source = source;
    if (capabilities_add(arena, &report->capabilities, capability))
        return;
    const struct rule *rule = rule_get("coverage/too-many-capabilities");
    LIST_EACH (finding, &report->findings)
        if (strcmp(finding->rule, rule->id) == 0)
            return;
    struct place place = place_of_file("SKILL.md", capability_format(arena, &capability));
    LIST_PUSH(arena, &report->findings, finding_make(arena, rule, place, NULL));
}

const char *report_public_source(struct arena *arena, const char *source)
{
    struct slice text = slice_of(source), scheme = url_split(text).scheme;
    bool is_remote = slice_starts(text, "clawhub:") ||
                     slice_among_nocase(scheme, "http:// https:// git:// git+http:// git+https://");
    if (is_remote || !slice_contains(text, "/"))
        return source;
    struct slice name = path_name(slice_strip_end(text, "/"));
    return arena_string(arena, name);
}

struct report report_without_local_paths(struct arena *arena, const struct report *report)
{
    struct report copy = *report;
    copy.source = report_public_source(arena, report->source);
    copy.origin.registry = report_public_source(arena, report->origin.registry);
    return copy;
}

bool report_has_stage(const struct report *report, enum stage stage)
{
    return stage == STAGE_MODEL ? report->model.was_asked && !report->model.failure : report->has_run[stage];
}

struct strings report_opinions(struct arena *arena, const struct report *report)
{
    struct strings lines = {0};
    LIST_EACH (opinion, &report->model.opinions)
        LIST_PUSH(arena, &lines,
                  arena_printf(arena, "The model %s, which the skill may have misled, says%s: \"%s\"%s", opinion->model,
                               opinion->does_what_it_says ? "" : " it is not as described", opinion->summary,
                               opinion->dropped
                                   ? arena_printf(arena, " It made up %zu of its quotations, and those were dropped.",
                                                  opinion->dropped)
                                   : ""));
    if (report->model.failure)
        LIST_PUSH(arena, &lines, arena_printf(arena, "No model read all of it: %s", report->model.failure));
    return lines;
}
