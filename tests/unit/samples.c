#include "tests/unit/samples.h"

struct files sample_files(struct fixture *f, const struct rule_sample *sample)
{
    struct files files = {0};
    struct buffer main = {.arena = f->arena};
    bool is_main = slice_is(slice_of(sample->file), "SKILL.md");
    buffer_add_text(&main, is_main ? "" : FRONTMATTER);
    if (is_main || !sample->file)
        buffer_add(&main, sample->text);
    LIST_PUSH(f->arena, &files, {"SKILL.md", buffer_slice(&main)});
    if (sample->file && !is_main)
        LIST_PUSH(f->arena, &files, {sample->file, sample->text});
    return files;
}
