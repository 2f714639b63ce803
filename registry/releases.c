/* Finding what has been published. */
#include "lib/base/buffer.h"
#include "lib/skill/version.h"
#include "registry/store.h"

static int install_order(const void *left, const void *right)
{
    struct slice a = slice_of(((const struct release *)left)->name.version);
    struct slice b = slice_of(((const struct release *)right)->name.version);
    int order = ORDER(version_is_prerelease(a), version_is_prerelease(b));
    return order ? order : version_compare(b, a);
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
        struct release release = {
            .name = {row_text(row, "owner"), row_text(row, "slug"), row_text(row, "version")},
            .description = row_text(row, "description"),
            .published = row_text(row, "published"),
            .submission = row_text(row, "submission"),
            .attestation = slice_of(row_text(row, "envelope")),
            .withdrawn = strcmp(state, STATE_PUBLISHED) == 0
                             ? NULL
                             : entry_describe_withdrawal(
                                   arena, strcmp(state, STATE_REVOKED) == 0 ? ENTRY_REVOKE : ENTRY_RECALL, reason),
        };
        if (!digest_parse(slice_of(row_text(row, "digest")), &release.digest) ||
            !slice_to_number(slice_of(row_text(row, "log_index")), &release.log_index))
            return fail(err, ERROR_UNTRUSTED, "the registry's row for %s is malformed", release.name.slug);
        LIST_PUSH(arena, out, release);
    }
    return true;
}

bool registry_releases(struct registry *registry, struct arena *arena, const struct name *name, struct releases *out,
                       struct error *err)
{
    struct releases all;
    const struct release *withdrawn = NULL;
    *out = (struct releases){0};
    if (!select_releases(registry, arena, SQL_RELEASES_OF_SLUG, VALUES(name->slug, name->owner), &all, err))
        return false;
    LIST_SORT(&all, install_order);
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
           fail(err, ERROR_NOT_FOUND, "%s is not published in %s", name_format(arena, name), registry->folder);
}

bool registry_releases_of(struct registry *registry, struct arena *arena, const struct digest *digest,
                          struct releases *out, struct error *err)
{
    return digest ? select_releases(registry, arena, SQL_RELEASES_OF_DIGEST, VALUES(digest_format(arena, digest)), out,
                                    err)
                  : select_releases(registry, arena, SQL_RELEASES_ALL, NO_VALUES, out, err);
}

/* Each word becomes a quoted prefix, so nothing in it is read as FTS5 syntax. */
static const char *match_expression(struct arena *arena, const struct strings *words)
{
    struct buffer expression = {.arena = arena};
    LIST_EACH (argument, words)
        for (struct slice rest = slice_of(*argument), word; slice_next_word(&rest, SET_SPACE "\"", &word);)
            buffer_printf(&expression, "\"%.*s\"* ", SLICE_ARGS(word));
    return expression.len ? buffer_string(&expression) : "\"\"";
}

bool registry_search(struct registry *registry, struct arena *arena, const struct strings *words, struct releases *out,
                     struct error *err)
{
    struct rows rows;
    *out = (struct releases){0};
    if (!db_select(registry->db, arena, SQL_RELEASES_SEARCH, VALUES(match_expression(arena, words)), &rows, err))
        return false;
    LIST_EACH (row, &rows) {
        struct releases versions;
        struct name name = {row_text(row, "owner"), row_text(row, "slug"), NULL};
        if (!registry_releases(registry, arena, &name, &versions, err))
            return false;
        LIST_PUSH(arena, out, versions.items[0]);
    }
    return true;
}
