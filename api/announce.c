#include "api/announce.h"

#include "lib/base/base64.h"
#include "lib/base/clock.h"
#include "lib/base/json.h"
#include "lib/base/terminal.h"
#include "lib/base/utf8.h"
#include "lib/net/http.h"
#include "registry/store/webhooks.h"

#include <sodium.h>
#include <time.h>

enum { REQUEST_SECONDS = 5, CLAIM_SECONDS = 20, REPLY_BYTES = 1 << 20, REASON_POINTS = 500 };

DEFINE_CLEANUP(http_cleanup, struct http_client *, http_close)

/* As inline code, with nothing in it that a chat would take for a link, a mention or the end of that code. */
static void add_inert(struct buffer *out, const char *text)
{
    static const char *const swaps[][2] = {{"&", "&amp;"}, {"<", "&lt;"},    {">", "&gt;"},
                                           {"`", "'"},     {"://", "[:]//"}, {"@", "(at)"}};
    struct slice rest = utf8_prefix(slice_of(terminal_safe(out->arena, text)), REASON_POINTS);
    buffer_add_byte(out, '`');
    while (rest.len) {
        size_t i = 0;
        while (i < COUNT_OF(swaps) && !slice_take_prefix(&rest, swaps[i][0]))
            i++;
        buffer_add(out, i < COUNT_OF(swaps) ? slice_of(swaps[i][1]) : slice_range(rest, 0, 1));
        rest = slice_from(rest, i == COUNT_OF(swaps));
    }
    buffer_add_byte(out, '`');
}

static const char *verb_of(const char *action)
{
    static const char *const verbs[][2] = {{"submit", "submitted"},
                                           {"import", "imported"},
                                           {"appeal", "appealed"},
                                           {"approve", "approved"},
                                           {"amend", "amended"},
                                           {"reject", "rejected"},
                                           {"request-changes", "asked for changes to"},
                                           {"report", "reported"},
                                           {"revoke", "revoked"},
                                           {"request", "asked for capabilities for"},
                                           {"rescan", "found more in"},
                                           {"recall", "sent back to review"},
                                           {"ban", "banned the owner of"}};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (strcmp(action, verbs[i][0]) == 0)
            return verbs[i][1];
    return action;
}

/* A channel may have readers who must not see a private skill, so of that they get only the id. */
static const char *body_of(struct arena *arena, const struct delivery *d)
{
    struct buffer text = {.arena = arena};
    const char *skill = d->is_private ? NULL : d->skill, *reason = d->is_private ? NULL : d->entry.reason;
    add_inert(&text, d->entry.actor);
    buffer_printf(&text, " %s %s (%s, %s)", verb_of(d->entry.action), skill ? skill : "a private skill", d->verdict,
                  d->id);
    if (reason) {
        buffer_add_text(&text, ": ");
        add_inert(&text, reason);
    }
    json_auto_t *json =
        json_pack("{s:o, s:b, s:s, s:s, s:{s:o, s:s, s:s, s:o, s:o, s:o}}", "text", json_text(buffer_string(&text)),
                  "unfurl_links", false, "type", d->event, "timestamp", d->entry.time, "data", "actor",
                  json_text(d->entry.actor), "action", d->entry.action, "id", d->id, "skill", json_text(skill),
                  "verdict", json_text(d->verdict), "reason", json_text(reason));
    return json_format(arena, json);
}

/* Gives why it failed, or NULL. */
static const char *send_one(struct http_client *client, struct arena *arena, const struct delivery *d)
{
    struct slice key, body = slice_of(body_of(arena, d));
    unsigned char mac[crypto_auth_hmacsha256_BYTES];
    struct http_reply reply;
    struct error err;
    if (!base64_decode(arena, slice_from(slice_of(d->secret), strlen(WEBHOOK_SECRET_PREFIX)), &key) ||
        key.len != crypto_auth_hmacsha256_KEYBYTES)
        return "its stored secret is damaged";
    const char *id = arena_printf(arena, "%s-%s", d->id, d->number),
               *now = arena_printf(arena, "%lld", (long long)time(NULL));
    struct slice message = slice_of(arena_printf(arena, "%s.%s.%s", id, now, body.ptr));
    crypto_auth_hmacsha256(mac, (const unsigned char *)message.ptr, message.len, (const unsigned char *)key.ptr);
    const char *headers[] = {"Content-Type: application/json", arena_printf(arena, "webhook-id: %s", id),
                             arena_printf(arena, "webhook-timestamp: %s", now),
                             arena_printf(arena, "webhook-signature: v1,%s",
                                          base64_encode(arena, (struct slice){(const char *)mac, sizeof mac}))};
    struct http_request request = {d->url, NULL, REPLY_BYTES, REQUEST_SECONDS, body, {headers, COUNT_OF(headers), 0}};
    if (!http_send(client, arena, &request, &reply, &err))
        return arena_text(arena, err.message);
    return reply.status / 100 == 2 ? NULL : arena_printf(arena, "it answered with status %ld", reply.status);
}

bool announce_due(struct registry *registry, unsigned seconds, struct error *err)
{
    CLEANUP(http_cleanup) struct http_client *client = NULL;
    for (int64_t end = clock_milliseconds() + (int64_t)seconds * 1000; clock_milliseconds() < end;) {
        AUTO_ARENA *arena = arena_open();
        struct delivery delivery;
        if (!webhooks_take(registry, arena, CLAIM_SECONDS, &delivery, err))
            return false;
        if (!delivery.number)
            break;
        if ((!client && !(http_prepare(err) && http_open(&client, err))) ||
            !webhooks_settle(registry, &delivery, send_one(client, arena, &delivery), err))
            return false;
    }
    return true;
}
