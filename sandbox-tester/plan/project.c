#include "sandbox-tester/plan/project.h"

#include "lib/base/map.h"
#include "lib/base/path.h"

/* Types with no sample of their own, and the one that they are given. Programs that read media go by the content. */
static const struct {
    const char *extensions, *sample;
} kindred[] = {
    {"md log text rst tex srt vtt", "txt"},
    {"jsonl sarif", "json"},
    {"yml", "yaml"},
    {"tsv", "csv"},
    {"htm", "html"},
    {"svg", "xml"},
    {"jpeg", "jpg"},
    {"webp", "png"},
    {"mp3 ogg m4a flac", "wav"},
    {"mov webm mkv", "mp4"},
    {"epub", "zip"},
    {"ts tsx jsx", "js"},
};

bool project_sample(struct slice path, struct slice *bytes)
{
    struct slice extension = path_extension(path);
    for (size_t i = 0; i < COUNT_OF(kindred); i++)
        extension = slice_among_nocase(extension, kindred[i].extensions) ? slice_of(kindred[i].sample) : extension;
    for (size_t i = 0; i < project_file_count; i++) {
        struct slice name = slice_of(project_files[i].path);
        *bytes = project_files[i].bytes;
        if (slice_take_prefix(&name, "sample.") && slice_is_nocase(extension, name.ptr))
            return true;
    }
    return false;
}

struct slice project_sample_skill(void)
{
    size_t i = 0;
    while (i + 1 < project_file_count && !bundle_is_main_name(path_name(slice_of(project_files[i].path))))
        i++;
    return project_files[i].bytes;
}

static struct slice top_of(struct slice path)
{
    return slice_range(path, 0, slice_span_until(path, "/"));
}

static bool is_projects_own(struct slice top)
{
    for (size_t i = 0; i < project_file_count; i++)
        if (slice_equal(top_of(slice_of(project_files[i].path)), top))
            return true;
    return false;
}

const char *project_locate(struct arena *arena, const struct bundle *bundle, const char *skill_folder, const char *path)
{
    struct slice inner;
    if (!path_within(slice_of(path), SLICE(PROJECT_FOLDER), &inner) || is_projects_own(top_of(inner)))
        return path;
    LIST_EACH (file, bundle_files(bundle))
        if (slice_equal(top_of(slice_of(file->path)), top_of(inner)))
            return arena_printf(arena, "%s/%.*s", skill_folder, SLICE_ARGS(inner));
    return path;
}

void project_add(struct arena *arena, struct jail_plan *plan)
{
    struct map linked = {0};
    for (size_t i = 0; i < project_file_count; i++)
        LIST_PUSH(arena, &plan->files,
                  {path_join(arena, PROJECT_FOLDER, project_files[i].path), project_files[i].bytes});
    LIST_EACH (file, bundle_files(plan->bundle)) {
        struct slice top = top_of(slice_of(file->path));
        if (!is_projects_own(top) && map_add(arena, &linked, top))
            LIST_PUSH(arena, &plan->links,
                      {arena_printf(arena, PROJECT_FOLDER "/%.*s", SLICE_ARGS(top)),
                       slice_of(arena_printf(arena, "%s/%.*s", plan->bundle_folder, SLICE_ARGS(top)))});
    }
}
