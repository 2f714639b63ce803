#include "model/records.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/user.h"
#include "lib/skill/limits.h"

#include <inttypes.h>
#include <stdio.h>

#define ANSWERS "skillvet/models/answers"
#define CALLS "skillvet/models/calls" /* DAY+MODEL has the tokens of each call, one to a line */

static const char *path_for(struct arena *arena, const char *folder, const char *name)
{
    struct error lost;
    return user_path(arena, USER_DATA, folder, &folder, &lost) && fs_make_folders(AT_FDCWD, folder, 0700, &lost)
               ? path_join(arena, folder, name)
               : NULL;
}

const char *records_answer(struct arena *arena, const struct digest *key)
{
    const char *path = path_for(arena, ANSWERS, key->hex);
    struct slice text;
    struct error absent;
    return path && fs_read_file(arena, AT_FDCWD, path, MEGABYTE, &text, &absent) ? arena_string(arena, text) : NULL;
}

void records_keep_answer(const struct digest *key, const char *answer)
{
    AUTO_ARENA *arena = arena_open();
    const char *path = path_for(arena, ANSWERS, key->hex);
    struct error lost;
    bool kept = path && fs_replace_file(path, slice_of(answer), 0600, &lost);
    (void)kept;
}

void records_count_call(const char *model, uint64_t tokens)
{
    AUTO_ARENA *arena = arena_open();
    const char *path = path_for(arena, CALLS, arena_printf(arena, "%s+%s", clock_day(arena), model));
    AUTO_CLOSE int fd = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    if (fd >= 0)
        (void)dprintf(fd, "%" PRIu64 "\n", tokens);
}

bool records_spendings(struct arena *arena, struct spendings *out, struct error *err)
{
    struct fs_entries entries;
    const char *folder;
    *out = (struct spendings){0};
    if (!user_path(arena, USER_DATA, CALLS, &folder, err) || !fs_list_path(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        struct slice text, day, model, line;
        if (!fs_read_file(arena, AT_FDCWD, path_join(arena, folder, entry->name), LIMIT_REPORT_BYTES, &text, err))
            return false;
        slice_cut(slice_of(entry->name), '+', &day, &model);
        struct spending spending = {arena_string(arena, day), arena_string(arena, model), 0, 0};
        for (uint64_t tokens; slice_next(&text, '\n', &line); spending.calls++)
            spending.tokens += slice_to_number(line, &tokens) ? tokens : 0;
        LIST_PUSH(arena, out, spending);
    }
    return true;
}
