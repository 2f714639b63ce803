/* The little that the relay reads of TLS, which it does not decrypt. */
#pragma once

#include "lib/base/slice.h"

enum { TLS_HEADER_BYTES = 5 };

/* The whole length of the handshake record that `start` begins; 0 if it begins none. */
size_t tls_hello_length(struct slice start);
/* False unless `record` is one whole ClientHello with at most one name. `*name` is empty if it has none. */
bool tls_server_name(struct slice record, struct slice *name);

/* Follows what a client sends. Start it zeroed. */
struct tls_records {
    unsigned char header[TLS_HEADER_BYTES];
    size_t filled, to_skip, handshakes, sealed;
};
/* Whether a record that could be a request starts in these next bytes. */
bool tls_starts_request(struct tls_records *records, struct slice bytes);
