#include "client/gate.h"

#include "client/pins.h"
#include "client/receipt.h"
#include "client/verify.h"
#include "importer/import.h"
#include "importer/receipts.h"
#include "lib/base/path.h"
#include "lib/skill/clutter.h"
#include "scanner/scanner.h"

/* What hubs and installers add. Anything else that a digest leaves out would be installed without having been vetted.
 */
#define HARMLESS_EXTRAS "_meta.json .clawhub/origin.json .clawdhub/origin.json .openclaw/source-origin.json"

static bool read_bundle(struct arena *arena, const char *folder, const struct import_options *options,
                        struct candidate *candidate, const struct bundle **bundle, struct error *err)
{
    struct report report;
    *candidate = (struct candidate){.source = folder, .folder_name = "", .unread = folder};
    if (!import_bundle(arena, candidate, options, bundle, &report, err))
        return false;
    if (report.unread.count)
        return fail(err, ERROR_REFUSED, "%s is %s, which no release has", report.unread.items[0].file,
                    report.unread.items[0].reason);
    return true;
}

/* No reviewer has seen them, and an agent could read them. */
static bool scan_extras(struct arena *arena, const struct files *extras, struct error *err)
{
    CLEANUP(scanner_cleanup) struct scanner *scanner = NULL;
    struct files nothing = {0};
    const struct bundle *empty;
    struct report report = {.source = "", .name = ""};
    LIST_PUSH(arena, &nothing, {"SKILL.md", SLICE("")});
    if (!bundle_make(arena, &nothing, &empty, err) || !scanner_open(&(struct scanner_options){0}, &scanner, err) ||
        !scanner_run(scanner, arena, empty, extras, &report, NULL, err))
        return false;
    LIST_EACH (finding, &report.findings)
        if (finding->severity >= SEVERITY_HIGH && files_find(extras, finding->place.file))
            return fail(err, ERROR_REFUSED, "%s is no part of any release, and matches %s", finding->place.file,
                        finding->rule);
    return true;
}

static bool add_digest(struct arena *arena, const struct files *files, struct gate_digests *out, struct error *err)
{
    const struct bundle *bundle;
    if (!bundle_make(arena, files, &bundle, err))
        return false;
    LIST_PUSH(arena, out, *bundle_digest(bundle));
    return true;
}

static bool is_desktop_file(const char *path)
{
    struct slice name = path_name(slice_of(path));
    return clutter_is_desktop_file(name) || slice_is(name, "Icon^M");
}

static bool read_download(struct arena *arena, const char *folder, struct gate_digests *out, struct error *err)
{
    struct candidate candidate;
    const struct bundle *bundle;
    struct files extras = {0};
    if (!read_bundle(arena, folder, &(struct import_options){0}, &candidate, &bundle, err))
        return false;
    struct files as_older_release = {candidate.files.items, candidate.files.count, 0};
    LIST_EACH (file, &candidate.aside) {
        if (is_desktop_file(file->path))
            LIST_PUSH(arena, &extras, *file);
        else if (!slice_among(slice_of(file->path), HARMLESS_EXTRAS) && !receipt_owns_path(file->path))
            return fail(err, ERROR_REFUSED, "%s is no part of any release", file->path);
        if (is_desktop_file(file->path) &&
            !slice_ends(slice_of(file->path), ".DS_Store")) /* 0.1.0 published Explorer's */
            LIST_PUSH(arena, &as_older_release, *file);
    }
    if (extras.count && !(scan_extras(arena, &extras, err) && add_digest(arena, &as_older_release, out, err)))
        return false;
    LIST_PUSH(arena, out, *bundle_digest(bundle));
    const struct file *card = files_find(&candidate.files, RECEIPTS_CARD);
    struct files cards = {0};
    struct error flagged; /* it then passes only if the card is a release's own */
    if (!card)
        return true;
    LIST_PUSH(arena, &cards, *card);
    receipts_drop_card(arena, &candidate);
    return !scan_extras(arena, &cards, &flagged) || add_digest(arena, &candidate.files, out, err);
}

bool gate_read_folder(struct arena *arena, const char *folder, bool is_installed, struct gate_digests *out,
                      struct error *err)
{
    struct candidate candidate;
    const struct bundle *bundle;
    struct error unreadable;
    *out = (struct gate_digests){0};
    if (is_installed &&
        read_bundle(arena, folder, &(struct import_options){.holds_back = true}, &candidate, &bundle, &unreadable))
        LIST_PUSH(arena, out, *bundle_digest(bundle));
    size_t without_state = out->count;
    return read_download(arena, folder, out, err) || without_state;
}

bool gate_check(struct arena *arena, struct registry *registry, const struct gate_digests *digests,
                struct attestation *out, struct error *err)
{
    struct verified_log verified_log;
    struct error refusal;
    if (!verified_log_open(arena, registry, &verified_log, err))
        return false;
    error_set(&refusal, ERROR_REFUSED,
              "this content (sha256:%.12s) is not published in %s; `skillvet submit` queues it for review",
              LIST_LAST(digests)->hex, registry_location(registry));
    LIST_EACH (digest, digests) {
        struct releases releases;
        if (!registry_releases_of(registry, arena, digest, &releases, err))
            return false;
        LIST_EACH (release, &releases)
            if (verified_log_accept_release(&verified_log, arena, registry, release, out, &refusal))
                return true;
    }
    *err = refusal;
    return false;
}

bool gate_check_install(struct arena *arena, struct registry *registry, const char *folder, struct attestation *out,
                        struct error *err)
{
    AUTO_VERIFIER *verifier = NULL;
    struct public_key root;
    struct verification v;
    if (!pins_enforce(registry, &root, err) || !verifier_open(arena, registry, &verifier, err) ||
        !verify_folder(verifier, arena, folder, &v, err))
        return false;
    if (v.problem)
        return fail(err, ERROR_UNTRUSTED, "%s", v.problem);
    if (!key_equal(&v.root, &root))
        return fail(err, ERROR_UNTRUSTED, "it is from another registry than %s", registry_location(registry));
    if (!v.log_was_read)
        return fail(err, ERROR_SYSTEM, "%s is out of reach", registry_location(registry));
    if (verify_is_edited(&v))
        return fail(err, ERROR_UNTRUSTED, "%s is not as it was signed",
                    v.changed.count ? v.changed.items[0] : v.missing.items[0]);
    *out = v.attestation;
    return true;
}

void gate_find_withdrawn(struct arena *arena, struct registry *registry, const char *folder, const struct release **out)
{
    struct gate_digests digests;
    struct error unknown;
    const struct release *withdrawn = NULL;
    *out = NULL;
    if (!registry_exists(registry) || !gate_read_folder(arena, folder, true, &digests, &unknown))
        return;
    LIST_EACH (digest, &digests) {
        struct releases releases;
        if (!registry_releases_of(registry, arena, digest, &releases, &unknown))
            return;
        LIST_EACH (release, &releases) {
            if (!release->withdrawn)
                return;
            withdrawn = release;
        }
    }
    *out = withdrawn;
}
