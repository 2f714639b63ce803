#include "registry/store/search_terms.h"

#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "registry/store/objects.h"
#include "registry/store/store.h"

#define FILLER_WORDS \
    "a about after all also am an and any are as at be been before but by can could do does for from get give has " \
    "have help " \
    "how i if in into is it its just let like make me my need no not of on one or our out please s should show skill " \
    "skills " \
    "so some t tell than that the their them then there these they this those through to up us use used user using " \
    "via want " \
    "was way we what when where whether which who will with would you your"
#define WEIGHT_MARKS "!#$%&()*+,-./:;<=>?@"

enum { MANUAL_BYTES = 6000, MAIN_FILE_BYTES = 256000, QUERY_BYTES = 400, LONGEST_STEM = 32, MOST_TERMS = 300 };

/* The weights follow BM25F: a field's count is scaled by its length against the usual one, and the sum saturates. */
struct field_weight {
    double weight, usual_words;
};
static const struct field_weight name_field = {3, 2.5}, description_field = {1.5, 25}, manual_field = {0.35, 400};
static const double saturation = 1.2, length_share = 0.5;
static const double tier_floors[TIERS + 1] = {0, 0.4, 0.62, 0.9};

/* Chinese, Japanese and Korean, where no space ends a word. */
static bool is_unspaced(int32_t point)
{
    return (point >= 0x3041 && point <= 0x30FF && point != 0x30FB) || (point >= 0x3400 && point <= 0x9FFF) ||
           (point >= 0xAC00 && point <= 0xD7A3) || (point >= 0x20000 && point <= 0x323AF);
}

/* Such text is cut into overlapping pairs of characters. Single ones are indexed too, and searched only if they stand
 * alone. */
static struct slice space_out(struct arena *arena, struct slice text, bool is_query)
{
    struct buffer out = {.arena = arena};
    int32_t before = 0;
    for (struct slice rest = utf8_fold(arena, slice_of(utf8_string(arena, text))); rest.len;) {
        int32_t point = utf8_next(&rest);
        struct slice ahead = rest;
        int32_t after = ahead.len && is_unspaced(point) ? utf8_next(&ahead) : 0;
        if (!is_unspaced(point)) {
            utf8_add(&out, point);
        } else if (!is_query || (!is_unspaced(before) && !is_unspaced(after))) {
            buffer_add_byte(&out, ' ');
            utf8_add(&out, point);
            buffer_add_byte(&out, ' ');
        }
        if (is_unspaced(after)) {
            buffer_add_byte(&out, ' ');
            utf8_add(&out, point);
            utf8_add(&out, after);
            buffer_add_byte(&out, ' ');
        }
        before = point;
    }
    return buffer_slice(&out);
}

static struct stems without_filler(struct arena *arena, const struct stems *all)
{
    struct map filler = {0};
    struct stems kept = {0};
    for (struct slice rest = SLICE(FILLER_WORDS), word; slice_next(&rest, ' ', &word);)
        map_add(arena, &filler, word);
    LIST_EACH (stem, all)
        if (!map_get(&filler, stem->word) && stem->stem.len <= LONGEST_STEM)
            LIST_PUSH(arena, &kept, *stem);
    return kept;
}

bool search_terms_of_query(struct db *db, struct arena *arena, const char *words, struct stems *out, struct error *err)
{
    if (!db_find_stems(db, arena, space_out(arena, slice_range(slice_of(words), 0, QUERY_BYTES), true), out, err))
        return false;
    struct stems kept = without_filler(arena, out);
    *out = kept.count ? kept : *out;
    return true;
}

struct term {
    struct slice stem;
    double count;
};

struct term_counts {
    struct arena *arena;
    struct db *db;
    struct map by_stem;
    struct LIST_OF(struct term *) terms;
};

static bool count_field(struct term_counts *counts, struct slice text, const struct field_weight *field,
                        struct error *err)
{
    struct stems stems;
    if (!db_find_stems(counts->db, counts->arena, space_out(counts->arena, text, false), &stems, err))
        return false;
    stems = field == &name_field ? stems : without_filler(counts->arena, &stems);
    double each = field->weight / (1 - length_share + length_share * (double)stems.count / field->usual_words);
    LIST_EACH (stem, &stems) {
        struct term *term = map_get(&counts->by_stem, stem->stem);
        if (!term && counts->terms.count == MOST_TERMS)
            continue;
        if (!term) {
            term = ARENA_NEW(counts->arena, struct term);
            term->stem = stem->stem;
            map_put(counts->arena, &counts->by_stem, stem->stem, term);
            LIST_PUSH(counts->arena, &counts->terms, term);
        }
        term->count += each;
    }
    return true;
}

/* Empty if it cannot be read, which is for `doctor` to find and must not stop a revocation. */
static struct slice start_of_manual(const struct registry *registry, struct arena *arena, const struct release *release)
{
    struct listing listing = {0};
    struct slice text = SLICE("");
    struct error unread;
    if (objects_listing(registry, arena, &release->digest, &listing, &unread))
        LIST_EACH (file, &listing)
            if (bundle_is_main_name(slice_of(file->path)) &&
                !objects_file(registry, arena, file, MAIN_FILE_BYTES, &text, &unread))
                return SLICE("");
    size_t frontmatter = slice_starts(text, "---") ? slice_find(text, SLICE("\n---")) : SLICE_NONE;
    return slice_range(slice_from(text, frontmatter == SLICE_NONE ? 0 : frontmatter), 0, MANUAL_BYTES);
}

bool search_terms_of_release(struct registry *registry, struct arena *arena, const struct release *release,
                             const char **out, struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    struct term_counts counts = {.arena = scratch, .db = registry->db};
    struct buffer text = {.arena = arena};
    const char *about = arena_printf(scratch, "%s %s", release->name.owner, release->description);
    if (!count_field(&counts, slice_of(release->name.slug), &name_field, err) ||
        !count_field(&counts, slice_range(slice_of(about), 0, MANUAL_BYTES), &description_field, err))
        return false;
    /* A correction would give away a private skill's words. */
    LIST_EACH (term, &counts.terms)
        if (!release->alias && slice_only((*term)->stem, SET_LOWER) &&
            !db_run(registry->db, SQL_SEARCH_WORD_ADD, VALUES((*term)->stem.ptr), err))
            return false;
    if (!count_field(&counts, start_of_manual(registry, scratch, release), &manual_field, err))
        return false;
    LIST_EACH (term, &counts.terms) {
        double weight = (*term)->count / ((*term)->count + saturation);
        unsigned tier = 1;
        while (tier < TIERS && weight >= tier_floors[tier])
            tier++;
        buffer_printf(&text, " %s%u%c", (*term)->stem.ptr, tier,
                      WEIGHT_MARKS[(size_t)(weight * (sizeof WEIGHT_MARKS - 1))]);
    }
    *out = buffer_string(&text);
    return true;
}

double search_terms_weight(struct slice terms, struct slice stem)
{
    for (size_t at; (at = slice_find(terms, stem)) != SLICE_NONE; terms = slice_from(terms, at + stem.len)) {
        size_t mark = slice_find_byte(SLICE(WEIGHT_MARKS), (char)slice_at(terms, at + stem.len + 1));
        if (at && slice_at(terms, at - 1) == ' ' && mark != SLICE_NONE)
            return ((double)mark + 0.5) / (sizeof WEIGHT_MARKS - 1);
    }
    return 0;
}

double search_terms_tier_weight(unsigned tier)
{
    return (tier_floors[tier - 1] + tier_floors[tier]) / 2;
}
