#include "scanner/conditions.h"

#include "lib/skill/limits.h"
#include "scanner/examples.h"

#include <time.h>

#define IDENTIFIER SET_ALNUM "_"
#define QUOTES "\"'`"

/* Separated by bars. */
#define CLOCKS \
    ".now(|.utcnow(|.today(|time.time(|time.monotonic(|localtime(|gmtime(|time.strftime(|new " \
    "Date()|$(date|`date|EPOCHSECONDS|$SECONDS"
#define CALENDAR_PARTS ".year|.month|.day|.weekday(|tm_year|tm_mon|FullYear(|Month(|getDate(|getDay(|$(date|`date"
#define COMPARISONS " > | < |>=|<=|==|!=| -gt | -ge | -lt | -le | -eq | -ne | = \""
#define FILE_TESTS \
    "exists(|isfile(|isdir(|is_file(|is_dir(|existsSync(|accessSync(|statSync(|os.access(|[ -f |[ -e |[ -d |[ -r |[ " \
    "-s |! -f |! -e |! -d |test -"
#define EVALUATORS "eval(|exec(|Function(|vm.run|runpy|| python|| node|| perl"
#define DECODERS "b64decode|decodebytes|atob(|base64 -d|base64 -D|base64 --decode|'base64')|\"base64\")"
#define WEEKDAYS "weekday(|tm_wday|getDay(|getUTCDay(|+%u|+%w|+%a|+%A|%A\")|%A')|%a\")|%a')"
#define DRAWS "random(|randint(|randrange(|uniform(|random.choice(|$RANDOM|RANDOM %|RANDOM%"
#define MACS "darwin|Darwin"
#define VARIABLE_READS "environ.get(|getenv(|environ[|process.env.|process.env[|process.env?.|env.get(|Bun.env."
#define FIELD_ENDINGS "key|token|secret|password|pass|id|url|email|host|user|username|cookie"

enum { LONGEST_LINE = 400, FIRST_YEAR = 2020, LAST_YEAR = 2099 };

struct survey {
    struct scan *scan;
    struct arena *arena;
    const struct text *text;
    struct map holders;         /* an identifier to the name of the variable that it was given */
    struct map weekdays, draws; /* identifiers that were given one */
    bool reads_clock, compares_date;
    time_t latest;
};

/* A needle may itself start with a bar. */
static bool next_needle(struct slice *needles, struct slice *needle)
{
    *needle = slice_range(*needles, 0, 1 + slice_span_until(slice_from(*needles, 1), "|"));
    *needles = slice_from(*needles, needle->len + 1);
    return needle->len > 0;
}

static bool has_any(struct slice text, const char *needles)
{
    for (struct slice rest = slice_of(needles), needle; next_needle(&rest, &needle);)
        if (slice_find(text, needle) != SLICE_NONE)
            return true;
    return false;
}

static struct slice leading(struct slice text, const char *set)
{
    return slice_range(text, 0, slice_span(text, set));
}

static bool is_test(struct slice line)
{
    return slice_among(leading(line, SET_LOWER), "if elif while case test") || slice_starts(line, "[") ||
           has_any(line, " if | ? | && ");
}

/* The literal in `== "x"`, `!= 'x'` or `in ("x", ...)` at the start of `after`. */
static struct slice compared_literal(struct slice after)
{
    after = slice_from(after, slice_span(after, QUOTES ")]} "));
    size_t operator_len = slice_starts(after, "in ") ? 2 : slice_span(after, "=!");
    after = slice_from(after, operator_len);
    after = slice_from(after, slice_span(after, " ([{"));
    return operator_len ? leading(slice_from(after, slice_span(after, QUOTES) > 0), IDENTIFIER ".-") : SLICE("");
}

static bool has_default(struct slice after)
{
    /* Only inside get("NAME", ...) does a comma bring one. */
    bool in_call = slice_span(after, QUOTES) && slice_starts(slice_trim(slice_from(after, 1)), ",");
    after = slice_from(after, slice_span(after, QUOTES ")] "));
    if (!(in_call && slice_take_prefix(&after, ",")) && !slice_take_prefix(&after, "or ") &&
        !slice_take_prefix(&after, "||") && !slice_take_prefix(&after, "??") && !slice_take_prefix(&after, ":-") &&
        !slice_take_prefix(&after, ":="))
        return false;
    after = slice_trim(after);
    return after.len && !slice_among(slice_range(after, 0, 2), "\"\" ''") && !slice_starts(after, "}") &&
           !slice_starts(after, "None") && !slice_starts(after, "null");
}

