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

struct decoy_search;

struct decoy_search *decoy_search_open(struct arena *arena, const struct decoys *decoys);
void decoy_search_close(struct decoy_search *decoy_search);
DEFINE_CLEANUP(decoy_search_cleanup, struct decoy_search *, decoy_search_close)
#define AUTO_DECOY_SEARCH CLEANUP(decoy_search_cleanup) struct decoy_search
/* Each decoy once, in its plainest form. */
struct sightings decoy_search_find(struct decoy_search *decoy_search, struct slice bytes);
/* `text` with "<decoy>" for each word that holds one plainly, so that reports of two runs read alike. */
const char *decoy_search_mask(struct decoy_search *decoy_search, struct slice text);
/* Whether it has had so much to decode that it no longer sees through encodings. */
bool decoy_search_is_spent(const struct decoy_search *decoy_search);
