/* The server's side of the registry's own API. */
#pragma once

#include "server/exchange.h"

handler native_handle;

/* Queues files that the user sent. `claims` is their own report, of which little is taken. */
MUST_CHECK bool native_submit(struct exchange *x, const struct files *files, const struct report *claims,
                              struct submit_request request, struct submission *out, bool *is_new, struct error *err);

/* ---- workers.c ---- */

MUST_CHECK bool native_claim_job(struct exchange *x, struct message *m, struct error *err);
MUST_CHECK bool native_finish_job(struct exchange *x, struct message *m, struct error *err);
