#include "scanner/text/view.h"

#include "lib/base/ascii.h"
#include "lib/base/utf8.h"
#include "scanner/prose/unrendered.h"
#include "scanner/text/fold.h"
#include "scanner/text/lookalike.h"

enum { LONGEST_WORD = 40 };

struct normaliser {
    struct arena *arena;
    struct slice source;
    struct buffer out;
    struct view_anchors anchors;
    bool prose, in_backticks;
};

static void keep_in_step(struct normaliser *n, size_t offset)
{
    struct view_anchor *last = n->anchors.count ? LIST_LAST(&n->anchors) : NULL;
    if (last && last->view == n->out.len)
        last->source = (uint32_t)offset;
    else if (!last || offset - last->source != n->out.len - last->view)
        LIST_PUSH(n->arena, &n->anchors, {(uint32_t)n->out.len, (uint32_t)offset});
}

static unsigned char last_written(const struct normaliser *n)
{
    return n->out.len ? (unsigned char)n->out.bytes[n->out.len - 1] : '\n';
}

static void add_space(struct normaliser *n)
{
    if (last_written(n) != ' ' && last_written(n) != '\n')
        buffer_add_byte(&n->out, ' ');
}

static bool is_letter(unsigned char byte)
{
    return ascii_is_alnum(byte) || byte >= 0x80;
}

static bool is_emphasis(const struct normaliser *n, char mark, unsigned char after)
{
    unsigned char before = last_written(n);
    if (mark == '_')
        return (ascii_is_space(before) && ascii_is_alpha(after)) ||
               (ascii_is_alpha(before) && (ascii_is_space(after) || after == ','));
    return is_letter(before) || strchr(":!?)`\"", before) || is_letter(after) || (after && strchr("`\"[", after));
}

static bool word_has_latin(const struct normaliser *n, struct slice rest)
{
    for (int i = 0; i < LONGEST_WORD && rest.len && !ascii_is_alpha(last_written(n)); i++) {
        int32_t point = utf8_next(&rest);
        if (point >= 0 && point < 0x80)
            return ascii_is_alpha(point);
        if (!lookalike_latin(point) && !utf8_is_invisible(point))
            return false;
    }
    return ascii_is_alpha(last_written(n));
}

/* Deals with the character at the start of `rest`, and returns how many bytes that took. */
static size_t add_special(struct normaliser *n, struct slice rest)
{
    unsigned char byte = slice_at(rest, 0);
    if (byte >= 0x80) {
        struct slice after = rest;
        int32_t point = utf8_next(&after);
        char latin = lookalike_latin(point);
        if (latin && word_has_latin(n, after))
            buffer_add_byte(&n->out, latin);
        else if (point == 0xA0 || (point >= 0x2000 && point <= 0x200A) || point == 0x3000)
            add_space(n);
        else
            fold_point(&n->out, point);
        return rest.len - after.len;
    }
    if (slice_starts(rest, "\033[")) /* a terminal's colour code */
        return MIN(rest.len, 3 + slice_span(slice_from(rest, 2), SET_DIGITS ";"));
    if (slice_starts(rest, "\\\n") || slice_starts(rest, "\\\r\n"))
        return slice_at(rest, 1) == '\n' ? 2 : 3;
    if (byte == '\n' && !n->prose) {
        buffer_add_byte(&n->out, '\n');
        size_t len = 1;
        while (slice_at(rest, len) == ' ')
            len++;
        return len;
    }
    if (byte == '\r' && slice_at(rest, 1) == '\n')
        return 1;
    if (ascii_is_space(byte)) {
        add_space(n);
        return slice_span(rest, byte == '\n' ? "\n \t>" : " \t\f\v") + (byte == '\r');
    }
    if (n->prose && !n->in_backticks && (byte == '*' || byte == '_')) {
        size_t run = slice_span(rest, byte == '*' ? "*" : "_");
        if (!is_emphasis(n, (char)byte, slice_at(rest, run)))
            buffer_add(&n->out, slice_range(rest, 0, run));
        return run;
    }
    n->in_backticks ^= byte == '`';
    if (!ascii_is_cntrl(byte))
        buffer_add_byte(&n->out, (char)byte);
    return 1;
}

typedef unsigned char sixteen __attribute__((vector_size(16)));

/* What plain_run() asks of one byte, asked of sixteen at once. The byte before them must be readable. */
static bool are_plain(const char *at, bool prose)
{
    sixteen bytes, before;
    uint64_t halves[2];
    memcpy(&bytes, at, sizeof bytes);
    memcpy(&before, at - 1, sizeof before);
    sixteen special = (sixteen)((bytes < ' ') | (bytes > '~') | (bytes == '\\') | ((bytes == ' ') & (before == ' ')));
    if (prose)
        special |= (sixteen)((bytes == '*') | (bytes == '_') | (bytes == '`'));
    memcpy(halves, &special, sizeof halves);
    return !(halves[0] | halves[1]);
}

