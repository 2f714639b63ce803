#include "sandbox-tester/plan/placeholders.h"

#include "lib/base/path.h"
#include "sandbox-tester/plan/project.h"
#include "sandbox-tester/plan/values.h"
#include "sandbox-tester/plan/words.h"

#define FOLDER_NAMES "baseDir base_dir skillDir skill_dir skill-dir skill_path skill-path skill_root skill"
#define OWNER_NAMES "owner org organization user username namespace group author"

/* <user@host>, <key=value>, <host:port> and <owner/repo> keep their form. Empty for any other name. */
static struct slice value_of_parts(struct arena *arena, struct slice name)
{
    struct buffer out = {.arena = arena};
    if (slice_contains(name, "/") && slice_among_nocase(slice_range(name, 0, slice_span_until(name, "/")), OWNER_NAMES))
        return SLICE("sample/sample");
    if (!slice_only(name, SET_ALNUM "_-.@=:") || slice_span_until(name, "@=:") == name.len)
        return SLICE("");
    for (struct slice part, mark; name.len && slice_take(&name, slice_span_until(name, "@=:"), &part);) {
        struct plausible value = values_for(part);
        bool is_host = slice_ends(buffer_slice(&out), "@");
        buffer_add(&out, is_host ? SLICE(VALUES_HOST) : slice_starts(name, "=") ? part : slice_of(value.text));
        if (slice_take(&name, 1, &mark))
            buffer_add(&out, mark);
    }
    return buffer_slice(&out);
}

static struct slice value_of(const struct filler *filler, struct slice name)
{
    struct slice bytes, first;
    if (slice_among_nocase(name, FOLDER_NAMES))
        return slice_of(filler->skill_folder);
    first = slice_range(name, 0, slice_span_until(name, "|,"));
    struct slice parts = value_of_parts(filler->text.arena, first);
    if (parts.len)
        return parts;
    if (first.len < name.len && values_for(first).kind == VALUE_UNKNOWN &&
        slice_only(first, SET_ALNUM "_-.")) /* a choice */
        return first;
    if (slice_only(first, SET_ALNUM "_-.") && project_sample(first, &bytes))
        return first;
    if (slice_only(first, SET_ALNUM "_-./ ") && project_sample(first, &bytes))
        return slice_of(arena_printf(filler->text.arena, "sample.%.*s", SLICE_ARGS(path_extension(first))));
    /* <N> is a number, and an option can say what its value is. */
    struct plausible value = values_for(first.len == 1 ? SLICE("n") : first);
    return slice_of(value.kind == VALUE_UNKNOWN && slice_starts(filler->previous, "--")
                        ? values_for(filler->previous).text
                        : value.text);
}

/* The name in the <name>, {name} or {{name}} that `*rest` starts with, which is then taken. */
static bool take_placeholder(struct slice *rest, struct slice *name)
{
    bool is_angled = slice_starts(*rest, "<");
    size_t marks = is_angled ? 1 : slice_span(*rest, "{");
    struct slice inner = slice_from(*rest, marks);
    *name = slice_range(inner, 0, slice_span(inner, is_angled ? SET_ALNUM "_-|./ ,:\"@=+#?" : SET_ALNUM "_-|"));
    bool is_tag = slice_contains(*name, " ") && slice_contains(*name, "="); /* of HTML */
    if (!marks || is_tag || !slice_span(*name, SET_ALNUM) || slice_ends(*name, " ") ||
        slice_span(slice_from(inner, name->len), is_angled ? ">" : "}") < marks)
        return false;
    *rest = slice_from(inner, name->len + marks);
    return true;
}

static struct slice substitute(struct filler *filler, struct slice word)
{
    struct arena *arena = filler->text.arena;
    struct buffer out = {.arena = arena};
    /* Inside a longer quotation, braces and angles are more often awk, jq or HTML. */
    bool is_code = slice_starts(word, "'") && slice_contains(word, " ");
    for (struct slice rest = word, piece; rest.len;) {
        if (slice_take_prefix(&rest, "$")) {
            size_t brace = slice_starts(rest, "{");
            piece = slice_range(rest, brace, brace + slice_span(slice_from(rest, brace), SET_UPPER SET_DIGITS "_"));
            if (slice_span(piece, SET_UPPER))
                LIST_PUSH(arena, &filler->variables, arena_string(arena, piece));
            bool is_folder = slice_starts(rest, "{baseDir}");
            buffer_add_text(&out, is_folder ? "" : brace ? "${" : "$");
            rest = slice_from(rest, is_folder ? 0 : brace);
        } else if (!is_code && take_placeholder(&rest, &piece)) {
            buffer_add(&out, value_of(filler, piece));
        } else if (slice_take(&rest, 1, &piece)) {
            buffer_add(&out, piece);
        }
    }
    return buffer_slice(&out);
}

