/* `trust add` and `trust list`: the root keys that this user has pinned. */
#include "cli/output/release_view.h"
#include "client/pins.h"
#include "client/verified_log.h"

static bool print_pin(const struct invocation *invocation, const struct pin *pin, struct error *err)
{
    struct verified_log verified_log;
    if (!verified_log_load(invocation->arena, &pin->root, &verified_log, err))
        return false;
    const char *id = key_id(invocation->arena, &pin->root);
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:s, s:I}", "schema", 1, "registry", json_text(pin->location), "id", id,
                              "log_size", (json_int_t)verified_log.head.frontier.size),
                    "%s  %s  (log entries read: %zu)", id, pin->location, (size_t)verified_log.head.frontier.size);
    return true;
}

bool command_trust_list(struct invocation *invocation, struct error *err)
{
    struct pins pins;
    if (!pins_all(invocation->arena, &pins, err))
        return false;
    LIST_EACH (pin, &pins)
        if (!print_pin(invocation, pin, err))
            return false;
    if (!pins.count)
        invocation_remark(invocation, "No root key is pinned yet. The first use of a registry pins its key.");
    return true;
}

/* The key that the user got by another way than from the registry, or else the registry's word. */
static bool choose_root(const struct invocation *invocation, struct registry *registry, struct public_key *out,
                        struct error *err)
{
    const char *given = invocation->operands.count ? invocation->operands.items[0] : NULL;
    struct slice list;
    struct public_key claimed;
    bool is_file = given && !slice_starts(slice_of(given), "SHA256:");
    if (is_file && !key_read_public(given, out, err))
        return false;
    if (is_file && !registry_exists(registry))
        return true;
    if (!registry_trust(registry, invocation->arena, &claimed, &list, err))
        return false;
    const char *id = key_id(invocation->arena, &claimed);
    bool agrees = !given || (is_file ? key_equal(out, &claimed) : strcmp(given, id) == 0);
    *out = claimed;
    return agrees || fail(err, ERROR_UNTRUSTED, "the root key of %s is %s, which is not the one that you gave",
                          registry_location(registry), id);
}

bool command_trust_add(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct pin pin, old;
    struct verified_log verified_log;
    bool had_pin = false, force = invocation_option(invocation, OPTION_FORCE) != NULL;
    if (!invocation_open_registry(invocation, &registry, err))
        return false;
    pin.location = registry_location(registry);
    if (!choose_root(invocation, registry, &pin.root, err) ||
        (!force && !pins_get(invocation->arena, pin.location, &old, &had_pin, err)))
        return release_take_failed_check(invocation, err);
    if (had_pin && !key_equal(&old.root, &pin.root))
        return fail(err, ERROR_REFUSED, "%s is pinned to %s; pass --force to replace that", pin.location,
                    key_id(invocation->arena, &old.root));
    bool is_damaged = !verified_log_load(invocation->arena, &pin.root, &verified_log, err) && err->kind != ERROR_SYSTEM;
    if (force && is_damaged && !log_state_discard(&pin.root, err))
        return false;
    if (!verified_log_load(invocation->arena, &pin.root, &verified_log, err) ||
        (registry_exists(registry) &&
         !(force ? verified_log_start_over : verified_log_update)(&verified_log, registry, err)))
        return release_take_failed_check(invocation, err);
    return pins_put(&pin, err) && print_pin(invocation, &pin, err);
}