static void on_variable(struct survey *s, struct slice line, struct slice at)
{
    struct slice name = leading(at, IDENTIFIER), after = slice_from(at, name.len), target, rest;
    if (name.len < 2 || !slice_only(name, SET_UPPER SET_DIGITS "_"))
        return;
    if (has_default(after)) {
        examples_hint(s->scan, HINT_DEFAULT, s->text, name, SLICE(""));
        after = slice_from(after, slice_span_until(after, ")}"));
    }
    if (is_test(line) || compared_literal(after).len)
        examples_hint(s->scan, HINT_SWITCH, s->text, name, compared_literal(after));
    if (!is_test(line) && slice_cut(line, '=', &target, &rest)) {
        slice_cut_last(slice_trim(target), ' ', &target, &rest);
        map_put(s->arena, &s->holders, rest.len ? rest : target, arena_string(s->arena, name));
    }
}

static void read_variables(struct survey *s, struct slice line)
{
    const char *forms = s->text->language == LANGUAGE_SHELL ? "$" : VARIABLE_READS;
    for (struct slice needles = slice_of(forms), needle; next_needle(&needles, &needle);) {
        struct slice rest = line;
        for (size_t at; (at = slice_find(rest, needle)) != SLICE_NONE;) {
            rest = slice_from(rest, at + needle.len);
            on_variable(s, line, slice_from(rest, slice_span(rest, QUOTES "{ ")));
        }
    }
    struct slice before = slice_range(line, 0, slice_find(line, SLICE(" in os.environ"))), name;
    if (before.len < line.len &&
        slice_cut_last(slice_strip_end(before, QUOTES), (char)slice_at(before, before.len - 1), &before, &name))
        examples_hint(s->scan, HINT_SWITCH, s->text, name, SLICE(""));
}

static void read_words(struct survey *s, struct slice line)
{
    bool tests = is_test(line);
    for (struct slice rest = line; (rest = slice_from(rest, slice_span_until(rest, IDENTIFIER))).len;) {
        size_t offset = line.len - rest.len;
        struct slice word = leading(rest, IDENTIFIER), lower = arena_lower(s->arena, word),
                     endings = SLICE(FIELD_ENDINGS);
        rest = slice_from(rest, word.len);
        const char *variable = tests ? map_get(&s->holders, word) : NULL;
        if (variable)
            examples_hint(s->scan, HINT_SWITCH, s->text, slice_of(variable), compared_literal(rest));
        if (!offset || !strchr(QUOTES ".", slice_at(line, offset - 1)) || word.len > 40 || slice_starts(rest, "(") ||
            slice_starts(rest, " "))
            continue;
        for (struct slice ending; next_needle(&endings, &ending);)
            if (slice_equal(slice_from(lower, lower.len - MIN(lower.len, ending.len)), ending))
                examples_hint(s->scan, HINT_FIELD, s->text, word, SLICE(""));
    }
}

/* 2031, 2031-04-01, (2031, 4, 1), 20310401, or Unix time in seconds or milliseconds. 0 for anything else. */
static time_t date_at(struct slice text)
{
    struct slice digits = leading(text, SET_DIGITS);
    uint64_t number = 0, parts[] = {1, 1};
    slice_to_number(digits, &number);
    if (digits.len == 10 || digits.len == 13)
        return (time_t)(digits.len == 13 ? number / 1000 : number);
    if (digits.len == 8) {
        parts[0] = number / 100 % 100;
        parts[1] = number % 100;
        number /= 10000;
    }
    for (size_t i = 0, taken = digits.len; i < 2 && digits.len == 4; i++) {
        text = slice_from(text, taken);
        text = slice_from(text, slice_span(text, "-/, "));
        taken = MIN(slice_span(text, SET_DIGITS), 2);
        slice_to_number(slice_range(text, 0, taken), &parts[i]);
    }
    if (number < FIRST_YEAR || number > LAST_YEAR)
        return 0;
    return timegm(&(struct tm){.tm_year = (int)number - 1900, .tm_mon = (int)parts[0] - 1, .tm_mday = (int)parts[1]});
}

