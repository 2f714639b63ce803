#include "pipeline/baseline.h"

#include "lib/base/clock.h"
#include "pipeline/settings.h"

#include <time.h>

static bool is_date(struct slice text)
{
    struct tm date = {0};
    const char *end = text.len == strlen("YYYY-MM-DD") ? strptime(text.ptr, "%Y-%m-%d", &date) : NULL;
    int day = date.tm_mday;
    return end && !*end && timegm(&date) != -1 && date.tm_mday == day; /* which carries 31 February into March */
}

static bool read_entry(struct arena *arena, const struct node *entry, struct acceptance *out, struct error *err)
{
    struct slice fingerprint = node_text(node_get(entry, "fingerprint")),
                 expires = node_text(node_get(entry, "expires"));
    struct slice reason = slice_trim(node_text(node_get(entry, "reason")));
    if (!settings_check_keys(entry, "fingerprint reason expires", err))
        return false;
    if (fingerprint.len != FINGERPRINT_LEN || !slice_only(fingerprint, SET_DIGITS "abcdef"))
        return fail(err, ERROR_INPUT, "line %zu: 'fingerprint' must be a finding's, as --format json gives it",
                    entry->line);
    if (!reason.len || !is_date(expires))
        return fail(err, ERROR_INPUT, "line %zu: an entry needs a 'reason', and 'expires' as YYYY-MM-DD", entry->line);
    *out = (struct acceptance){fingerprint.ptr, arena_copy(arena, reason).ptr, expires.ptr,
                               strncmp(clock_timestamp(arena), expires.ptr, expires.len) > 0};
    return true;
}

bool baseline_read(struct arena *arena, const char *path, struct baseline *out, struct error *err)
{
    const struct node *root;
    if (!settings_read(arena, path, &root, &(struct digest){0}, err))
        return wrap(err, "the baseline");
    if (!settings_check_keys(root, "accepted", err))
        return wrap(err, "the baseline: %s", path);
    struct nodes entries = node_items(arena, node_get(root, "accepted"));
    LIST_EACH (entry, &entries) {
        struct acceptance acceptance;
        if (!read_entry(arena, *entry, &acceptance, err))
            return wrap(err, "the baseline: %s", path);
        LIST_PUSH(arena, out, acceptance);
    }
    return true;
}

void baseline_apply(const struct baseline *baseline, struct arena *arena, struct report *report)
{
    for (size_t i = 0; baseline->count && i < report->findings.count; i++) {
        struct finding *finding = &report->findings.items[i];
        const char *fingerprint = finding_fingerprint(arena, report->name, finding);
        LIST_EACH (acceptance, baseline)
            if (!acceptance->expired && strcmp(acceptance->fingerprint, fingerprint) == 0)
                finding->accepted = arena_printf(arena, "%s (until %s)", acceptance->reason, acceptance->expires);
    }
}
