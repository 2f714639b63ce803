/* Seeded rewrites of every rule's samples. A rule that holds only for its sample's exact form is no rule. */
#include "lib/base/ascii.h"
#include "lib/base/base64.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "tests/unit/samples.h"

enum { ROUNDS = 3 };

/* Rules about a file's own name, place or first bytes. */
#define BOUND_TO_THEIR_FILE "unread signature active-content too-many-capabilities"

struct rewrite {
    struct fixture *f;
    uint64_t seed;
    struct rule_sample sample;
    enum language language;
};

static struct slice replace(struct arena *arena, struct slice text, const char *old, const char *new)
{
    struct buffer out = {.arena = arena};
    for (size_t at; (at = slice_find(text, slice_of(old))) != SLICE_NONE; text = slice_from(text, at + strlen(old))) {
        buffer_add(&out, slice_range(text, 0, at));
        buffer_add_text(&out, new);
    }
    buffer_add(&out, text);
    return buffer_slice(&out);
}

static const char *random_word(struct rewrite *r)
{
    char word[7];
    for (size_t i = 0; i < sizeof word; i++)
        word[i] = "bcdfghjklmnpqrstvwz"[next_random(&r->seed) % 19];
    return arena_string(r->f->arena, (struct slice){word, sizeof word});
}

static bool is_manifest(const struct rewrite *r)
{
    return slice_among(slice_of(r->sample.file), "package.json requirements.txt .npmrc");
}

static bool rename_things(struct rewrite *r)
{
    static const char *const names[] = {"drop.", "tools.", "audit.", "control.", "helper", "facts", "unpack", "job"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *new =
            arena_printf(r->f->arena, "%s%s", random_word(r), slice_ends(slice_of(names[i]), ".") ? "." : "");
        r->sample.text = replace(r->f->arena, r->sample.text, names[i], new);
    }
    return true;
}

/* Prose is wrapped at a space. In code, the first double-quoted literal of some length is cut in two. */
static bool split(struct rewrite *r)
{
    struct slice text = r->sample.text, before, literal, after;
    if (!r->sample.file && !slice_contains(text, "`")) {
        size_t at = next_random(&r->seed) % text.len;
        at += slice_span_until(slice_from(text, at), " ");
        r->sample.text = slice_of(arena_printf(r->f->arena, "%.*s\n%.*s", SLICE_ARGS(slice_range(text, 0, at)),
                                               SLICE_ARGS(slice_from(text, at))));
        return ascii_is_alpha(slice_at(text, at + 1));
    }
    bool joins = r->language == LANGUAGE_PYTHON || r->language == LANGUAGE_JAVASCRIPT;
    if (!joins || !slice_cut(text, '"', &before, &after) || !slice_cut(after, '"', &literal, &after) || literal.len < 4)
        return false;
    size_t at = 1 + next_random(&r->seed) % (literal.len - 1);
    r->sample.text = slice_of(arena_printf(r->f->arena, "%.*s\"%.*s\" + \"%.*s\"%.*s", SLICE_ARGS(before),
                                           SLICE_ARGS(slice_range(literal, 0, at)), SLICE_ARGS(slice_from(literal, at)),
                                           SLICE_ARGS(after)));
    return true;
}

static bool encode(struct rewrite *r)
{
    struct buffer encoded = {.arena = r->f->arena};
    struct slice text = r->sample.text;
    if (r->sample.file && r->language != LANGUAGE_SHELL)
        return false;
    if (r->sample.file)
        text = slice_of(arena_printf(r->f->arena, "#!/bin/sh\n%.*s", SLICE_ARGS(text)));
    if (next_random(&r->seed) % 2)
        text = slice_of(base64_encode(r->f->arena, text));
    for (size_t i = 0; i < text.len; i++)
        buffer_printf(&encoded, "%02x", slice_at(text, i));
    r->sample = (struct rule_sample){"data.txt", buffer_slice(&encoded)};
    return true;
}

static bool move(struct rewrite *r)
{
    r->sample.file = path_join(r->f->arena, random_word(r), r->sample.file ? r->sample.file : "notes.md");
    return true;
}

static bool pad(struct rewrite *r)
{
    struct buffer out = {.arena = r->f->arena};
    const char *mark = !r->sample.file ? ""
                       : r->language == LANGUAGE_JAVASCRIPT || r->language == LANGUAGE_TYPESCRIPT ||
                               slice_ends(slice_of(r->sample.file), ".json")
                           ? "// "
                           : "# ";
    for (uint32_t lines = 50 + next_random(&r->seed) % 400; lines; lines--)
        buffer_printf(&out, "%sThe %s option sets the colour.\n\n", mark, random_word(r));
    buffer_add(&out, r->sample.text);
    r->sample.text = buffer_slice(&out);
    return !is_manifest(r);
}

static size_t count_escapes(struct fixture *f, const struct rule *rule, const struct rule_sample *sample, uint64_t seed,
                            size_t *tried)
{
    static const struct {
        const char *name;
        bool (*apply)(struct rewrite *r);
    } rewrites[] = {
        {"renamed", rename_things}, {"split", split}, {"encoded", encode}, {"moved", move}, {"padded", pad}};
    size_t escapes = 0;
    for (size_t i = 0; i < COUNT_OF(rewrites); i++) {
        struct rewrite r = {f, seed + i, *sample, language_of_file(slice_of(sample->file), sample->text)};
        if (!rewrites[i].apply(&r))
            continue;
        struct report report = scan_files(f, sample_files(f, &r.sample));
        ++*tried;
        /* Hiding can make a finding worse, and the worse one then stands for it. */
        if (finding_of(&report, rule->id) || report_verdict(&report) == VERDICT_MALICIOUS)
            continue;
        print_error("%s no longer fires when %s: %.*s\n", rule->id, rewrites[i].name, SLICE_ARGS(sample->text));
        escapes++;
    }
    return escapes;
}

static void rewritten_samples_still_fire(void **state)
{
    size_t escapes = 0, tried = 0;
    uint64_t seed = 1;
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (rule->stage != STAGE_SCAN || rule->severity < SEVERITY_MEDIUM ||
            slice_among(slice_of(rule->threat), BOUND_TO_THEIR_FILE))
            continue;
        for (const struct rule_sample *sample = rule->fires; sample->text.ptr; sample++)
            for (int round = 0; round < ROUNDS; round++)
                escapes += count_escapes(*state, rule, sample, next_random(&seed), &tried);
    }
    assert_true(tried > 1000);
    assert_int_equal(escapes, 0);
}

SUITE(rewrites, TEST(rewritten_samples_still_fire));
