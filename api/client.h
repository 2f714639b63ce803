/* Sends the API's operations to a server, for a registry that was opened at a URL. */
#pragma once

#include "api/operations.h"
#include "registry/backend.h"

MUST_CHECK bool api_connect(struct registry *registry, const char *url, struct error *err);
void api_disconnect(struct registry *registry);
/* Sends what the operation takes from `message`, and puts what it gives there. The server's error is the error. */
MUST_CHECK bool api_request(struct registry *registry, struct arena *arena, enum operation_id id,
                            struct message *message, struct error *err);

/* These three do nothing for a folder. Only the registry that the user named should get their token. */
void api_use_token(struct registry *registry, const char *token);
/* From now on requests wait out the server's rate limit, and up to a minute without the server. */
void api_be_patient(struct registry *registry);
/* While this is on, a server that takes more than a few seconds counts as away. */
void api_hurry(struct registry *registry, bool is_on);
