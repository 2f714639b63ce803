/* Finds near-copies by the bands of their sketches, without comparing every pair. */
#include "lib/skill/sketch.h"
#include "registry/store/store.h"

static bool find(struct registry *registry, struct arena *arena, const struct name *except, const char *sketch,
                 struct submission *out, unsigned *likeness, struct error *err)
{
    unsigned best = 0;
    *likeness = 0;
    for (unsigned band = 0; band < SKETCH_BANDS; band++) {
        struct rows rows;
        if (!db_select(registry->db, arena, SQL_BAND_MEMBERS,
                       VALUES(sketch_band(arena, sketch, band), except->owner, except->slug), &rows, err))
            return false;
        LIST_EACH (row, &rows) {
            unsigned alike = sketch_likeness(sketch, row_text(row, "sketch"));
            unsigned score = alike + (strcmp(row_text(row, "state"), state_name(STATE_PUBLISHED)) == 0 ? 100 : 0);
            if (alike < SKETCH_ALIKE || score <= best)
                continue;
            best = score;
            *likeness = alike;
            *out = submissions_from_row(arena, row);
        }
    }
    return true;
}

bool copies_file(struct registry *registry, struct arena *arena, struct submission *submission,
                 const struct bundle *bundle, struct error *err)
{
    const char *sketch = sketch_of(arena, bundle);
    struct submission nearest = {0};
    unsigned likeness;
    if (!find(registry, arena, &(struct name){"", "", NULL}, sketch, &nearest, &likeness, err))
        return false;
    submission->family = likeness ? nearest.family : submission->id;
    for (unsigned band = 0; band < SKETCH_BANDS; band++)
        if (!db_run(registry->db, SQL_BAND_ADD, VALUES(sketch_band(arena, sketch, band), submission->id), err))
            return false;
    return db_run(registry->db, SQL_SKETCH_PUT, VALUES(submission->id, sketch, submission->family), err);
}

bool copies_nearest(struct registry *registry, struct arena *arena, const struct submission *submission,
                    struct submission *out, unsigned *likeness, struct error *err)
{
    const char *sketch;
    return db_select_one(registry->db, arena, SQL_SKETCH_GET, VALUES(submission->id), &sketch, err) &&
           find(registry, arena, &submission->name, sketch, out, likeness, err);
}
