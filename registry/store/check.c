/* Whether a registry's database, files, keys and policy are whole and agree. */
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "registry/store/keyring.h"

#include <errno.h>
#include <unistd.h>

struct check {
    struct registry *registry;
    struct arena *arena;
    struct registry_problems *problems;
};

static void add_problem(struct check *c, const char *part, const char *detail, const char *fix)
{
    LIST_PUSH(c->arena, c->problems, {part, arena_text(c->arena, detail), fix, false});
}

static bool check_contents(struct check *c, struct error *err)
{
    struct strings faults, digests;
    if (!db_select_texts(c->registry->db, c->arena, SQL_INTEGRITY, NO_VALUES, &faults, err) ||
        !db_select_texts(c->registry->db, c->arena, SQL_DIGESTS_ALL, NO_VALUES, &digests, err))
        return false;
    LIST_EACH (fault, &faults)
        add_problem(c, "contents", *fault, NULL);
    LIST_EACH (text, &digests) {
        AUTO_ARENA *scratch = arena_open();
        struct digest digest = {0};
        const struct bundle *bundle;
        if (!digest_parse(slice_of(*text), &digest) || !registry_bundle(c->registry, scratch, &digest, &bundle, err))
            add_problem(c, "contents", arena_printf(scratch, "the files of %s are missing or damaged", *text), NULL);
    }
    return true;
}

/* A person's key was made here only if its public half is here. The root's may have been taken offline. */
static void check_key(struct check *c, const struct listed_key *entry)
{
    const char *path = keyring_file(c->arena, c->registry, entry, false);
    struct public_key held;
    struct error problem;
    bool was_made_here = key_read_public(keyring_file(c->arena, c->registry, entry, true), &held, &problem) &&
                         key_equal(&held, &entry->key);
    bool is_root = strcmp(entry->role, KEYRING_ROOT) == 0, is_own = strcmp(entry->role, ROLE_REGISTRY) == 0;
    if (!is_root && !is_own && !was_made_here)
        return;
    if (access(path, R_OK) != 0 && errno == EACCES) /* another user's */
        return;
    if (fs_exists(path)) {
        if (!key_check_file(path, &entry->key, &problem))
            add_problem(c, "keys", problem.message, NULL);
        return;
    }
    const char *fix =
        is_own ? NULL
               : "Restore it from a backup. If it is kept elsewhere on purpose, remove the .pub file beside it too.";
    if (is_root && !was_made_here)
        return;
    add_problem(c, "keys", arena_printf(c->arena, "the secret key %s is missing", path), fix);
    LIST_LAST(c->problems)->is_warning = !is_own && strcmp(entry->role, ROLE_REVIEWER) != 0;
}

static bool check_keys(struct check *c, struct error *err)
{
    struct listed_key root = {.role = KEYRING_ROOT};
    struct slice text;
    struct keylist list;
    if (!registry_trust(c->registry, c->arena, &root.key, &text, err) ||
        !keylist_verify(c->arena, text, &root.key, &list, err))
        return false;
    check_key(c, &root);
    LIST_EACH (entry, &list.keys)
        if (entry->status == KEY_ACTIVE)
            check_key(c, entry);
    return true;
}

bool registry_check(struct registry *registry, struct arena *arena, struct registry_problems *problems,
                    struct error *err)
{
    struct check c = {registry, arena, problems};
    const struct policy *policy;
    if (!registry_check_local(registry, "a check of the files", err))
        return false;
    if (!registry_policy(arena, registry->folder, &policy, err))
        add_problem(&c, "policy", err->message, "Correct that file. Until then nothing can be submitted or approved.");
    if (registry->exists)
        return check_keys(&c, err) && check_contents(&c, err);
    if (fs_exists(path_join(arena, registry->folder, "objects")) ||
        fs_exists(path_join(arena, registry->folder, "keys/registry.pub")))
        add_problem(&c, "contents", arena_printf(arena, "%s/" STORE_DATABASE " is missing", registry->named), NULL);
    return true;
}
