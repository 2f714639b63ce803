/* Questions for whoever is at the terminal. Without one, nothing is asked. */
#pragma once

#include "cli/command.h"
#include "runner/vault/vault.h"

bool prompt_is_possible(void);
/* False unless the answer is yes. */
bool prompt_confirm(const char *question);

/* From SKILLVET_PASSPHRASE or SKILLVET_NEW_PASSPHRASE, or else typed unseen. */
passphrase_source prompt_passphrase;

/* With the command's --key-file. */
struct vault_access prompt_vault_access(const struct invocation *invocation);
