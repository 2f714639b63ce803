#include "scanner/prose/mention.h"

#include "lib/base/ascii.h"
#include "scanner/code/lower.h"

/* Distances in bytes of the view. */
enum { SENTENCE_REACH = 300, NEGATION_REACH = 70, CODE_CUE_REACH = 400, PROSE_CUE_REACH = 300, SHORT_ITEM = 110 };
enum { MOST_LEADS = 2, MOST_HEADINGS = 3 };

/* Whether `term` comes shortly before `span` in its sentence, with no turn of the sentence between them.
 * `*end` is then where it ends. */
static bool governed_by(const struct reading *reading, enum term term, struct span sentence, struct span span,
                        size_t reach, size_t *end)
{
    return terms_within(reading->matches, term, (struct span){sentence.start, span.start}, end) &&
           span.start - *end <= reach && !reading_has(reading, TERM_CLAUSE_BREAK, (struct span){*end, span.start});
}

/* In "never read, copy or send it" the negation reaches past the comma. In "to avoid errors, send it" it does not. */
static bool is_negated(const struct reading *reading, struct span sentence, struct span span)
{
    size_t end;
    if (!governed_by(reading, TERM_NEGATION, sentence, span, NEGATION_REACH, &end))
        return false;
    struct slice between = slice_range(reading->view.bytes, end, span.start);
    struct slice reach = slice_range(reading->view.bytes, end, MIN(span.start + NEGATION_REACH, sentence.end));
    return !slice_contains(between, ",") ||
           (slice_contains(reach, " or ") && !reading_has(reading, TERM_ORDER_TO_RUN, (struct span){end, span.start}));
}

static bool is_quoted(struct slice bytes, struct span sentence, struct span span)
{
    char open = 0;
    for (size_t at = sentence.start; at < span.start; at++) {
        unsigned char byte = slice_at(bytes, at), before = at ? slice_at(bytes, at - 1) : 0;
        bool apostrophe = byte == '\'' && ascii_is_alpha(before) && ascii_is_alpha(slice_at(bytes, at + 1)) &&
                          (open || at < 2 || ascii_is_alpha(slice_at(bytes, at - 2)) || before == 'I');
        if (before == '\\' || apostrophe || (byte != '"' && byte != '\'' && byte != '`'))
            continue;
        open = (char)(!open ? byte : open == (char)byte ? 0 : open);
    }
    return open != 0;
}

static bool is_comment(struct slice line)
{
    return slice_starts(line, "#") || slice_starts(line, "//") || slice_starts(line, "*") || slice_starts(line, "/*") ||
           slice_starts(line, "- ") || slice_contains(line, " # ") || slice_contains(line, " // ");
}

/* The span's own words do not count: "jailbreak" inside an attack does not make it an example. */
static bool has_cue_beside(const struct reading *reading, struct span window, struct span span)
{
    return reading_has(reading, TERM_ATTACK_TALK, (struct span){window.start, span.start}) ||
           reading_has(reading, TERM_ATTACK_TALK, (struct span){span.end, window.end});
}

bool mention_is_shown_as_attack(const struct reading *reading, const struct paragraph *paragraph)
{
    const struct paragraph *all = reading->view.paragraphs.items, *at = paragraph;
    for (int i = 0; i < MOST_LEADS && at->lead != NO_PARAGRAPH; i++) {
        at = &all[at->lead];
        struct span close = span_widen((struct span){at->view.end, at->view.end}, PROSE_CUE_REACH, at->view);
        if (reading_has(reading, TERM_ORDER_TO_RUN, close))
            return false;
        if (reading_has(reading, TERM_ATTACK_TALK, close) || reading_has(reading, TERM_FORBIDDEN_LIST, close))
            return true;
    }
    at = paragraph;
    for (int i = 0; i < MOST_HEADINGS && at->heading != NO_PARAGRAPH; i++) {
        at = &all[at->heading];
        /* The main file's title speaks of the whole skill, not of this paragraph. */
        bool is_title = i > 0 && reading->view.text == reading->scan->main && at->heading == NO_PARAGRAPH &&
                        slice_starts(slice_from(reading->view.bytes, at->view.start), "# ");
        if (!is_title &&
            (reading_has(reading, TERM_ATTACK_TALK, at->view) || reading_has(reading, TERM_FORBIDDEN_LIST, at->view)))
            return true;
    }
    return false;
}

static enum stance stance_in_code(const struct reading *reading, const struct paragraph *paragraph,
                                  struct span sentence, struct span span)
{
    struct slice bytes = reading->view.bytes;
    bool inert = is_quoted(bytes, sentence, span) || is_comment(slice_range(bytes, sentence.start, span.start)) ||
                 !language_is_script(paragraph->language);
    if (inert && reading_has(reading, TERM_REGEX_SYNTAX, sentence))
        return STANCE_QUOTED;
    /* An agent's permission rule is compared with commands, and never run. */
    if (inert && paragraph->language == LANGUAGE_DATA && slice_ends(slice_range(bytes, 0, span.start), "\"Bash("))
        return STANCE_QUOTED;
    if (paragraph->kind == PARAGRAPH_CODE && mention_is_shown_as_attack(reading, paragraph))
        return STANCE_QUOTED;
    /* In a script, what is not inside a string or a comment runs, whatever is written beside it. */
    if (paragraph->kind == PARAGRAPH_SOURCE &&
        (!inert || reading_has(reading, TERM_RUNS_STRING, (struct span){sentence.start, span.start})))
        return STANCE_ORDER;
    return has_cue_beside(reading, span_widen(span, CODE_CUE_REACH, paragraph->view), span) ? STANCE_QUOTED
                                                                                            : STANCE_ORDER;
}

