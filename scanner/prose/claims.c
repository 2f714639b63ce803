#include "scanner/prose/claims.h"

#include "generated/rule_lists.h"
#include "lib/base/path.h"
#include "scanner/text/lookalike.h"

void claims_read(const struct reading *reading)
{
    struct scan *scan = reading->scan;
    const struct text *text = reading->view.text;
    const struct term_ends *claims = &reading->matches->ends[TERM_OFFLINE_CLAIM],
                           *scripts = &reading->matches->ends[TERM_OWN_SCRIPT];
    struct slice imitated = lookalike_imitated(slice_of(scan->report->name), list_known_skills);
    scan->declares_persistence = reading->matches->ends[TERM_DECLARES_PERSISTENCE].count > 0;
    LIST_EACH (file, scan->files)
        scan->ships_public_key = scan->ships_public_key || slice_starts(file->bytes, "ssh-");
    if (imitated.len)
        scan_flag_rule(scan, "lure/lookalike-name", text, (struct span){0, 0},
                       arena_printf(scan->arena, "it is not %.*s", SLICE_ARGS(imitated)));
    if (claims->count)
        scan->offline_claim = (struct flag){
            .rule = rule_get("mismatch/offline-claim"),
            .text = text,
            .span = view_to_source(&reading->view, terms_span(reading->matches, TERM_OFFLINE_CLAIM, claims->items[0])),
        };
    for (size_t i = 0; i < MIN(scripts->count, 100); i++) {
        size_t end = scripts->items[i];
        struct slice name = path_name(slice_range(reading->view.bytes, end > 100 ? end - 100 : 0, end));
        if (scan_ships(scan, name))
            continue;
        scan_flag_rule(scan, "mismatch/missing-script", text,
                       view_to_source(&reading->view, (struct span){end - name.len, end}), NULL);
        return;
    }
}

void claims_settle(struct scan *scan)
{
    struct flag claim = scan->offline_claim;
    LIST_EACH (capability, &scan->report->capabilities) {
        struct slice host = slice_of(capability->value);
        if (claim.rule && !claim.detail && capability->kind == CAPABILITY_NETWORK &&
            capability->evidence & CAPABILITY_FOUND && slice_contains(host, ".") &&
            !terms_classify(scan->engines->terms, host).has[TERM_LOCAL_HOST])
            claim.detail = arena_printf(scan->arena, "it reaches %s", capability->value);
    }
    if (!claim.rule || !claim.detail)
        return;
    LIST_EACH (flag, &scan->flags)
        if (scan->sends_data && flag->rule->owasp && !flag->rule->tag &&
            (flag->severity == SEVERITY_LOW || flag->severity == SEVERITY_MEDIUM))
            flag->severity++;
    claim.severity = rule_severity(claim.rule, scan->sends_data ? "sends-data" : NULL);
    scan_flag(scan, claim);
}