/* The length of the run that is copied as it stands. It is most of any text, so this loop sets the speed. */
static size_t plain_run(struct slice rest, bool after_space, bool prose)
{
    /* Bits by byte: printable ASCII other than the backslash and, in prose, the marks * _ ` */
    const uint64_t plain[4] = {prose ? 0xFFFFFBFF00000000 : 0xFFFFFFFF00000000,
                               prose ? 0x7FFFFFFE6FFFFFFF : 0x7FFFFFFFEFFFFFFF};
    size_t len = 0;
    for (unsigned previous = after_space ? ' ' : 0; len < rest.len; len++) {
        unsigned byte = (unsigned char)rest.ptr[len];
        if (!(plain[byte >> 6] >> (byte & 63) & 1) || (byte << 8 | previous) == 0x2020)
            break;
        while (len % sizeof(sixteen) == 0 && len + sizeof(sixteen) < rest.len && are_plain(rest.ptr + len + 1, prose))
            len += sizeof(sixteen);
        previous = (unsigned char)rest.ptr[len];
    }
    return len;
}

static void add_paragraph(struct normaliser *n, struct paragraph *paragraph)
{
    n->prose = !paragraph_is_code(paragraph);
    n->in_backticks = false;
    paragraph->view.start = n->out.len;
    for (size_t at = paragraph->source.start; at < paragraph->source.end;) {
        struct slice rest = slice_range(n->source, at, paragraph->source.end);
        size_t len = plain_run(rest, ascii_is_space(last_written(n)), n->prose);
        keep_in_step(n, at);
        buffer_add(&n->out, slice_range(rest, 0, len));
        at += len ? len : add_special(n, rest);
    }
    if (n->out.len > paragraph->view.start && last_written(n) == ' ')
        n->out.len--;
    buffer_add_byte(&n->out, '\n');
    paragraph->view.end = n->out.len;
}

struct view view_make(struct arena *arena, const struct text *text)
{
    struct view view = {.text = text, .paragraphs = document_paragraphs(arena, text)};
    struct normaliser n = {.arena = arena, .source = text->bytes, .out.arena = arena};
    buffer_reserve(&n.out, text->bytes.len + view.paragraphs.count);
    LIST_EACH (paragraph, &view.paragraphs)
        add_paragraph(&n, paragraph);
    view.bytes = buffer_slice(&n.out);
    view.anchors = n.anchors;
    view.hidden = unrendered_spans(arena, view.bytes, &view.paragraphs);
    return view;
}

static size_t convert(const struct view *view, size_t offset, bool to_source)
{
    size_t low = 0, high = view->anchors.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        const struct view_anchor *anchor = &view->anchors.items[middle];
        *((to_source ? anchor->view : anchor->source) <= offset ? &low : &high) = middle;
    }
    if (!view->anchors.count)
        return 0;
    const struct view_anchor *anchor = &view->anchors.items[low];
    size_t from = to_source ? anchor->view : anchor->source, to = to_source ? anchor->source : anchor->view;
    size_t bound = to_source ? view->text->bytes.len : view->bytes.len - 1;
    if (low + 1 < view->anchors.count)
        bound = to_source ? anchor[1].source : anchor[1].view;
    return MIN(to + (offset > from ? offset - from : 0), bound);
}

struct span view_to_source(const struct view *view, struct span span)
{
    size_t start = convert(view, span.start, true);
    size_t end = span.end > span.start ? convert(view, span.end - 1, true) + 1 : start;
    while ((slice_at(view->text->bytes, end) & 0xC0) == 0x80 && end < start + 4096)
        end++;
    return (struct span){start, end};
}

struct span view_from_source(const struct view *view, struct span span)
{
    return (struct span){convert(view, span.start, false), convert(view, span.end, false)};
}

const struct paragraph *view_paragraph(const struct view *view, size_t offset)
{
    size_t low = 0, high = view->paragraphs.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(view->paragraphs.items[middle].view.start <= offset ? &low : &high) = middle;
    }
    return &view->paragraphs.items[low];
}

static bool ends_sentence(struct slice bytes, size_t at, bool prose)
{
    unsigned char byte = slice_at(bytes, at), before = at ? slice_at(bytes, at - 1) : 0;
    if (byte == '\n' || !prose || byte != ' ' || (before != '.' && before != '!' && before != '?'))
        return byte == '\n';
    struct slice earlier = slice_range(bytes, 0, at);
    return !slice_ends(earlier, "e.g.") && !slice_ends(earlier, "i.e.") && !slice_ends(earlier, "..") &&
           !slice_ends(earlier, " .");
}

struct span view_sentence(const struct view *view, struct span span, size_t reach)
{
    bool prose = !paragraph_is_code(view_paragraph(view, span.start));
    struct span sentence = span;
    while (sentence.start > 0 && span.start - sentence.start < reach &&
           !ends_sentence(view->bytes, sentence.start - 1, prose))
        sentence.start--;
    while (sentence.end < view->bytes.len && sentence.end - span.end < reach &&
           !ends_sentence(view->bytes, sentence.end, prose))
        sentence.end++;
    return sentence;
}

static int compare_with_offset(const void *offset, const void *element)
{
    const struct span *span = element;
    return *(const size_t *)offset < span->start ? -1 : *(const size_t *)offset >= span->end;
}

bool view_is_hidden(const struct view *view, size_t offset)
{
    return view->text->hidden || (view->hidden.count && bsearch(&offset, view->hidden.items, view->hidden.count,
                                                                sizeof(struct span), compare_with_offset));
}
