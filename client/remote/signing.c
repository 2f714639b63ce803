/* A reviewer's side of a server. They sign a statement that was made here, of bytes that were hashed here. */
#include "client/remote/remote.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/user.h"
#include "registry/proposal.h"
#include "registry/store/keyring.h"
#include <stdio.h>
#include <unistd.h>

bool remote_background(struct registry *registry, struct arena *arena, const struct submission *submission,
                       const struct report *report, struct background *out, struct error *err)
{
    struct keylist keys;
    *out = (struct background){0};
    if (!api_request(registry, arena, OP_BACKGROUND, &(struct message){.id = submission->id, .background = out}, err) ||
        !keyring_list(registry, arena, &keys, err))
        return false;
    proposal_read_draft(arena, &keys, report, out);
    return true;
}

static bool own_key_path(struct arena *arena, const char *role, const char *name, const char **out, struct error *err)
{
    return user_path(arena, USER_CONFIG,
                     arena_printf(arena, "skillvet/keys/%s-%s.key", name_handle(arena, slice_of(role)),
                                  name_handle(arena, slice_of(name))),
                     out, err);
}

static bool make_key(struct arena *arena, const char *path, passphrase_source *ask, struct public_key *out,
                     struct error *err)
{
    AUTO_KEY *key = NULL;
    if (!key_generate(&key, err))
        return false;
    *out = key_public(key);
    return fs_make_folders(AT_FDCWD, path_folder(arena, path), 0700, err) && key_save(key, path, ask, err);
}

/* The old one may still serve for another registry. */
static bool put_in_place(struct arena *arena, const char *next, const char *path, struct error *err)
{
    const char *earlier = arena_printf(arena, "%s.%s", path, clock_timestamp(arena));
    return ((!fs_exists(path) || fs_move(path, earlier)) && fs_move(next, path)) ||
           fail_errno(err, "the new key is listed; moving it from %s", next);
}

bool remote_change_key(struct registry *registry, struct arena *arena, const struct key_request *request,
                       struct submissions *recalled, struct error *err)
{
    struct message message = {.key_change = *request, .submissions = recalled};
    struct public_key public;
    struct keylist keys;
    const char *path;
    *recalled = (struct submissions){0};
    if (registry->sources.root_file)
        return registry_check_local(registry, "--root-key", err);
    if (request->public || request->change == KEY_REVOKE || strcmp(request->name, ROLE_REGISTRY) == 0)
        return (!request->protect || registry_check_local(registry, "that passphrase", err)) &&
               api_request(registry, arena, OP_CHANGE_KEY, &message, err);
    if (!keyring_list(registry, arena, &keys, err))
        return false;
    const struct listed_key *old = request->change == KEY_ROTATE ? keylist_latest(&keys, request->name) : NULL;
    if (!own_key_path(arena, old ? old->role : request->role, request->name, &path, err))
        return false;
    const char *next = arena_printf(arena, "%s.next", path);
    message.key_change.public = &public;
    /* An earlier try may have been listed though its answer was lost, and then this is the only copy. */
    const struct listed_key *listed = keylist_latest(&keys, request->name);
    AUTO_KEY *left = NULL;
    if (listed && fs_exists(next) && !key_open(next, registry->sources.ask, &left, err))
        return false;
    public = left ? key_public(left) : (struct public_key){0};
    if (left && key_equal(&public, &listed->key))
        return put_in_place(arena, next, path, err);
    if (!make_key(arena, next, request->protect || key_is_protected(path) ? registry->sources.ask : NULL, &public, err))
        return false;
    if (!api_request(registry, arena, OP_CHANGE_KEY, &message, err)) {
        if (err->kind != ERROR_SYSTEM) /* else it may have been listed all the same */
            unlink(next);
        return false;
    }
    return put_in_place(arena, next, path, err);
}

bool remote_signer(struct registry *registry, const char *reviewer, const struct secret_key **out, struct error *err)
{
    struct arena *arena = registry->arena;
    const char *path = registry->sources.reviewer_file;
    struct keylist keys;
    if (!keyring_list(registry, arena, &keys, err) ||
        (!path && !own_key_path(arena, ROLE_REVIEWER, reviewer, &path, err)))
        return false;
    struct public_key public;
    bool was_named = registry->sources.reviewer_file;
    if (keylist_latest(&keys, reviewer)) {
        registry->sources.reviewer_file = path;
        return keyring_signer(registry, arena, &keys, ROLE_REVIEWER, reviewer, out, err);
    }
    /* Only a reviewer gets this far, so nobody else is left with a key. */
    if (!registry_queue(registry, arena, &(struct queue_filter){.state = STATE_IN_REVIEW}, &(struct submissions){0},
                        &(size_t){0}, err) ||
        (!was_named && !fs_exists(path) && !make_key(arena, path, NULL, &public, err)) ||
        !keyring_open_file(registry, path, out, err))
        return false;
    public = key_public(*out);
    const char *half = arena_printf(arena, "%s.pub", path);
    return api_request(registry, arena, OP_OWN_KEY, &(struct message){.key_change.public = &public}, err) ||
           (fs_replace_file(half, slice_of(key_to_pem(arena, &public)), 0644, err) &&
            wrap(err, "listing your key %s", half));
}

static bool sign(struct registry *registry, struct arena *arena, const struct submission *submission,
                 struct action_request *request, struct error *err)
{
    struct report report;
    struct background background;
    struct keylist keys;
    struct proposal proposal;
    const struct bundle *hashed;
    const struct secret_key *key;
    if (!registry_report(registry, arena, submission, &report, err) ||
        !remote_background(registry, arena, submission, &report, &background, err) ||
        !registry_bundle(registry, arena, &submission->digest, &hashed, err) ||
        !remote_signer(registry, request->actor, &key, err) || !keyring_list(registry, arena, &keys, err) ||
        !proposal_make(arena, &(struct proposal_basis){submission, &report, &background, &keys, clock_timestamp(arena)},
                       request, &proposal, err))
        return wrap(err, "submission %s", request->id);
    envelope_sign(arena, &proposal.envelope, key);
    request->envelope = envelope_format(arena, &proposal.envelope).ptr;
    return true;
}

bool remote_act(struct registry *registry, struct arena *arena, const struct action_request *request,
                struct submission *out, struct error *err)
{
    struct message message = {.id = request->id, .action = *request, .submission = out};
    bool amends = request->action == ACTION_AMEND;
    bool signs = (amends || request->action == ACTION_APPROVE) && !request->dry_run;
    if (signs && (!registry_submission(registry, arena, request->id, out, err) ||
                  (out->state == (amends ? STATE_PUBLISHED : STATE_IN_REVIEW) &&
                   !sign(registry, arena, out, &message.action, err))))
        return false;
    return api_request(registry, arena, request->action >= ACTION_APPEAL ? OP_PLEAD : OP_DECIDE, &message, err);
}
