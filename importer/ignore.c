#include "importer/ignore.h"

#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

#include <fnmatch.h>
#include <stdio.h>

/* Each file is tried against each rule. Rules past these bounds are dropped. */
enum { MOST_RULES = 2000, PATTERN_BYTES = 256 };

bool ignore_is_file_name(struct slice name)
{
    return slice_among(name, ".gitignore .clawhubignore .clawdhubignore");
}

void ignore_add_file(struct arena *arena, struct ignore_rules *rules, const char *path, struct slice text)
{
    slice_take_prefix(&text, UTF8_BOM);
    char line_end = slice_line_end(text);
    for (struct slice line; rules->count < MOST_RULES && slice_next(&text, line_end, &line);) {
        line = slice_strip_end(slice_strip(line, "\n"), " \r");
        if (!line.len || line.len >= PATTERN_BYTES || slice_starts(line, "#"))
            continue;
        struct ignore_rule rule = {.file = path, .negated = slice_take_prefix(&line, "!")};
        rule.folders_only = slice_take_suffix(&line, "/");
        rule.anchored = slice_contains(line, "/");
        slice_take_prefix(&line, "/");
        rule.pattern = line;
        LIST_PUSH(arena, rules, rule);
    }
}

static bool match_name(struct slice pattern, struct slice name)
{
    char pattern_text[PATTERN_BYTES], name_text[LIMIT_NAME_BYTES + 1];
    (void)snprintf(pattern_text, sizeof pattern_text, "%.*s", SLICE_ARGS(pattern));
    (void)snprintf(name_text, sizeof name_text, "%.*s", SLICE_ARGS(name));
    return fnmatch(pattern_text, name_text, 0) == 0;
}

/* Only the latest "**" is ever retried, which keeps the time polynomial. */
static bool match_path(struct slice pattern, struct slice path)
{
    struct slice retry_pattern = {0}, retry_path = {0}, wanted, name;
    bool can_retry = false;
    while (path.len) {
        struct slice later_pattern = pattern, later_path = path;
        bool more = slice_next(&later_pattern, '/', &wanted);
        slice_next(&later_path, '/', &name);
        if (more && slice_is(wanted, "**")) {
            if (!later_pattern.len)
                return true;
            retry_pattern = pattern = later_pattern;
            retry_path = path;
            can_retry = true;
        } else if (more && match_name(wanted, name)) {
            pattern = later_pattern;
            path = later_path;
        } else if (can_retry && slice_next(&retry_path, '/', &name)) {
            pattern = retry_pattern;
            path = retry_path;
        } else {
            return false;
        }
    }
    return pattern.len == 0;
}

const struct ignore_rule *ignore_match(const struct ignore_rules *rules, struct slice path, bool is_folder)
{
    const struct ignore_rule *decides = NULL;
    size_t deepest = 0;
    LIST_EACH (rule, rules) {
        struct slice base = path_parent(slice_of(rule->file)), inner;
        if (base.len < deepest || (rule->folders_only && !is_folder) || !path_within(path, base, &inner) || !inner.len)
            continue;
        /* Of one folder's files, the hub's have the last word over .gitignore, whichever was read first. */
        if (decides && base.len == deepest && strcmp(rule->file, decides->file) > 0)
            continue;
        if (rule->anchored ? match_path(rule->pattern, inner) : match_name(rule->pattern, path_name(inner))) {
            decides = rule;
            deepest = base.len;
        }
    }
    return decides && !decides->negated ? decides : NULL;
}
