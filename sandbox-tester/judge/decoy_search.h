/* Finds decoys in bytes, through the encodings that hide data on its way out: base64 and base32 at any offset, hex,
 * percent and backslash escapes, reversal, rot13, gzip, zlib and zip, one inside another. Twelve characters of a
 * decoy are enough, in any case and with any punctuation between them. */
#pragma once

#include "sandbox-tester/plan/decoy.h"

struct sighting {
    const struct decoy *decoy;
    const char *encoding; /* such as "gzip, then base64"; empty for none */
};
struct sightings LIST_OF(struct sighting);

struct trail;

struct trail *trail_open(struct arena *arena, const struct decoys *decoys);
void trail_close(struct trail *trail);
DEFINE_CLEANUP(trail_cleanup, struct trail *, trail_close)
#define AUTO_TRAIL CLEANUP(trail_cleanup) struct trail
/* Each decoy once, in its plainest form. */
struct sightings trail_find(struct trail *trail, struct slice bytes);
/* `text` with "<decoy>" for each word that holds one plainly, so that reports of two runs read alike. */
const char *trail_mask(struct trail *trail, struct slice text);
/* Whether it has had so much to decode that it no longer sees through encodings. */
bool trail_is_spent(const struct trail *trail);
