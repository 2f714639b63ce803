#include "runner/enforce/guard.h"

#include "generated/rule_lists.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/bundle.h"
#include "lib/skill/protected.h"
#include "sandbox-tester/plan/decoy.h"

#include <fcntl.h>

static void follow_links(struct guard *guard, const char *folder, const char *patterns, struct strings *into)
{
    AUTO_ARENA *scratch = arena_open();
    for (struct slice rest = slice_of(patterns), name; slice_next(&rest, ' ', &name);) {
        const char *path = path_join(scratch, folder, arena_string(scratch, name));
        if (!slice_contains(name, "*") && fs_read_link(scratch, AT_FDCWD, path))
            LIST_PUSH(guard->arena, into, arena_text(guard->arena, fs_real_path(scratch, path)));
    }
}

void guard_add_project(struct guard *guard, const char *folder)
{
    LIST_PUSH(guard->arena, &guard->projects, folder);
    follow_links(guard, folder, list_hidden_paths, &guard->secrets);
    follow_links(guard, folder, list_read_only_paths, &guard->read_only);
    follow_links(guard, folder, list_workspace_names, &guard->read_only);
    follow_links(guard, folder, ".git/hooks .git/config", &guard->read_only);
}

static bool lies_within(const char *path, const struct strings *folders)
{
    LIST_EACH (folder, folders)
        if (path_is_within(path, *folder))
            return true;
    return false;
}

static bool holds_any(const char *folder, const struct strings *paths)
{
    LIST_EACH (path, paths)
        if (path_is_within(*path, folder))
            return true;
    return false;
}

/* As the table of decoys names it. */
static struct slice from_home(const struct guard *guard, struct arena *arena, const char *path)
{
    struct slice inner;
    bool is_at_home = path_within(slice_of(path), slice_of(guard->home), &inner);
    return slice_of(is_at_home ? arena_printf(arena, "~/%.*s", SLICE_ARGS(inner)) : path);
}

bool guard_is_secret(const struct guard *guard, const char *path)
{
    AUTO_ARENA *arena = arena_open();
    enum decoy_class class = decoy_classify(from_home(guard, arena, path));
    return decoy_is_secret(class) || protected_is_hidden(slice_of(path)) ||
           protected_matches(slice_of(path), list_system_secrets) || lies_within(path, &guard->secrets);
}

static bool is_workspace(const struct guard *guard, struct arena *arena, const char *folder)
{
    LIST_EACH (project, &guard->projects)
        if (strcmp(*project, folder) == 0)
            return true;
    return protected_matches(path_name(slice_of(folder)), "workspace*") ||
           fs_exists(path_join(arena, folder, "SOUL.md"));
}

static bool is_read_only(const struct guard *guard, const char *path)
{
    AUTO_ARENA *arena = arena_open();
    enum decoy_class class = decoy_classify(from_home(guard, arena, path));
    if (decoy_is_read_only(class) || protected_is_read_only(slice_of(path)) || lies_within(path, &guard->read_only))
        return true;
    for (struct slice part = slice_of(path); part.len > 1; part = path_parent(part)) {
        bool has_workspace_name = protected_matches(path_name(part), list_workspace_names);
        if ((has_workspace_name && is_workspace(guard, arena, arena_string(arena, path_parent(part)))) ||
            fs_exists(path_join(arena, arena_string(arena, part), BUNDLE_RECEIPT_FOLDER)))
            return true;
    }
    return false;
}

/* Whether moving this folder, or putting a link in its place, would uncover or replace something protected. */
static bool leads_to_protected(const struct guard *guard, const char *path)
{
    AUTO_ARENA *arena = arena_open();
    return protected_leads_on(slice_of(path)) || decoy_lies_below(from_home(guard, arena, path)) ||
           holds_any(path, &guard->secrets) || holds_any(path, &guard->read_only) || holds_any(path, &guard->projects);
}

static bool covers(const struct opening *opening, const char *path)
{
    return opening->is_tree ? path_is_within(path, opening->path) : strcmp(path, opening->path) == 0;
}

static enum refusal check_below(const struct guard *guard, const struct opening *opening, const char *path,
                                enum view_use use)
{
    bool names_secret = opening->is_approved && !guard->hides_all_secrets && guard_is_secret(guard, opening->path);
    if (!names_secret && guard_is_secret(guard, path))
        return REFUSAL_SECRET;
    if (use < VIEW_PROBE)
        return REFUSAL_NONE;
    if (!opening->is_writable)
        return REFUSAL_READ_ONLY;
    if (names_secret || (opening->is_approved && is_read_only(guard, opening->path)))
        return REFUSAL_NONE;
    return is_read_only(guard, path) || (use == VIEW_MOVE && leads_to_protected(guard, path)) ? REFUSAL_PROTECTED
                                                                                              : REFUSAL_NONE;
}

enum refusal guard_check(const struct guard *guard, const char *path, enum view_use use)
{
    bool moves_ours = use == VIEW_MOVE && (holds_any(path, &guard->ours) || path_is_within(guard->skill_folder, path));
    if (lies_within(path, &guard->ours) || moves_ours ||
        (use >= VIEW_PROBE && path_is_within(path, guard->skill_folder)))
        return REFUSAL_OURS;
    enum refusal best = REFUSAL_OUTSIDE;
    for (size_t i = 0; i < guard->openings.count && best != REFUSAL_NONE; i++) {
        const struct opening *opening = &guard->openings.items[i];
        bool is_covered = covers(opening, path);
        bool is_on_the_way = !is_covered && (!path[1] || path_is_within(opening->path, path));
        if (is_on_the_way && use < VIEW_PROBE)
            return REFUSAL_NONE;
        /* A folder that is missing on the way may be made. */
        if (is_covered || (is_on_the_way && use == VIEW_CHANGE && !fs_exists(path))) {
            enum refusal refusal = check_below(guard, opening, path, use);
            best = refusal > best ? refusal : best;
        }
    }
    return best;
}

bool guard_is_approved(const struct guard *guard, const char *path, bool for_writing)
{
    LIST_EACH (opening, &guard->openings)
        if (opening->is_approved && opening->is_writable >= for_writing && covers(opening, path))
            return true;
    return false;
}
