#include "client/verify.h"

#include "client/pins.h"
#include "lib/base/fs.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#include "api/client.h"
#include "client/bytecode.h"
#include "client/gate.h"
#include "client/open.h"
#include "client/shims.h"
#include "lib/base/build.h"
#include "lib/skill/clutter.h"
#include <sys/stat.h>
#include <unistd.h>

/* What one root's log says today. */
struct news {
    struct verified_log verified_log;
    struct registry *source; /* NULL if none is in reach */
    bool may_pass;
    const char *problem; /* why it cannot be trusted, or NULL */
};

struct verifier {
    struct arena *arena;
    struct registry *registry;
    struct pins pins;
    struct map news; /* by root key */
    struct LIST_OF(struct registry *) opened;
    bool is_for_a_run;
};

struct comparison {
    struct arena *arena;
    int root;
    bool keeps_files;
    struct map expected, present;
    struct verification *out;
};

static bool compare_file(struct comparison *c, const char *path, mode_t type, struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    const struct listed_file *expected = map_get(&c->expected, slice_of(path));
    struct slice bytes, inner;
    struct digest actual = {0};
    if (!expected) {
        bool is_original = c->out->receipt.is_confined && path_within(slice_of(path), SLICE(SHIMS_ORIGINALS), &inner) &&
                           map_get(&c->expected, inner) && shims_stand_at(c->root, inner.ptr);
        if (S_ISREG(type) && clutter_is_desktop_file(slice_of(path)))
            LIST_PUSH(c->arena, &c->out->desktop_files, path);
        else if (!receipt_owns_path(path) && !is_original)
            LIST_PUSH(c->arena, &c->out->added, path);
        if (S_ISREG(type) && clutter_is_bytecode(slice_of(path)))
            LIST_PUSH(c->arena, &c->out->bytecode, path);
        return true;
    }
    map_add(c->arena, &c->present, slice_of(path));
    if (shims_read_through(c->keeps_files ? c->arena : scratch, c->root, path, c->out->receipt.is_confined, &bytes,
                           err))
        actual = digest_of(bytes);
    else if (err->kind != ERROR_UNTRUSTED)
        return false;
    if (!digest_equal(&actual, &expected->digest))
        LIST_PUSH(c->arena, &c->out->changed, path);
    else if (c->keeps_files)
        LIST_PUSH(c->arena, &c->out->files, {path, bytes});
    return true;
}

static bool compare_folder(struct comparison *c, int folder, const char *prefix, size_t depth, struct error *err)
{
    struct fs_entries entries;
    if (!fs_list(c->arena, folder, &entries, err))
        return false;
    if (!entries.count && depth && !path_is_within(prefix, BUNDLE_RECEIPT_FOLDER))
        LIST_PUSH(c->arena, &c->out->empty_folders, prefix);
    LIST_EACH (entry, &entries) {
        const char *path = path_join(c->arena, prefix, entry->name);
        if (!S_ISDIR(entry->type) || depth > LIMIT_FOLDER_DEPTH) {
            if (!compare_file(c, path, entry->type, err))
                return false;
            continue;
        }
        AUTO_CLOSE int inner = -1;
        bool compared = fs_open(folder, entry->name, O_DIRECTORY | O_NOFOLLOW, &inner, err) &&
                        compare_folder(c, inner, path, depth + 1, err);
        /* A skill that is at work may just have removed a folder of its own. */
        if (!compared && faccessat(folder, entry->name, F_OK, AT_SYMLINK_NOFOLLOW) == 0)
            return false;
    }
    return true;
}

/* A signed skill under another's name is not what the user asked for. A link may give the folder its name. */
static bool named_for(struct arena *arena, const char *path, const char *slug)
{
    return slice_is(path_name(slice_strip_end(slice_of(path), "/")), slug) ||
           slice_is(path_name(slice_of(fs_real_path(arena, path))), slug);
}

bool verifier_open(struct arena *arena, struct registry *registry, struct verifier **out, struct error *err)
{
    struct verifier *verifier = *out = ARENA_NEW(arena, struct verifier);
    struct pin own = {.location = registry_location(registry)};
    struct slice keylist;
    bool is_pinned;
    *verifier = (struct verifier){.arena = arena, .registry = registry};
    if (!pins_all(arena, &verifier->pins, err) || !pins_get(arena, own.location, &own, &is_pinned, err) ||
        (!is_pinned && registry_exists(registry) && !registry_trust(registry, arena, &own.root, &keylist, err)))
        return false;
    if (!is_pinned && registry_exists(registry))
        LIST_PUSH(arena, &verifier->pins, own);
    return true;
}

