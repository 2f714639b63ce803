/* Finding skills by words. The index gives candidates, and their own terms give each its score. */
#include "lib/base/map.h"
#include "registry/store/search_terms.h"
#include "registry/store/store.h"

#include <math.h>

enum {
    MOST_WORDS = 16,
    MOST_GUESSES = 4,
    MOST_GUESSED_WORDS = 3,
    NEWEST_OF_A_TIER = 250,
    FEWEST_SCORED = 40,
    MOST_SCORED = 1000
};
enum { SHORTEST_PREFIX = 2, SHORTEST_TYPO = 4, SHORTEST_TWO_TYPOS = 8, LONGEST_WORD = 32 };

/* What a guess counts for, and how far below the best a result may be. */
static const double guess_share = 0.7, weakest_share = 0.3;

/* One stem that a word of the query may stand for. */
struct reading {
    size_t word;
    struct slice stem;
    double worth; /* the more, the rarer it is */
};

struct candidate {
    uint64_t number;
    double score;
    const struct row *row;
};
struct candidates LIST_OF(struct candidate);

struct search {
    struct registry *registry;
    struct arena *arena;
    size_t last_number;
    struct LIST_OF(struct reading) readings;
    struct candidates candidates;
};

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t count_typos(struct slice a, struct slice b)
{
    unsigned char steps[LONGEST_WORD + 1][LONGEST_WORD + 1];
    if (a.len > LONGEST_WORD || b.len > LONGEST_WORD)
        return SIZE_MAX;
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            size_t best = i + j;
            if (i && j)
                best = MIN(MIN(steps[i - 1][j], steps[i][j - 1]) + 1U,
                           steps[i - 1][j - 1] + (size_t)(a.ptr[i - 1] != b.ptr[j - 1]));
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                best = MIN(best, steps[i - 2][j - 2] + 1U);
            steps[i][j] = (unsigned char)best;
        }
    }
    return steps[a.len][b.len];
}

/* A tier that was cut short is taken to go on as densely as it began. */
static bool add_reading(struct search *s, size_t word, struct slice stem, double share, struct error *err)
{
    size_t first = s->candidates.count;
    double skills = 0, all = (double)s->last_number;
    for (unsigned tier = 1; tier <= TIERS; tier++) {
        const char *numbers, *term = arena_printf(s->arena, "\"%.*s%u\"", SLICE_ARGS(stem), tier);
        size_t count = 0;
        uint64_t number = 0;
        if (!db_select_one(s->registry->db, s->arena, SQL_SEARCH_TERM,
                           VALUES(term, db_number(s->arena, NEWEST_OF_A_TIER)), &numbers, err))
            return false;
        for (struct slice rest = slice_of(numbers), digits;
             slice_next_word(&rest, " ", &digits) && slice_to_number(digits, &number); count++)
            LIST_PUSH(s->arena, &s->candidates, {.number = number, .score = search_terms_tier_weight(tier)});
        skills +=
            (double)count * (count < NEWEST_OF_A_TIER ? 1 : all / MAX(all - (double)number, (double)NEWEST_OF_A_TIER));
    }
    double worth = share * log(1 + (MAX(all - skills, 0) + 0.5) / (skills + 0.5));
    for (size_t i = first; i < s->candidates.count; i++)
        s->candidates.items[i].score *= worth;
    LIST_PUSH(s->arena, &s->readings, {word, stem, worth});
    return true;
}

/* For a word that no name or description has: the nearest ones that do. Only the last word may be unfinished. */
static bool add_guesses(struct search *s, size_t word, struct slice stem, bool is_last, size_t *guessed,
                        struct error *err)
{
    const char *near;
    size_t most_typos = stem.len >= SHORTEST_TWO_TYPOS ? 2 : stem.len >= SHORTEST_TYPO, count = 0;
    if (stem.len < SHORTEST_PREFIX || !slice_only(stem, SET_LOWER) || *guessed == MOST_GUESSED_WORDS)
        return true;
    if (!db_select_one(s->registry->db, s->arena, SQL_SEARCH_WORDS_NEAR, VALUES(stem.ptr), &near, err))
        return false;
    *guessed += near != NULL;
    for (size_t typos = 1; typos <= MAX(most_typos, 1) && !count; typos++) {
        for (struct slice rest = slice_of(near), other; count < MOST_GUESSES && slice_next_word(&rest, " ", &other);) {
            if (!(is_last && slice_starts(other, stem.ptr)) && !(most_typos && count_typos(stem, other) == typos))
                continue;
            if (!add_reading(s, word, other, guess_share, err))
                return false;
            count++;
        }
    }
    return true;
}

