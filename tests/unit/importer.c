#include "importer/fingerprint.h"
#include "importer/ignore.h"
#include "importer/source.h"
#include "lib/net/http.h"
#include "tests/unit/support.h"

static bool ignores(struct fixture *f, const char *text, const char *path)
{
    struct ignore_rules rules = {0};
    struct slice name = slice_of(path);
    bool is_folder = slice_take_suffix(&name, "/");
    ignore_add_file(f->arena, &rules, ".gitignore", slice_of(text));
    return ignore_match(&rules, name, is_folder) != NULL;
}

static void ignore_files_follow_git(void **state)
{
    struct fixture *f = *state;
    assert_true(ignores(f, "\xEF\xBB\xBF*.log\r\n", "deep/a.log"));
    assert_false(ignores(f, "*.log\n!keep.log\n", "keep.log"));
    assert_false(ignores(f, "/top", "deep/top"));
    assert_true(ignores(f, "build/", "src/build/"));
    assert_false(ignores(f, "build/", "src/build"));
    assert_true(ignores(f, "a/**/z", "a/z"));
    assert_true(ignores(f, "**/b/z", "a/b/b/z"));
    assert_false(ignores(f, "a/*.c", "a/b/c.c"));
    assert_false(ignores(f, "a/**", "a/"));
    assert_false(ignores(f, "# a", "# a"));
}

static const char *parsed(struct fixture *f, const char *text)
{
    static const char *const kinds[] = {"path", "url", "local-git", "git"};
    struct source s = {0};
    assert_ok(f, source_parse(f->arena, text, &s, &f->err));
    return arena_printf(f->arena, "%s %s [%s] [%s] %s", kinds[s.kind], s.location, s.ref ? s.ref : "",
                        s.path ? s.path : "", s.name);
}

static void sources_are_told_apart_by_their_form(void **state)
{
    struct fixture *f = *state;
    struct source source;
    assert_string_equal(parsed(f, "a/weather.tar.gz"), "path a/weather.tar.gz [] [] weather");
    assert_string_equal(parsed(f, "https://a.example/w.zip?x=1"), "url https://a.example/w.zip?x=1 [] [] w");
    assert_string_equal(parsed(f, "https://a.example/w.git"), "git https://a.example/w.git [] [] w");
    assert_string_equal(parsed(f, "git+file:///a%20b#v1:skills/w/"), "local-git /a b [v1] [skills/w] w");
    assert_string_equal(parsed(f, "https://github.com/o/r/tree/main/s/w"), "git https://github.com/o/r [main] [s/w] w");
    assert_string_equal(parsed(f, "https://github.com/o/r/archive/v1.zip"),
                        "url https://github.com/o/r/archive/v1.zip [] [] v1");
    assert_fails(f, source_parse(f->arena, "ftp://a.example/w.zip", &source, &f->err), "only https");
}

static void a_reported_url_loses_its_secrets(void **state)
{
    struct fixture *f = *state;
    assert_string_equal(http_public_url(f->arena, "git+https://me:p@ss@a.example/r?token=t#v1"),
                        "git+https://a.example/r#v1");
}

static void fingerprints_order_paths_as_their_clients_do(void **state)
{
    struct fixture *f = *state;
    struct files files =
        FILES(f, "SKILL.md", "x", "a/b.txt", "x", "scripts/run.sh", "x", "a-b.txt", "x", "a_b.txt", "x", ".env", "x");
    struct hashed_files hashed = {0};
    LIST_EACH (file, &files)
        LIST_PUSH(f->arena, &hashed, fingerprint_file(file));
    struct digest clawhub = fingerprint_of(FINGERPRINT_CLAWHUB, &hashed),
                  tree = fingerprint_of(FINGERPRINT_TREE, &hashed);
    assert_string_equal(clawhub.hex, "9fff6ed2bb3c74ccc8cba294e7765ff0fa28a05650241c56cc70111161487c65");
    assert_string_equal(tree.hex, "4ff7cbba14aa80a44b9797b727cf38880c452f4d767604ee4eac615ae5b38d09");
}

SUITE(importer, TEST(fingerprints_order_paths_as_their_clients_do), TEST(ignore_files_follow_git),
      TEST(sources_are_told_apart_by_their_form), TEST(a_reported_url_loses_its_secrets));
