#include "client/open.h"
#include "lib/base/path.h"
#include "registry/store/store.h"
#include "scanner/prose/document.h"
#include "server/site/markdown.h"
#include "tests/unit/support.h"

#include <sqlite3.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

DEFINE_CLEANUP(sqlite_cleanup, sqlite3 *, sqlite3_close)

#define RELEASE "INSERT INTO releases SELECT NULL, owner, slug, version, digest, id, '' FROM submissions"
#define APPROVAL "INSERT INTO decisions SELECT NULL, id, digest, 'approve', 'r', NULL, '' FROM submissions;"

static struct registry *open_registry(struct fixture *f)
{
    struct registry *registry = NULL;
    assert_ok(f, registry_open(path_join(f->arena, f->folder.path, "registry"), RIGHTS_OPERATOR, &registry, &f->err) &&
                     registry_create(registry, &f->err));
    return registry;
}

static struct submission submit(struct fixture *f, struct registry *registry, const char *author, bool sandboxed)
{
    const struct bundle *bundle = bundle_of(f, FILES(f, "SKILL.md", FRONTMATTER));
    struct report report = {.source = "s",
                            .name = "sample",
                            .digest = *bundle_digest(bundle),
                            .rules = digest_of(SLICE("")),
                            .has_run[STAGE_SCAN] = true,
                            .has_run[STAGE_SANDBOX] = sandboxed};
    struct submission submission = {0};
    bool is_new;
    assert_ok(f, registry_submit(registry, f->arena, &(struct submit_request){bundle, &report, .submitter = author},
                                 &submission, &is_new, &f->err));
    return submission;
}

static bool act(struct fixture *f, struct registry *registry, enum action action, const char *id, const char *actor)
{
    struct submission after;
    return registry_act(registry, f->arena, &(struct action_request){.action = action, .id = id, .actor = actor},
                        &after, &f->err);
}

/* As someone with the sqlite3 shell would: past all of our C, and with foreign keys off. */
static bool raw(struct fixture *f, const char *sql)
{
    CLEANUP(sqlite_cleanup) sqlite3 *db = NULL;
    assert_int_equal(sqlite3_open(path_join(f->arena, f->folder.path, "registry/registry.db"), &db), SQLITE_OK);
    bool ran = sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
    error_set(&f->err, ERROR_REFUSED, "%s", sqlite3_errmsg(db));
    return ran;
}

static void every_query_prepares_against_the_migrated_schema(void **state)
{
    struct fixture *f = *state;
    registry_close(open_registry(f));
    for (size_t i = 0; i < COUNT_OF(sql_client_migrations); i++)
        assert_ok(f, raw(f, sql_client_migrations[i]));
    for (size_t i = 0; i < QUERY_COUNT; i++)
        assert_ok(f, raw(f, arena_printf(f->arena, "EXPLAIN %s", sql_queries[i])));
}

static void the_schema_refuses_a_release_without_a_sandbox_result(void **state)
{
    struct fixture *f = *state;
    AUTO_REGISTRY *registry = open_registry(f);
    assert_fails(f, act(f, registry, ACTION_APPROVE, submit(f, registry, "author", false).id, "reviewer"),
                 "not fully vetted");
    assert_fails(f, raw(f, APPROVAL RELEASE), "a scan and a sandbox result");
}

static void the_schema_refuses_a_release_without_an_approval_of_that_digest(void **state)
{
    struct fixture *f = *state;
    AUTO_REGISTRY *registry = open_registry(f);
    submit(f, registry, "author", true);
    assert_fails(f, raw(f, RELEASE), "an approval of its digest");
    assert_fails(
        f, raw(f, "INSERT INTO decisions SELECT NULL, id, 'other', 'approve', 'r', NULL, '' FROM submissions;" RELEASE),
        "an approval of its digest");
    assert_fails(f, raw(f, "UPDATE submissions SET state = 'published'"), "only with its release");
    assert_fails(f, raw(f, "UPDATE submissions SET digest = 'other'"), "never change");
    assert_ok(f, raw(f, APPROVAL RELEASE));
    assert_fails(f, raw(f, "UPDATE releases SET digest = 'other'"), "never changes");
    assert_fails(f, raw(f, "REPLACE INTO releases SELECT * FROM releases"), "never changes");
    assert_fails(f, raw(f, "DELETE FROM audit"), "append-only");
}

static void self_review_is_a_setting_and_only_the_author_withdraws(void **state)
{
    struct fixture *f = *state;
    AUTO_REGISTRY *registry = open_registry(f);
    const char *id = submit(f, registry, "author", true).id;
    assert_ok(f, fs_replace_file(path_join(f->arena, f->folder.path, "registry/policy.yaml"),
                                 SLICE("review: {self-review: false}"), 0644, &f->err));
    assert_fails(f, act(f, registry, ACTION_APPROVE, id, "author"), "their own submission");
    assert_fails(f, act(f, registry, ACTION_WITHDRAW, id, "reviewer"), "only by author");
    assert_ok(f, act(f, registry, ACTION_APPROVE, id, "reviewer"));
}

static void a_slug_that_two_owners_have_needs_its_owner(void **state)
{
    struct fixture *f = *state;
    AUTO_REGISTRY *registry = open_registry(f);
    struct releases releases;
    assert_ok(f, act(f, registry, ACTION_APPROVE, submit(f, registry, "first", true).id, "reviewer"));
    assert_ok(f, act(f, registry, ACTION_APPROVE, submit(f, registry, "second", true).id, "reviewer"));
    assert_fails(f, registry_releases(registry, f->arena, &(struct name){.slug = "sample"}, &releases, &f->err),
                 "first/sample or second/sample");
    assert_ok(f, registry_releases(registry, f->arena, &(struct name){"second", "sample", NULL}, &releases, &f->err));
}

