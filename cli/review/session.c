/* `review`: the queue, one screen a skill. */
#include "cli/output/submission_view.h"
#include "cli/prompt.h"
#include "cli/review/views.h"
#include "client/shown.h"
#include "lib/base/clock.h"
#include "lib/base/map.h"

#include <unistd.h>

#define KEYS "a:approve r:reject c:changes s:skip f:files d:diff o:owner ?:help q:quit"

enum { PAGE = 200, RENEW_MILLISECONDS = 60000 };

enum next { NEXT_STAY, NEXT_DECIDED, NEXT_SKIP, NEXT_BACK, NEXT_QUIT };

struct session {
    struct invocation *invocation;
    struct registry *registry;
    struct queue_filter filter;
    const char *reviewer;
    struct map passed;      /* ids that are not to be offered again */
    struct strings skipped; /* the latest last */
    const char *family;     /* of the last one, whose copies come next */
    const char *message;    /* for the last row, until the next key */
    size_t waiting, decided;
};

/* The next id, now claimed; or NULL. The queue is read anew each time, as others work on it too. */
static bool take_next(struct session *session, const char **id, struct error *err)
{
    struct arena *arena = session->invocation->arena;
    *id = NULL;
    for (int round = 0; round < 2 && !*id; round++) {
        AUTO_ARENA *scratch = arena_open();
        struct queue_filter filter = session->filter;
        struct submissions page;
        size_t total;
        filter.family = round || filter.family ? filter.family : session->family;
        filter.limit = session->passed.count + PAGE;
        if (!registry_queue(session->registry, scratch, &filter, &page, &total, err))
            return false;
        for (size_t i = 0; i < page.count && !*id; i++) {
            if (map_get(&session->passed, slice_of(page.items[i].id)))
                continue;
            if (registry_claim(session->registry, page.items[i].id, session->reviewer, err))
                *id = arena_printf(arena, "%s", page.items[i].id);
            else if (err->kind != ERROR_REFUSED)
                return false;
        }
    }
    struct queue_filter all = session->filter;
    all.limit = 0;
    return registry_queue(session->registry, arena, &all, &(struct submissions){0}, &session->waiting, err);
}

static const char *ask_reason(const struct overview *overview, enum action action)
{
    const struct review_details *d = &overview->review_details;
    const struct finding *finding = overview_finding(overview) ? overview_finding(overview) : overview->findings.items;
    bool is_live = d->submission.state == STATE_PUBLISHED;
    if (action == ACTION_APPROVE) {
        size_t dropped = overview->offered.count - overview->ticked.count;
        return screen_ask(
            d->arena,
            arena_printf(
                d->arena, "%s%s? %s:", is_live ? "Keep it published" : "Approve",
                dropped ? arena_printf(d->arena, " without %zu capabilit%s", dropped, dropped == 1 ? "y" : "ies") : "",
                report_verdict(&d->report) == VERDICT_CLEAN && !is_live ? "Enter, or a comment" : "Say why"),
            "");
    }
    const char *suggestion = finding
                                 ? arena_printf(d->arena, "%s:%zu: %s. %s", finding->place.file, finding->place.line,
                                                finding->message, action == ACTION_REJECT ? "" : finding->fix)
                                 : "";
    return screen_ask(d->arena,
                      action != ACTION_REJECT      ? "Change what:"
                      : d->submission.was_released ? "Revoke because:"
                                                   : "Reject because:",
                      arena_string(d->arena, slice_trim(slice_of(suggestion))));
}

static enum next decide(struct session *session, const struct overview *overview, enum action action)
{
    const struct review_details *d = &overview->review_details;
    struct action_request request = {.action = action,
                                     .id = d->submission.id,
                                     .actor = session->reviewer,
                                     .seen = &d->submission,
                                     .reason = ask_reason(overview, action)};
    struct submission result;
    struct error refusal;
    if (!request.reason)
        return NEXT_STAY;
    request.exactly = &overview->ticked;
    if (!registry_act(session->registry, d->arena, &request, &result, &refusal)) {
        struct slice cause = slice_of(refusal.message);
        slice_take_prefix(&cause, arena_printf(d->arena, "submission %s: ", request.id));
        cause = slice_range(cause, 0,
                            MIN(slice_find(cause, SLICE("; pass")),
                                slice_find(cause, SLICE("; leave")))); /* advice for the command line */
        session->message = arena_printf(session->invocation->arena, "Not done: %.*s", SLICE_ARGS(cause));
        return NEXT_STAY;
    }
    session->message =
        arena_printf(session->invocation->arena, "%s: %s.", name_format(d->arena, &result.name),
                     result.waits ? "signed, and waits for a second reviewer" : state_name(result.state));
    shown_forget(request.id);
    session->decided++;
    return NEXT_DECIDED;
}

static void edit_capabilities(struct session *session, struct overview *overview, int key)
{
    struct arena *arena = overview->review_details.arena;
    const struct capability *chosen = overview_capability(overview);
    if (overview->review_details.submission.state == STATE_PUBLISHED) {
        session->message = "It is published, so its capabilities cannot change.";
        return;
    }
    const char *text = key == '+' ? screen_ask(arena, "Add KIND:VALUE:", "") : NULL;
    struct capability added;
    struct error malformed;
    if (key == ' ' && chosen && !capabilities_remove(&overview->ticked, chosen))
        capabilities_add(arena, &overview->ticked, *chosen);
    if (text && !capability_parse(arena, slice_of(text), &added, &malformed))
        session->message = arena_text(session->invocation->arena, malformed.message);
    else if (text && capabilities_add(arena, &overview->offered, added))
        capabilities_add(arena, &overview->ticked, added);
}

