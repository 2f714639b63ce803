/* Finding what has been published. */
#include "lib/base/clock.h"
#include "lib/skill/version.h"
#include "registry/store/store.h"

struct release releases_from_row(const struct row *row)
{
    struct release release = {
        .name = {row_text(row, "owner"), row_text(row, "slug"), row_text(row, "version")},
        .description = row_text(row, "description"),
        .published = row_text(row, "published"),
        .submission = row_text(row, "submission"),
        .alias = row_text(row, "alias"),
        .number = row_number(row, "number", 0),
    };
    if (!digest_parse(slice_of(row_text(row, "digest")), &release.digest))
        release.digest = (struct digest){0};
    return release;
}

static bool select_releases(struct registry *registry, struct arena *arena, enum query query, struct values values,
                            struct releases *out, struct error *err)
{
    struct rows rows;
    *out = (struct releases){0};
    if (!db_select(registry->db, arena, query, values, &rows, err))
        return false;
    LIST_EACH (row, &rows) {
        const char *reason = row_text(row, "reason");
        enum state state;
        state_parse(row_text(row, "state"), &state);
        struct release release = releases_from_row(row);
        release.attestation = slice_of(row_text(row, "envelope"));
        release.yanked = row_text(row, "yanked");
        release.withdrawn_at = row_text(row, "withdrawn_at");
        release.is_revoked = state == STATE_REVOKED;
        if (state != STATE_PUBLISHED)
            release.withdrawn =
                entry_describe_withdrawal(arena, state == STATE_REVOKED ? ENTRY_REVOKE : ENTRY_RECALL, reason);
        if (!release.digest.hex[0] || !slice_to_number(slice_of(row_text(row, "log_index")), &release.log_index))
            return fail(err, ERROR_UNTRUSTED, "the registry's row for %s is malformed", release.name.slug);
        LIST_PUSH(arena, out, release);
    }
    return true;
}

bool store_releases_page(struct registry *registry, struct arena *arena, uint64_t after, struct releases *out,
                         struct error *err)
{
    return select_releases(registry, arena, SQL_RELEASES_ALL,
                           VALUES(store_tenant(registry), db_number(arena, after), db_number(arena, RELEASES_A_PAGE)),
                           out, err);
}

bool releases_withdrawn(struct registry *registry, struct arena *arena, size_t limit, struct releases *out,
                        struct error *err)
{
    return select_releases(registry, arena, SQL_RELEASES_WITHDRAWN, VALUES(db_number(arena, limit)), out, err);
}

bool store_releases_named(struct registry *registry, struct arena *arena, const struct name *name, struct releases *out,
                          struct error *err)
{
    return select_releases(registry, arena, SQL_RELEASES_OF_SLUG,
                           VALUES(store_tenant(registry), name->slug, name->owner), out, err);
}

bool store_releases_of(struct registry *registry, struct arena *arena, const struct digest *digest,
                       struct releases *out, struct error *err)
{
    return select_releases(registry, arena, SQL_RELEASES_OF_DIGEST,
                           VALUES(store_tenant(registry), digest_format(arena, digest)), out, err);
}

bool store_yank(struct registry *registry, struct arena *arena, const struct yank_request *request,
                struct submission *out, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct releases found;
    const char *reason = slice_trim(slice_of(request->reason)).len ? request->reason : NULL;
    if (!request->name.version)
        return fail(err, ERROR_USAGE, "a yank is of one version; name it, as in %s@1.0.0", request->name.slug);
    if (!db_begin(registry->db, &transaction, err) || !bans_check(registry, request->actor, err) ||
        !registry_releases(registry, arena, &request->name, &found, err) ||
        !registry_submission(registry, arena, found.items[0].submission, out, err))
        return false;
    const char *name = name_format(arena, &out->name);
    bool is_admin = !registry->is_operator && registry->viewer->rank == RANK_ADMIN;
    if (!is_admin && strcmp(out->keeper, name_handle(arena, slice_of(request->actor))) != 0)
        return fail(err, ERROR_FORBIDDEN, "%s is not yours to yank; a reviewer can revoke it", name);
    if (!found.items[0].yanked == request->undoes)
        return fail(err, ERROR_REFUSED, request->undoes ? "%s is not yanked" : "%s is yanked already", name);
    struct audit_entry entry = {clock_timestamp(arena), request->actor, request->undoes ? "unyank" : "yank", reason};
    return db_run(registry->db, SQL_YANK_PUT,
                  VALUES(out->id, request->undoes ? NULL
                                  : reason        ? reason
                                                  : "no reason was given"),
                  err) &&
           store_audit(registry, out->id, &entry, err) && skills_refresh(registry, &out->name, err) &&
           db_commit(&transaction, err);
}
