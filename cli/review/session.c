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

struct desk {
    struct invocation *call;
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
static bool take_next(struct desk *desk, const char **id, struct error *err)
{
    struct arena *arena = desk->call->arena;
    *id = NULL;
    for (int round = 0; round < 2 && !*id; round++) {
        AUTO_ARENA *scratch = arena_open();
        struct queue_filter filter = desk->filter;
        struct submissions page;
        size_t total;
        filter.family = round || filter.family ? filter.family : desk->family;
        filter.limit = desk->passed.count + PAGE;
        if (!registry_queue(desk->registry, scratch, &filter, &page, &total, err))
            return false;
        for (size_t i = 0; i < page.count && !*id; i++) {
            if (map_get(&desk->passed, slice_of(page.items[i].id)))
                continue;
            if (registry_claim(desk->registry, page.items[i].id, desk->reviewer, err))
                *id = arena_printf(arena, "%s", page.items[i].id);
            else if (err->kind != ERROR_REFUSED)
                return false;
        }
    }
    struct queue_filter all = desk->filter;
    all.limit = 0;
    return registry_queue(desk->registry, arena, &all, &(struct submissions){0}, &desk->waiting, err);
}

static const char *ask_reason(const struct sheet *sheet, enum action action)
{
    const struct dossier *d = &sheet->dossier;
    const struct finding *finding = sheet_finding(sheet) ? sheet_finding(sheet) : sheet->findings.items;
    bool is_live = strcmp(d->submission.state, STATE_PUBLISHED) == 0;
    if (action == ACTION_APPROVE) {
        size_t dropped = sheet->offered.count - sheet->ticked.count;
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

static enum next decide(struct desk *desk, const struct sheet *sheet, enum action action)
{
    const struct dossier *d = &sheet->dossier;
    struct action_request request = {.action = action,
                                     .id = d->submission.id,
                                     .actor = desk->reviewer,
                                     .seen = &d->submission,
                                     .reason = ask_reason(sheet, action)};
    struct submission result;
    struct error refusal;
    if (!request.reason)
        return NEXT_STAY;
    request.exactly = &sheet->ticked;
    if (!registry_act(desk->registry, d->arena, &request, &result, &refusal)) {
        struct slice cause = slice_of(refusal.message);
        slice_take_prefix(&cause, arena_printf(d->arena, "submission %s: ", request.id));
        cause = slice_range(cause, 0,
                            MIN(slice_find(cause, SLICE("; pass")),
                                slice_find(cause, SLICE("; leave")))); /* advice for the command line */
        desk->message = arena_printf(desk->call->arena, "Not done: %.*s", SLICE_ARGS(cause));
        return NEXT_STAY;
    }
    desk->message = arena_printf(desk->call->arena, "%s: %s.", name_format(d->arena, &result.name),
                                 result.waits ? "signed, and waits for a second reviewer" : result.state);
    shown_forget(request.id);
    desk->decided++;
    return NEXT_DECIDED;
}

static void edit_capabilities(struct desk *desk, struct sheet *sheet, int key)
{
    struct arena *arena = sheet->dossier.arena;
    const struct capability *chosen = sheet_capability(sheet);
    if (strcmp(sheet->dossier.submission.state, STATE_PUBLISHED) == 0) {
        desk->message = "It is published, so its capabilities cannot change.";
        return;
    }
    const char *text = key == '+' ? screen_ask(arena, "Add KIND:VALUE:", "") : NULL;
    struct capability added;
    struct error malformed;
    if (key == ' ' && chosen && !capabilities_remove(&sheet->ticked, chosen))
        capabilities_add(arena, &sheet->ticked, *chosen);
    if (text && !capability_parse(arena, slice_of(text), &added, &malformed))
        desk->message = arena_text(desk->call->arena, malformed.message);
    else if (text && capabilities_add(arena, &sheet->offered, added))
        capabilities_add(arena, &sheet->ticked, added);
}

static enum next on_key(struct desk *desk, struct sheet *sheet, int key)
{
    static const struct {
        int key;
        view_function *show;
    } views[] = {{KEY_ENTER, view_source}, {'f', view_files}, {'x', view_report}, {'d', view_changes},
                 {'o', view_owner},        {'?', view_help},  {'h', view_help}};
    size_t places = MAX(sheet->findings.count + sheet->offered.count, 1);
    struct error err;
    if (key >= '1' && key <= '9' && (size_t)(key - '1') < sheet->findings.count) {
        sheet->cursor = (size_t)(key - '1');
        key = KEY_ENTER;
    }
    sheet->cursor = (sheet->cursor + (key == 'j' || key == KEY_DOWN ? 1
                                      : key == 'k' || key == KEY_UP ? places - 1
                                                                    : 0)) %
                    places;
    for (size_t i = 0; i < COUNT_OF(views); i++)
        if (key == views[i].key && !views[i].show(desk->registry, sheet, &err))
            desk->message = arena_text(desk->call->arena, err.message);
    if (key == ' ' || key == '+')
        edit_capabilities(desk, sheet, key);
    if (key == 'a' || key == 'r' || key == 'c')
        return decide(desk, sheet, key == 'a' ? ACTION_APPROVE : key == 'r' ? ACTION_REJECT : ACTION_REQUEST_CHANGES);
    if (key == 'q' || key == KEY_INTERRUPT || key == KEY_GONE)
        return NEXT_QUIT;
    return key == 's' ? NEXT_SKIP : key == 'p' && desk->skipped.count ? NEXT_BACK : NEXT_STAY;
}

static void draw(const struct desk *desk, const struct sheet *sheet)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_PAGE page;
    page_open(&page);
    sheet_print(&page.out, sheet, screen_height() - 1, arena_printf(arena, "%zu waiting", desk->waiting));
    struct slices rows = page_rows(arena, &page, false);
    /* A cell may be too narrow for its capability, so the one that the reviewer moves to is spelled out. */
    const char *keys = sheet->cursor && sheet_capability(sheet)
                           ? arena_printf(arena, "space ticks %s", capability_format(arena, sheet_capability(sheet)))
                           : KEYS;
    screen_draw(&rows, 0, desk->message ? STYLE_WARNING : STYLE_CHOSEN, desk->message ? desk->message : keys);
}

static enum next work_on(struct desk *desk, const char *id)
{
    AUTO_ARENA *arena = arena_open();
    struct sheet sheet;
    struct error err;
    enum next next = NEXT_STAY;
    if (!sheet_read(arena, desk->registry, id, &sheet, &err)) {
        desk->message = arena_printf(desk->call->arena, "Passed over %s: %s", id, err.message);
        return NEXT_SKIP;
    }
    desk->family = arena_text(desk->call->arena, sheet.dossier.submission.family);
    LIST_EACH (approver, &sheet.dossier.background.approvers)
        next = strcmp(*approver, desk->reviewer) == 0 ? NEXT_DECIDED : next;
    for (int64_t claimed = clock_milliseconds(); next == NEXT_STAY;) {
        draw(desk, &sheet);
        int key = screen_key();
        desk->message = NULL;
        if (clock_milliseconds() - claimed > RENEW_MILLISECONDS) {
            claimed = clock_milliseconds();
            if (!registry_claim(desk->registry, id, desk->reviewer, &err))
                desk->message = arena_text(desk->call->arena, err.message);
        }
        next = on_key(desk, &sheet, key);
    }
    return next;
}

static bool work(struct desk *desk, const char *id, struct error *err)
{
    struct arena *arena = desk->call->arena;
    struct error taken;
    while (id) {
        enum next next = work_on(desk, id);
        if (!registry_unclaim(desk->registry, id, desk->reviewer, err) && err->kind != ERROR_REFUSED)
            return false;
        if (next == NEXT_QUIT)
            return true;
        if (next != NEXT_BACK)
            map_add(arena, &desk->passed, slice_of(id));
        if (next == NEXT_SKIP)
            LIST_PUSH(arena, &desk->skipped, id);
        id = next == NEXT_BACK ? desk->skipped.items[--desk->skipped.count] : NULL;
        if ((!id || !registry_claim(desk->registry, id, desk->reviewer, &taken)) && !take_next(desk, &id, err))
            return false;
    }
    return true;
}

bool command_review(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct desk desk = {.call = call};
    const char *id;
    if (!prompt_is_possible() || !isatty(STDOUT_FILENO) || call->format != FORMAT_TEXT)
        return fail(err, ERROR_USAGE,
                    "review needs a terminal; for scripts there are review list, show, diff, approve, reject and "
                    "request-changes");
    if (!call_log_in_to_sign(call, &registry, &desk.reviewer, err) ||
        !submission_read_filter(call, registry, &desk.filter, err) || !registry_unlock(registry, desk.reviewer, err))
        return false;
    desk.registry = registry;
    if (!take_next(&desk, &id, err) || (id && !screen_enter(err)))
        return false;
    bool worked = !id || work(&desk, id, err);
    if (id)
        screen_leave();
    desk.filter.limit = 0;
    if (!worked || !registry_queue(registry, call->arena, &desk.filter, &(struct submissions){0}, &desk.waiting, err))
        return false;
    output_line(&call->out, "%zu decided, %zu waiting", desk.decided, desk.waiting);
    return true;
}
