#include "server/site/markdown.h"

#include "lib/base/fs.h"
#include "lib/base/html.h"
#include "lib/base/utf8.h"
#include "lib/process/confine.h"
#include "lib/process/wire.h"
#include "lib/skill/limits.h"
#include "scanner/files/frontmatter.h"
#include "scanner/prose/document.h"

#include <md4c.h>
#include <unistd.h>

#define TOKEN_BYTES (8 * MEGABYTE)

enum { DEEPEST = 64 };

enum tag {
    TAG_NONE,
    TAG_P,
    TAG_QUOTE,
    TAG_UL,
    TAG_OL,
    TAG_LI,
    TAG_HR,
    TAG_H2,
    TAG_H3,
    TAG_H4,
    TAG_PRE,
    TAG_TABLE,
    TAG_TR,
    TAG_TH,
    TAG_TD,
    TAG_EM,
    TAG_STRONG,
    TAG_CODE,
    TAG_DEL,
    TAG_ADDRESS,
    TAG_IMAGE,
    TAG_BR,
    TAG_COUNT,
    TOKEN_TEXT = TAG_COUNT,
    TOKEN_CLOSE,
    TOKEN_LIST_FROM
};

static const char *const tags[TAG_COUNT][2] = {
    {"", ""},
    {"<p dir=auto>", "</p>"},
    {"<blockquote>", "</blockquote>"},
    {"<ul>", "</ul>"},
    {"<ol>", "</ol>"},
    {"<li>", "</li>"},
    {"<hr>", ""},
    {"<h2>", "</h2>"},
    {"<h3>", "</h3>"},
    {"<h4>", "</h4>"},
    {"<pre>", "</pre>"},
    {"<table>", "</table>"},
    {"<tr>", "</tr>"},
    {"<th>", "</th>"},
    {"<td>", "</td>"},
    {"<em>", "</em>"},
    {"<strong>", "</strong>"},
    {"<code>", "</code>"},
    {"<del>", "</del>"},
    {" <span class=address>(", ")</span>"},
    {"<span class=address>[image: ", "]</span>"},
    {"<br>", ""},
};

/* ---- The child ---- */

static void put_text(struct buffer *out, struct slice text)
{
    wire_put_number(out, TOKEN_TEXT);
    wire_put_bytes(out, text);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *out)
{
    static const enum tag of[] = {
        [MD_BLOCK_QUOTE] = TAG_QUOTE, [MD_BLOCK_UL] = TAG_UL, [MD_BLOCK_LI] = TAG_LI,       [MD_BLOCK_HR] = TAG_HR,
        [MD_BLOCK_CODE] = TAG_PRE,    [MD_BLOCK_P] = TAG_P,   [MD_BLOCK_TABLE] = TAG_TABLE, [MD_BLOCK_TR] = TAG_TR,
        [MD_BLOCK_TH] = TAG_TH,       [MD_BLOCK_TD] = TAG_TD};
    if (type == MD_BLOCK_OL)
        wire_put_number(out, TOKEN_LIST_FROM);
    wire_put_number(out, type == MD_BLOCK_OL   ? ((const MD_BLOCK_OL_DETAIL *)detail)->start
                         : type == MD_BLOCK_H  ? MIN(TAG_H2 + ((const MD_BLOCK_H_DETAIL *)detail)->level - 1, TAG_H4)
                         : type < COUNT_OF(of) ? of[type]
                                               : TAG_NONE);
    return ((const struct buffer *)out)->len > TOKEN_BYTES; /* a wide table of short rows is quadratic */
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *out)
{
    (void)type, (void)detail;
    wire_put_number(out, TOKEN_CLOSE);
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *out)
{
    static const enum tag of[] = {[MD_SPAN_EM] = TAG_EM,
                                  [MD_SPAN_STRONG] = TAG_STRONG,
                                  [MD_SPAN_IMG] = TAG_IMAGE,
                                  [MD_SPAN_CODE] = TAG_CODE,
                                  [MD_SPAN_DEL] = TAG_DEL};
    (void)detail;
    wire_put_number(out, type < COUNT_OF(of) ? of[type] : TAG_NONE);
    return ((const struct buffer *)out)->len > TOKEN_BYTES;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *out)
{
    const MD_ATTRIBUTE *address = type == MD_SPAN_A     ? &((const MD_SPAN_A_DETAIL *)detail)->href
                                  : type == MD_SPAN_IMG ? &((const MD_SPAN_IMG_DETAIL *)detail)->src
                                                        : NULL;
    if (address && address->size) {
        wire_put_number(out, TAG_ADDRESS);
        put_text(out, (struct slice){address->text, address->size});
        wire_put_number(out, TOKEN_CLOSE);
    }
    wire_put_number(out, TOKEN_CLOSE);
    return 0;
}