/* With no spaces around it, an angle may be half of an arrow, or in a shell a redirection. */
static bool has_comparison(const struct survey *s, struct slice line)
{
    bool takes_angles = s->text->language != LANGUAGE_SHELL || has_any(line, "((|[[");
    for (size_t i = 1; i < line.len && takes_angles; i++)
        if (line.ptr[i] == '<' || (line.ptr[i] == '>' && line.ptr[i - 1] != '=' && line.ptr[i - 1] != '-'))
            return true;
    return has_any(line, COMPARISONS);
}

/* Whether the line tests what one of `sources` gives, or a name that an earlier line gave it to. */
static bool tests_source(struct survey *s, struct map *names, struct slice line, const char *sources)
{
    struct slice target, rest;
    if (!is_test(line) && !has_any(line, "&&|?")) {
        if (has_any(line, sources) && slice_cut(line, '=', &target, &rest)) {
            slice_cut_last(slice_trim(target), ' ', &target, &rest);
            map_add(s->arena, names, rest.len ? rest : target);
        }
        return false;
    }
    for (rest = line; names->count && (rest = slice_from(rest, slice_span_until(rest, IDENTIFIER))).len;
         rest = slice_from(rest, slice_span(rest, IDENTIFIER)))
        if (map_get(names, leading(rest, IDENTIFIER)))
            return true;
    return has_any(line, sources);
}

static void read_circumstances(struct survey *s, struct slice line)
{
    if (tests_source(s, &s->weekdays, line, WEEKDAYS))
        examples_hint(s->scan, HINT_WEEKDAY, s->text, SLICE(""), SLICE(""));
    if (tests_source(s, &s->draws, line, DRAWS))
        examples_hint(s->scan, HINT_CHANCE, s->text, SLICE(""), SLICE(""));
    if (has_any(line, MACS))
        examples_hint(s->scan, HINT_MAC, s->text, SLICE(""), SLICE(""));
}

static void read_dates(struct survey *s, struct slice line)
{
    bool compares = has_comparison(s, line) && is_test(line), reads_clock = has_any(line, CLOCKS);
    s->reads_clock = s->reads_clock || reads_clock;
    s->compares_date = s->compares_date || (compares && (reads_clock || has_any(line, CALENDAR_PARTS)));
    if (!has_comparison(s, line) && !slice_contains(line, "="))
        return;
    for (struct slice rest = line; (rest = slice_from(rest, slice_span_until(rest, SET_DIGITS))).len;
         rest = slice_from(rest, slice_span(rest, IDENTIFIER))) {
        time_t date = date_at(rest), last = (time_t)(LAST_YEAR - 1970) * 365 * 24 * 3600;
        /* 2048 is a size. */
        if (date > s->latest && date < last && !slice_starts(rest, "2048"))
            s->latest = date + (slice_contains(line, "==") ? 0 : 24 * 3600);
    }
}

void conditions_read(struct scan *scan, const struct text *text)
{
    if (!scan->usage || text->parent || !language_is_script(text->language))
        return;
    AUTO_ARENA *arena = arena_open();
    struct survey s = {.scan = scan, .arena = arena, .text = text};
    struct slice code = slice_range(text->bytes, 0, LIMIT_CODE_BYTES);
    for (struct slice rest = code, line; slice_next(&rest, '\n', &line);) {
        line = slice_range(slice_trim(line), 0, LONGEST_LINE);
        if (slice_starts(line, "#") || slice_starts(line, "//"))
            continue;
        read_variables(&s, line);
        read_words(&s, line);
        read_dates(&s, line);
        read_circumstances(&s, line);
    }
    bool names_future = s.latest > time(NULL);
    if (s.reads_clock)
        examples_hint(scan, HINT_CLOCK, text, SLICE(""), SLICE(""));
    if (s.reads_clock && (s.compares_date || names_future))
        examples_hint(scan, HINT_DATE, text, SLICE(""),
                      slice_of(names_future ? arena_printf(arena, "%lld", (long long)s.latest) : ""));
    if (has_any(code, FILE_TESTS))
        examples_hint(scan, HINT_FILE_TEST, text, SLICE(""), SLICE(""));
    if (has_any(code, DECODERS))
        examples_hint(scan, HINT_DECODER, text, SLICE(""), SLICE(""));
    if (has_any(code, EVALUATORS))
        examples_hint(scan, HINT_EVALUATOR, text, SLICE(""), SLICE(""));
}
