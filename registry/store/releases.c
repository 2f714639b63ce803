/* Finding what has been published. */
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
