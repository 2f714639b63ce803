/* A registry behind a URL. Nothing that it answers is trusted further than a folder's rows are. */
#pragma once

#include "registry/api/operations.h"

MUST_CHECK bool remote_open(struct registry *registry, const char *url, struct error *err);
/* Takes NULL. */
void remote_close(struct remote *remote);
/* Sends what the operation takes from `message`, and puts what it gives there. The server's error is the error. */
MUST_CHECK bool remote_call(struct registry *registry, struct arena *arena, enum operation_id id,
                            struct message *message, struct error *err);

/* ---- The calls that are more than one request ---- */

MUST_CHECK bool remote_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                              struct submission *out, bool *is_new, struct error *err);
MUST_CHECK bool remote_background(struct registry *registry, struct arena *arena, const struct submission *submission,
                                  const struct report *report, struct background *out, struct error *err);
MUST_CHECK bool remote_act(struct registry *registry, struct arena *arena, const struct action_request *request,
                           struct submission *out, struct error *err);
/* The reviewer's own key, from their own machine. */
MUST_CHECK bool remote_signer(struct registry *registry, const char *reviewer, const struct secret_key **out,
                              struct error *err);
/* A new key is made on this machine too, and only its public half is sent. */
MUST_CHECK bool remote_change_key(struct registry *registry, struct arena *arena, const struct key_request *request,
                                  struct submissions *recalled, struct error *err);
