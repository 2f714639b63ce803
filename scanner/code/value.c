#include "scanner/code/value.h"

#include "lib/base/buffer.h"
#include "lib/base/url.h"
#include "lib/skill/host.h"

/* Bounds that keep the work for one operation constant. Taints are capped by kind, so that a crowd of harmless
 * ones cannot push out the one that matters. */
enum { TAINTS_A_KIND = 4, LONGEST_TEXT = 4096, LONGEST_TRAIL = 6 };

const struct value value_nothing_known = {.text = {HOLE, 1}};

struct value *value_copy(struct arena *arena, const struct value *value)
{
    return memcpy(arena_bytes(arena, sizeof *value), value, sizeof *value);
}

const struct value *value_text(struct arena *arena, struct slice text)
{
    return value_copy(arena, &(struct value){.text = text});
}

static const struct taint *add_taint(struct arena *arena, const struct taint *list, struct taint taint)
{
    size_t of_kind = 0;
    for (const struct taint *each = list; each; each = each->next) {
        bool as_strong =
            each->kind == taint.kind && each->narrowed <= taint.narrowed && each->embedded <= taint.embedded;
        if (as_strong && (++of_kind == TAINTS_A_KIND || slice_equal(each->what, taint.what)))
            return list;
    }
    taint.next = list;
    return memcpy(arena_bytes(arena, sizeof taint), &taint, sizeof taint);
}

static const struct taint *unite(struct arena *arena, const struct taint *list, const struct taint *more)
{
    if (!list || list == more)
        return more;
    for (; more; more = more->next)
        list = add_taint(arena, list, *more);
    return list;
}

static const struct value *with_taints(struct arena *arena, const struct value *value, const struct taint *taints)
{
    if (taints == value->taints)
        return value;
    struct value *copy = value_copy(arena, value);
    copy->taints = taints;
    return copy;
}

const struct value *value_list(struct arena *arena, struct values items)
{
    struct value *list = value_copy(arena, value_unknown);
    list->items = items.items;
    list->count = (uint32_t)items.count;
    LIST_EACH (item, &items)
        list->taints = unite(arena, list->taints, (*item)->taints);
    return list;
}

bool value_has_text(const struct value *value)
{
    return slice_span(value->text, HOLE) < value->text.len;
}

bool value_is_constant(const struct value *value)
{
    return slice_find_byte(slice_range(value->text, 0, LONGEST_TEXT + 1), HOLE[0]) == SLICE_NONE;
}

struct slice value_shown(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    struct slice known;
    for (text = slice_range(text, 0, LONGEST_TEXT); slice_cut(text, HOLE[0], &known, &text);) {
        buffer_add(&out, known);
        buffer_add_byte(&out, '*');
    }
    buffer_add(&out, known);
    return buffer_slice(&out);
}

const struct value *value_field(const struct value *value, const char *keys)
{
    for (size_t i = 0; i < value->count; i++)
        if (value->items[i]->key.len && slice_among(value->items[i]->key, keys))
            return value->items[i];
    return NULL;
}

const struct value *value_item(const struct value *value, size_t index)
{
    for (size_t i = 0; i < value->count; i++)
        if (!value->items[i]->key.len && index-- == 0)
            return value->items[i];
    return NULL;
}

const struct taint *value_find(const struct value *value, enum taint_kind kind)
{
    const struct taint *best = NULL;
    for (const struct taint *taint = value->taints; taint; taint = taint->next)
        if (taint->kind == kind &&
            (!best || 2 * taint->embedded + taint->narrowed <= 2 * best->embedded + best->narrowed))
            best = taint;
    return best;
}

const struct value *value_taint(struct arena *arena, const struct value *value, struct taint taint)
{
    return with_taints(arena, value, add_taint(arena, value->taints, taint));
}

const struct value *value_absorb(struct arena *arena, const struct value *value, const struct value *other)
{
    return with_taints(arena, value, unite(arena, value->taints, other->taints));
}

const struct value *value_derive(struct arena *arena, const struct value *value)
{
    return value->is_settings ? value : with_taints(arena, value_unknown, value->taints);
}

const struct value *value_narrow(struct arena *arena, const struct value *value)
{
    const struct taint *list = NULL;
    for (const struct taint *each = value->taints; each; each = each->next) {
        struct taint taint = *each;
        taint.narrowed = true;
        list = add_taint(arena, list, taint);
    }
    return with_taints(arena, value_unknown, list);
}

static int how_much_known(const struct value *value)
{
    if (value->function || value->scope || value->handle)
        return 4;
    /* A loopback default or branch must not hide where the data goes otherwise. */
    struct slice host = url_split(slice_range(value->text, 0, 64)).host;
    if (host_is_loopback(slice_strip_end(host, HOLE)))
        return 1;
    return value_has_text(value) ? 3 : value->api.len || value->count ? 2 : value->variable.len > 0;
}

const struct value *value_either(struct arena *arena, const struct value *a, const struct value *b)
{
    return how_much_known(a) >= how_much_known(b) ? value_absorb(arena, a, b) : value_absorb(arena, b, a);
}

const struct value *value_join(struct arena *arena, const struct value *a, const char *between, const struct value *b)
{
    struct buffer text = {.arena = arena};
    struct slice left = slice_range(a->text, 0, LONGEST_TEXT), right = slice_range(b->text, 0, LONGEST_TEXT - left.len);
    struct value joined = {.text = a->text,
                           .variable = a->text.len && !slice_ends(left, "://") ? a->variable : b->variable,
                           .taints = a->taints};
    if (left.len < LONGEST_TEXT && !(slice_ends(left, HOLE) && slice_is(right, HOLE) && !*between)) {
        buffer_reserve(&text, left.len + right.len + 2);
        buffer_add(&text, left);
        buffer_add_text(&text, between);
        buffer_add(&text, right);
        buffer_add_text(&text, right.len < b->text.len ? HOLE : "");
        joined.text = buffer_slice(&text);
    }
    struct slice last_line = slice_from(left, slice_find_last_byte(left, '\n') + 1);
    bool embeds = b->taints && strcmp(between, "\n") != 0 && slice_strip(last_line, HOLE SET_SPACE).len > 0;
    for (const struct taint *each = b->taints; each; each = each->next) {
        struct taint taint = *each;
        taint.embedded = taint.embedded || embeds;
        joined.taints = add_taint(arena, joined.taints, taint);
    }
    return value_copy(arena, &joined);
}

const struct value *value_pass(struct arena *arena, const struct value *value, struct site site, const char *verb,
                               struct slice name)
{
    const struct taint *list = NULL;
    const char *note = NULL;
    for (const struct taint *each = value->taints; each; each = each->next) {
        struct taint taint = *each;
        if (taint.trail->length < LONGEST_TRAIL && taint.kind != TAINT_INPUT) {
            note = note ? note : arena_printf(arena, "%s %.*s", verb, SLICE_ARGS(slice_range(name, 0, 80)));
            struct trail step = {site, note, taint.trail, taint.trail->length + 1};
            taint.trail = memcpy(arena_bytes(arena, sizeof step), &step, sizeof step);
        }
        list = add_taint(arena, list, taint);
    }
    return note ? with_taints(arena, value, list) : value;
}
