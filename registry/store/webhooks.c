#include "registry/store/webhooks.h"
#include <sodium.h>

#include "lib/base/base64.h"
#include "lib/base/clock.h"
#include "lib/base/url.h"
#include "registry/store/store.h"

/* The tries of one event then take about a day. */
enum { FIRST_REST_SECONDS = 2, LONGEST_REST_SECONDS = 3600, MOST_TRIES = 34, SECRET_BYTES = 32 };

static const char *origin_of(struct arena *arena, const char *url)
{
    struct url parts = url_split(slice_of(url));
    return arena_printf(arena, "%.*s%.*s", SLICE_ARGS(parts.scheme), SLICE_ARGS(parts.host));
}

bool store_webhooks(struct registry *registry, struct arena *arena, struct webhooks *out, struct error *err)
{
    struct rows rows;
    *out = (struct webhooks){0};
    if (!db_select(registry->db, arena, SQL_WEBHOOKS_ALL, NO_VALUES, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out,
                  {row_text(row, "name"), origin_of(arena, row_text(row, "url")), row_text(row, "events"),
                   .failure = row_text(row, "failure"), .waiting = row_number(row, "waiting", 0)});
    return true;
}

static bool add(struct registry *registry, struct arena *arena, struct webhook *webhook, struct error *err)
{
    struct url parts = url_split(slice_of(webhook->url));
    unsigned char random[SECRET_BYTES];
    size_t added;
    if (!slice_among_nocase(parts.scheme, "http:// https://") || !parts.host.len || strpbrk(webhook->url, SET_SPACE))
        return fail(err, ERROR_USAGE, "a webhook's target is an http or https URL");
    webhook->events = slice_trim(slice_of(webhook->events)).len ? webhook->events : WEBHOOK_EVENTS;
    for (struct slice rest = slice_of(webhook->events), event; slice_next_word(&rest, " ", &event);)
        if (!slice_among(event, WEBHOOK_EVENTS))
            return fail(err, ERROR_USAGE, "there is no event '%.*s'; the events are: " WEBHOOK_EVENTS,
                        SLICE_ARGS(event));
    randombytes_buf(random, sizeof random);
    webhook->secret = arena_printf(arena, WEBHOOK_SECRET_PREFIX "%s",
                                   base64_encode(arena, (struct slice){(const char *)random, sizeof random}));
    if (!store_count(registry, SQL_WEBHOOK_ADD, VALUES(webhook->name, webhook->url, webhook->secret, webhook->events),
                     &added, err))
        return false;
    webhook->url = origin_of(arena, webhook->url);
    return added || fail(err, ERROR_REFUSED, "there is a webhook '%s' already; `skillvet webhook remove` makes room",
                         webhook->name);
}

static bool take_out(struct registry *registry, const char *name, struct error *err)
{
    size_t removed;
    return store_count(registry, SQL_WEBHOOK_REMOVE, VALUES(name), &removed, err) &&
           (removed ||
            fail(err, ERROR_NOT_FOUND, "there is no webhook '%s'; `skillvet webhook list` shows them", name));
}

bool store_change_webhook(struct registry *registry, struct arena *arena, struct webhook *webhook, const char *actor,
                          struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    if (!name_check_handle(webhook->name, err) || (webhook->url && !registry_create(registry, err)) ||
        !db_begin(registry->db, &transaction, err) ||
        !(webhook->url ? add(registry, arena, webhook, err) : take_out(registry, webhook->name, err)))
        return false;
    struct audit_entry note = {clock_timestamp(arena), actor,
                               arena_printf(arena, "webhook %s %s", webhook->url ? "add" : "remove", webhook->name),
                               webhook->url};
    return store_audit(registry, NULL, &note, err) && db_commit(&transaction, err);
}

bool webhooks_take(struct registry *registry, struct arena *arena, uint64_t seconds, struct delivery *out,
                   struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct rows rows;
    *out = (struct delivery){0};
    /* Usually none is due, and that takes no lock to see. */
    if (!db_select(registry->db, arena, SQL_DELIVERY_NEXT, NO_VALUES, &rows, err) ||
        (rows.count && !(db_begin(registry->db, &transaction, err) &&
                         db_select(registry->db, arena, SQL_DELIVERY_NEXT, NO_VALUES, &rows, err))))
        return false;
    if (!rows.count)
        return true;
    const struct row *row = rows.items;
    *out = (struct delivery){
        .number = row_text(row, "number"),
        .webhook = row_text(row, "webhook"),
        .url = row_text(row, "url"),
        .secret = row_text(row, "secret"),
        .event = row_text(row, "event"),
        .tries = row_number(row, "tries", 0),
        .entry = {row_text(row, "time"), row_text(row, "actor"), row_text(row, "action"), row_text(row, "reason")},
        .id = row_text(row, "submission"),
        .skill = row_text(row, "skill"),
        .verdict = row_text(row, "verdict"),
        .is_private = row_text(row, "alias") != NULL};
    return db_run(registry->db, SQL_WEBHOOK_NOTE, VALUES(out->webhook, NULL, db_number(arena, seconds)), err) &&
           db_commit(&transaction, err);
}

bool webhooks_settle(struct registry *registry, const struct delivery *delivery, const char *failure, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    bool is_given_up = failure && delivery->tries + 1 >= MOST_TRIES;
    uint64_t rest =
        failure ? MIN((uint64_t)FIRST_REST_SECONDS << MIN(delivery->tries, MOST_TRIES), LONGEST_REST_SECONDS) : 0;
    struct audit_entry note = {clock_timestamp(arena), "registry",
                               arena_printf(arena, "webhook give-up %s", delivery->webhook), failure};
    return db_begin(registry->db, &transaction, err) &&
           db_run(registry->db, failure && !is_given_up ? SQL_DELIVERY_TRY : SQL_DELIVERY_REMOVE,
                  VALUES(delivery->number), err) &&
           db_run(registry->db, SQL_WEBHOOK_NOTE, VALUES(delivery->webhook, failure, db_number(arena, rest)), err) &&
           (!is_given_up || store_audit(registry, NULL, &note, err)) && db_commit(&transaction, err);
}
