#include "lib/skill/name.h"

#include "lib/base/ascii.h"
#include "lib/base/buffer.h"
#include "lib/base/utf8.h"
#include "lib/skill/digest.h"
#include "lib/skill/version.h"

enum { NAME_BYTES = 96, HASH_DIGITS = 8 };

static const char *reduce(struct arena *arena, struct slice text, const char *kept)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < text.len && out.len < NAME_BYTES; i++) {
        if (slice_only(slice_range(text, i, i + 1), kept))
            buffer_add_byte(&out, (char)ascii_to_lower(slice_at(text, i)));
        else if (!slice_ends(buffer_slice(&out), "-"))
            buffer_add_byte(&out, '-');
    }
    return arena_string(arena, slice_strip(buffer_slice(&out), "-."));
}

static struct slice unaccented(struct arena *arena, struct slice text)
{
    return utf8_unaccent(arena, slice_of(utf8_string(arena, text)));
}

bool name_loses_letters(struct slice text)
{
    AUTO_ARENA *arena = arena_open();
    struct slice rest = unaccented(arena, text);
    size_t length = 0;
    bool is_in_word = false;
    while (rest.len) {
        int32_t point = utf8_next(&rest);
        bool is_letter = utf8_is_letter_or_digit(point);
        if (is_letter && point > 0x7F)
            return true;
        bool needs_hyphen = is_letter && !is_in_word && length;
        length += (size_t)is_letter + (size_t)needs_hyphen;
        is_in_word = is_letter;
    }
    return length > NAME_BYTES;
}

static const char *shorten(struct arena *arena, struct slice text, const char *kept)
{
    struct slice plain = unaccented(arena, text);
    const char *reduced = reduce(arena, plain, kept);
    if (!*reduced || !name_loses_letters(text))
        return reduced;
    struct digest hash = digest_of(slice_trim(plain));
    struct slice start = slice_strip_end(slice_range(slice_of(reduced), 0, NAME_BYTES - HASH_DIGITS - 1), "-");
    return arena_printf(arena, "%.*s-%.*s", SLICE_ARGS(start), HASH_DIGITS, hash.hex);
}

const char *name_slugify(struct arena *arena, struct slice text)
{
    return shorten(arena, text, SET_ALNUM);
}

const char *name_handle(struct arena *arena, struct slice text)
{
    return shorten(arena, text, SET_ALNUM "._");
}

const char *name_of_key_file(struct arena *arena, struct slice text)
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

struct name name_in_query(struct arena *arena, const char *words)
{
    struct name name;
    struct error no_name;
    return name_parse(arena, slice_trim(slice_of(words)), &name, &no_name)
               ? name
               : (struct name){.slug = name_slugify(arena, slice_of(words))};
}
