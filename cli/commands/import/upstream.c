/* The `upstream` commands. */
#include "importer/upstream.h"

#include "cli/commands/import/batch.h"
#include "cli/output/changes.h"
#include "lib/base/json.h"
#include "lib/base/scratch.h"
#include "lib/net/http.h"

static bool is_hub(const struct upstream *upstream)
{
    return slice_starts(slice_of(upstream->source), "clawhub:");
}

/* Or a server could have whoever pulls send it a repository from their own disk. */
static bool parse(struct arena *arena, const struct upstream *upstream, bool is_of_server, struct git_upstream *out,
                  struct error *err)
{
    return upstream_parse(arena, upstream->source, out, err) &&
           (!(out->is_local && is_of_server) ||
            fail(err, ERROR_REFUSED, "a server's upstream cannot be a folder on this machine"));
}

static void print_upstream(const struct invocation *invocation, const struct upstream *u)
{
    struct arena *arena = invocation->arena;
    const char *state = !u->pulled ? "not pulled yet"
                                   : arena_printf(arena, "pulled %.10s%s%.12s%s", u->pulled, u->commit ? " at " : "",
                                                  u->commit ? u->commit : "", u->is_whole ? "" : ", with failures");
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:o, s:o, s:o, s:o, s:o}", "schema", 1, "name", json_text(u->name), "source",
                              json_text(u->source), "hub", json_text(u->hub), "owner", json_text(u->owner), "commit",
                              json_text(u->commit), "pulled", json_text(u->pulled)),
                    "%s  %s%s%s  %s%s%s", u->name, u->source, u->hub ? " at " : "", u->hub ? u->hub : "",
                    u->owner ? "as " : "", u->owner ? arena_printf(arena, "%s, ", u->owner) : "", state);
}

bool command_upstream_add(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct arena *arena = invocation->arena;
    struct upstream upstream = {invocation->operands.items[0], invocation->operands.items[1],
                                .hub = invocation_option(invocation, OPTION_FROM)};
    struct git_upstream git = {0};
    const char *actor, *owner = invocation_option(invocation, OPTION_OWNER);
    if (is_hub(&upstream) != (upstream.hub != NULL))
        return fail(err, ERROR_USAGE, "clawhub: and --from URL go together");
    if (upstream.hub && strcmp(http_public_url(arena, upstream.hub), upstream.hub) != 0)
        return fail(err, ERROR_USAGE,
                    "the hub's URL takes no password or query; put a token in CLAWHUB_TOKEN when you pull");
    if (!invocation_log_in(invocation, &registry, &actor, err) ||
        (!upstream.hub && !parse(arena, &upstream, registry_is_remote(registry), &git, err)))
        return false;
    upstream.owner = owner || !upstream.hub ? name_handle(arena, slice_of(owner ? owner : git.publisher)) : NULL;
    if (upstream.owner && !*upstream.owner)
        return fail(err, ERROR_USAGE, "the URL names no publisher; pass --owner NAME");
    bool existed = registry_exists(registry);
    if (!registry_change_upstream(registry, UPSTREAM_ADD, &upstream, actor, err))
        return false;
    invocation_tell_if_new(invocation, registry, existed);
    print_upstream(invocation, &upstream);
    invocation_remark(invocation, "Next: skillvet upstream pull %s", upstream.name);
    return true;
}

static bool change(const struct invocation *invocation, enum upstream_change kind, const struct upstream *upstream,
                   struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *actor;
    return invocation_log_in(invocation, &registry, &actor, err) &&
           registry_change_upstream(registry, kind, upstream, actor, err);
}

bool command_upstream_remove(struct invocation *invocation, struct error *err)
{
    const char *name = invocation->operands.items[0];
    if (!change(invocation, UPSTREAM_REMOVE, &(struct upstream){.name = name}, err))
        return false;
    invocation_tell(invocation, json_pack("{s:i, s:o, s:b}", "schema", 1, "name", json_text(name), "removed", true),
                    "Removed the upstream %s. Its skills stay.", name);
    return true;
}

/* The registry is closed again, since a pipeline must start before one opens. */
static bool read_all(const struct invocation *invocation, struct upstreams *out, bool *is_of_server, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    if (!invocation_open_registry(invocation, &registry, err) ||
        !registry_upstreams(registry, invocation->arena, out, err))
        return false;
    *is_of_server = registry_is_remote(registry);
    if (!out->count)
        invocation_remark(invocation, "There is no upstream; `skillvet upstream add NAME SOURCE` makes one.");
    return true;
}

