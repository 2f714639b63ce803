#include "scanner/prose/document.h"

#include "lib/base/utf8.h"
#include "scanner/files/frontmatter.h"

#include <md4c.h>

enum { HEADING_LEVELS = 6, LIST_LEVELS = 8 };

struct cutter {
    struct arena *arena;
    struct slice bytes;
    struct paragraphs paragraphs;
    size_t covered;        /* everything before this offset has been dealt with */
    struct paragraph next; /* what the next text starts, unless `open` */
    bool open, in_leaf;
    unsigned heading_level, quotes, lists;
    uint32_t headings[HEADING_LEVELS + 1]; /* the innermost heading of at most each level */
    uint32_t paragraph, table_head, items[LIST_LEVELS + 1];
};

static size_t line_start(const struct cutter *cutter, size_t offset)
{
    size_t newline = slice_find_last_byte(slice_range(cutter->bytes, cutter->covered, offset), '\n');
    return newline == SLICE_NONE ? cutter->covered : cutter->covered + newline + 1;
}

static size_t line_end(const struct cutter *cutter, size_t offset)
{
    size_t newline = slice_find_byte(slice_from(cutter->bytes, offset), '\n');
    return newline == SLICE_NONE ? cutter->bytes.len : offset + newline + 1;
}

static uint32_t add(struct cutter *cutter, struct paragraph paragraph, size_t start, size_t end)
{
    paragraph.source = (struct span){start, end};
    paragraph.heading =
        cutter->headings[paragraph.kind == PARAGRAPH_HEADING ? cutter->heading_level - 1 : HEADING_LEVELS];
    LIST_PUSH(cutter->arena, &cutter->paragraphs, paragraph);
    cutter->covered = end;
    return (uint32_t)cutter->paragraphs.count - 1;
}

/* Rules, table rulers, and fences with a short label. */
static bool is_only_markup(struct slice line)
{
    struct slice label = slice_strip(line, SET_SPACE "`~-=*_|:>#+." UTF8_BOM);
    return label.len == 0 || (slice_contains(line, "```") && label.len <= 16 && slice_only(label, SET_ALNUM "+-"));
}

/* Takes the lines up to `end` that gave md4c no text. */
static void add_unrendered(struct cutter *cutter, size_t end)
{
    /* Such as a link's title on a line of its own, which belongs to the paragraph above it. */
    const struct paragraph *last = cutter->paragraphs.count ? LIST_LAST(&cutter->paragraphs) : NULL;
    bool continues =
        last && last->source.end == cutter->covered && (last->kind == PARAGRAPH_PROSE || last->kind == PARAGRAPH_ITEM);
    while (cutter->covered < end) {
        size_t start = cutter->covered, stop = MIN(line_end(cutter, start), end);
        bool has_words = !is_only_markup(slice_range(cutter->bytes, start, stop));
        if (has_words && continues)
            LIST_LAST(&cutter->paragraphs)->source.end = stop;
        else if (has_words)
            add(cutter, (struct paragraph){.kind = PARAGRAPH_UNRENDERED, .lead = NO_PARAGRAPH}, start, stop);
        continues = has_words;
        cutter->covered = stop;
    }
}

static uint32_t lead_of(const struct cutter *cutter, enum paragraph_kind kind)
{
    unsigned level = MIN(cutter->lists, LIST_LEVELS);
    if (kind == PARAGRAPH_ROW && cutter->table_head != NO_PARAGRAPH)
        return cutter->table_head;
    if (kind == PARAGRAPH_ITEM)
        return level > 1 ? cutter->items[level - 1] : cutter->paragraph;
    if (kind == PARAGRAPH_ROW || kind == PARAGRAPH_QUOTE || kind == PARAGRAPH_CODE)
        return level ? cutter->items[level] : cutter->paragraph;
    return NO_PARAGRAPH;
}

static void start_paragraph(struct cutter *cutter, size_t offset)
{
    struct paragraph paragraph = cutter->next;
    size_t start = line_start(cutter, offset);
    if (!cutter->in_leaf)
        paragraph = (struct paragraph){.kind = cutter->lists    ? PARAGRAPH_ITEM
                                               : cutter->quotes ? PARAGRAPH_QUOTE
                                                                : PARAGRAPH_PROSE};
    paragraph.lead = lead_of(cutter, paragraph.kind);
    add_unrendered(cutter, start);
    uint32_t index = add(cutter, paragraph, start, start);
    for (unsigned level = cutter->heading_level; paragraph.kind == PARAGRAPH_HEADING && level <= HEADING_LEVELS;
         level++)
        cutter->headings[level] = index;
    if (paragraph.kind == PARAGRAPH_HEADING || paragraph.kind == PARAGRAPH_PROSE)
        cutter->paragraph = paragraph.kind == PARAGRAPH_PROSE ? index : NO_PARAGRAPH;
    if (paragraph.kind == PARAGRAPH_ITEM)
        cutter->items[MIN(cutter->lists, LIST_LEVELS)] = index;
    if (paragraph.kind == PARAGRAPH_ROW && cutter->table_head == NO_PARAGRAPH)
        cutter->table_head = index;
    cutter->open = true;
}

