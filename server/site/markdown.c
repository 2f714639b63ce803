#include "server/site/markdown.h"

#include "lib/base/fs.h"
#include "lib/base/html.h"
#include "lib/base/utf8.h"
#include "lib/process/confine.h"
#include "lib/process/wire.h"
#include "lib/skill/limits.h"
#include "scanner/files/frontmatter.h"
#include "scanner/prose/document.h"
#include "server/site/site.h"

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
    TAG_UNSEEN,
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
    {"<span class=unseen>", "</span>"},
};

/* ---- The child ---- */

static void put_text(struct buffer *out, struct slice text)
{
    wire_put_number(out, TOKEN_TEXT);
    wire_put_bytes(out, text);
}

static void put_element(struct buffer *out, enum tag tag, struct slice text)
{
    wire_put_number(out, tag);
    put_text(out, text);
    wire_put_number(out, TOKEN_CLOSE);
}

/* An agent reads all of the source, so whatever the parser passes over is shown too. */
struct rendering {
    struct buffer tokens;
    struct slice source;
    size_t shown; /* the offset up to which nothing is left out */
};

/* Markdown's own signs, with perhaps the numbers of lists. */
static bool is_only_markup(struct slice text)
{
    enum { LONGEST_NUMBER = 9 };
    while ((text = slice_from(text, slice_span(text, SET_SPACE "#*_`~>|:-=+[]()!<\\"))).len) {
        size_t digits = slice_span(text, SET_DIGITS);
        if (!digits || digits > LONGEST_NUMBER || !slice_span(slice_from(text, digits), ".)"))
            return false;
        text = slice_from(text, digits + 1);
    }
    return true;
}

static void show_up_to(struct rendering *r, size_t end, enum tag around)
{
    struct slice skipped = slice_range(r->source, r->shown, end);
    r->shown = MAX(r->shown, end);
    if (is_only_markup(skipped))
        return;
    wire_put_number(&r->tokens, around);
    put_element(&r->tokens, TAG_UNSEEN, slice_trim(skipped));
    wire_put_number(&r->tokens, TOKEN_CLOSE);
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct buffer *out = &((struct rendering *)context)->tokens;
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
    return out->len > TOKEN_BYTES; /* a wide table of short rows is quadratic */
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct rendering *r = context;
    (void)detail;
    if (type == MD_BLOCK_TR || type == MD_BLOCK_P)
        show_up_to(r, r->shown + slice_span_until(slice_from(r->source, r->shown), "\n"),
                   type == MD_BLOCK_TR ? TAG_TD : TAG_NONE);
    wire_put_number(&r->tokens, TOKEN_CLOSE);
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct buffer *out = &((struct rendering *)context)->tokens;
    static const enum tag of[] = {[MD_SPAN_EM] = TAG_EM,
                                  [MD_SPAN_STRONG] = TAG_STRONG,
                                  [MD_SPAN_IMG] = TAG_IMAGE,
                                  [MD_SPAN_CODE] = TAG_CODE,
                                  [MD_SPAN_DEL] = TAG_DEL};
    (void)detail;
    wire_put_number(out, type < COUNT_OF(of) ? of[type] : TAG_NONE);
    return out->len > TOKEN_BYTES;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *context)
{
    struct rendering *r = context;
    const MD_ATTRIBUTE *address = type == MD_SPAN_A     ? &((const MD_SPAN_A_DETAIL *)detail)->href
                                  : type == MD_SPAN_IMG ? &((const MD_SPAN_IMG_DETAIL *)detail)->src
                                                        : NULL;
    if (address && address->size) {
        struct slice text = {address->text, address->size};
        size_t at;
        put_element(&r->tokens, TAG_ADDRESS, text);
        if (slice_offset(r->source, text, &at) && at >= r->shown &&
            slice_only(slice_range(r->source, r->shown, at), "*_`~]( <"))
            r->shown = at + text.len;
    }
    wire_put_number(&r->tokens, TOKEN_CLOSE);
    return 0;
}

static int take_text(MD_TEXTTYPE type, const MD_CHAR *bytes, MD_SIZE size, void *context)
{
    struct rendering *r = context;
    struct slice text = {bytes, size};
    size_t at;
    if (slice_offset(r->source, text, &at)) {
        show_up_to(r, at, TAG_NONE);
        r->shown = MAX(r->shown, at + size);
    }
    if (type == MD_TEXT_BR)
        put_element(&r->tokens, TAG_BR, SLICE(""));
    else
        put_text(&r->tokens, text);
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
    size_t body = frontmatter.state == FRONTMATTER_PRESENT ? frontmatter.body : 0;
    struct rendering r = {.tokens.arena = arena, .source = slice_from(text, body)};
    if (body)
        put_element(&r.tokens, TAG_PRE, slice_trim(slice_range(text, 0, body)));
    slice_take_prefix(&r.source, UTF8_BOM);
    r.source = document_for_md4c(arena, r.source);
    if (md_parse(r.source.ptr, (MD_SIZE)r.source.len, &parser, &r) == 0)
        show_up_to(&r, r.source.len, TAG_P);
    return buffer_slice(&r.tokens);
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
            site_add_lines(&html, wire_get_bytes(&reader));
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
