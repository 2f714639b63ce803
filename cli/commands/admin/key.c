/* The `key` commands. */
#include "cli/output/submission_view.h"
#include "cli/prompt.h"
#include "client/pins.h"

struct keys {
    struct registry *registry;
    struct keylist list;
    struct listed_key root;
};

static void keys_close(struct keys *keys)
{
    registry_cleanup(&keys->registry);
}

static bool read_keys(const struct invocation *invocation, struct keys *keys, struct error *err)
{
    struct slice text;
    struct pin pin;
    bool is_pinned;
    keys->root = (struct listed_key){.role = "root", .since = ""};
    if (!keys->registry && !invocation_open_registry(invocation, &keys->registry, err))
        return false;
    if (!pins_get(invocation->arena, registry_location(keys->registry), &pin, &is_pinned, err))
        return false;
    if (is_pinned)
        registry_expect_root(keys->registry, &pin.root);
    return registry_trust(keys->registry, invocation->arena, &keys->root.key, &text, err) &&
           keylist_verify(invocation->arena, text, &keys->root.key, &keys->list, err);
}

static void print_key(const struct invocation *invocation, const struct keys *keys, const struct listed_key *entry)
{
    const char *id = key_id(invocation->arena, &entry->key), *status = keylist_status_name(entry->status);
    if (invocation->format == FORMAT_JSON) {
        output_json(&invocation->out,
                    json_pack("{s:i, s:o, s:o, s:s, s:s, s:o, s:o, s:I, s:s}", "schema", 1, "name",
                              json_text(entry->name), "role", json_text(entry->role), "id", id, "status", status,
                              "since", json_text(*entry->since ? entry->since : NULL), "reason",
                              json_text(entry->reason), "serial", (json_int_t)keys->list.serial, "pem",
                              key_to_pem(invocation->arena, &entry->key)));
        return;
    }
    output_text(&invocation->out, STYLE_PLAIN, "%-11s %-9s", entry->name ? entry->name : "-", entry->role);
    output_text(&invocation->out, entry->status == KEY_REVOKED ? STYLE_BAD : STYLE_PLAIN, "%-8s", status);
    output_line(&invocation->out, "%s", id);
    if (entry->reason)
        output_wrapped(&invocation->out, "            ", entry->reason);
}

bool command_key_list(struct invocation *invocation, struct error *err)
{
    CLEANUP(keys_close) struct keys keys = {0};
    if (!read_keys(invocation, &keys, err))
        return false;
    print_key(invocation, &keys, &keys.root);
    LIST_EACH (entry, &keys.list.keys)
        print_key(invocation, &keys, entry);
    return true;
}

bool command_key_export(struct invocation *invocation, struct error *err)
{
    CLEANUP(keys_close) struct keys keys = {0};
    const char *name = invocation->operands.count ? invocation->operands.items[0] : NULL;
    if (!read_keys(invocation, &keys, err))
        return false;
    const struct listed_key *found = name ? keylist_latest(&keys.list, name) : &keys.root;
    LIST_EACH (entry, &keys.list.keys)
        found = name && strcmp(key_id(invocation->arena, &entry->key), name) == 0 ? entry : found;
    if (!found)
        return keylist_fail_unknown(name, err);
    if (invocation->format == FORMAT_JSON)
        print_key(invocation, &keys, found);
    else
        (void)fputs(key_to_pem(invocation->arena, &found->key), invocation->out.stream);
    return true;
}

static bool change_key(struct invocation *invocation, enum key_change change, struct error *err)
{
    CLEANUP(keys_close) struct keys keys = {0};
    struct public_key public;
    struct submissions recalled;
    const char *file = invocation_option(invocation, OPTION_PUBLIC_KEY),
               *role = invocation_option(invocation, OPTION_ROLE);
    struct key_request request = {change,
                                  invocation->operands.items[0],
                                  role ? role : ROLE_REVIEWER,
                                  file ? &public : NULL,
                                  invocation_option(invocation, OPTION_PASSPHRASE) != NULL,
                                  .reason = invocation_option(invocation, OPTION_REASON)};
    if ((file && !key_read_public(file, &public, err)) ||
        !invocation_log_in_to_sign(invocation, &keys.registry, &request.actor, err))
        return false;
    bool existed = registry_exists(keys.registry);
    if (!registry_change_key(keys.registry, invocation->arena, &request, &recalled, err) ||
        !read_keys(invocation, &keys, err))
        return false;
    invocation_tell_if_new(invocation, keys.registry, existed);
    LIST_EACH (entry, &keys.list.keys)
        if (strcmp(entry->name, request.name) == 0 || strcmp(key_id(invocation->arena, &entry->key), request.name) == 0)
            print_key(invocation, &keys, entry);
    if (!file && change != KEY_REVOKE && strcmp(request.name, ROLE_REGISTRY) != 0 && registry_is_remote(keys.registry))
        invocation_remark(invocation, "Its secret half is on this machine, in $XDG_CONFIG_HOME/skillvet/keys.");
    if (invocation->format == FORMAT_TEXT && recalled.count)
        output_line(&invocation->out, "%zu release%s went back to review:", recalled.count, plural(recalled.count));
    return !recalled.count || submission_print_list(invocation, keys.registry, &recalled, "", err);
}

bool command_key_add(struct invocation *invocation, struct error *err)
{
    return change_key(invocation, KEY_ADD, err);
}

bool command_key_rotate(struct invocation *invocation, struct error *err)
{
    return change_key(invocation, KEY_ROTATE, err);
}

bool command_key_revoke(struct invocation *invocation, struct error *err)
{
    return change_key(invocation, KEY_REVOKE, err);
}

bool command_key_protect(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *name = invocation->operands.count ? invocation->operands.items[0] : NULL;
    if (!invocation_open_registry(invocation, &registry, err) || !registry_protect_key(registry, name, err))
        return false;
    invocation_tell(invocation, json_pack("{s:i, s:o}", "schema", 1, "name", json_text(name)),
                    "Changed the passphrase of %s's key", name ? name : "the root");
    return true;
}
