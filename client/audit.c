#include "client/audit.h"

struct audit {
    struct arena *arena;
    struct map rows;   /* by name */
    struct map logged; /* a name to the type of its last entry */
    struct strings *problems;
};

static bool take_entry(uint64_t index, const struct log_entry *entry, void *context, struct error *err)
{
    struct audit *audit = context;
    (void)index, (void)err;
    if (!entry->name)
        return true;
    struct slice name = arena_copy(audit->arena, slice_of(entry->name));
    /* Other tenants' private releases are in the log, and in no list that this user gets. */
    if (!slice_starts(name, ENTRY_PRIVATE) && !map_get(&audit->rows, name) && !map_get(&audit->logged, name))
        LIST_PUSH(audit->arena, audit->problems,
                  arena_printf(audit->arena, "%s is in the log, but the registry no longer lists it", name.ptr));
    map_put(audit->arena, &audit->logged, name, arena_text(audit->arena, entry->type));
    return true;
}

/* Its signatures and log entry, and the stored files and report that they name. */
static bool check_release(const struct verified_log *verified_log, struct registry *registry,
                          const struct release *release, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct attestation attestation;
    const struct bundle *bundle;
    struct report report;
    if (!verified_log_check_release(verified_log, arena, registry, release, &attestation, err))
        return false;
    struct submission reviewed = {.id = release->submission, .digest = release->digest, .report = attestation.report};
    return (registry_bundle(registry, arena, &release->digest, &bundle, err) &&
            registry_report(registry, arena, &reviewed, &report, err)) ||
           wrap(err, "%s", name_format(arena, &release->name));
}

bool audit_registry(const struct verified_log *verified_log, struct registry *registry, const struct releases *releases,
                    struct strings *problems, struct error *err)
{
    struct audit audit = {.arena = verified_log->arena, .problems = problems};
    *problems = (struct strings){0};
    LIST_EACH (release, releases)
        map_add(audit.arena, &audit.rows, slice_of(name_format(audit.arena, &release->name)));
    if (!verified_log_walk(verified_log, registry, take_entry, &audit, err))
        return false;
    LIST_EACH (release, releases) {
        AUTO_ARENA *scratch = arena_open();
        const char *name = name_format(scratch, &release->name);
        struct slice last = slice_of(map_get(&audit.logged, slice_of(release->alias ? release->alias : name)));
        const struct withdrawal *known;
        if (!verified_log_withdrawal(verified_log, &release->name, release->alias, &known, err))
            return false;
        if (known && known->position >= verified_log->checkpoint.size) /* another command has read further */
            continue;
        if (release->withdrawn && !slice_among(last, ENTRY_REVOKE " " ENTRY_RECALL))
            error_set(err, ERROR_UNTRUSTED, "%s is withheld, but the log does not say so", name);
        else if (!release->withdrawn && known)
            error_set(err, ERROR_UNTRUSTED, "%s is listed as published, but it %s", name,
                      entry_describe_withdrawal(scratch, known->entry.type, known->entry.reason));
        else if (!release->withdrawn && slice_among(last, ENTRY_REVOKE " " ENTRY_RECALL))
            error_set(err, ERROR_UNTRUSTED,
                      "%s was taken back in the log, but the registry's list and summary hide that", name);
        else if (release->withdrawn || check_release(verified_log, registry, release, err))
            continue;
        LIST_PUSH(audit.arena, problems, arena_text(audit.arena, err->message));
    }
    return true;
}

bool audit_folder(struct verified_log *verified_log, struct registry *registry, struct registry_problems *problems,
                  struct error *err)
{
    struct arena *arena = verified_log->arena;
    struct releases releases;
    struct strings unlogged;
    if (!registry_hold_still(registry, err) || !registry_check(registry, arena, problems, err) ||
        !verified_log_update(verified_log, registry, err) ||
        !registry_releases_of(registry, arena, NULL, &releases, err) ||
        !audit_registry(verified_log, registry, &releases, &unlogged, err))
        return false;
    LIST_EACH (detail, &unlogged)
        LIST_PUSH(arena, problems, {"contents", .detail = *detail});
    return true;
}