void verifier_close(struct verifier *verifier)
{
    LIST_EACH (registry, &verifier->opened)
        registry_close(*registry);
}

void verifier_prepare_run(struct verifier *verifier)
{
    verifier->is_for_a_run = true;
}

static bool has_root(struct registry *registry, const struct public_key *root)
{
    AUTO_ARENA *arena = arena_open();
    struct public_key claimed;
    struct slice keylist;
    struct error absent;
    api_hurry(registry, true);
    bool answers = registry_trust(registry, arena, &claimed, &keylist, &absent);
    api_hurry(registry, false);
    return answers && key_equal(&claimed, root);
}

/* The registry that was named, or else the one where the root was pinned, or else NULL. */
static struct registry *find_source(struct verifier *verifier, const struct pin *pin)
{
    struct registry *pinned;
    struct error unreachable;
    if (has_root(verifier->registry, &pin->root))
        return verifier->registry;
    bool is_open = registry_open(pin->location, RIGHTS_OPERATOR, &pinned, &unreachable);
    LIST_PUSH(verifier->arena, &verifier->opened, pinned);
    return is_open && has_root(pinned, &pin->root) ? pinned : NULL;
}

static struct news *news_of(struct verifier *verifier, const struct pin *pin)
{
    struct slice key = {(const char *)pin->root.bytes, sizeof pin->root.bytes};
    struct news *news = map_get(&verifier->news, key);
    struct error err;
    if (news)
        return news;
    news = ARENA_NEW(verifier->arena, struct news);
    map_put(verifier->arena, &verifier->news, key, news);
    news->source = find_source(verifier, pin);
    if (!verified_log_load(verifier->arena, &pin->root, &news->verified_log, &err) ||
        (news->source && !verified_log_update(&news->verified_log, news->source, &err)))
        *news =
            (struct news){.may_pass = err.kind != ERROR_UNTRUSTED, .problem = arena_text(verifier->arena, err.message)};
    return news;
}

struct registry *verifier_source(struct verifier *verifier, const struct public_key *root,
                                 struct verified_log **verified_log)
{
    LIST_EACH (pin, &verifier->pins) {
        struct news *news = key_equal(&pin->root, root) ? news_of(verifier, pin) : NULL;
        if (news) {
            *verified_log = &news->verified_log;
            return news->source;
        }
    }
    return NULL;
}

/* The chain from a trusted root through the key list and the attestation to the listing. NULL at any break. */
static const struct pin *check_receipt(const struct verifier *verifier, struct arena *arena, int folder,
                                       struct verification *out, struct listing *listing, struct error *err)
{
    struct keylist keys;
    const struct pin *trusted = NULL;
    if (!receipt_read(arena, folder, &out->receipt, err))
        return NULL;
    LIST_EACH (pin, &verifier->pins)
        trusted = !trusted && keylist_verify(arena, out->receipt.keylist, &pin->root, &keys, err) ? pin : trusted;
    struct digest digest = digest_of(out->receipt.listing);
    bool is_whole =
        (trusted || fail(err, ERROR_UNTRUSTED,
                         "its key list is not signed by a root key that you trust; if it came from another registry, "
                         "name that with --registry")) &&
        attestation_verify(arena, out->receipt.attestation, &keys, &out->attestation, err) &&
        (digest_equal(&digest, &out->attestation.digest) ||
         fail(err, ERROR_UNTRUSTED, BUNDLE_RECEIPT_FOLDER "/SHA256SUMS is not the listing that was signed")) &&
        bundle_parse_listing(arena, out->receipt.listing, listing, err);
    out->key_serial = trusted ? keys.serial : 0;
    return is_whole ? trusted : NULL;
}

