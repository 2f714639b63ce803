#include "sandbox/net/tls_peek.h"

#include "lib/base/attributes.h"

enum { HANDSHAKE = 22, APPLICATION_DATA = 23, CLIENT_HELLO = 1, SERVER_NAME = 0, VERSION_AND_RANDOM = 34 };
/* With their tags: an alert, and HTTP/2's acknowledgement and window update. */
enum { ALERT_BYTES = 19, ACKNOWLEDGEMENT_BYTES = 26, WINDOW_BYTES = 30 };

static bool take_vector(struct slice *rest, size_t width, struct slice *out)
{
    struct slice digits;
    size_t length = 0;
    if (!slice_take(rest, width, &digits))
        return false;
    for (size_t i = 0; i < width; i++)
        length = length << 8 | slice_at(digits, i);
    return slice_take(rest, length, out);
}

size_t tls_hello_length(struct slice start)
{
    return slice_at(start, 0) == HANDSHAKE ? TLS_HEADER_BYTES + ((size_t)slice_at(start, 3) << 8 | slice_at(start, 4))
                                           : 0;
}

/* RFC 8446, section 4.1.2, and RFC 6066, section 3. */
bool tls_server_name(struct slice record, struct slice *name)
{
    struct slice rest = slice_from(record, TLS_HEADER_BYTES), hello, field, extensions = {0}, type, names;
    *name = SLICE("");
    if (!slice_take(&rest, 1, &type) || slice_at(type, 0) != CLIENT_HELLO || !take_vector(&rest, 3, &hello) ||
        !slice_take(&hello, VERSION_AND_RANDOM, &field) || !take_vector(&hello, 1, &field) ||
        !take_vector(&hello, 2, &field) || !take_vector(&hello, 1, &field) ||
        (hello.len && !take_vector(&hello, 2, &extensions)))
        return false;
    while (extensions.len) {
        if (!slice_take(&extensions, 2, &type) || !take_vector(&extensions, 2, &field))
            return false;
        if ((slice_at(type, 0) | slice_at(type, 1)) == SERVER_NAME &&
            (name->len || !take_vector(&field, 2, &names) || !slice_take(&names, 1, &type) ||
             !take_vector(&names, 2, name) || names.len))
            return false;
    }
    return true;
}

bool tls_starts_request(struct tls_records *r, struct slice bytes)
{
    bool found = false;
    while (bytes.len) {
        size_t step = r->to_skip ? MIN(r->to_skip, bytes.len) : 1;
        if (r->to_skip)
            r->to_skip -= step;
        else
            r->header[r->filled++] = slice_at(bytes, 0);
        bytes = slice_from(bytes, step);
        if (r->filled < TLS_HEADER_BYTES)
            continue;
        r->filled = 0;
        r->to_skip = (size_t)r->header[3] << 8 | r->header[4];
        r->handshakes += r->header[0] == HANDSHAKE;
        /* In TLS 1.3, which sends one handshake record in the clear, the first sealed one ends the handshake. */
        found |= r->header[0] == APPLICATION_DATA && (r->sealed++ || r->handshakes > 1) && r->to_skip != ALERT_BYTES &&
                 r->to_skip != ACKNOWLEDGEMENT_BYTES && r->to_skip != WINDOW_BYTES;
    }
    return found;
}