static int on_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *context)
{
    struct cutter *cutter = context;
    size_t offset;
    (void)type;
    /* md4c supplies line breaks and indentation from strings of its own. */
    if (!slice_offset(cutter->bytes, (struct slice){text, size}, &offset) || offset + size <= cutter->covered)
        return 0;
    if (!cutter->open)
        start_paragraph(cutter, MAX(offset, cutter->covered));
    LIST_LAST(&cutter->paragraphs)->source.end = cutter->covered = line_end(cutter, offset + size - 1);
    return 0;
}

static struct paragraph code_block(const MD_BLOCK_CODE_DETAIL *detail)
{
    struct slice label = {detail->lang.text, detail->lang.size};
    return (struct paragraph){
        .kind = PARAGRAPH_CODE,
        .language = language_of_label(slice_strip_end(label, SET_DIGITS)),
        .unlabelled = label.len == 0,
    };
}

static void cross_block(struct cutter *cutter, MD_BLOCKTYPE type, bool entering)
{
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
        return;
    cutter->open = false;
    cutter->in_leaf =
        entering && (type == MD_BLOCK_H || type == MD_BLOCK_CODE || type == MD_BLOCK_HTML || type == MD_BLOCK_TR);
    if (type == MD_BLOCK_QUOTE)
        cutter->quotes = entering ? cutter->quotes + 1 : cutter->quotes - 1;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
        cutter->lists = entering ? cutter->lists + 1 : cutter->lists - 1;
    if (type == MD_BLOCK_TABLE)
        cutter->table_head = NO_PARAGRAPH;
}

static int on_enter(MD_BLOCKTYPE type, void *detail, void *context)
{
    struct cutter *cutter = context;
    cross_block(cutter, type, true);
    if (type == MD_BLOCK_H) {
        cutter->heading_level = ((const MD_BLOCK_H_DETAIL *)detail)->level;
        cutter->next = (struct paragraph){.kind = PARAGRAPH_HEADING};
    } else if (type == MD_BLOCK_CODE) {
        cutter->next = code_block(detail);
    } else if (type == MD_BLOCK_HTML || type == MD_BLOCK_TR) {
        cutter->next = (struct paragraph){.kind = type == MD_BLOCK_TR ? PARAGRAPH_ROW : PARAGRAPH_HTML};
    }
    return 0;
}

static int on_leave(MD_BLOCKTYPE type, void *detail, void *context)
{
    (void)detail;
    cross_block(context, type, false);
    return 0;
}

static int on_span(MD_SPANTYPE type, void *detail, void *context)
{
    (void)type, (void)detail, (void)context;
    return 0;
}

static void add_frontmatter(struct cutter *cutter)
{
    struct frontmatter frontmatter = frontmatter_find(cutter->bytes);
    size_t start;
    for (struct slice entry; frontmatter_next_entry(&frontmatter.yaml, &entry);)
        if (slice_offset(cutter->bytes, entry, &start))
            add(cutter, (struct paragraph){.kind = PARAGRAPH_FRONTMATTER, .lead = NO_PARAGRAPH}, start,
                start + entry.len);
    cutter->covered = MAX(frontmatter.body, slice_starts(cutter->bytes, UTF8_BOM) ? sizeof UTF8_BOM - 1 : 0);
}

struct slice document_for_md4c(struct arena *arena, struct slice text)
{
    if (slice_ends(text, "\n"))
        return text;
    struct buffer copy = {.arena = arena};
    buffer_add(&copy, text);
    buffer_add_byte(&copy, '\n');
    return buffer_slice(&copy);
}

struct paragraphs document_paragraphs(struct arena *arena, const struct text *text)
{
    static const MD_PARSER parser = {
        .flags = MD_FLAG_TABLES,
        .enter_block = on_enter,
        .leave_block = on_leave,
        .enter_span = on_span,
        .leave_span = on_span,
        .text = on_text,
    };
    struct cutter cutter = {
        .arena = arena, .bytes = text->bytes, .paragraph = NO_PARAGRAPH, .table_head = NO_PARAGRAPH};
    memset(cutter.headings, 0xFF, sizeof cutter.headings);
    memset(cutter.items, 0xFF, sizeof cutter.items);
    if (text->language != LANGUAGE_TEXT) {
        add(&cutter, (struct paragraph){.kind = PARAGRAPH_SOURCE, .language = text->language, .lead = NO_PARAGRAPH}, 0,
            text->bytes.len);
        return cutter.paragraphs;
    }
    add_frontmatter(&cutter);
    struct slice whole = document_for_md4c(arena, text->bytes), body = slice_from(whole, cutter.covered);
    cutter.bytes.ptr = whole.ptr;
    /* Should md4c give up, the rest is still taken below. */
    md_parse(body.ptr, (MD_SIZE)body.len, &parser, &cutter);
    add_unrendered(&cutter, text->bytes.len);
    return cutter.paragraphs;
}
