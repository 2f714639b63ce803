#include "scanner/signatures.h"

#include "lib/skill/limits.h"
#include "scanner/compiled.h"
#include "scanner/mention.h"

#include <yara.h>

struct signatures {
    YR_RULES *rules;
    YR_SCANNER *scanner;
};

static size_t read_embedded(void *into, size_t size, size_t count, void *rest)
{
    struct slice taken;
    if (!slice_take(rest, size * count, &taken))
        return 0;
    memcpy(into, taken.ptr, taken.len);
    return count;
}

bool signatures_open(struct arena *arena, struct signatures **out, struct error *err)
{
    struct slice rest = {signature_database, (size_t)(signature_database_end - signature_database)};
    YR_STREAM stream = {.user_data = &rest, .read = read_embedded};
    if (yr_initialize() != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not start");
    struct signatures *signatures = *out = ARENA_NEW(arena, struct signatures);
    int status = yr_rules_load_stream(&stream, &signatures->rules);
    if (status == ERROR_SUCCESS)
        status = yr_scanner_create(signatures->rules, &signatures->scanner);
    if (status != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not load the rules (error %d); rebuild skillvet", status);
    yr_scanner_set_flags(signatures->scanner, SCAN_FLAGS_NO_TRYCATCH | SCAN_FLAGS_REPORT_RULES_MATCHING);
    yr_scanner_set_timeout(signatures->scanner, LIMIT_SCAN_SECONDS / 2);
    return true;
}

void signatures_close(struct signatures *signatures)
{
    if (!signatures)
        return;
    if (signatures->scanner)
        yr_scanner_destroy(signatures->scanner);
    if (signatures->rules)
        yr_rules_destroy(signatures->rules);
    yr_finalize();
}

static const char *meta_text(const YR_RULE *rule, const char *key)
{
    const YR_META *meta;
    yr_rule_metas_foreach (rule, meta)
        if (meta->type == META_TYPE_STRING && strcmp(meta->identifier, key) == 0)
            return meta->string;
    return NULL;
}

/* Each match of a string named $mark… is a finding of its own, so a quoted one cannot shield a real one. */
static void flag_rule(const struct reading *reading, YR_SCAN_CONTEXT *context, const YR_RULE *matched)
{
    const struct rule *rule = rule_get(meta_text(matched, "id"));
    struct flag flag = {.rule = rule, .severity = rule->severity, .text = reading->view.text};
    const YR_STRING *string;
    const YR_MATCH *match;
    flag.detail = meta_text(matched, "detail");
    yr_rule_strings_foreach (matched, string) {
        if (!slice_starts(slice_of(string->identifier), "$mark"))
            continue;
        yr_string_matches_foreach (context, string, match) {
            flag.span = (struct span){(size_t)match->offset, (size_t)(match->offset + match->match_length)};
            mention_flag(reading, flag);
        }
    }
}

static int on_message(YR_SCAN_CONTEXT *context, int message, void *data, void *reading)
{
    if (message == CALLBACK_MSG_RULE_MATCHING)
        flag_rule(reading, context, data);
    return message == CALLBACK_MSG_TOO_MANY_MATCHES ? CALLBACK_ERROR : CALLBACK_CONTINUE;
}

void signatures_check(const struct reading *reading)
{
    struct reading own = *reading;
    const struct text *text = reading->view.text;
    YR_SCANNER *scanner = reading->scan->engines->signatures->scanner;
    yr_scanner_set_callback(scanner, on_message, &own);
    int status = yr_scanner_scan_mem(scanner, (const uint8_t *)text->bytes.ptr, text->bytes.len);
    if (status != ERROR_SUCCESS)
        scan_unread(reading->scan, "coverage/unread", text,
                    status == ERROR_SCAN_TIMEOUT ? "YARA passed its time limit" : "YARA could not finish");
}
