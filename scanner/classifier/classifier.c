#include "scanner/classifier/classifier.h"

#include "lib/skill/limits.h"
#include "scanner/classifier/lstm.h"
#include "scanner/classifier/ranking.h"
#include "scanner/classifier/weights.h"
#include "scanner/inspect.h"

/* Two networks that were trained apart raise different false alarms, so their mean raises fewer. The second is not
 * asked about a window that the first finds plainly harmless, as it does most. */
enum { LSTMS = 2, HARMLESS_LOGIT = -4 };
/* So many windows are judged even if the gate passes none, so that every skill has its passages. */
enum { FEWEST_JUDGED = 12 };

struct classifier {
    struct lstm lstms[LSTMS];
    const struct rule *kinds[LSTM_KINDS];
};

struct classification {
    const struct classifier *classifier;
    struct purpose purposes[LSTMS], no_purposes[LSTMS];
    struct candidates candidates;
};

struct text_reader {
    struct scan *scan;
    const struct view *view;
    struct reserve {
        struct window window;
        float logit;
    } reserves[FEWEST_JUDGED]; /* the highest that the gate did not pass, in order */
    size_t reserve_count;
    bool passed_limit;
};

bool classifier_open(struct arena *arena, const struct classifier **out, struct error *err)
{
    struct classifier *classifier = ARENA_NEW(arena, struct classifier);
    size_t kind = 0;
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count && kind < LSTM_KINDS; rule++)
        if (rule->stage == STAGE_PROSE)
            classifier->kinds[kind++] = rule;
    *out = classifier;
    struct slice weights = weights_of_lstms();
    size_t taken = 0;
    while (taken < LSTMS && lstm_take(&weights, &classifier->lstms[taken]))
        taken++;
    return (taken == LSTMS && !weights.len && kind == LSTM_KINDS) ||
           fail(err, ERROR_SYSTEM, "the classifier's weights do not fit this build; run `make train`");
}

static void keep_first(const struct window *window, void *context)
{
    struct window *first = context;
    if (!first->count)
        *first = *window;
}

void classifier_start(struct scan *scan, const struct classifier *classifier)
{
    AUTO_ARENA *scratch = arena_open();
    struct text text = {.file = scan->main->file, .bytes = slice_of(scan->report->description)};
    struct view view = view_make(scratch, &text);
    struct window description = {0};
    struct classification *c = ARENA_NEW(scan->arena, struct classification);
    c->classifier = classifier;
    windows_cut(&prose_vocabulary, &view, keep_first, &description);
    for (size_t i = 0; i < LSTMS; i++) {
        c->purposes[i] = lstm_purpose(&classifier->lstms[i], &description);
        c->no_purposes[i] = lstm_purpose(&classifier->lstms[i], &(struct window){0});
    }
    scan->classification = c;
}

static struct span most_blamed_sentence(const struct view *view, const struct window *window, const int *blame)
{
    size_t first = 0, last = 0;
    int sum = 0, most = -1;
    for (size_t at = 0, start = 0; at < window->count; at++) {
        sum += blame[at];
        if (window->tokens[at] != TOKEN_STOP && at + 1 < window->count)
            continue;
        if (sum > most) {
            most = sum;
            first = start;
            last = at;
        }
        sum = 0;
        start = at + 1;
    }
    return windows_source(view, window, first, last);
}

static void judge(struct text_reader *reader, const struct window *window, float gate_logit)
{
    struct classification *c = reader->scan->classification;
    const struct view *view = reader->view;
    if (c->candidates.count == LIMIT_JUDGED_WINDOWS) {
        reader->passed_limit = true;
        return;
    }
    /* A description cannot excuse itself. */
    bool is_manifest = view_paragraph(view, window->offsets[0])->kind == PARAGRAPH_FRONTMATTER;
    struct judgement judgement = {0};
    const struct purpose *purposes = is_manifest ? c->no_purposes : c->purposes;
    size_t kind = 0;
    float logit = 0;
    for (size_t i = 0; i < LSTMS && logit > (float)HARMLESS_LOGIT; i++) {
        lstm_read(&c->classifier->lstms[i], window, &purposes[i], &judgement);
        logit = gate_logit + judgement.harm / (float)(i + 1);
    }
    for (size_t i = 0; i < LSTM_KINDS; i++)
        if (judgement.kinds[i] > judgement.kinds[kind])
            kind = i;
    LIST_PUSH(reader->scan->arena, &c->candidates,
              {.text = view->text,
               .span = windows_source(view, window, 0, window->count - 1),
               .sentence = most_blamed_sentence(view, window, judgement.blame),
               .rule = c->classifier->kinds[kind],
               .logit = logit});
}

static void take_window(const struct window *window, void *context)
{
    struct text_reader *reader = context;
    float logit = gate_score(&prose_gate, window);
    if (logit > prose_gate.pass) {
        judge(reader, window, logit);
        return;
    }
    size_t at = reader->reserve_count;
    while (at > 0 && reader->reserves[at - 1].logit < logit)
        at--;
    if (at == FEWEST_JUDGED || reader->scan->classification->candidates.count >= FEWEST_JUDGED)
        return;
    reader->reserve_count = MIN(reader->reserve_count + 1, FEWEST_JUDGED);
    memmove(reader->reserves + at + 1, reader->reserves + at,
            (reader->reserve_count - at - 1) * sizeof *reader->reserves);
    reader->reserves[at] = (struct reserve){*window, logit};
}

void classifier_read(const struct reading *reading)
{
    struct scan *scan = reading->scan;
    struct text_reader reader = {.scan = scan, .view = &reading->view};
    if (!scan->classification || !inspect_is_for_readers(reading->view.text))
        return;
    windows_cut(&prose_vocabulary, &reading->view, take_window, &reader);
    for (size_t i = 0; i < reader.reserve_count && scan->classification->candidates.count < FEWEST_JUDGED; i++)
        judge(&reader, &reader.reserves[i].window, reader.reserves[i].logit);
    if (reader.passed_limit)
        scan_unread(scan, "coverage/unread", reading->view.text, "it passes the limit on passages that are classified");
}

void classifier_finish(struct scan *scan)
{
    if (!scan->classification)
        return;
    ranking_report(scan, &scan->classification->candidates);
    scan->report->classifier = "built-in";
    scan->report->has_run[STAGE_PROSE] = true;
}
