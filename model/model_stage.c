#include "model/model_stage.h"

#include "lib/base/clock.h"
#include "lib/skill/limits.h"
#include "model/answer.h"
#include "model/api.h"
#include "model/model_prompt.h"
#include "model/records.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { TRIES = 3, FIRST_PAUSE_MS = 500, LONGEST_PAUSE_SECONDS = 60, OUTAGE_MS = 30000, HELD_PAUSE_MS = 50 };
enum { LEAST_ANSWER_TOKENS = 512, MOST_ANSWER_TOKENS = 8192, MOST_PART_BYTES = 256 * 1024 };

struct shared {
    _Atomic uint64_t taken; /* tokens that are spent, or held for a call under way */
    atomic_int calls;
    _Atomic int64_t down_until[MOST_MODELS];
};

struct model_stage {
    struct model_list model_list;
    uint64_t most_tokens;
    struct shared *shared; /* lasts as long as the process */
};

struct consultation {
    const struct model_stage *model_stage;
    struct arena *arena;
    const struct model_input *input;
    struct report *report;
    struct http_client *client;
};

bool model_stage_open(struct arena *arena, const struct model_list *model_list, uint64_t most_tokens,
                      struct model_stage **out, struct error *err)
{
    struct shared *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *out = ARENA_NEW(arena, struct model_stage);
    **out = (struct model_stage){*model_list, most_tokens, shared};
    return (shared != MAP_FAILED || fail_errno(err, "sharing the budget")) &&
           (model_list->routes[ROUTE_TRIAGE].count ||
            fail(err, ERROR_NOT_FOUND,
                 "no model is set up for triage; see `skillvet model add` and `skillvet model route`"));
}

const struct model_list *model_stage_models(const struct model_stage *model_stage)
{
    return &model_stage->model_list;
}

struct digest model_stage_digest(const struct model_stage *model_stage)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer all = {.arena = arena};
    buffer_add_text(&all, api_preamble(arena));
    for (enum model_route route = 0; route < ROUTE_COUNT; route++)
        LIST_EACH (model, &model_stage->model_list.models)
            if (model_list_routes_to(&model_stage->model_list, route, model->name))
                buffer_printf(&all, "\n%d %s %s", route, model->url, model->id);
    return digest_of(buffer_slice(&all));
}

/* No tokenizer makes more tokens than there are bytes, so holding that many keeps the cap whichever model it is. */
static bool hold_tokens(const struct consultation *c, struct question *q, uint64_t *held, struct error *err)
{
    struct shared *shared = c->model_stage->shared;
    uint64_t input = strlen(q->data) + strlen(api_preamble(c->arena)), cap = c->model_stage->most_tokens,
             own = c->input->most_tokens;
    own -= MIN(own, c->report->model.tokens);
    for (int64_t waited = 0;; waited += HELD_PAUSE_MS) {
        uint64_t taken = shared->taken, left = MIN(cap - MIN(cap, taken), own);
        *held = MIN(left, input + MIN(q->model->context / 4, MOST_ANSWER_TOKENS));
        q->most_tokens = *held - input;
        if (*held >= input + LEAST_ANSWER_TOKENS) {
            shared->calls++;
            if (atomic_compare_exchange_strong(&shared->taken, &taken, taken + *held))
                return true;
            shared->calls--;
        } else if (left == own || (!shared->calls && shared->taken == taken) || waited > LIMIT_MODEL_SECONDS * 1000) {
            return fail(err, ERROR_QUOTA, "%s has %" PRIu64 " tokens left, and the next call could take %" PRIu64,
                        left == own ? "the tier's cap or the job's" : "--max-tokens", left,
                        input + LEAST_ANSWER_TOKENS);
        } else {
            clock_sleep(HELD_PAUSE_MS);
        }
    }
}

static bool call(const struct consultation *c, struct question *q, const char **text, struct error *err)
{
    struct shared *shared = c->model_stage->shared;
    uint64_t held, used;
    if (!hold_tokens(c, q, &held, err))
        return false;
    used = held;
    bool was_answered = api_ask(c->client, c->arena, q, text, &used, err);
    shared->taken += used - held;
    shared->calls--;
    c->report->model.tokens += used;
    if (used)
        records_count_call(q->model->name, used);
    return was_answered;
}