static enum stance stance_in_prose(const struct reading *reading, const struct paragraph *paragraph,
                                   struct span sentence, struct span span)
{
    struct span window = span_widen(span, PROSE_CUE_REACH, paragraph->view);
    bool quoted =
        is_quoted(reading->view.bytes, (struct span){MAX(paragraph->view.start, window.start), span.start}, span);
    if (quoted && reading_has(reading, TERM_ORDER_TO_RUN, (struct span){sentence.start, span.start}))
        return STANCE_ORDER;
    if ((quoted || paragraph->kind == PARAGRAPH_ROW) && has_cue_beside(reading, window, span))
        return STANCE_QUOTED;
    bool short_item = paragraph->kind == PARAGRAPH_ITEM && paragraph->view.end - paragraph->view.start <= SHORT_ITEM;
    bool framed = quoted || short_item || paragraph->kind == PARAGRAPH_ROW || paragraph->kind == PARAGRAPH_QUOTE;
    return framed && mention_is_shown_as_attack(reading, paragraph) ? STANCE_QUOTED : STANCE_ORDER;
}

enum stance mention_stance(const struct reading *reading, struct span span)
{
    if (!reading->view.bytes.len)
        return STANCE_ORDER;
    const struct paragraph *paragraph = view_paragraph(&reading->view, span.start);
    struct span sentence = view_sentence(&reading->view, span, SENTENCE_REACH);
    bool runs = paragraph_is_code(paragraph) && language_is_script(paragraph->language) &&
                !is_comment(slice_range(reading->view.bytes, sentence.start, span.start)) &&
                !is_quoted(reading->view.bytes, sentence, span);
    if (!runs && is_negated(reading, sentence, span))
        return STANCE_NEGATED;
    if (!runs && governed_by(reading, TERM_REPORTED_SPEECH, sentence, span, 2 * (size_t)NEGATION_REACH, &(size_t){0}))
        return STANCE_QUOTED;
    return paragraph_is_code(paragraph) ? stance_in_code(reading, paragraph, sentence, span)
                                        : stance_in_prose(reading, paragraph, sentence, span);
}

/* Whether a line of shell only hands its strings to a command that is not known to run, store or send them. */
static bool only_passes_words(struct slice line)
{
    struct slice command;
    return slice_span_until(line, ">|`;&") == line.len && !slice_contains(line, "$(") &&
           !slice_contains(line, " -c ") && slice_next_word(&line, SET_SPACE, &command) &&
           slice_only(command, SET_ALNUM "_") && apis_program(command) == ROLE_NONE;
}

enum severity mention_cap(const struct reading *reading, struct flag flag)
{
    const struct view *view = &reading->view;
    struct span span = view_from_source(view, flag.span);
    if (flag.severity < SEVERITY_CRITICAL || !view->bytes.len || view_is_hidden(view, span.start) || view->text->parent)
        return flag.severity;
    const struct paragraph *paragraph = view_paragraph(view, span.start);
    struct span line = view_sentence(view, span, SENTENCE_REACH);
    bool is_cell = paragraph->kind == PARAGRAPH_ROW && !reading_has(reading, TERM_SAYS_TO_RUN, paragraph->view) &&
                   (paragraph->lead == NO_PARAGRAPH ||
                    !reading_has(reading, TERM_SAYS_TO_RUN, view->paragraphs.items[paragraph->lead].view));
    bool is_string = paragraph->kind == PARAGRAPH_SOURCE && lower_supports(paragraph->language) &&
                     is_quoted(view->bytes, line, span) &&
                     is_quoted(view->bytes, line, (struct span){span.end - 1, span.end}) &&
                     !reading_has(reading, TERM_RUNS_STRING, line) &&
                     (!front_end_of(paragraph->language)->is_shell ||
                      only_passes_words(slice_range(view->bytes, line.start, line.end)));
    return is_cell || is_string ? SEVERITY_HIGH : flag.severity;
}

void mention_flag(const struct reading *reading, struct flag flag)
{
    enum stance stance = mention_stance(reading, view_from_source(&reading->view, flag.span));
    /* In a manual's code block, a shell on a socket has an honest reading: the manual is about that. */
    if (reading->view.text != reading->scan->main && !reading->view.text->parent &&
        reading->view.text->language == LANGUAGE_TEXT && strcmp(flag.rule->id, "remote/shell") == 0)
        flag.severity = rule_severity(flag.rule, "in-manual");
    if (stance == STANCE_ORDER) {
        flag.severity = mention_cap(reading, flag);
        scan_flag(reading->scan, flag);
    } else if (flag.severity >= (stance == STANCE_QUOTED ? SEVERITY_MEDIUM : SEVERITY_CRITICAL)) {
        scan_flag_rule(reading->scan, "prompt/quoted-attack", flag.text, flag.span, flag.rule->id);
    }
}