bool command_upstream_list(struct invocation *invocation, struct error *err)
{
    struct upstreams upstreams;
    bool is_of_server;
    if (!read_all(invocation, &upstreams, &is_of_server, err))
        return false;
    LIST_EACH (upstream, &upstreams)
        print_upstream(invocation, upstream);
    return true;
}

static void print_news(struct batch *batch, const struct result *r)
{
    AUTO_ARENA *arena = arena_open();
    struct invocation *invocation = batch->invocation;
    struct review_details details;
    struct changes changes;
    struct error unread;
    if (r->error)
        invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", r->report.source, r->error);
    if (r->outcome == IMPORT_UNCHANGED || (r->error && invocation->format == FORMAT_TEXT))
        return;
    if (invocation->format == FORMAT_JSON) {
        result_print(invocation, r);
        return;
    }
    bool is_update = r->submission.id &&
                     review_details_read(arena, batch->registry, r->submission.id, &details, &unread) &&
                     details.background.baseline_kind && details.background.baseline_kind != BASELINE_COPY &&
                     changes_read(batch->registry, &details, &changes, &unread);
    output_line(&invocation->out, "%-11s%s  %s", r->submission.verdict, name_format(arena, &r->submission.name),
                is_update          ? changes_summary(arena, &changes)
                : r->submission.id ? "new"
                                   : "new or changed");
    if (r->submission.id)
        output_line(&invocation->out, "           skillvet review %s %s", is_update ? "diff" : "show",
                    r->submission.id);
}

static bool import(struct invocation *invocation, struct upstream *upstream, const char *source, const char *shown_as,
                   struct error *err)
{
    CLEANUP(batch_close)
    struct batch batch = {.invocation = invocation, .listen = print_news, .upstream = upstream, .shown_as = shown_as};
    if (!batch_run(&batch, &(struct strings){&source, 1, 0}, err))
        return false;
    import_summary_print(invocation, &batch.import_summary);
    upstream->is_whole = !batch.import_summary.outcomes[IMPORT_FAILED];
    return true;
}

static bool pull(struct invocation *invocation, struct upstream upstream, bool is_of_server, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_SCRATCH clone = {0};
    struct git_upstream git;
    const char *source = upstream.source, *shown_as = NULL, *last = upstream.commit;
    if (!is_hub(&upstream)) {
        if (!parse(arena, &upstream, is_of_server, &git, err) || !scratch_make(arena, NULL, &clone, err) ||
            !upstream_fetch(arena, &git, clone.path, &upstream.commit, err))
            return false;
        source = arena_printf(arena, "git+file://%s#%s:%s", clone.path, upstream.commit, git.path);
        shown_as = arena_printf(arena, "%s%s#%s:%s", slice_contains(slice_of(git.url), "://") ? "git+" : "", git.url,
                                upstream.commit, git.path);
    }
    bool is_same = shown_as && upstream.is_whole && slice_is(slice_of(last), upstream.commit);
    invocation_remark(invocation, "%s: %s%.12s", upstream.name,
                      is_same    ? "still at "
                      : shown_as ? "at "
                                 : upstream.hub,
                      shown_as ? upstream.commit : "");
    return is_same ||
           (import(invocation, &upstream, source, shown_as, err) &&
            (invocation_option(invocation, OPTION_DRY_RUN) || change(invocation, UPSTREAM_PULLED, &upstream, err)));
}

bool command_upstream_pull(struct invocation *invocation, struct error *err)
{
    struct upstreams all, chosen = {0};
    bool is_of_server;
    if (!read_all(invocation, &all, &is_of_server, err))
        return false;
    LIST_EACH (name, &invocation->operands) {
        size_t before = chosen.count;
        LIST_EACH (upstream, &all)
            if (strcmp(upstream->name, *name) == 0)
                LIST_PUSH(invocation->arena, &chosen, *upstream);
        if (chosen.count == before)
            return fail(err, ERROR_NOT_FOUND, "there is no upstream '%s'; `skillvet upstream list` shows them", *name);
    }
    LIST_EACH (upstream, chosen.count ? &chosen : &all)
        if (!pull(invocation, *upstream, is_of_server, err))
            invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", upstream->name, err->message);
    return true;
}
