#include "scanner/text/terms.h"

#include "lib/base/ascii.h"
#include "scanner/compiled.h"

#include <hs/hs_runtime.h>

enum { LONGEST_MATCH = 512, STRETCH_BYTES = 1024, STRETCH_LEAD = 256 };

struct hit {
    uint32_t term, end;
};

/* The matches of the on-demand terms that end in one stretch of a text. */
struct stretch {
    bool scanned;
    struct LIST_OF(struct hit) hits;
};

struct terms {
    hs_database_t *database, *classes, *marks;
    hs_scratch_t *scratch;
};

static bool load(const char *start, const char *end, hs_database_t **database, hs_scratch_t **scratch,
                 struct error *err)
{
    hs_error_t status = hs_deserialize_database(start, (size_t)(end - start), database);
    if (status == HS_DB_VERSION_ERROR)
        return fail(err, ERROR_SYSTEM, "Vectorscan was upgraded after skillvet was built; reinstall skillvet");
    if (status == HS_SUCCESS)
        status = hs_alloc_scratch(*database, scratch);
    return status == HS_SUCCESS || fail(err, ERROR_SYSTEM, "Vectorscan could not load the rules (error %d)", status);
}

bool terms_open(struct arena *arena, struct terms **out, struct error *err)
{
    struct terms *terms = *out = ARENA_NEW(arena, struct terms);
    return load(term_database, term_database_end, &terms->database, &terms->scratch, err) &&
           load(class_database, class_database_end, &terms->classes, &terms->scratch, err) &&
           load(mark_database, mark_database_end, &terms->marks, &terms->scratch, err);
}

void terms_close(struct terms *terms)
{
    if (!terms)
        return;
    hs_free_scratch(terms->scratch);
    hs_free_database(terms->database);
    hs_free_database(terms->classes);
    hs_free_database(terms->marks);
}

/* Returns whether `on_match` stopped the scan. */
static bool scan_bytes(struct terms *terms, const hs_database_t *database, struct slice bytes,
                       match_event_handler on_match, void *context)
{
    hs_error_t status =
        hs_scan(database, bytes.len ? bytes.ptr : "", (unsigned)bytes.len, 0, terms->scratch, on_match, context);
    /* Only misuse can fail here, and a scan that did not happen must not read as one that found nothing. */
    if (status != HS_SUCCESS && status != HS_SCAN_TERMINATED)
        abort();
    return status == HS_SCAN_TERMINATED;
}

struct collection {
    struct arena *arena;
    struct term_matches *matches;
};

static int collect(unsigned term, unsigned long long from, unsigned long long to, unsigned flags, void *context)
{
    const struct collection *collection = context;
    struct term_ends *ends = &collection->matches->ends[term];
    (void)from, (void)flags;
    /* A pattern that ends in a repeat reports each length it could have. */
    if (ends->count && to <= *LIST_LAST(ends) + 1ULL)
        *LIST_LAST(ends) = MAX(*LIST_LAST(ends), (uint32_t)to);
    else
        LIST_PUSH(collection->arena, ends, (uint32_t)to);
    return 0;
}

const struct term_matches *terms_find(struct arena *arena, struct terms *terms, struct slice bytes)
{
    struct term_matches *matches = ARENA_NEW(arena, struct term_matches);
    matches->terms = terms;
    matches->bytes = bytes;
    matches->arena = arena;
    matches->stretches = arena_alloc(arena, bytes.len / STRETCH_BYTES + 1, sizeof(struct stretch));
    scan_bytes(terms, terms->database, bytes, collect, &(struct collection){arena, matches});
    return matches;
}

struct stretch_scan {
    struct arena *arena;
    struct stretch *stretch;
    size_t base;
    struct span kept;
};

static int collect_in_stretch(unsigned term, unsigned long long from, unsigned long long to, unsigned flags,
                              void *context)
{
    const struct stretch_scan *scan = context;
    size_t end = scan->base + to;
    (void)from, (void)flags;
    if (end >= scan->kept.start && end < scan->kept.end)
        LIST_PUSH(scan->arena, &scan->stretch->hits, {term, (uint32_t)end});
    return 0;
}

