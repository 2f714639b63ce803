#include "lib/skill/protected.h"

#include "generated/rule_lists.h"
#include "lib/base/path.h"

#include <strings.h>

enum match { MATCH_NONE, MATCH_BEGUN, MATCH_WHOLE };

static bool same_letters(struct slice a, struct slice b)
{
    return a.len == b.len && strncasecmp(a.ptr, b.ptr, a.len) == 0;
}

static bool name_matches(struct slice name, struct slice pattern)
{
    struct slice start, end;
    if (!slice_cut(pattern, '*', &start, &end))
        return same_letters(name, pattern);
    return name.len >= start.len + end.len && same_letters(slice_range(name, 0, start.len), start) &&
           same_letters(slice_from(name, name.len - end.len), end);
}

/* Compares from the start of both. After a whole match, `*below` is the rest of the path. */
static enum match match_here(struct slice path, struct slice pattern, struct slice *below)
{
    bool skips = false;
    for (struct slice wanted, name; slice_next_word(&pattern, "/", &wanted);) {
        if (slice_is(wanted, "**")) {
            skips = true;
            continue;
        }
        do {
            if (!slice_next_word(&path, "/", &name))
                return MATCH_BEGUN;
        } while (skips && !name_matches(name, wanted));
        if (!name_matches(name, wanted))
            return MATCH_NONE;
        skips = false;
    }
    *below = path;
    return MATCH_WHOLE;
}

/* The best match at any depth. */
static enum match match(struct slice path, const char *patterns, struct slice *below)
{
    enum match best = MATCH_NONE;
    for (struct slice rest = slice_of(patterns), pattern; slice_next(&rest, ' ', &pattern);) {
        struct slice first = slice_range(pattern, 0, slice_find_byte(pattern, '/')), tail = path, name;
        for (struct slice from = tail; slice_next(&tail, '/', &name); from = tail) {
            enum match here = name_matches(name, first) ? match_here(from, pattern, below) : MATCH_NONE;
            if (here == MATCH_WHOLE)
                return here;
            best = here > best ? here : best;
        }
    }
    return best;
}

bool protected_matches(struct slice path, const char *patterns)
{
    return match(path, patterns, &(struct slice){0}) == MATCH_WHOLE;
}

bool protected_is_hidden(struct slice path)
{
    bool is_sample = protected_matches(path_name(path), list_sample_names);
    return protected_matches(is_sample ? path_parent(path) : path, list_hidden_paths);
}

static struct slice below_work_folders(struct slice path)
{
    for (struct slice below; match(path, list_work_folders, &below) == MATCH_WHOLE;)
        path = below;
    return path;
}

bool protected_is_read_only(struct slice path)
{
    /* Git takes any folder with a HEAD for a repository, and obeys the settings beside it. */
    bool starts_repository = slice_is_nocase(path_name(path), ".git") ||
                             (slice_is(path_name(path), "HEAD") && !protected_matches(path, ".git"));
    return starts_repository || protected_matches(below_work_folders(path), list_read_only_paths);
}

bool protected_leads_on(struct slice path)
{
    struct slice below;
    return match(path, list_hidden_paths, &below) != MATCH_NONE ||
           match(below_work_folders(path), list_read_only_paths, &below) != MATCH_NONE;
}
