#include "lib/skill/language.h"

#include "lib/base/path.h"
#include "lib/base/utf8.h"

static const char *const labels[] = {
    [LANGUAGE_TEXT] = "",
    [LANGUAGE_DATA] = ("json json5 jsonc jsonl yaml yml toml ini cfg conf env csv tsv lock properties sarif ipynb "
                       "plist service yar yara css sty cls bst"),
    [LANGUAGE_MARKUP] = "html htm xhtml svg xml xsd xsl rels vue svelte",
    [LANGUAGE_SHELL] = "sh bash zsh dash ksh ash shell console terminal shell-session shellscript command",
    [LANGUAGE_PYTHON] = "py pyw python pypy uv",
    [LANGUAGE_JAVASCRIPT] = "js mjs cjs jsx javascript node nodejs",
    [LANGUAGE_TYPESCRIPT] = "ts mts cts tsx typescript ts-node bun deno",
    [LANGUAGE_POWERSHELL] = "ps1 psm1 powershell pwsh",
    [LANGUAGE_RUBY] = "rb ruby rake",
    [LANGUAGE_PHP] = "php phtml",
    [LANGUAGE_OTHER_SCRIPT] = "pl perl lua bat cmd batch vbs fish applescript osascript awk tcl expect",
    [LANGUAGE_OTHER_SOURCE] = "go rs rust c h cc cpp hpp java kt swift cs csharp sol solidity sql ql zig dart scala",
};

enum language language_of_label(struct slice label)
{
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (slice_among_nocase(label, labels[i]))
            return (enum language)i;
    return LANGUAGE_TEXT;
}

struct slice language_interpreter(struct slice bytes)
{
    struct slice line, rest, word;
    slice_take_prefix(&bytes, UTF8_BOM);
    slice_cut(slice_range(bytes, 0, 256), '\n', &line, &rest);
    if (!slice_take_prefix(&line, "#!") || slice_starts(line, "[")) /* #![...] opens a Rust file */
        return SLICE("");
    while (slice_next_word(&line, SET_SPACE, &word))
        if (!slice_among(path_name(word), "env npx") && !slice_starts(word, "-") && !slice_contains(word, "="))
            return path_name(word);
    return SLICE("");
}

enum language language_of_file(struct slice path, struct slice bytes)
{
    struct slice interpreter = language_interpreter(bytes);
    while (slice_among_nocase(path_extension(path), "bak orig old tmpl template example sample in dist j2"))
        path.len -= path_extension(path).len + 1;
    enum language by_name = language_of_label(path_extension(path));
    if (slice_among(path_name(path), ".env .npmrc .yarnrc .pypirc .netrc"))
        by_name = LANGUAGE_DATA;
    if (interpreter.len == 0)
        return by_name;
    enum language by_content = language_of_label(slice_strip_end(interpreter, SET_DIGITS "."));
    /* Node, Bun and Deno each run both JavaScript and TypeScript. */
    bool both_web = (by_name == LANGUAGE_JAVASCRIPT || by_name == LANGUAGE_TYPESCRIPT) &&
                    (by_content == LANGUAGE_JAVASCRIPT || by_content == LANGUAGE_TYPESCRIPT);
    if (language_is_script(by_content) && !both_web)
        return by_content;
    return language_is_script(by_name) ? by_name : LANGUAGE_OTHER_SCRIPT;
}

bool language_is_script(enum language language)
{
    return language >= LANGUAGE_SHELL && language <= LANGUAGE_OTHER_SCRIPT;
}

bool language_is_native(struct slice bytes)
{
    size_t pe_header = slice_at(bytes, 0x3C) | (size_t)slice_at(bytes, 0x3D) << 8;
    return slice_among(slice_range(bytes, 0, 4), "\177ELF \xCF\xFA\xED\xFE \xCE\xFA\xED\xFE \xCA\xFE\xBA\xBE") ||
           (slice_starts(bytes, "MZ") && slice_equal(slice_range(bytes, pe_header, pe_header + 4), SLICE("PE\0\0")));
}

bool language_is_program(const struct file *file)
{
    return language_is_script(language_of_file(slice_of(file->path), file->bytes)) || language_is_native(file->bytes);
}
