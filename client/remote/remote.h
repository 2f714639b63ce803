/* The backend for a registry behind a URL. Nothing that it answers is trusted further than a folder's rows are. */
#pragma once

#include "api/client.h"

MUST_CHECK bool remote_open(const char *url, struct registry **out, struct error *err);

/* Waits until the server has vetted `*submission`. A folder's submissions are vetted already. */
MUST_CHECK bool remote_await(struct registry *registry, struct arena *arena, struct submission *submission,
                             struct error *err);

/* ---- signing.c ---- */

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
