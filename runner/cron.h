/* crontab(5) expressions, in local time. */
#pragma once

#include "lib/base/error.h"

#include <stdint.h>

enum { CRON_MINUTE, CRON_HOUR, CRON_DAY, CRON_MONTH, CRON_WEEKDAY, CRON_FIELDS };

struct cron {
    uint64_t sets[CRON_FIELDS];
    bool either_day; /* both kinds of day are restricted, so one of them is enough */
};

MUST_CHECK bool cron_parse(const char *text, struct cron *out, struct error *err);
/* The first time after `after`, in Unix seconds; 0 if there is none in the next nine years. */
int64_t cron_next(const struct cron *cron, int64_t after);
