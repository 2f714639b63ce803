#include "scanner/text/signatures.h"

#include "lib/skill/limits.h"
#include "scanner/compiled.h"
#include "scanner/prose/mention.h"
#include "scanner/text/local_rules.h"

#include <yara.h>

/* YARA packs its matches without regard to alignment. */
#define READS_MATCHES __attribute__((no_sanitize("alignment")))

DEFINE_CLEANUP(compiler_cleanup, YR_COMPILER *, yr_compiler_destroy)

struct rule_set {
    YR_RULES *rules;
    YR_SCANNER *scanner;
};

struct signatures {
    struct rule_set own, local;
    struct map hashes;
};

static size_t read_embedded(void *into, size_t size, size_t count, void *rest)
{
    struct slice taken;
    if (!slice_take(rest, size * count, &taken))
        return 0;
    memcpy(into, taken.ptr, taken.len);
    return count;
}

static bool start_scanner(struct rule_set *set, struct error *err)
{
    if (yr_scanner_create(set->rules, &set->scanner) != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not start a scanner");
    yr_scanner_set_flags(set->scanner, SCAN_FLAGS_NO_TRYCATCH | SCAN_FLAGS_REPORT_RULES_MATCHING);
    yr_scanner_set_timeout(set->scanner, LIMIT_SCAN_SECONDS / 2);
    return true;
}

static const char *meta_text(const YR_RULE *rule, const char *key)
{
    const YR_META *meta;
    yr_rule_metas_foreach (rule, meta)
        if (meta->type == META_TYPE_STRING && strcmp(meta->identifier, key) == 0)
            return meta->string;
    return NULL;
}

static void on_problem(int level, const char *file, int line, const YR_RULE *rule, const char *message, void *context)
{
    struct error *err = context;
    (void)level, (void)file, (void)rule;
    if (!err->message[0])
        error_set(err, ERROR_INPUT, "%d: %s", line, message);
}

/* A warning is an error: it says that a pattern is slow, and a skill could use that to stall the scan. */
static bool compile_local(const struct files *sources, struct rule_set *set, struct error *err)
{
    CLEANUP(compiler_cleanup) YR_COMPILER *compiler = NULL;
    struct error problem = {0};
    if (yr_compiler_create(&compiler) != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not start its compiler");
    yr_compiler_set_callback(compiler, on_problem, &problem);
    LIST_EACH (source, sources)
        if (yr_compiler_add_string(compiler, source->bytes.ptr, source->path) || problem.message[0])
            return fail(err, ERROR_INPUT, "%s:%s", source->path, problem.message);
    if (yr_compiler_get_rules(compiler, &set->rules) != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not compile them");
    const YR_RULE *rule;
    enum severity severity;
    yr_rules_foreach (set->rules, rule)
        if (meta_text(rule, "severity") && !severity_parse(slice_of(meta_text(rule, "severity")), &severity))
            return fail(err, ERROR_INPUT, "the severity of %s is not info, low, medium, high or critical",
                        rule->identifier);
    return start_scanner(set, err);
}

bool signatures_open(struct arena *arena, const char *folder, struct signatures **out, struct digest *digest,
                     struct error *err)
{
    struct slice rest = {signature_database, (size_t)(signature_database_end - signature_database)};
    struct local_rules local = {0};
    if (yr_initialize() != ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "YARA could not start");
    struct signatures *signatures = *out = ARENA_NEW(arena, struct signatures);
    if (yr_rules_load_stream(&(YR_STREAM){.user_data = &rest, .read = read_embedded}, &signatures->own.rules) !=
        ERROR_SUCCESS)
        return fail(err, ERROR_SYSTEM, "this YARA cannot load the rules that were built in; rebuild skillvet");
    if (folder &&
        (!local_rules_read(arena, folder, &local, err) || !compile_local(&local.sources, &signatures->local, err)))
        return wrap(err, "the rules");
    signatures->hashes = local.hashes;
    *digest = local.digest;
    return start_scanner(&signatures->own, err);
}

static void close_set(const struct rule_set *set)
{
    if (set->scanner)
        yr_scanner_destroy(set->scanner);
    if (set->rules)
        yr_rules_destroy(set->rules);
}

void signatures_close(struct signatures *signatures)
{
    if (!signatures)
        return;
    close_set(&signatures->own);
    close_set(&signatures->local);
    yr_finalize();
}

struct pass {
    struct scan *scan;
    const struct text *text;
    const struct reading *reading;
    bool is_local;
};

/* An operator's rule brings its own words in its meta. */
static const struct rule *local_rule(struct arena *arena, const YR_RULE *matched)
{
    struct rule *rule = ARENA_NEW(arena, struct rule);
    *rule = *rule_get("local/indicator");
    if (slice_is(slice_of(meta_text(matched, "id")), rule->id))
        return rule;
    rule->threat = rule->id = arena_printf(arena, "local/%s", matched->identifier);
    rule->message = meta_text(matched, "description") ? meta_text(matched, "description")
                                                      : "One of the operator's YARA rules matches";
    rule->why = meta_text(matched, "why") ? meta_text(matched, "why") : rule->why;
    rule->fix = meta_text(matched, "fix") ? meta_text(matched, "fix") : rule->fix;
    if (!severity_parse(slice_of(meta_text(matched, "severity")), &rule->severity))
        rule->severity = SEVERITY_HIGH;
    return rule;
}

/* Each match of our $mark strings is a finding of its own, so a quoted one cannot shield a real one. */
static READS_MATCHES void flag_rule(const struct pass *pass, YR_SCAN_CONTEXT *context, const YR_RULE *matched)
{
    const struct rule *rule =
        pass->is_local ? local_rule(pass->scan->arena, matched) : rule_get(meta_text(matched, "id"));
    struct flag flag = {
        .rule = rule, .severity = rule->severity, .text = pass->text, .detail = meta_text(matched, "detail")};
    const YR_STRING *string;
    const YR_MATCH *match;
    yr_rule_strings_foreach (matched, string) {
        if (!pass->is_local && !slice_starts(slice_of(string->identifier), "$mark"))
            continue;
        yr_string_matches_foreach (context, string, match) {
            struct span span = {(size_t)match->offset, (size_t)(match->offset + match->match_length)};
            if (strcmp(rule->threat, "shipped-credential") == 0 &&
                terms_classify(pass->scan->engines->terms, slice_range(pass->text->bytes, span.start, span.end))
                    .has[TERM_MADE_UP_SECRET])
                continue;
            flag.span = pass->is_local && flag.span.end ? flag.span : span;
            if (!pass->is_local && pass->reading)
                mention_flag(pass->reading, flag);
            else if (!pass->is_local)
                scan_flag(pass->scan, flag);
        }
    }
    if (pass->is_local)
        scan_flag(pass->scan, flag);
}

static int on_message(YR_SCAN_CONTEXT *context, int message, void *data, void *pass)
{
    if (message == CALLBACK_MSG_RULE_MATCHING)
        flag_rule(pass, context, data);
    return message == CALLBACK_MSG_TOO_MANY_MATCHES ? CALLBACK_ERROR : CALLBACK_CONTINUE;
}

static void run_pass(YR_SCANNER *scanner, struct pass pass)
{
    yr_scanner_set_callback(scanner, on_message, &pass);
    int status = yr_scanner_scan_mem(scanner, (const uint8_t *)pass.text->bytes.ptr, pass.text->bytes.len);
    if (status != ERROR_SUCCESS)
        scan_unread(pass.scan, "coverage/unread", pass.text,
                    status == ERROR_SCAN_TIMEOUT ? "YARA passed its time limit" : "YARA could not finish");
}

void signatures_check(struct scan *scan, const struct text *text, const struct reading *reading)
{
    const struct signatures *signatures = scan->engines->signatures;
    if (terms_has_signature_mark(scan->engines->terms, text->bytes))
        run_pass(signatures->own.scanner, (struct pass){scan, text, reading, false});
    if (signatures->local.scanner)
        run_pass(signatures->local.scanner, (struct pass){scan, text, reading, true});
}

void signatures_check_hash(struct scan *scan, const struct text *text, struct slice bytes)
{
    const struct map *hashes = &scan->engines->signatures->hashes;
    struct digest digest = hashes->count ? digest_of(bytes) : (struct digest){0};
    const char *list = map_get(hashes, slice_of(digest.hex));
    if (list)
        scan_flag_rule(scan, "local/indicator", text, (struct span){0, 0},
                       arena_printf(scan->arena, "its SHA-256 is in %s", list));
}
