#include "lib/skill/severity.h"

static const char *const severities[] = {"info", "low", "medium", "high", "critical", NULL};
static const char *const verdicts[] = {"clean", "suspicious", "malicious", "error", NULL};
static const char *const stages[] = {"import", "scan", "prose", "sandbox", "model", NULL};

const char *severity_name(enum severity severity)
{
    return severities[severity];
}

const char *verdict_name(enum verdict verdict)
{
    return verdicts[verdict];
}

const char *stage_name(enum stage stage)
{
    return stages[stage];
}

static bool position(const char *const *names, struct slice text, unsigned *out)
{
    for (unsigned i = 0; names[i]; i++) {
        if (slice_is_nocase(text, names[i])) {
            *out = i;
            return true;
        }
    }
    return false;
}

bool severity_parse(struct slice text, enum severity *out)
{
    return position(severities, text, out);
}

bool verdict_parse(struct slice text, enum verdict *out)
{
    return position(verdicts, text, out);
}

bool stage_parse(struct slice text, enum stage *out)
{
    return position(stages, text, out);
}

enum verdict severity_verdict(enum severity severity)
{
    if (severity == SEVERITY_CRITICAL)
        return VERDICT_MALICIOUS;
    return severity >= SEVERITY_MEDIUM ? VERDICT_SUSPICIOUS : VERDICT_CLEAN;
}
