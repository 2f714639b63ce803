/* `trust add` and `trust list`: the root keys that this user has pinned. */
#include "cli/output/release_view.h"
#include "client/pins.h"
#include "client/verified_log.h"

static bool print_pin(const struct invocation *call, const struct pin *pin, struct error *err)
{
    struct ledger ledger;
    if (!ledger_recall(call->arena, &pin->root, &ledger, err))
        return false;
    const char *id = key_id(call->arena, &pin->root);
    call_tell(call,
              json_pack("{s:i, s:o, s:s, s:I}", "schema", 1, "registry", json_text(pin->location), "id", id, "log_size",
                        (json_int_t)ledger.head.frontier.size),
              "%s  %s  (log read to entry %zu)", id, pin->location, (size_t)ledger.head.frontier.size);
    return true;
}

bool command_trust_list(struct invocation *call, struct error *err)
{
    struct pins pins;
    if (!pins_all(call->arena, &pins, err))
        return false;
    LIST_EACH (pin, &pins)
        if (!print_pin(call, pin, err))
            return false;
    if (!pins.count)
        call_remark(call, "No root key is pinned yet. The first use of a registry pins its key.");
    return true;
}

/* The key that the user got by another way than from the registry, or else the registry's word. */
static bool choose_root(const struct invocation *call, struct registry *registry, struct public_key *out,
                        struct error *err)
{
    const char *given = call->operands.count ? call->operands.items[0] : NULL;
    struct slice list;
    struct public_key claimed;
    bool is_file = given && !slice_starts(slice_of(given), "SHA256:");
    if (is_file && !key_read_public(given, out, err))
        return false;
    if (is_file && !registry_exists(registry))
        return true;
    if (!registry_trust(registry, call->arena, &claimed, &list, err))
        return false;
    const char *id = key_id(call->arena, &claimed);
    bool agrees = !given || (is_file ? key_equal(out, &claimed) : strcmp(given, id) == 0);
    *out = claimed;
    return agrees || fail(err, ERROR_UNTRUSTED, "the root key of %s is %s, which is not the one that you gave",
                          registry_location(registry), id);
}

bool command_trust_add(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct pin pin, old;
    struct ledger ledger;
    bool had_pin = false, force = call_option(call, OPTION_FORCE) != NULL;
    if (!call_open_registry(call, &registry, err))
        return false;
    pin.location = registry_location(registry);
    if (!choose_root(call, registry, &pin.root, err) ||
        (!force && !pins_get(call->arena, pin.location, &old, &had_pin, err)))
        return release_take_failed_check(call, err);
    if (had_pin && !key_equal(&old.root, &pin.root))
        return fail(err, ERROR_REFUSED, "%s is pinned to %s; pass --force to replace that", pin.location,
                    key_id(call->arena, &old.root));
    bool is_damaged = !ledger_recall(call->arena, &pin.root, &ledger, err) && err->kind != ERROR_SYSTEM;
    if (force && is_damaged && !log_state_discard(&pin.root, err))
        return false;
    if (!ledger_recall(call->arena, &pin.root, &ledger, err) ||
        (registry_exists(registry) && !(force ? ledger_start_over : ledger_update)(&ledger, registry, err)))
        return release_take_failed_check(call, err);
    return pins_put(&pin, err) && print_pin(call, &pin, err);
}
