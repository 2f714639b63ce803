#include "runner/meter.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/user.h"

#include <errno.h>
#include <sys/mman.h>

#define COUNTS_FOLDER "skillvet/usage"

enum { FORMAT = 1 };

const struct meter_terms meter_terms[METER_KINDS] = {{"runs", "runs", AMOUNT_COUNT, 1},
                                                     {"cpu", "of CPU time", AMOUNT_SECONDS, 1000},
                                                     {"requests", "requests", AMOUNT_COUNT, 1},
                                                     {"bytes", "of traffic", AMOUNT_BYTES, 1}};

/* In this machine's byte order. */
struct counts {
    _Atomic uint64_t format, of[METER_KINDS];
};

/* No owner's name has a plus in it. */
static const char *file_name(struct arena *arena, const char *skill)
{
    return arena_printf(arena, "%.*s+%.*s", SLICE_ARGS(path_parent(slice_of(skill))),
                        SLICE_ARGS(path_name(slice_of(skill))));
}

static bool caps_path(struct arena *arena, const char *skill, const char **out, struct error *err)
{
    return user_path(arena, USER_CONFIG, arena_printf(arena, "skillvet/caps/%s.json", file_name(arena, skill)), out,
                     err);
}

bool meter_caps(const char *skill, uint64_t caps[METER_KINDS], struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = NULL;
    const char *path;
    if (!caps_path(arena, skill, &path, err) ||
        (fs_exists(path) && !json_load_ours(path, FORMAT, "the file of caps", &json, err)))
        return false;
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++)
        caps[kind] = json_object_get(json, meter_terms[kind].name)
                         ? (uint64_t)MAX(0, json_get_number(json, meter_terms[kind].name))
                         : METER_NO_CAP;
    return true;
}

bool meter_set_caps(const char *skill, const uint64_t caps[METER_KINDS], struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = json_pack("{s:i}", "format", FORMAT);
    const char *path;
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++)
        if (caps[kind] != METER_NO_CAP)
            json_object_set_new(json, meter_terms[kind].name, json_integer((json_int_t)caps[kind]));
    return caps_path(arena, skill, &path, err) && json_save(path, json, err);
}

bool meter_fail(const char *skill, enum meter_kind kind, const struct gauge *gauge, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct meter_terms *terms = &meter_terms[kind];
    return fail(
        err, ERROR_QUOTA,
        "%s has reached its cap of %s %s a day, which resets at midnight UTC; `skillvet usage cap %s --%s` changes it",
        skill, amount_format(arena, gauge->cap / terms->scale, terms->unit), terms->words, skill, terms->name);
}

static bool map_counts(const char *skill, struct counts **out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *folder;
    if (!user_path(arena, USER_DATA, path_join(arena, COUNTS_FOLDER, clock_day(arena)), &folder, err) ||
        !fs_make_folders(AT_FDCWD, folder, 0700, err))
        return false;
    const char *path = path_join(arena, folder, file_name(arena, skill));
    AUTO_CLOSE int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    /* Allocated now, or a full disk would be a SIGBUS later. */
    errno = fd < 0 ? errno : posix_fallocate(fd, 0, sizeof **out);
    *out = errno ? MAP_FAILED : mmap(NULL, sizeof **out, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (*out == MAP_FAILED)
        return fail_errno(err, "counting usage in %s", path);
    if ((*out)->format > FORMAT)
        return fail(err, ERROR_INPUT, "%s is damaged, or from a newer skillvet", path);
    (*out)->format = FORMAT;
    return true;
}

bool meter_start(const char *skill, struct gauge gauges[METER_KINDS], struct error *err)
{
    uint64_t caps[METER_KINDS];
    struct counts *counts;
    bool has_cap = false;
    if (!meter_caps(skill, caps, err))
        return false;
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++)
        has_cap = has_cap || caps[kind] != METER_NO_CAP;
    /* On a full disk, a run that has no cap goes uncounted. */
    static struct counts unsaved;
    if (!map_counts(skill, &counts, err)) {
        if (has_cap || err->kind != ERROR_SYSTEM)
            return false;
        counts = &unsaved;
    }
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++) {
        uint64_t scale = meter_terms[kind].scale;
        gauges[kind] = (struct gauge){&counts->of[kind], MIN(caps[kind], METER_NO_CAP / scale) * scale};
    }
    /* A run that makes no request is not held to the caps on the network. */
    if (counts->of[METER_CPU] >= gauges[METER_CPU].cap)
        return meter_fail(skill, METER_CPU, &gauges[METER_CPU], err);
    return gauge_spend(&gauges[METER_RUNS], 1) || meter_fail(skill, METER_RUNS, &gauges[METER_RUNS], err);
}

bool meter_read(struct arena *arena, struct readings *out, struct error *err)
{
    struct fs_entries days, skills;
    const char *root;
    *out = (struct readings){0};
    if (!user_path(arena, USER_DATA, COUNTS_FOLDER, &root, err) || !fs_list_path(arena, root, &days, err))
        return false;
    LIST_EACH (day, &days) {
        if (!fs_list_path(arena, path_join(arena, root, day->name), &skills, err))
            return false;
        LIST_EACH (skill, &skills) {
            struct slice bytes, owner, slug;
            if (!fs_read_file(arena, AT_FDCWD, arena_printf(arena, "%s/%s/%s", root, day->name, skill->name),
                              sizeof(struct counts), &bytes, err))
                return false;
            slice_cut(slice_of(skill->name), '+', &owner, &slug);
            struct reading reading = {
                day->name, arena_printf(arena, "%.*s/%.*s", SLICE_ARGS(owner), SLICE_ARGS(slug)), {0}};
            bytes = slice_from(bytes, offsetof(struct counts, of));
            memcpy(reading.counts, bytes.ptr, bytes.len);
            LIST_PUSH(arena, out, reading);
        }
    }
    return true;
}
