/* Finding what has been published. */
#include "lib/skill/version.h"
#include "registry/api/remote.h"

static int install_order(const void *left, const void *right)
{
    struct slice a = slice_of(((const struct release *)left)->name.version);
    struct slice b = slice_of(((const struct release *)right)->name.version);
    int order = ORDER(version_is_prerelease(a), version_is_prerelease(b));
    return order ? order : version_compare(b, a);
}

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
        const char *state = row_text(row, "state"), *reason = row_text(row, "reason");
        struct release release = releases_from_row(row);
        release.attestation = slice_of(row_text(row, "envelope"));
        if (strcmp(state, STATE_PUBLISHED) != 0)
            release.withdrawn = entry_describe_withdrawal(
                arena, strcmp(state, STATE_REVOKED) == 0 ? ENTRY_REVOKE : ENTRY_RECALL, reason);
        if (!release.digest.hex[0] || !slice_to_number(slice_of(row_text(row, "log_index")), &release.log_index))
            return fail(err, ERROR_UNTRUSTED, "the registry's row for %s is malformed", release.name.slug);
        LIST_PUSH(arena, out, release);
    }
    return true;
}

bool releases_named(struct registry *registry, struct arena *arena, const struct name *name, struct releases *out,
                    struct error *err)
{
    if (registry->remote
            ? !remote_call(registry, arena, OP_SKILL, &(struct message){.name = *name, .releases = out}, err)
            : !select_releases(registry, arena, SQL_RELEASES_OF_SLUG,
                               VALUES(store_tenant(registry), name->slug, name->owner), out, err))
        return false;
    LIST_SORT(out, install_order);
    /* Or a server could answer with another skill, all of whose signatures are good. */
    LIST_EACH (release, out)
        if (strcmp(release->name.slug, name->slug) != 0 ||
            (name->owner && strcmp(release->name.owner, name->owner) != 0))
            return fail(err, ERROR_UNTRUSTED, "the registry answered with %s", name_format(arena, &release->name));
    return true;
}

bool registry_releases(struct registry *registry, struct arena *arena, const struct name *name, struct releases *out,
                       struct error *err)
{
    struct releases all;
    const struct release *withdrawn = NULL;
    *out = (struct releases){0};
    if (!releases_named(registry, arena, name, &all, err))
        return false;
    LIST_EACH (release, &all) {
        const char *owner = release->name.owner, *first_owner = all.items[0].name.owner;
        /* Revoked releases count too, or a bare slug would pass to whoever else has it. */
        if (strcmp(owner, first_owner) != 0)
            return fail(err, ERROR_INPUT, "several owners have a skill '%s'; name one, as in %s/%s or %s/%s",
                        name->slug, strcmp(owner, first_owner) < 0 ? owner : first_owner, name->slug,
                        strcmp(owner, first_owner) < 0 ? first_owner : owner, name->slug);
        if (name->version && strcmp(name->version, release->name.version) != 0)
            continue;
        if (!release->withdrawn)
            LIST_PUSH(arena, out, *release);
        withdrawn = withdrawn ? withdrawn : release;
    }
    if (!out->count && withdrawn)
        return fail(err, ERROR_UNTRUSTED, "%s %s", name_format(arena, &withdrawn->name), withdrawn->withdrawn);
    return out->count ||
           fail(err, ERROR_NOT_FOUND, "%s is not published in %s", name_format(arena, name), registry->named);
}

bool releases_page(struct registry *registry, struct arena *arena, uint64_t after, struct releases *out,
                   struct error *err)
{
    if (registry->remote)
        return remote_call(registry, arena, OP_RELEASES, &(struct message){.after = after, .releases = out}, err);
    return select_releases(registry, arena, SQL_RELEASES_ALL,
                           VALUES(store_tenant(registry), db_number(arena, after), db_number(arena, RELEASES_A_PAGE)),
                           out, err);
}

bool releases_withdrawn(struct registry *registry, struct arena *arena, size_t limit, struct releases *out,
                        struct error *err)
{
    return select_releases(registry, arena, SQL_RELEASES_WITHDRAWN, VALUES(db_number(arena, limit)), out, err);
}

static bool of_digest(struct registry *registry, struct arena *arena, const struct digest *digest, struct releases *out,
                      struct error *err)
{
    if (!registry->remote)
        return select_releases(registry, arena, SQL_RELEASES_OF_DIGEST,
                               VALUES(store_tenant(registry), digest_format(arena, digest)), out, err);
    if (!remote_call(registry, arena, OP_RELEASES_OF, &(struct message){.digest = *digest, .releases = out}, err))
        return false;
    /* Or a server could have the gate allow anything, by showing it some good release. */
    LIST_EACH (release, out)
        if (!digest_equal(&release->digest, digest))
            return fail(err, ERROR_UNTRUSTED, "the registry answered with a release of other content");
    return true;
}

bool registry_releases_of(struct registry *registry, struct arena *arena, const struct digest *digest,
                          struct releases *out, struct error *err)
{
    struct releases page;
    if (digest)
        return of_digest(registry, arena, digest, out, err);
    *out = (struct releases){0};
    do {
        if (!releases_page(registry, arena, out->count ? LIST_LAST(out)->number : 0, &page, err))
            return false;
        LIST_EACH (release, &page)
            LIST_PUSH(arena, out, *release);
    } while (page.count == RELEASES_A_PAGE);
    return true;
}