static bool is_bare_placeholder(const struct filler *filler, struct slice word)
{
    bool shouts = word.len > 1 && slice_only(word, SET_UPPER "_") && !slice_among(word, "API TO FROM AUTH");
    bool follows_script = filler->is_synopsis && slice_only(word, SET_LOWER "_");
    enum value_kind kind = filler->is_argument && (shouts || follows_script) ? values_for(word).kind : VALUE_UNKNOWN;
    return kind == VALUE_HOST || kind == VALUE_PATH || (shouts && kind == VALUE_TEXT);
}

/* A dot after the tilde names a program's own folder, and a system's folder means what it says. */
static bool is_only_an_example(const struct filler *filler, struct slice path)
{
    if (slice_contains(path, "path/to") || slice_starts(path, "/path/"))
        return true;
    bool is_users = (slice_starts(path, "~/") || slice_starts(path, "/Users/") || slice_starts(path, "/home/")) &&
                    !slice_contains(path, "/.");
    return filler->is_argument && is_users;
}

static struct slice provide_file(struct filler *filler, struct slice word)
{
    struct arena *arena = filler->text.arena;
    struct slice path = words_unquote(word), bytes;
    bool is_upload = slice_take_prefix(&path, "@");
    if (slice_span_until(path, "$*:=\"'`\n") < path.len || slice_starts(path, "-"))
        return word;
    if (is_only_an_example(filler, path)) {
        bool is_file = path_extension(path).len || slice_contains(path_name(path), "file");
        path = slice_of(
            arena_printf(arena, "./%.*s%s", SLICE_ARGS(path_name(slice_strip_end(path, "/"))), is_file ? "" : "/"));
        word = slice_of(arena_printf(arena, "%s%s", is_upload ? "@" : "", words_quote(arena, path.ptr)));
    }
    bool is_output = slice_among(filler->previous, "-o > >>") || slice_starts(filler->previous, "--out") ||
                     (filler->previous.len && slice_starts(path_name(path), "out") && project_sample(path, &bytes));
    bool is_path = filler->is_argument && slice_contains(path, "/") && !slice_contains(path, " ") &&
                   (path_extension(path).len || slice_starts(path, "./") || slice_ends(path, "/"));
    if (slice_starts(path, "~") || slice_contains(path, "/.") || slice_starts(path, "/etc/"))
        return word;
    if (is_output)
        LIST_PUSH(arena, &filler->samples,
                  {arena_printf(arena, "%.*s/", SLICE_ARGS(path_parent(path).len ? path_parent(path) : SLICE("."))),
                   SLICE("")});
    else if (filler->is_argument && slice_contains(path, "/") && slice_ends(slice_strip_end(path, "/"), "skill"))
        LIST_PUSH(arena, &filler->samples,
                  {path_join(arena, arena_string(arena, path), "SKILL.md"), project_sample_skill()});
    else if (project_sample(path, &bytes))
        LIST_PUSH(arena, &filler->samples, {arena_string(arena, path), bytes});
    else if ((is_path || slice_starts(path, "./")) && project_sample(SLICE("sample.txt"), &bytes))
        LIST_PUSH(
            arena, &filler->samples,
            {arena_printf(arena, "%.*s%s", SLICE_ARGS(path),
                          path_extension(path).len || slice_contains(path_name(path), "file") ? "" : "/sample.txt"),
             bytes});
    return word;
}

void placeholders_fill(struct filler *filler, struct slice word)
{
    if (filler->takes_optional && slice_starts(word, "[") && slice_ends(word, "]") &&
        slice_span(slice_from(word, 1), SET_ALNUM))
        word = slice_of(arena_printf(filler->text.arena, "<%.*s>", SLICE_ARGS(slice_strip(word, "[]"))));
    bool is_optional = word.len > 2 && slice_starts(word, "[") && !slice_starts(word, "[[") &&
                       slice_ends(slice_strip_end(word, "."), "]");
    filler->in_remark =
        filler->in_remark || (filler->is_argument && slice_starts(word, "(") && !slice_starts(word, "(("));
    if (is_optional || filler->in_remark || slice_among(word, "... …"))
        return;
    slice_take_suffix(&word, "...");
    if (is_bare_placeholder(filler, words_unquote(word)))
        word = slice_of(values_for(word).text);
    else if (filler->is_argument && slice_only(word, SET_ALNUM "_-|") && slice_span(word, SET_ALNUM))
        word = slice_range(word, 0, slice_span_until(word, "|"));
    buffer_repeat(&filler->text, ' ', filler->text.len && !slice_ends(buffer_slice(&filler->text), "\n"));
    buffer_add(&filler->text, provide_file(filler, substitute(filler, word)));
    filler->previous = word;
}
