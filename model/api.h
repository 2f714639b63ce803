/* One request to a model, in OpenAI's chat-completions form or Anthropic's Messages form. It is given no tools. */
#pragma once

#include "lib/net/http.h"
#include "model/model_list.h"

struct question {
    const struct model *model;
    const char *key; /* may be NULL */
    const char *data;
    uint64_t most_tokens; /* in the answer */
};

/* All that is sent beside the data, which a cached answer also depends on. */
const char *api_preamble(struct arena *arena);

/* `*tokens` is what the provider counted, even on failure; it is left alone if the provider may have charged and did
 * not say. ERROR_SYSTEM is a failure that may pass. */
MUST_CHECK bool api_ask(struct http_client *client, struct arena *arena, const struct question *question,
                        const char **answer, uint64_t *tokens, struct error *err);
/* Its second half. */
MUST_CHECK bool api_read_reply(struct arena *arena, const struct question *question, const struct http_reply *reply,
                               const char **answer, uint64_t *tokens, struct error *err);