static const struct stretch *stretch_at(const struct term_matches *matches, size_t index)
{
    struct stretch *stretch = &matches->stretches[index];
    struct span kept = {index * STRETCH_BYTES, (index + 1) * STRETCH_BYTES};
    struct stretch_scan scan = {matches->arena, stretch, index ? kept.start - STRETCH_LEAD : 0, kept};
    if (!stretch->scanned)
        scan_bytes(matches->terms, matches->terms->classes, slice_range(matches->bytes, scan.base, kept.end),
                   collect_in_stretch, &scan);
    stretch->scanned = true;
    return stretch;
}

static size_t last_on_demand(const struct term_matches *matches, enum term term, struct span span)
{
    size_t last = 0;
    for (size_t i = span.start / STRETCH_BYTES; i <= MIN(span.end, matches->bytes.len) / STRETCH_BYTES; i++) {
        const struct stretch *stretch = stretch_at(matches, i);
        LIST_EACH (hit, &stretch->hits)
            if (hit->term == term && hit->end <= span.end)
                last = MAX(last, hit->end);
    }
    return last;
}

static size_t last_found(const struct term_ends *ends, size_t bound)
{
    size_t low = 0, high = ends->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ends->items[middle] <= bound)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? ends->items[low - 1] : 0;
}

bool terms_within(const struct term_matches *matches, enum term term, struct span span, size_t *end)
{
    size_t last =
        term_on_demand[term] ? last_on_demand(matches, term, span) : last_found(&matches->ends[term], span.end);
    if (end)
        *end = last;
    return last > span.start;
}

struct wanted {
    unsigned term;
    size_t end;
};

static int stop_at_wanted(unsigned term, unsigned long long from, unsigned long long to, unsigned flags, void *context)
{
    const struct wanted *wanted = context;
    (void)from, (void)flags;
    return term == wanted->term && wanted->end == to;
}

struct span terms_span(const struct term_matches *matches, enum term term, size_t end)
{
    /* The latest start from which the match is still found. One byte past the end lets \b be decided. */
    size_t low = end > LONGEST_MATCH ? end - LONGEST_MATCH : 0, high = end, floor = low;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        struct wanted wanted = {term, end - middle};
        *(scan_bytes(matches->terms, matches->terms->database, slice_range(matches->bytes, middle, end + 1),
                     stop_at_wanted, &wanted)
              ? &low
              : &high) = middle;
    }
    while (low > floor && ascii_is_alnum(slice_at(matches->bytes, low)) &&
           ascii_is_alnum(slice_at(matches->bytes, low - 1)))
        low--;
    while (low + 1 < end && ascii_is_space(slice_at(matches->bytes, low)))
        low++;
    while (end > low + 1 && ascii_is_space(slice_at(matches->bytes, end - 1)))
        end--;
    return (struct span){low, end};
}

static int add_to_set(unsigned term, unsigned long long from, unsigned long long to, unsigned flags, void *set)
{
    (void)from, (void)to, (void)flags;
    ((struct term_set *)set)->has[term] = true;
    return 0;
}

struct term_set terms_classify(struct terms *terms, struct slice bytes)
{
    struct term_set set = {0};
    char line[4 * LONGEST_MATCH];
    bytes = slice_range(bytes, 0, sizeof line - 1);
    memcpy(line, bytes.ptr, bytes.len);
    line[bytes.len] = '\n';
    scan_bytes(terms, terms->database, (struct slice){line, bytes.len + 1}, add_to_set, &set);
    scan_bytes(terms, terms->classes, (struct slice){line, bytes.len + 1}, add_to_set, &set);
    return set;
}

static int stop_at_any(unsigned term, unsigned long long from, unsigned long long to, unsigned flags, void *context)
{
    (void)term, (void)from, (void)to, (void)flags, (void)context;
    return 1;
}

bool terms_has_signature_mark(struct terms *terms, struct slice bytes)
{
    return scan_bytes(terms, terms->marks, bytes, stop_at_any, NULL);
}
