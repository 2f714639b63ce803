/* What this user was last shown of each submission, kept until they decide on it. An approval signs that and nothing
 * else, whatever the registry says of the id by then. */
#pragma once

#include "registry/registry.h"

struct shown {
    struct submission submission;      /* its id, name and digest, and its report if that was shown */
    struct capabilities *capabilities; /* the list that was offered for approval, or NULL */
};

/* `capabilities` is NULL if only its name was shown. ERROR_UNTRUSTED if that id was shown as something else before. */
MUST_CHECK bool shown_remember(const struct submission *submission, const struct capabilities *capabilities,
                               struct error *err);
/* `*out` is NULL if it was never shown. */
MUST_CHECK bool shown_recall(struct arena *arena, const char *id, struct shown **out, struct error *err);
void shown_forget(const char *id);
