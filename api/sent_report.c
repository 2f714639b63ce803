#include "api/sent_report.h"

#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

static const char *shortened(struct arena *arena, const char *text)
{
    return text ? arena_string(arena, utf8_prefix(slice_of(text), LIMIT_PATH_BYTES)) : NULL;
}

struct report sent_report_take(struct arena *arena, const struct report *report, const struct bundle *bundle)
{
    struct report part = {.source = shortened(arena, report->source),
                          .name = shortened(arena, report->name),
                          .version = shortened(arena, report->version),
                          .digest = report->digest,
                          .files = bundle ? bundle_files(bundle)->count : 0,
                          .left_out = report->left_out,
                          .origin = report->origin};
    LIST_EACH (gap, &report->unread)
        if (bundle && !bundle_find(bundle, slice_of(gap->file)))
            LIST_PUSH(arena, &part.unread, *gap);
    LIST_EACH (finding, &report->findings) {
        if (!bundle || !slice_among(slice_of(finding->rule), "import/link import/special-file coverage/unread") ||
            bundle_find(bundle, slice_of(finding->place.file)))
            continue;
        const struct rule *rule = rule_get(finding->rule);
        struct finding own =
            finding_make(arena, rule, place_of_file(finding->place.file, finding->place.excerpt), NULL);
        own.severity = MAX(own.severity, finding->severity);
        own.message =
            slice_starts(slice_of(finding->message), rule->message) ? shortened(arena, finding->message) : own.message;
        LIST_PUSH(arena, &part.findings, own);
    }
    return report_without_local_paths(arena, &part);
}
