#include "runner/cron.h"

#include "lib/base/clock.h"

#include <time.h>

enum { LONGEST_DAYS = 9 * 366 }; /* from one 29 February to the next can be eight years */

static const struct field {
    const char *name;
    uint64_t least, most;
    const char *words;
} fields[CRON_FIELDS] = {{"minute", 0, 59, ""},
                         {"hour", 0, 23, ""},
                         {"day", 1, 31, ""},
                         {"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
                         {"weekday", 0, 7, "sun mon tue wed thu fri sat"}};

static const char *const nicknames[][2] = {{"@hourly", "0 * * * *"},
                                           {"@daily @midnight", "0 0 * * *"},
                                           {"@weekly", "0 0 * * 0"},
                                           {"@monthly", "0 0 1 * *"},
                                           {"@yearly @annually", "0 0 1 1 *"}};

static bool read_value(const struct field *field, struct slice text, uint64_t *out)
{
    *out = field->least;
    for (struct slice rest = slice_of(field->words), word; slice_next_word(&rest, " ", &word); ++*out)
        if (text.len == word.len && strncasecmp(text.ptr, word.ptr, word.len) == 0)
            return true;
    return slice_to_number(text, out) && *out >= field->least && *out <= field->most;
}

static bool read_range(const struct field *field, struct slice text, uint64_t *set)
{
    struct slice digits, from, to;
    uint64_t first = field->least, last = field->most, step = 1;
    bool has_step = slice_cut(text, '/', &text, &digits), is_range = slice_cut(text, '-', &from, &to);
    if ((has_step && !(slice_to_number(digits, &step) && step)) ||
        (!slice_is(text, "*") &&
         !(read_value(field, from, &first) &&
           (is_range ? read_value(field, to, &last) : has_step || read_value(field, from, &last)))))
        return false;
    last = field == &fields[CRON_WEEKDAY] && first && !last ? 7 : last; /* as in fri-sun */
    for (uint64_t value = first; value <= last; value += step)
        *set |= UINT64_C(1) << (field == &fields[CRON_WEEKDAY] ? value % 7 : value);
    return first <= last;
}

bool cron_parse(const char *text, struct cron *out, struct error *err)
{
    struct slice rest = slice_trim(slice_of(text)), words[CRON_FIELDS + 1];
    size_t count = 0;
    *out = (struct cron){0};
    for (size_t i = 0; i < COUNT_OF(nicknames); i++)
        rest = slice_among_nocase(rest, nicknames[i][0]) ? slice_of(nicknames[i][1]) : rest;
    while (count <= CRON_FIELDS && slice_next_word(&rest, SET_SPACE, &words[count]))
        count++;
    if (count != CRON_FIELDS)
        return fail(err, ERROR_USAGE, "--cron takes five fields in quotes, such as '30 8 * * mon-fri', not '%s'", text);
    for (size_t i = 0; i < CRON_FIELDS; i++)
        for (struct slice list = words[i], range; slice_next(&list, ',', &range);)
            if (!read_range(&fields[i], range, &out->sets[i]))
                return fail(err, ERROR_USAGE, "'%.*s' is no %s in a cron expression", SLICE_ARGS(range),
                            fields[i].name);
    out->either_day = !slice_starts(words[CRON_DAY], "*") && !slice_starts(words[CRON_WEEKDAY], "*");
    return cron_next(out, 0) || fail(err, ERROR_USAGE, "'%s' never comes", text);
}

static bool has(const struct cron *cron, int field, int value)
{
    return cron->sets[field] >> value & 1;
}

/* It goes by the wall clock, so a time that comes twice as clocks go back is taken once, and one that they skip is
 * taken an hour later. */
int64_t cron_next(const struct cron *cron, int64_t after)
{
    struct tm start, day;
    localtime_r(&(time_t){after}, &start);
    for (int days = 0; days < LONGEST_DAYS; days++) {
        day = (struct tm){.tm_year = start.tm_year, .tm_mon = start.tm_mon, .tm_mday = start.tm_mday + days};
        timegm(&day);
        int matches = has(cron, CRON_DAY, day.tm_mday) + has(cron, CRON_WEEKDAY, day.tm_wday);
        if (!has(cron, CRON_MONTH, day.tm_mon + 1) || matches < (cron->either_day ? 1 : 2))
            continue;
        for (int minute = days ? 0 : start.tm_hour * 60 + start.tm_min + 1; minute < SECONDS_A_DAY / 60; minute++) {
            struct tm when = {
                .tm_year = day.tm_year, .tm_mon = day.tm_mon, .tm_mday = day.tm_mday, .tm_min = minute, .tm_isdst = -1};
            int64_t found =
                has(cron, CRON_HOUR, minute / 60) && has(cron, CRON_MINUTE, minute % 60) ? mktime(&when) : 0;
            if (found > after)
                return found;
        }
    }
    return 0;
}
