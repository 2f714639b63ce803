/* What `install --confine` changes. Each script becomes a shim that starts `skillvet run`, with the signed script kept
 * below SHIMS_ORIGINALS, and the main file gains a last section. The texts are constants, so `verify` knows them when
 * it sees them, and they can never be edited: a new text is a new row. */
#pragma once

#include "lib/skill/bundle.h"

#define SHIMS_ORIGINALS BUNDLE_RECEIPT_FOLDER "/signed"

/* Like bundle_write(). `*unshimmed` is the scripts in other languages, which stay as they are. */
MUST_CHECK bool shims_write(struct arena *arena, const struct bundle *bundle, int root, struct strings *unshimmed,
                            struct error *err);

/* Reads the file at `path` of an install as it was signed, if it has been changed only in those ways. */
MUST_CHECK bool shims_read_through(struct arena *arena, int root, const char *path, bool is_confined, struct slice *out,
                                   struct error *err);

/* The words that start a script, up to its path. */
struct strings shims_launcher(struct arena *arena, const struct file *script);

/* Whether the file there is a shim. */
bool shims_stand_at(int root, const char *path);
