/* The `webhook` commands. */
#include "api/announce.h"
#include "cli/command.h"
#include "lib/base/json.h"
#include "registry/admin.h"

static void print_webhook(const struct invocation *invocation, const struct webhook *w)
{
    const char *waiting = w->waiting ? arena_printf(invocation->arena, "; %zu waiting", w->waiting) : "";
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:o, s:o, s:I, s:o, s:s*}", "schema", 1, "name", json_text(w->name), "target",
                              json_text(w->url), "events", json_text(w->events), "waiting", (json_int_t)w->waiting,
                              "failure", json_text(w->failure), "secret", w->secret),
                    "%s  %s  %s%s%s%s", w->name, w->url, w->events, waiting,
                    w->failure ? "; the last try failed: " : "", w->failure ? w->failure : "");
}

bool command_webhook_add(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct buffer events = {.arena = invocation->arena};
    const char *actor;
    LIST_EACH (option, &invocation->options[OPTION_EVENT])
        for (struct slice rest = slice_of(*option), event; slice_next_word(&rest, ", ", &event);)
            buffer_printf(&events, "%s%.*s", events.len ? " " : "", SLICE_ARGS(event));
    struct webhook webhook = {
        .name = invocation->operands.items[0], .url = invocation->operands.items[1], .events = buffer_string(&events)};
    if (!invocation_log_in(invocation, &registry, &actor, err))
        return false;
    bool existed = registry_exists(registry);
    if (!registry_change_webhook(registry, invocation->arena, &webhook, actor, err))
        return false;
    invocation_tell_if_new(invocation, registry, existed);
    print_webhook(invocation, &webhook);
    if (invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "Its signing secret, shown only now: %s", webhook.secret);
    return true;
}

bool command_webhook_remove(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *name = invocation->operands.items[0], *actor;
    if (!invocation_log_in(invocation, &registry, &actor, err) ||
        !registry_change_webhook(registry, invocation->arena, &(struct webhook){.name = name}, actor, err))
        return false;
    invocation_tell(invocation, json_pack("{s:i, s:o, s:b}", "schema", 1, "name", json_text(name), "removed", true),
                    "Removed the webhook %s", name);
    return true;
}

static bool list(struct invocation *invocation, bool sends_first, struct error *err)
{
    enum { SENDING_SECONDS = 50 };
    AUTO_REGISTRY *registry = NULL;
    struct webhooks webhooks;
    if (!invocation_open_registry(invocation, &registry, err) ||
        (sends_first && !registry_is_remote(registry) && !announce_due(registry, SENDING_SECONDS, err)) ||
        !registry_webhooks(registry, invocation->arena, &webhooks, err))
        return false;
    if (!webhooks.count)
        invocation_remark(invocation, "There is no webhook; `skillvet webhook add NAME URL` makes one.");
    LIST_EACH (webhook, &webhooks) {
        print_webhook(invocation, webhook);
        invocation_raise(invocation, sends_first && webhook->failure ? EXIT_TROUBLE : EXIT_DONE);
    }
    return true;
}

bool command_webhook_list(struct invocation *invocation, struct error *err)
{
    return list(invocation, false, err);
}

bool command_webhook_send(struct invocation *invocation, struct error *err)
{
    return list(invocation, true, err);
}
