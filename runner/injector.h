/* Secrets that a run can use and never see. It gets a placeholder, and this puts the real value into the headers of its
 * requests to the hosts that the secret is bound to, over TLS that it verifies. It masks the value in the replies. */
#pragma once
#include <openssl/types.h>

#include "sandbox/net/relay.h"

struct injector;

/* It lasts as long as the process, since the relay's threads may outlive a run. */
MUST_CHECK bool injector_open(struct injector **out, struct error *err);
/* `hosts` is separated by spaces. Gives the placeholder. */
const char *injector_add(struct injector *injector, struct slice value, const char *hosts);
const struct relay_interceptor *injector_interceptor(const struct injector *injector);
/* What the interceptor does once both handshakes are made: one request from `inner`, and its reply from `outer`. */
bool injector_exchange(const struct injector *injector, const struct relay_passage *passage, BIO *inner, BIO *outer);
