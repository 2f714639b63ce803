#include "lib/base/fs.h"
#include "lib/base/utf8.h"
#include "scanner/text/fold.h"
#include "tools/rulec/rulec.h"

#include <hs/hs.h>

enum { MOST_NESTING = 8 };

struct numbers LIST_OF(unsigned);

static bool next_pattern(struct slice *lines, struct slice *pattern)
{
    while (slice_next(lines, '\n', pattern))
        if (slice_trim(*pattern).len && !slice_starts(*pattern, "# "))
            return true;
    return false;
}

static bool expand(const struct sources *sources, struct slice pattern, int depth, struct buffer *out,
                   struct error *err);

static bool expand_word(const struct sources *sources, struct slice name, int depth, struct buffer *out,
                        struct error *err)
{
    const struct term_source *word = map_get(&sources->words, name);
    if (!word || depth == MOST_NESTING)
        return fail(err, ERROR_INPUT, "the word '%.*s' is unknown or refers to itself", SLICE_ARGS(name));
    const char *separator = "(?:";
    for (struct slice lines = word->patterns, line; next_pattern(&lines, &line); separator = "|") {
        buffer_add_text(out, separator);
        if (!expand(sources, line, depth + 1, out, err))
            return false;
    }
    buffer_add_byte(out, ')');
    return true;
}

/* Patterns run over bytes, since Vectorscan has no \b in Unicode mode. So a character outside ASCII is folded as
 * the text will be, and grouped so that a quantifier takes all of it. */
static bool expand(const struct sources *sources, struct slice pattern, int depth, struct buffer *out,
                   struct error *err)
{
    for (bool in_class = false; pattern.len;) {
        struct slice taken;
        if (slice_take_prefix(&pattern, "{{")) {
            slice_take(&pattern, slice_span_until(pattern, "}"), &taken);
            slice_take_prefix(&pattern, "}}");
            if (!expand_word(sources, taken, depth, out, err))
                return false;
        } else if (slice_at(pattern, 0) >= 0x80) {
            if (in_class)
                return fail(err, ERROR_INPUT, "a character class may hold only ASCII; use (a|b)");
            struct buffer folded = {.arena = out->arena};
            fold_point(&folded, utf8_next(&pattern));
            buffer_add_text(out, "(?:");
            for (size_t i = 0; i < folded.len; i++)
                buffer_printf(out, "\\x%02x", (unsigned char)folded.bytes[i]);
            buffer_add_byte(out, ')');
        } else if (!in_class && slice_take_prefix(&pattern, "$")) {
            /* Vectorscan takes $ only at a pattern's very end, and every scanned text ends with a line break. */
            buffer_add_text(out, "\\n");
        } else if (!in_class && (slice_starts(pattern, ".*") || slice_starts(pattern, ".+"))) {
            return fail(err, ERROR_INPUT, "bound the gap, as in .{0,40}");
        } else {
            slice_take(&pattern, slice_starts(pattern, "\\") && pattern.len > 1 ? 2 : 1, &taken);
            in_class = slice_is(taken, "[") || (in_class && !slice_is(taken, "]"));
            buffer_add(out, taken);
        }
    }
    return true;
}

static bool build(const struct sources *sources, const struct strings *patterns, const struct numbers *ids,
                  struct buffer *out, struct error *err)
{
    unsigned *flags = arena_alloc(sources->arena, patterns->count, sizeof *flags);
    for (size_t i = 0; i < patterns->count; i++)
        flags[i] = HS_FLAG_CASELESS | HS_FLAG_MULTILINE;
    hs_platform_info_t generic = {.tune = HS_TUNE_FAMILY_GENERIC};
    hs_database_t *database;
    hs_compile_error_t *problem;
    if (hs_compile_multi(patterns->items, flags, ids->items, (unsigned)patterns->count, HS_MODE_BLOCK, &generic,
                         &database, &problem) != HS_SUCCESS) {
        error_set(err, ERROR_INPUT, "%s", problem->message);
        if (problem->expression >= 0 && (size_t)problem->expression < patterns->count)
            error_prefix(err, "the pattern %.120s", patterns->items[problem->expression]);
        hs_free_compile_error(problem);
        return false;
    }
    char *bytes = NULL;
    size_t len = 0;
    bool serialised = hs_serialize_database(database, &bytes, &len) == HS_SUCCESS;
    buffer_add(out, (struct slice){bytes, len});
    free(bytes);
    hs_free_database(database);
    return serialised || fail(err, ERROR_SYSTEM, "Vectorscan could not serialise the database");
}

bool patterns_compile(const struct sources *sources, bool on_demand, struct buffer *out, struct error *err)
{
    struct strings patterns = {0};
    struct numbers ids = {0};
    LIST_EACH (term, &sources->terms) {
        for (struct slice lines = (*term)->patterns, line;
             (*term)->on_demand == on_demand && next_pattern(&lines, &line);) {
            struct buffer expanded = {.arena = sources->arena};
            if (!expand(sources, line, 0, &expanded, err))
                return wrap(err, "term %.*s", SLICE_ARGS((*term)->name));
            LIST_PUSH(sources->arena, &patterns, buffer_string(&expanded));
            LIST_PUSH(sources->arena, &ids, (*term)->id);
        }
    }
    return build(sources, &patterns, &ids, out, err);
}

/* YARA's regular expressions are a subset of Vectorscan's. Ignoring case and `fullword` only finds more. */
static bool read_mark(struct arena *arena, struct slice line, const char **out, struct error *err)
{
    struct slice value = slice_trim(slice_from(line, slice_span_until(line, "=") + 1));
    slice_take_suffix(&value, " nocase");
    slice_take_suffix(&value, " fullword");
    struct slice inner = slice_range(value, 1, value.len - 1);
    bool is_text = slice_starts(value, "\"") && slice_ends(value, "\"") && !slice_contains(inner, "\\");
    *out = arena_printf(arena, is_text ? "\\Q%.*s\\E" : "%.*s", SLICE_ARGS(inner));
    return is_text || (slice_starts(value, "/") && slice_ends(value, "/")) ||
           fail(err, ERROR_INPUT, "'%.*s' is not a plain string or regular expression", SLICE_ARGS(line));
}

bool patterns_compile_marks(const struct sources *sources, struct buffer *out, struct error *err)
{
    struct strings patterns = {0};
    struct numbers ids = {0};
    LIST_EACH (path, &sources->yara_files) {
        struct slice text;
        if (!fs_read_file(sources->arena, AT_FDCWD, *path, SIZE_MAX, &text, err))
            return false;
        for (struct slice line; slice_next(&text, '\n', &line);) {
            const char *pattern;
            if (!slice_starts(slice_trim(line), "$mark") || !slice_contains(line, " = "))
                continue;
            if (!read_mark(sources->arena, line, &pattern, err))
                return wrap(err, "%s", *path);
            LIST_PUSH(sources->arena, &patterns, pattern);
            LIST_PUSH(sources->arena, &ids, 0);
        }
    }
    return build(sources, &patterns, &ids, out, err);
}
