#include "lib/base/fs.h"
#include "tools/rulec/rulec.h"

#include <yara.h>

DEFINE_CLEANUP(compiler_cleanup, YR_COMPILER *, yr_compiler_destroy)
DEFINE_CLEANUP(rules_cleanup, YR_RULES *, yr_rules_destroy)

static void on_problem(int level, const char *file, int line, const YR_RULE *rule, const char *message, void *err)
{
    (void)level, (void)file, (void)rule;
    error_set(err, ERROR_INPUT, "line %d: %s", line, message);
}

static size_t write_stream(const void *bytes, size_t size, size_t count, void *out)
{
    buffer_add(out, (struct slice){bytes, size * count});
    return count;
}

static bool check_rule(const struct sources *sources, const YR_RULE *rule, struct error *err)
{
    const YR_META *meta;
    const YR_STRING *string;
    bool catalogued = false, marks = false;
    yr_rule_metas_foreach (rule, meta)
        if (meta->type == META_TYPE_STRING && strcmp(meta->identifier, "id") == 0)
            catalogued = map_get(&sources->rule_ids, slice_of(meta->string));
    yr_rule_strings_foreach (rule, string)
        marks = marks || slice_starts(slice_of(string->identifier), "$mark");
    return (catalogued && marks) ||
           fail(err, ERROR_INPUT, "YARA rule %s needs a known rule as its 'id' meta, and a $mark string",
                rule->identifier);
}

bool yara_compile(const struct sources *sources, struct buffer *out, struct error *err)
{
    CLEANUP(compiler_cleanup) YR_COMPILER *compiler = NULL;
    CLEANUP(rules_cleanup) YR_RULES *rules = NULL;
    if (yr_initialize() != ERROR_SUCCESS || yr_compiler_create(&compiler) != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not start");
    yr_compiler_set_callback(compiler, on_problem, err);
    LIST_EACH (path, &sources->yara_files) {
        AUTO_CLOSE int fd = -1;
        err->message[0] = '\0';
        if (!fs_open(AT_FDCWD, *path, O_RDONLY, &fd, err) || yr_compiler_add_fd(compiler, fd, NULL, *path) ||
            err->message[0])
            return wrap(err, "%s", *path);
    }
    if (yr_compiler_get_rules(compiler, &rules) != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not compile the rules");
    const YR_RULE *rule;
    yr_rules_foreach (rules, rule)
        if (!check_rule(sources, rule, err))
            return false;
    return yr_rules_save_stream(rules, &(YR_STREAM){.user_data = out, .write = write_stream}) == ERROR_SUCCESS ||
           fail(err, ERROR_SYSTEM, "YARA could not save the rules");
}