/* The manual's table of states, for a clean submission. NULL is a refusal. */
static const char *state_after(const char *state, enum action action)
{
    bool waits = strcmp(state, "in-review") == 0, is_open = waits || strcmp(state, "changes-requested") == 0;
    const char *after[] = {[ACTION_APPROVE] = waits ? "published" : NULL,
                           [ACTION_REJECT] = is_open ? "rejected" : NULL,
                           [ACTION_REQUEST_CHANGES] = waits ? "changes-requested" : NULL,
                           [ACTION_AMEND] = NULL, /* which changes nothing here */
                           [ACTION_APPEAL] = NULL,
                           [ACTION_WITHDRAW] = is_open ? "withdrawn" : NULL};
    return after[action];
}

static void random_actions_follow_the_states_and_only_approval_reaches_the_log(void **state)
{
    struct fixture *f = *state;
    AUTO_REGISTRY *registry = open_registry(f);
    uint64_t seed = 1;
    size_t published = 0;
    for (int round = 0; round < 30; round++) {
        const char *author = arena_printf(f->arena, "a%d", round);
        struct submission now = submit(f, registry, author, true);
        for (int step = 0; step < 5; step++) {
            enum action action = next_random(&seed) % (ACTION_WITHDRAW + 1);
            const char *before = state_name(now.state), *expected = state_after(before, action);
            struct action_request request = {action, now.id, action >= ACTION_APPEAL ? author : "reviewer",
                                             .reason = "r"};
            struct strings log;
            assert_int_equal(registry_act(registry, f->arena, &request, &(struct submission){0}, &f->err),
                             expected != NULL);
            assert_ok(f, registry_submission(registry, f->arena, now.id, &now, &f->err));
            assert_string_equal(state_name(now.state), expected ? expected : before);
            published += expected && action == ACTION_APPROVE;
            assert_ok(f, registry_log(registry, f->arena, 0, 1000, &log, &f->err));
            size_t logged = 0;
            LIST_EACH (entry, &log)
                logged += strstr(*entry, "\"publish\"") != NULL;
            assert_int_equal(logged, published);
        }
    }
    assert_true(published > 3);
}

static void a_page_holds_nothing_from_beyond_its_source(void **state)
{
    struct fixture *f = *state;
    struct slice text = SLICE("\ne\0* [<\x9f"
                              "cript?\xf3;\0 amg](,h?;");
    assert_true(markdown_tokens(f->arena, arena_copy(f->arena, text)).len < 20 * text.len);
}

static void markdown_is_not_read_beyond_its_end(void **state)
{
    static const char *const endings[] = {"[a](b", "[a](", "- [a](b \"c\"", "# [a](b", "text\n6"};
    struct fixture *f = *state;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(memory != MAP_FAILED && mprotect(memory + page, page, PROT_NONE) == 0);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct slice ending = slice_of(endings[i]);
        struct text text = {.bytes = {memcpy(memory + page - ending.len, ending.ptr, ending.len), ending.len},
                            .language = LANGUAGE_TEXT};
        struct paragraphs paragraphs = document_paragraphs(f->arena, &text);
        assert_int_equal(LIST_LAST(&paragraphs)->source.end, ending.len);
        assert_true(slice_contains(markdown_tokens(f->arena, text.bytes), endings[i] + ending.len - 1));
    }
    munmap(memory, 2 * page);
}

static void a_registry_opened_with_no_rights_shows_no_submission(void **state)
{
    struct fixture *f = *state;
    AUTO_REGISTRY *registry = open_registry(f), *stranger = NULL;
    struct submission made = submit(f, registry, "ann", true), found;
    assert_ok(f, registry_open(registry_location(registry), (enum registry_rights)0, &stranger, &f->err));
    assert_ok(f, registry_submission(registry, f->arena, made.id, &found, &f->err));
    assert_false(registry_submission(stranger, f->arena, made.id, &found, &f->err));
}

static sqlite3 *last_connection;
static int connections;

static int note_connection(sqlite3 *handle, char **message, const void *routines)
{
    (void)message, (void)routines;
    last_connection = handle;
    connections++;
    return SQLITE_OK;
}

static void a_checkpoint_is_made_only_under_a_second_connections_lock(void **state)
{
    struct fixture *f = *state;
    struct stat status;
    registry_close(open_registry(f));
    sqlite3_auto_extension((void (*)(void))note_connection);
    AUTO_REGISTRY *registry = open_registry(f);
    int before = connections;
    int result = sqlite3_exec(last_connection, "CREATE TABLE filler AS SELECT zeroblob(8000000)", NULL, NULL, NULL);
    sqlite3_reset_auto_extension();
    assert_int_equal(result, SQLITE_OK);
    assert_int_equal(connections, before + 1);
    assert_int_equal(stat(path_join(f->arena, registry_location(registry), "registry.db"), &status), 0);
    assert_true(status.st_size > 8000000);
}

SUITE(registry, TEST(a_registry_opened_with_no_rights_shows_no_submission),
      TEST(a_checkpoint_is_made_only_under_a_second_connections_lock),
      TEST(a_page_holds_nothing_from_beyond_its_source), TEST(markdown_is_not_read_beyond_its_end),
      TEST(random_actions_follow_the_states_and_only_approval_reaches_the_log),
      TEST(every_query_prepares_against_the_migrated_schema),
      TEST(the_schema_refuses_a_release_without_a_sandbox_result),
      TEST(the_schema_refuses_a_release_without_an_approval_of_that_digest),
      TEST(self_review_is_a_setting_and_only_the_author_withdraws), TEST(a_slug_that_two_owners_have_needs_its_owner));
