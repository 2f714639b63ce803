#include "client/receipt.h"

#include "lib/base/fs.h"
#include "lib/skill/limits.h"

#define ATTESTATION_PATH BUNDLE_RECEIPT_FOLDER "/attestation.json"
#define KEYLIST_PATH BUNDLE_RECEIPT_FOLDER "/keys.json"
#define LISTING_PATH BUNDLE_RECEIPT_FOLDER "/SHA256SUMS"

bool receipt_write(int folder, const struct receipt *receipt, struct error *err)
{
    return fs_create_file(folder, ATTESTATION_PATH, receipt->attestation, 0644, err) &&
           fs_create_file(folder, KEYLIST_PATH, receipt->keylist, 0644, err) &&
           fs_create_file(folder, LISTING_PATH, receipt->listing, 0644, err);
}

bool receipt_owns_path(const char *path)
{
    return slice_among(slice_of(path), ATTESTATION_PATH " " KEYLIST_PATH " " LISTING_PATH);
}

static bool read_receipt(struct arena *arena, int folder, struct receipt *out, struct error *err)
{
    if (fs_read_file(arena, folder, ATTESTATION_PATH, LIMIT_ENVELOPE_BYTES, &out->attestation, err) &&
        fs_read_file(arena, folder, KEYLIST_PATH, LIMIT_ENVELOPE_BYTES, &out->keylist, err) &&
        fs_read_file(arena, folder, LISTING_PATH, LIMIT_LISTING_BYTES, &out->listing, err))
        return true;
    return wrap(err, "it has no signed receipt from `skillvet install`");
}

static bool check_keylist(struct arena *arena, struct slice text, const struct roots *roots, struct keylist *out,
                          struct error *err)
{
    LIST_EACH (root, roots)
        if (keylist_verify(arena, text, root, out, err))
            return true;
    return fail(err, ERROR_UNTRUSTED,
                "its key list is not signed by a root key that you trust; if it came from another "
                "registry, name that with --registry");
}

bool receipt_check(struct arena *arena, int folder, const struct roots *roots, struct attestation *attestation,
                   struct listing *listing, struct error *err)
{
    struct receipt receipt;
    struct keylist keys;
    if (!read_receipt(arena, folder, &receipt, err) || !check_keylist(arena, receipt.keylist, roots, &keys, err) ||
        !attestation_verify(arena, receipt.attestation, &keys, attestation, err)) {
        err->kind = ERROR_UNTRUSTED;
        return false;
    }
    struct digest digest = digest_of(receipt.listing);
    if (!digest_equal(&digest, &attestation->digest))
        return fail(err, ERROR_UNTRUSTED, LISTING_PATH " is not the listing that was signed");
    return bundle_parse_listing(arena, receipt.listing, listing, err);
}