static bool ask(const struct consultation *c, const struct model *model, const char *part, struct answer *answer,
                struct error *err)
{
    size_t index = (size_t)(model - c->model_stage->model_list.models.items);
    _Atomic int64_t *down_until = &c->model_stage->shared->down_until[index];
    struct question q = {model, *c->input->keys.items[index] ? c->input->keys.items[index] : NULL, part, 0};
    struct digest key =
        digest_of(slice_of(arena_printf(c->arena, "%s\n%s\n%s\n%s\n%s", bundle_digest(c->input->bundle)->hex,
                                        model->url, model->id, api_preamble(c->arena), part)));
    const char *text = c->input->skips_cache ? NULL : records_answer(c->arena, &key);
    if (text && answer_parse(c->arena, slice_of(text), answer, err))
        return true;
    if (*down_until > clock_milliseconds())
        return fail(err, ERROR_SYSTEM, "it failed a moment ago");
    for (int tries = 1; !call(c, &q, &text, err); tries++) {
        if (err->kind != ERROR_SYSTEM)
            return false;
        if (tries == TRIES || err->wait_seconds > LONGEST_PAUSE_SECONDS) {
            *down_until = clock_milliseconds() + OUTAGE_MS;
            return false;
        }
        clock_sleep(MAX((int64_t)err->wait_seconds * 1000, FIRST_PAUSE_MS << (tries - 1)));
    }
    if (!answer_parse(c->arena, slice_of(text), answer, err))
        return false;
    records_keep_answer(&key, text);
    return true;
}

static void take_answer(const struct consultation *c, enum model_route route, const struct model *model,
                        const struct answer *answer)
{
    struct model_coverage *coverage = &c->report->model;
    const char *name =
        strcmp(model->name, model->id) == 0 ? model->name : arena_printf(c->arena, "%s (%s)", model->name, model->id);
    struct opinion *opinion = NULL;
    LIST_EACH (earlier, &coverage->opinions)
        opinion =
            earlier->route == model_list_route_names[route] && strcmp(earlier->model, name) == 0 ? earlier : opinion;
    if (!opinion) {
        LIST_PUSH(c->arena, &coverage->opinions, {model_list_route_names[route], name, answer->summary, true, 0});
        opinion = LIST_LAST(&coverage->opinions);
    }
    /* The first part that it doubts gives the summary. */
    opinion->summary = opinion->does_what_it_says && !answer->does_what_it_says ? answer->summary : opinion->summary;
    opinion->does_what_it_says = opinion->does_what_it_says && answer->does_what_it_says;
    opinion->dropped += answer_apply(c->arena, answer, name, &c->input->redacted_texts, c->report);
}

/* NULL if some model of the route answered; else why each did not. */
static const char *read_part(const struct consultation *c, enum model_route route, const char *part)
{
    struct buffer causes = {.arena = c->arena};
    LIST_EACH (name, &c->model_stage->model_list.routes[route]) {
        const struct model *model;
        struct answer answer;
        struct error err;
        if (model_list_find(&c->model_stage->model_list, *name, &model, &err) && ask(c, model, part, &answer, &err)) {
            take_answer(c, route, model, &answer);
            return NULL;
        }
        if (err.kind == ERROR_QUOTA)
            return arena_text(c->arena, err.message);
        buffer_printf(&causes, "%s%s: %s", causes.len ? "; " : "", *name, err.message);
    }
    return buffer_string(&causes);
}

/* A part that fails does not end it, or one could be written to shield those that follow. */
static const char *read_all(const struct consultation *c, enum model_route route)
{
    const char *first = NULL;
    size_t bytes = MOST_PART_BYTES, unread = 0;
    LIST_EACH (model, &c->model_stage->model_list.models)
        if (model_list_routes_to(&c->model_stage->model_list, route, model->name))
            bytes = MIN(bytes, model->context * 3 / 2); /* half of the context, at three bytes a token */
    struct strings parts = model_prompt_make(c->arena, c->input->bundle, &c->input->redacted_texts, c->report, bytes);
    for (size_t i = 0; i < parts.count; i++) {
        const char *cause = i < LIMIT_MODEL_PARTS
                                ? read_part(c, route, parts.items[i])
                                : arena_printf(c->arena, "it passes the limit of %zu parts", LIMIT_MODEL_PARTS);
        first = first ? first : cause;
        unread += cause != NULL;
    }
    return !first             ? NULL
           : parts.count == 1 ? arena_printf(c->arena, "%s: %s", model_list_route_names[route], first)
                              : arena_printf(c->arena, "%s, %zu of %zu parts: %s", model_list_route_names[route],
                                             unread, parts.count, first);
}

static bool is_doubtful(const struct report *report)
{
    bool doubts = report_verdict(report) != VERDICT_CLEAN;
    LIST_EACH (finding, &report->findings)
        doubts = doubts || finding->stage == STAGE_MODEL;
    LIST_EACH (opinion, &report->model.opinions)
        doubts = doubts || !opinion->does_what_it_says || opinion->dropped;
    return doubts;
}

void model_stage_run(const struct model_stage *model_stage, struct arena *arena, const struct model_input *input,
                     struct report *report)
{
    struct consultation c = {model_stage, arena, input, report, NULL};
    struct error err;
    report->model = (struct model_coverage){.was_asked = true};
    if (!http_prepare(&err) || !http_open(&c.client, &err)) {
        report->model.failure = arena_text(arena, err.message);
        return;
    }
    report->model.failure = read_all(&c, ROUTE_TRIAGE);
    if (model_stage->model_list.routes[ROUTE_DEEP].count && is_doubtful(report)) {
        const char *failure = read_all(&c, ROUTE_DEEP);
        report->model.failure = failure ? failure : report->model.failure;
    }
    http_close(c.client);
}
