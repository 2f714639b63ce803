#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/base/terminal.h"
#include "lib/base/utf8.h"
#include "lib/base/yaml.h"
#include "tests/unit/support.h"

static void slices_clamp_instead_of_overrunning(void **state)
{
    struct fixture *f = *state;
    struct slice text = SLICE("abc"), taken;
    assert_slice(f, slice_range(text, 1, 99), "bc");
    assert_slice(f, slice_range(text, 99, 1), "");
    assert_int_equal(slice_at(text, 3), 0);
    assert_false(slice_take(&text, 4, &taken));
    assert_false(slice_ends(text, "xabc"));
    assert_null(arena_string(f->arena, SLICE("a\0b")));
}

static void a_growing_list_keeps_its_items_beside_other_large_blocks(void **state)
{
    struct fixture *f = *state;
    struct LIST_OF(size_t) up = {0}, down = {0};
    for (size_t i = 0; i < 50000; i++) {
        LIST_PUSH(f->arena, &up, i);
        LIST_PUSH(f->arena, &down, ~i);
    }
    for (size_t i = 0; i < up.count; i++)
        assert_true(up.items[i] == i && down.items[i] == ~i);
}

static void a_map_finds_what_was_put_after_growing(void **state)
{
    struct fixture *f = *state;
    struct map map = {0};
    for (int i = 0; i < 1000; i++)
        assert_true(map_add(f->arena, &map, slice_of(arena_printf(f->arena, "key %d", i))));
    assert_false(map_add(f->arena, &map, SLICE("key 7")));
    assert_null(map_get(&map, SLICE("key 1000")));
}

static void paths_normalise_without_leaving_the_root(void **state)
{
    struct fixture *f = *state;
    struct slice inner;
    assert_slice(f, path_normalise(f->arena, SLICE("/a//b/./../c/")), "/a/c");
    assert_slice(f, path_normalise(f->arena, SLICE("/../..")), "/");
    assert_slice(f, path_normalise(f->arena, SLICE("a/../../b")), "../b");
    assert_false(path_within(SLICE("/home/username"), SLICE("/home/user"), &inner));
}

static void terminal_text_cannot_act_or_hide(void **state)
{
    struct fixture *f = *state;
    assert_string_equal(terminal_safe(f->arena, "a\033[2J\n\xC2\x9B\xFF"), "a<U+001B>[2J<U+000A><U+009B>\\xFF");
    assert_string_equal(terminal_safe(f->arena, "a\xE2\x80\x8B\xF3\xA0\x81\x81"), "a<U+200B><U+E0041>");
    assert_string_equal(terminal_safe(f->arena, "天气 ❤️ é"), "天气 ❤️ é");
}

static void a_long_context_does_not_push_out_the_cause(void **state)
{
    struct fixture *f = *state;
    error_set(&f->err, ERROR_INPUT, "the cause");
    error_prefix(&f->err, "%2000s", "context");
    assert_true(slice_ends(slice_of(f->err.message), ": the cause"));
}

static void yaml_aliases_are_shared_and_depth_is_bounded(void **state)
{
    struct fixture *f = *state;
    const struct node *root = NULL;
    size_t line = 0;
    assert_ok(f, yaml_read(f->arena, SLICE("a: &x [1, 2]\nb: *x\n"), 4, &root, &line, &f->err));
    assert_ptr_equal(node_get(root, "a"), node_get(root, "b"));
    assert_fails(f, yaml_read(f->arena, SLICE("a: &x [*x]"), 4, &root, &line, &f->err), "no earlier anchor");
    assert_fails(f, yaml_read(f->arena, SLICE("[[[[[1]]]]]"), 4, &root, &line, &f->err), "depth limit");
    assert_fails(f, yaml_read(f->arena, SLICE("a: 1\nb: 2\na: 3"), 4, &root, &line, &f->err), "'a' appears twice");
    assert_int_equal(line, 3);
}

static void pushing_to_a_view_leaves_what_it_views_alone(void **state)
{
    struct fixture *f = *state;
    const char *viewed[] = {"a", "b", "c"};
    struct strings view = {viewed, 2, 0};
    LIST_PUSH(f->arena, &view, "new");
    assert_string_equal(viewed[2], "c");
    assert_string_equal(view.items[1], "b");
    assert_string_equal(view.items[2], "new");
}

SUITE(base, TEST(pushing_to_a_view_leaves_what_it_views_alone), TEST(slices_clamp_instead_of_overrunning),
      TEST(a_growing_list_keeps_its_items_beside_other_large_blocks), TEST(a_map_finds_what_was_put_after_growing),
      TEST(paths_normalise_without_leaving_the_root), TEST(terminal_text_cannot_act_or_hide),
      TEST(a_long_context_does_not_push_out_the_cause), TEST(yaml_aliases_are_shared_and_depth_is_bounded));