static enum next on_key(struct session *session, struct overview *overview, int key)
{
    static const struct {
        int key;
        view_function *show;
    } views[] = {{KEY_ENTER, view_source}, {'v', view_passages}, {'f', view_files}, {'x', view_report},
                 {'d', view_changes},      {'o', view_owner},    {'?', view_help},  {'h', view_help}};
    size_t places = MAX(overview->findings.count + overview->offered.count, 1);
    struct error err;
    if (key >= '1' && key <= '9' && (size_t)(key - '1') < overview->findings.count) {
        overview->cursor = (size_t)(key - '1');
        key = KEY_ENTER;
    }
    overview->cursor = (overview->cursor + (key == 'j' || key == KEY_DOWN ? 1
                                            : key == 'k' || key == KEY_UP ? places - 1
                                                                          : 0)) %
                       places;
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (key == views[i].key && !views[i].show(session->registry, overview, &err))
            session->message = arena_text(session->invocation->arena, err.message);
    if (key == ' ' || key == '+')
        edit_capabilities(session, overview, key);
    if (key == 'a' || key == 'r' || key == 'c')
        return decide(session, overview,
                      key == 'a'   ? ACTION_APPROVE
                      : key == 'r' ? ACTION_REJECT
                                   : ACTION_REQUEST_CHANGES);
    if (key == 'q' || key == KEY_INTERRUPT || key == KEY_GONE)
        return NEXT_QUIT;
    return key == 's' ? NEXT_SKIP : key == 'p' && session->skipped.count ? NEXT_BACK : NEXT_STAY;
}

static void draw(const struct session *session, const struct overview *overview)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_PAGE page;
    page_open(&page);
    overview_print(&page.out, overview, screen_height() - 1, arena_printf(arena, "%zu waiting", session->waiting));
    struct slices rows = page_rows(arena, &page, false);
    /* A cell may be too narrow for its capability, so the one that the reviewer moves to is spelled out. */
    const char *keys =
        overview->cursor && overview_capability(overview)
            ? arena_printf(arena, "space ticks %s", capability_format(arena, overview_capability(overview)))
            : KEYS;
    screen_draw(&rows, 0, session->message ? STYLE_WARNING : STYLE_CHOSEN, session->message ? session->message : keys);
}

static enum next work_on(struct session *session, const char *id)
{
    AUTO_ARENA *arena = arena_open();
    struct overview overview;
    struct error err;
    enum next next = NEXT_STAY;
    if (!overview_read(arena, session->registry, id, &overview, &err)) {
        session->message = arena_printf(session->invocation->arena, "Passed over %s: %s", id, err.message);
        return NEXT_SKIP;
    }
    session->family = arena_text(session->invocation->arena, overview.review_details.submission.family);
    LIST_EACH (approver, &overview.review_details.background.approvers)
        next = strcmp(*approver, session->reviewer) == 0 ? NEXT_DECIDED : next;
    for (int64_t claimed = clock_milliseconds(); next == NEXT_STAY;) {
        draw(session, &overview);
        int key = screen_key();
        session->message = NULL;
        if (clock_milliseconds() - claimed > RENEW_MILLISECONDS) {
            claimed = clock_milliseconds();
            if (!registry_claim(session->registry, id, session->reviewer, &err))
                session->message = arena_text(session->invocation->arena, err.message);
        }
        next = on_key(session, &overview, key);
    }
    return next;
}

static bool work(struct session *session, const char *id, struct error *err)
{
    struct arena *arena = session->invocation->arena;
    struct error taken;
    while (id) {
        enum next next = work_on(session, id);
        if (!registry_unclaim(session->registry, id, session->reviewer, err) && err->kind != ERROR_REFUSED)
            return false;
        if (next == NEXT_QUIT)
            return true;
        if (next != NEXT_BACK)
            map_add(arena, &session->passed, slice_of(id));
        if (next == NEXT_SKIP)
            LIST_PUSH(arena, &session->skipped, id);
        id = next == NEXT_BACK ? session->skipped.items[--session->skipped.count] : NULL;
        if ((!id || !registry_claim(session->registry, id, session->reviewer, &taken)) && !take_next(session, &id, err))
            return false;
    }
    return true;
}

bool command_review(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct session session = {.invocation = invocation};
    const char *id;
    if (!prompt_is_possible() || !isatty(STDOUT_FILENO) || invocation->format != FORMAT_TEXT)
        return fail(err, ERROR_USAGE,
                    "review needs a terminal; for scripts there are review list, show, diff, approve, reject and "
                    "request-changes");
    if (!invocation_log_in_to_sign(invocation, &registry, &session.reviewer, err) ||
        !submission_read_filter(invocation, registry, &session.filter, err) ||
        !registry_unlock(registry, session.reviewer, err))
        return false;
    session.registry = registry;
    if (!take_next(&session, &id, err) || (id && !screen_enter(err)))
        return false;
    bool worked = !id || work(&session, id, err);
    if (id)
        screen_leave();
    session.filter.limit = 0;
    if (!worked ||
        !registry_queue(registry, invocation->arena, &session.filter, &(struct submissions){0}, &session.waiting, err))
        return false;
    output_line(&invocation->out, "%zu decided, %zu waiting", session.decided, session.waiting);
    return true;
}
