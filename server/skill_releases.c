#include "server/skill_releases.h"

#include "lib/net/http.h"
#include "registry/store/keyring.h"

static const char *lower(const struct exchange *x, const char *text)
{
    return text ? arena_lower(x->arena, slice_strip(slice_of(text), "@ ")).ptr : NULL;
}

struct name skill_releases_name(const struct exchange *x)
{
    const char *owner = exchange_value(x, "owner") ? exchange_value(x, "owner") : exchange_value(x, "ownerHandle");
    return (struct name){lower(x, owner), lower(x, exchange_value(x, "slug")), exchange_value(x, "version")};
}

bool skill_releases_open(struct exchange *x, const struct name *name, struct skill_releases *out, struct error *err)
{
    *out = (struct skill_releases){0};
    if (name->slug && !registry_releases_named(x->registry, x->arena, name, &out->all, err))
        return false;
    /* `clawhub publish` goes on after these very words, and after no others. */
    if (!out->all.count)
        return fail(err, ERROR_NOT_FOUND, "Skill not found");
    x->reply.lasts = true;
    LIST_EACH (release, &out->all) {
        const char *first = out->all.items[0].name.owner;
        if (strcmp(release->name.owner, first) != 0)
            return fail(err, ERROR_REFUSED, "several owners have a skill '%s'; name one, as in @%s/%s or @%s/%s",
                        name->slug, first, name->slug, release->name.owner, name->slug);
        out->latest = out->latest || release->withdrawn || release->yanked ? out->latest : release;
        x->reply.lasts = x->reply.lasts && !release->alias; /* a transfer changes who sees it, and is not in the log */
    }
    return true;
}

bool skill_releases_find(const struct skill_releases *skill_releases, const char *version, const struct release **out,
                         struct error *err)
{
    *out = version ? NULL : skill_releases->latest ? skill_releases->latest : skill_releases->all.items;
    LIST_EACH (release, &skill_releases->all)
        *out = version && strcmp(release->name.version, version) == 0 ? release : *out;
    return *out || fail(err, ERROR_NOT_FOUND, "Version not found");
}

bool skill_releases_pick(struct exchange *x, const struct release **out, struct error *err)
{
    struct name name = skill_releases_name(x);
    struct skill_releases skill_releases;
    return skill_releases_open(x, &name, &skill_releases, err) &&
           skill_releases_find(&skill_releases, name.version, out, err) &&
           (!(*out)->withdrawn ||
            fail(err, ERROR_FORBIDDEN, "%s %s", name_format(x->arena, &(*out)->name), (*out)->withdrawn));
}

bool skill_releases_pick_to_install(struct exchange *x, const struct release **out, struct error *err)
{
    return skill_releases_pick(x, out, err) &&
           (!(*out)->yanked ||
            fail(err, ERROR_FORBIDDEN, "%s " RELEASE_YANKED, name_format(x->arena, &(*out)->name), (*out)->yanked));
}

bool skill_releases_attestation(struct exchange *x, const struct release *release, struct attestation *out,
                                struct error *err)
{
    struct keylist keys;
    struct envelope envelope;
    if (!keyring_list(x->registry, x->arena, &keys, err))
        return false;
    if (release->withdrawn) /* perhaps because a key that signed it was */
        return attestation_read(x->arena, release->attestation, &keys, &envelope, out, err);
    return attestation_verify(x->arena, release->attestation, &keys, out, err) &&
           (digest_equal(&out->digest, &release->digest) ||
            fail(err, ERROR_SYSTEM, "%s is not what was signed", name_format(x->arena, &release->name)));
}

const char *skill_releases_page_url(const struct exchange *x, const struct name *name)
{
    return arena_printf(x->arena, "%s/%s/skills/%s%s%s", x->base, http_escape(x->arena, name->owner),
                        http_escape(x->arena, name->slug), name->version ? "?version=" : "",
                        name->version ? http_escape(x->arena, name->version) : "");
}

const char *skill_releases_hub_url(const struct exchange *x, const char *route, const struct name *name)
{
    return arena_printf(x->arena, "%s/api/v1/%s?slug=%s&ownerHandle=%s&version=%s", x->base, route,
                        http_escape(x->arena, name->slug), http_escape(x->arena, name->owner),
                        http_escape(x->arena, name->version));
}
