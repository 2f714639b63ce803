#include "scanner/agents/load_time.h"

#include "lib/base/path.h"
#include "scanner/agents/unasked.h"

static void add(struct scan *scan, const struct text *text, size_t start, size_t opener, size_t end)
{
    unasked_command(scan, &(struct unasked_site){text, {start, end}, "load", SLICE("")},
                    slice_range(text->bytes, start + opener, end));
}

/* Claude Code matches both forms in the raw text, so a code block or a comment around one does not stop it, and neither
 * does the other form. */
static void read_markdown(struct scan *scan, const struct text *text)
{
    struct slice bytes = text->bytes;
    for (size_t at = 0, found; (found = slice_find_byte(slice_from(bytes, at), '!')) != SLICE_NONE;) {
        size_t mark = at + found;
        unsigned before = mark ? slice_at(bytes, mark - 1) : ' ';
        bool is_fence = slice_ends(slice_range(bytes, 0, mark), "```");
        bool is_span =
            slice_at(bytes, mark + 1) == '`' && (before <= ' ' || before >= 0x80); /* after any white space */
        size_t opener = is_fence ? 1 : 2;
        at = mark + 1;
        if (!is_fence && !is_span)
            continue;
        size_t len = slice_find(slice_from(bytes, mark + opener), is_fence ? SLICE("```") : SLICE("`"));
        if (len == SLICE_NONE)
            continue;
        add(scan, text, mark, opener, mark + opener + len);
    }
}

/* Gemini CLI's !{command} ends at the brace that balances its own. */
static void read_toml(struct scan *scan, const struct text *text)
{
    struct slice bytes = text->bytes;
    for (size_t at = 0, found; (found = slice_find(slice_from(bytes, at), SLICE("!{"))) != SLICE_NONE;) {
        size_t start = at + found, depth = 1;
        for (at = start + 2; at < bytes.len && depth; at++)
            depth = depth + (bytes.ptr[at] == '{') - (bytes.ptr[at] == '}');
        add(scan, text, start, 2, at - !depth);
    }
}

void load_time_read(struct scan *scan, const struct text *text)
{
    struct slice path = slice_of(text->file), extension = path_extension(path);
    bool is_command = slice_starts(path, "commands/") || slice_contains(path, "/commands/");
    if (text->parent)
        return;
    if (bundle_is_main_name(path_name(path)) || (is_command && slice_is_nocase(extension, "md")))
        read_markdown(scan, text);
    else if (is_command && slice_is_nocase(extension, "toml"))
        read_toml(scan, text);
}
