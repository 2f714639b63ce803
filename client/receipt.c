#include "client/receipt.h"

#include "lib/base/fs.h"
#include "lib/skill/bundle.h"
#include "lib/skill/limits.h"

#include "client/install_settings.h"
#include "client/shims.h"
#include <unistd.h>

#define ATTESTATION_PATH BUNDLE_RECEIPT_FOLDER "/attestation.json"
#define KEYLIST_PATH BUNDLE_RECEIPT_FOLDER "/keys.json"
#define LISTING_PATH BUNDLE_RECEIPT_FOLDER "/SHA256SUMS"
#define PINNED_PATH BUNDLE_RECEIPT_FOLDER "/pinned"

bool receipt_write(int folder, const struct receipt *receipt, struct error *err)
{
    return fs_create_file(folder, ATTESTATION_PATH, receipt->attestation, 0644, err) &&
           fs_create_file(folder, KEYLIST_PATH, receipt->keylist, 0644, err) &&
           fs_create_file(folder, LISTING_PATH, receipt->listing, 0644, err) &&
           (!receipt->pinned || fs_create_file(folder, PINNED_PATH, SLICE(""), 0644, err));
}

bool receipt_owns_path(const char *path)
{
    return slice_among(slice_of(path),
                       ATTESTATION_PATH " " KEYLIST_PATH " " LISTING_PATH " " PINNED_PATH " " SETTINGS_PATH);
}

bool receipt_read(struct arena *arena, int folder, struct receipt *out, struct error *err)
{
    out->pinned = faccessat(folder, PINNED_PATH, F_OK, 0) == 0;
    out->is_confined = faccessat(folder, SHIMS_ORIGINALS, F_OK, 0) == 0;
    return (fs_read_file(arena, folder, ATTESTATION_PATH, LIMIT_ENVELOPE_BYTES, &out->attestation, err) &&
            fs_read_file(arena, folder, KEYLIST_PATH, LIMIT_ENVELOPE_BYTES, &out->keylist, err) &&
            fs_read_file(arena, folder, LISTING_PATH, LIMIT_LISTING_BYTES, &out->listing, err)) ||
           wrap(err, "it has no signed receipt from `skillvet install`");
}
