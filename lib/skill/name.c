#include "lib/skill/name.h"

#include "lib/base/buffer.h"
#include "lib/skill/version.h"

#include <ctype.h>

enum { NAME_BYTES = 96 };

static const char *reduce(struct arena *arena, struct slice text, const char *kept)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < text.len && out.len < NAME_BYTES; i++) {
        if (slice_only(slice_range(text, i, i + 1), kept))
            buffer_add_byte(&out, (char)tolower(slice_at(text, i)));
        else if (!slice_ends(buffer_slice(&out), "-"))
            buffer_add_byte(&out, '-');
    }
    return arena_string(arena, slice_strip(buffer_slice(&out), "-."));
}

const char *name_slugify(struct arena *arena, struct slice text)
{
    return reduce(arena, text, SET_ALNUM);
}

const char *name_handle(struct arena *arena, struct slice text)
{
    return reduce(arena, text, SET_ALNUM "._");
}

bool name_parse(struct arena *arena, struct slice text, struct name *out, struct error *err)
{
    struct slice rest = slice_trim(text), version, owner, slug;
    slice_take_prefix(&rest, "@");
    bool versioned = slice_cut(rest, '@', &rest, &version);
    bool owned = slice_cut(rest, '/', &owner, &slug);
    slug = owned ? slug : rest;
    *out = (struct name){.owner = owned ? name_handle(arena, owner) : NULL, .slug = name_slugify(arena, slug)};
    if (!slug.len || !slice_is_nocase(slug, out->slug) ||
        (owned && (!owner.len || !slice_is_nocase(owner, out->owner))))
        return fail(err, ERROR_INPUT, "'%.*s' is not a skill's name: expected [OWNER/]SLUG[@VERSION]",
                    SLICE_ARGS(text));
    return !versioned || version_parse(arena, version, &out->version, err);
}

const char *name_format(struct arena *arena, const struct name *name)
{
    return arena_printf(arena, "%s%s%s%s%s", name->owner ? name->owner : "", name->owner ? "/" : "", name->slug,
                        name->version ? "@" : "", name->version ? name->version : "");
}

bool name_check_handle(const char *name, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return (*name && strcmp(name, name_handle(arena, slice_of(name))) == 0) ||
           fail(err, ERROR_USAGE, "'%s' is not a name: use small letters, digits, dots and hyphens", name);
}
