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

static bool from_row(const struct row *row, struct release *out, struct error *err)
{
    *out = (struct release){
        .name = {row_text(row, "owner"), row_text(row, "slug"), row_text(row, "version")},
        .description = row_text(row, "description"),
        .published = row_text(row, "published"),
        .submission = row_text(row, "submission"),
        .attestation = slice_of(row_text(row, "attestation")),
    };
    return digest_parse(slice_of(row_text(row, "digest")), &out->digest) ||
           fail(err, ERROR_UNTRUSTED, "the registry's digest for %s is malformed", out->name.slug);
}

bool registry_releases(struct registry *registry, struct arena *arena, const struct name *name, struct releases *out,
                       struct error *err)
{
    struct rows rows;
    *out = (struct releases){0};
    if (!db_select(registry->db, arena, SQL_RELEASES_OF_SLUG, VALUES(name->slug, name->owner), &rows, err))
        return false;
    LIST_EACH (row, &rows) {
        struct release release;
        const char *first_owner = row_text(&rows.items[0], "owner");
        if (!from_row(row, &release, err))
            return false;
        if (strcmp(release.name.owner, first_owner) != 0)
            return fail(err, ERROR_INPUT, "several owners have a skill '%s'; name one, as in %s/%s or %s/%s",
                        name->slug, first_owner, name->slug, release.name.owner, name->slug);
        if (!name->version || strcmp(name->version, release.name.version) == 0)
            LIST_PUSH(arena, out, release);
    }
    LIST_SORT(out, install_order);
    return out->count ||
           fail(err, ERROR_NOT_FOUND, "%s is not published in %s", name_format(arena, name), registry->folder);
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
