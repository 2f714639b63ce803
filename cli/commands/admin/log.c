/* `log list` and `log verify`. */
#include "cli/output/release_view.h"
#include "client/audit.h"

static bool print_entry(uint64_t index, const struct log_entry *entry, void *context, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct invocation *invocation = context;
    json_t *json = json_pack("{s:i, s:I}", "schema", 1, "index", (json_int_t)index);
    json_object_update_new(json, json_loads(entry_format(arena, entry), 0, NULL));
    invocation_tell(invocation, json, "%5zu  %s  %-8s %s by %s%s%s", (size_t)index, entry->time, entry->type,
                    entry->name ? entry->name : arena_printf(arena, "list %zu", (size_t)entry->serial), entry->actor,
                    entry->reason ? ": " : "", entry->reason ? entry->reason : "");
    return !ferror(invocation->out.stream) || fail(err, ERROR_SYSTEM, "stopping early");
}

bool command_log_list(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct verified_log verified_log;
    return invocation_open_registry(invocation, &registry, err) &&
           ((verified_log_open(invocation->arena, registry, &verified_log, err) &&
             verified_log_walk(&verified_log, registry, print_entry, invocation, err)) ||
            release_take_failed_check(invocation, err));
}

bool command_log_verify(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct verified_log verified_log;
    struct releases releases = {0};
    struct strings problems = {0};
    if (!invocation_open_registry(invocation, &registry, err) || !registry_hold_still(registry, err))
        return false;
    /* A server does not hold still, so what it said counts only if its log has not grown meanwhile. */
    for (uint64_t size = 0;; size = verified_log.checkpoint.size) {
        if (!verified_log_open(invocation->arena, registry, &verified_log, err))
            return release_take_failed_check(invocation, err);
        if (size && size == verified_log.checkpoint.size)
            break;
        if (!registry_releases_of(registry, invocation->arena, NULL, &releases, err) ||
            !audit_registry(&verified_log, registry, &releases, &problems, err))
            return release_take_failed_check(invocation, err);
        if (!problems.count)
            break;
    }
    LIST_EACH (problem, &problems)
        invocation_complain(invocation, EXIT_FINDINGS, "%s", *problem);
    size_t size = verified_log.checkpoint.size;
    invocation_tell(invocation,
                    json_pack("{s:i, s:b, s:I, s:I, s:o, s:o}", "schema", 1, "verified", !problems.count, "size",
                              (json_int_t)size, "releases", (json_int_t)releases.count, "checkpoint",
                              json_text(verified_log.note.ptr), "problems", json_texts(&problems)),
                    "%s: %zu entr%s with the tree hash %s, and %zu release%s", problems.count ? "FAILED" : "verified",
                    size, size == 1 ? "y" : "ies", merkle_format(invocation->arena, &verified_log.checkpoint.root),
                    releases.count, plural(releases.count));
    return true;
}
