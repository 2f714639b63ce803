/* The fake internet's end of each TCP connection: TLS if the client starts it, then HTTP, mail, or plain bytes. All
 * that the client sends goes into the trace. */
#pragma once

#include "sandbox/net/responder.h"

/* Its `mode` is an `enum answers_code`. */
extern const struct responder fake_internet;