static int take_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *out)
{
    if (type == MD_TEXT_BR) {
        wire_put_number(out, TAG_BR);
        wire_put_number(out, TOKEN_CLOSE);
    } else {
        put_text(out, (struct slice){text, size});
    }
    return 0;
}

struct slice markdown_tokens(struct arena *arena, struct slice text)
{
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_NOHTML,
                                     .enter_block = enter_block,
                                     .leave_block = leave_block,
                                     .enter_span = enter_span,
                                     .leave_span = leave_span,
                                     .text = take_text};
    struct frontmatter frontmatter = frontmatter_find(text);
    text = slice_from(text, frontmatter.state == FRONTMATTER_PRESENT ? frontmatter.body : 0);
    slice_take_prefix(&text, UTF8_BOM);
    text = document_for_md4c(arena, text);
    struct buffer tokens = {.arena = arena};
    md_parse(text.ptr, (MD_SIZE)text.len, &parser, &tokens);
    return buffer_slice(&tokens);
}

static void parse_for_parent(int socket, const void *context)
{
    AUTO_ARENA *arena = arena_open();
    struct slice text;
    struct error err;
    (void)context;
    close_range(STDIN_FILENO, STDERR_FILENO, 0);
    alarm(LIMIT_PARSE_SECONDS);
    bool sent = confine_self(&(struct confinement){CONFINE_COMPUTE, NULL, LIMIT_CHILD_MEMORY}, &err) &&
                wire_receive(arena, socket, MARKDOWN_BYTES, WIRE_FOREVER, &text, &err) &&
                wire_send(socket, markdown_tokens(arena, text), &err);
    (void)sent; /* the parent takes silence as the failure */
}

/* ---- The parent ---- */

static void add_text(struct buffer *html, struct slice text)
{
    for (struct slice line; text.len;) {
        bool is_whole = slice_cut(text, '\n', &line, &text);
        buffer_add_text(html, html_escape_bytes(html->arena, line));
        buffer_add_text(html, is_whole ? "\n" : "");
    }
}

bool markdown_tokens_to_html(struct slice tokens, struct buffer *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer html = {.arena = arena};
    struct wire_reader reader = {.arena = arena, .rest = tokens};
    const char *closers[DEEPEST];
    size_t depth = 0;
    while (reader.rest.len && !reader.broken) {
        uint64_t token = wire_get_number(&reader);
        if (token == TOKEN_TEXT) {
            add_text(&html, wire_get_bytes(&reader));
        } else if (token == TOKEN_CLOSE && depth) {
            buffer_add_text(&html, closers[--depth]);
        } else if (depth < DEEPEST && (token < TAG_COUNT || token == TOKEN_LIST_FROM)) {
            buffer_add_text(&html, token < TAG_COUNT
                                       ? tags[token][0]
                                       : arena_printf(arena, "<ol start=%u>", (unsigned)wire_get_number(&reader)));
            closers[depth++] = tags[token < TAG_COUNT ? token : TAG_OL][1];
        } else {
            reader.broken = true;
        }
    }
    if (reader.broken || depth)
        return fail(err, ERROR_LIMIT, "the Markdown is nested too deeply, or makes too large a page");
    buffer_add(out, buffer_slice(&html));
    return true;
}

bool markdown_render(const struct launcher *launcher, struct slice text, struct buffer *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int child = -1;
    struct slice tokens;
    return launcher_start(launcher, parse_for_parent, &child, err) && wire_send(child, text, err) &&
           wire_receive(arena, child, TOKEN_BYTES, LIMIT_PARSE_SECONDS, &tokens, err) &&
           markdown_tokens_to_html(tokens, out, err);
}