static bool check_against_log(struct arena *arena, struct news *news, struct verification *out, struct error *err)
{
    const struct attestation *signed_as = &out->attestation;
    const struct withdrawal *withdrawal;
    struct attestation again;
    if (!verified_log_withdrawal(&news->verified_log, &signed_as->name, signed_as->alias, &withdrawal, err))
        return false;
    if (withdrawal) {
        out->withdrawal = entry_describe_withdrawal(arena, withdrawal->entry.type, withdrawal->entry.reason);
        out->is_revoked = entry_is(&withdrawal->entry, ENTRY_REVOKE);
        return fail(err, ERROR_UNTRUSTED, "%s %s", name_format(arena, &signed_as->name), out->withdrawal);
    }
    if (!verified_log_check_amendments(&news->verified_log, signed_as, err) ||
        !verified_log_check_installed(&news->verified_log, news->source, signed_as, err))
        return false;
    /* The receipt's key list is as old as the install. */
    if (news->verified_log.keys.serial > out->key_serial &&
        !attestation_verify(arena, out->receipt.attestation, &news->verified_log.keys, &again, err))
        return fail(err, ERROR_UNTRUSTED, "it needs new signatures, which `skillvet update` fetches; %s",
                    arena_text(arena, err->message));
    return true;
}

static void check_standing(struct arena *arena, struct news *news, struct verification *out)
{
    struct error err;
    out->log_was_read = news->source != NULL;
    out->problem = news->problem;
    out->may_pass = news->may_pass;
    if (news->problem || check_against_log(arena, news, out, &err))
        return;
    out->problem = arena_text(arena, err.message);
    out->may_pass = err.kind != ERROR_UNTRUSTED;
}

static bool verify_open_folder(struct verifier *verifier, struct arena *arena, const char *path, int folder,
                               struct verification *out, struct error *err)
{
    struct comparison comparison = {.arena = arena, .keeps_files = verifier->is_for_a_run, .out = out};
    struct listing listing;
    struct error problem;
    *out = (struct verification){0};
    const struct pin *pin = check_receipt(verifier, arena, folder, out, &listing, &problem);
    out->signed_release = pin != NULL;
    if (!pin) {
        out->problem = arena_text(arena, problem.message);
        return true;
    }
    out->root = pin->root;
    check_standing(arena, news_of(verifier, pin), out);
    out->misnamed = !named_for(arena, path, out->attestation.name.slug);
    if (out->misnamed)
        out->problem = arena_printf(arena, "it holds %s, which is not what the folder is called",
                                    name_format(arena, &out->attestation.name));
    LIST_EACH (file, &listing)
        map_put(arena, &comparison.expected, slice_of(file->path), file);
    comparison.root = folder;
    if (!compare_folder(&comparison, folder, "", 0, err))
        return wrap(err, "%s", path);
    LIST_EACH (file, &listing)
        if (!map_get(&comparison.present, slice_of(file->path)))
            LIST_PUSH(arena, &out->missing, file->path);
    return true;
}

bool verify_folder(struct verifier *verifier, struct arena *arena, const char *path, struct verification *out,
                   struct error *err)
{
    enum { MOST_TRIES = 10 };
    for (int tries = 1;; tries++) {
        AUTO_CLOSE int folder = -1;
        if (!fs_open(AT_FDCWD, path, O_DIRECTORY, &folder, err))
            return false;
        bool was_read = verify_open_folder(verifier, arena, path, folder, out, err);
        /* An update may have put another folder there meanwhile, and emptied this one. */
        if (fs_is_open_at(folder, path) || tries == MOST_TRIES)
            return was_read;
    }
}

void verify_excuse_bytecode(struct arena *arena, const char *path, struct verification *v)
{
    if (!BUILD_IS_FULL || !v->bytecode.count || verify_is_edited(v))
        return;
    struct map faithful = bytecode_find_faithful(arena, path, &v->bytecode);
    struct strings others = {0};
    LIST_EACH (added, &v->added)
        if (!map_get(&faithful, slice_of(*added)))
            LIST_PUSH(arena, &others, *added);
    v->added = others;
}

void verify_explain_unsigned(struct verifier *verifier, struct arena *arena, const char *path, struct verification *v)
{
    const struct release *release = NULL;
    struct submission submission;
    struct error unknown;
    if (!v->signed_release)
        gate_find_withdrawn(arena, verifier->registry, path, &release);
    if (!release)
        return;
    v->withdrawal = release->withdrawn;
    v->is_revoked = !registry_submission(verifier->registry, arena, release->submission, &submission, &unknown) ||
                    submission.state == STATE_REVOKED;
    v->problem = arena_printf(arena, "it is an unsigned copy of %s, which %s", name_format(arena, &release->name),
                              release->withdrawn);
}

bool verify_is_edited(const struct verification *v)
{
    return v->changed.count || v->missing.count;
}

bool verify_passed(const struct verification *v)
{
    return v->signed_release && !v->problem && !verify_is_edited(v) && !v->added.count;
}
