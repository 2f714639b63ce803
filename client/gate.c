#include "client/gate.h"

#include "client/receipt.h"
#include "importer/import.h"

/* What hubs and installers add. Anything else that a digest leaves out would be installed without having been vetted.
 */
#define HARMLESS_EXTRAS "_meta.json .clawhub/origin.json .clawdhub/origin.json .openclaw/source-origin.json"

bool gate_digest(const char *folder, struct digest *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct candidate candidate = {.source = folder, .folder_name = "", .unread = folder};
    const struct bundle *bundle;
    struct report report;
    if (!import_bundle(arena, &candidate, &(struct import_options){0}, &bundle, &report, err))
        return false;
    if (report.unread.count)
        return fail(err, ERROR_REFUSED, "%s is %s, which no release has", report.unread.items[0].file,
                    report.unread.items[0].reason);
    LIST_EACH (file, &candidate.aside)
        if (!slice_among(slice_of(file->path), HARMLESS_EXTRAS) && !receipt_owns_path(file->path))
            return fail(err, ERROR_REFUSED, "%s is no part of any release", file->path);
    *out = report.digest;
    return true;
}

bool gate_check(struct arena *arena, struct registry *registry, const struct digest *digest, struct attestation *out,
                struct error *err)
{
    struct releases releases;
    struct ledger ledger;
    if (!registry_releases_of(registry, arena, digest, &releases, err) || !ledger_open(arena, registry, &ledger, err))
        return false;
    error_set(err, ERROR_REFUSED,
              "this content (sha256:%.12s) is not published in %s; `skillvet submit` queues it for review", digest->hex,
              registry_location(registry));
    LIST_EACH (release, &releases)
        if (ledger_check_release(&ledger, arena, registry, release, out, err))
            return true;
    return false;
}