static int by_number(const void *left, const void *right)
{
    return ORDER(((const struct candidate *)right)->number, ((const struct candidate *)left)->number);
}

static int by_score(const void *left, const void *right)
{
    int order = ORDER(((const struct candidate *)right)->score, ((const struct candidate *)left)->score);
    return order ? order : by_number(left, right);
}

static bool find_candidates(struct search *s, const char *words, struct error *err)
{
    struct stems stems;
    struct map seen = {0};
    size_t guessed = 0, kept = 0;
    if (!search_terms_of_query(s->registry->db, s->arena, words, &stems, err) ||
        !store_count(s->registry, SQL_SKILLS_LAST, NO_VALUES, &s->last_number, err))
        return false;
    for (size_t i = 0; i < stems.count && seen.count < MOST_WORDS; i++)
        if (map_add(s->arena, &seen, stems.items[i].stem) &&
            !(add_reading(s, i, stems.items[i].stem, 1, err) &&
              add_guesses(s, i, stems.items[i].stem, i + 1 == stems.count, &guessed, err)))
            return false;
    LIST_SORT(&s->candidates, by_number);
    LIST_EACH (candidate, &s->candidates) {
        if (kept && s->candidates.items[kept - 1].number == candidate->number)
            s->candidates.items[kept - 1].score += candidate->score;
        else
            s->candidates.items[kept++] = *candidate;
    }
    s->candidates.count = kept;
    LIST_SORT(&s->candidates, by_score);
    return true;
}

/* Each word counts once, by its best reading. */
static double score_of(const struct search *s, struct slice terms)
{
    double sum = 0, best = 0;
    LIST_EACH (reading, &s->readings) {
        if (reading != s->readings.items && reading->word != reading[-1].word) {
            sum += best;
            best = 0;
        }
        double score = reading->worth * search_terms_weight(terms, reading->stem);
        best = MAX(best, score);
    }
    return sum + best;
}

/* It goes on down the candidates while too many of them are others' private skills. */
static bool score_candidates(const struct search *s, size_t wanted, struct candidates *out, struct error *err)
{
    for (size_t next = 0, end = MIN(s->candidates.count, MOST_SCORED); next < end && out->count < wanted;) {
        struct buffer numbers = {.arena = s->arena};
        struct rows rows;
        for (size_t last = MIN(next + wanted, end); next < last; next++)
            buffer_printf(&numbers, "%s%zu", numbers.len ? "," : "[", (size_t)s->candidates.items[next].number);
        buffer_add_byte(&numbers, ']');
        if (!db_select(s->registry->db, s->arena, SQL_SKILLS_NUMBERED,
                       VALUES(store_tenant(s->registry), buffer_string(&numbers)), &rows, err))
            return false;
        LIST_EACH (row, &rows)
            LIST_PUSH(s->arena, out,
                      {row_number(row, "number", 0), score_of(s, slice_of(row_text(row, "terms"))), row});
    }
    LIST_SORT(out, by_score);
    return true;
}

bool store_search(struct registry *registry, struct arena *arena, const char *words, size_t limit, struct releases *out,
                  struct error *err)
{
    struct search search = {.registry = registry, .arena = arena};
    struct name name = name_in_query(arena, words);
    struct candidates scored = {0};
    struct map seen = {0};
    struct rows named;
    *out = (struct releases){0};
    limit = MIN(limit, SEARCH_RESULTS);
    if (strcmp(words, SEARCH_NEWEST) == 0)
        return skills_page(registry, arena, &(struct skills_range){.prefix = "", .limit = limit}, out, err);
    if (!db_select(registry->db, arena, SQL_SKILLS_OF_SLUG,
                   VALUES(store_tenant(registry), name.slug, db_number(arena, limit), name.owner), &named, err) ||
        !find_candidates(&search, name.owner || name.version ? name.slug : words, err) ||
        !score_candidates(&search, MAX(limit, FEWEST_SCORED), &scored, err))
        return false;
    LIST_EACH (row, &named)
        if (map_add(arena, &seen, slice_of(row_text(row, "submission"))))
            LIST_PUSH(arena, out, skills_from_row(row));
    LIST_EACH (candidate, &scored)
        if (out->count < limit && candidate->score >= weakest_share * scored.items[0].score &&
            map_add(arena, &seen, slice_of(row_text(candidate->row, "submission"))))
            LIST_PUSH(arena, out, skills_from_row(candidate->row));
    return true;
}
