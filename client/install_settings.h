/* What the user chose for one install. It lies beside the receipt, is not signed, and so can only take away. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/capability.h"

#define SETTINGS_PATH BUNDLE_RECEIPT_FOLDER "/settings.json"

struct install_settings {
    struct capabilities denied;
    const char *template;    /* in place of the signed lock; may be NULL */
    const char *environment; /* the same: the folder of a virtualenv or conda environment */
};

/* An install that has none gives empty ones. */
MUST_CHECK bool install_settings_read(struct arena *arena, const char *folder, struct install_settings *out,
                                      struct error *err);
MUST_CHECK bool install_settings_write(int folder, const struct install_settings *settings, struct error *err);
/* Adds `more`'s denials, and takes its packages if it names any. */
void install_settings_add(struct arena *arena, struct install_settings *settings, const struct install_settings *more);
MUST_CHECK bool install_settings_check_environment(const char *folder, struct error *err);
/* `approved` without all that would grant something denied. To deny writing a path leaves reading it. */
struct capabilities install_settings_narrow(struct arena *arena, const struct install_settings *settings,
                                            const struct capabilities *approved);
