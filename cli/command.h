/* A command as the user typed it, and what every command shares. */
#pragma once

#include "cli/options.h"
#include "cli/output/output.h"
#include "lib/base/amount.h"
#include "pipeline/pipeline.h"
#include "registry/registry.h"

enum exit_code { EXIT_DONE = 0, EXIT_FINDINGS = 1, EXIT_TROUBLE = 2, EXIT_NOT_RUN = 125 };

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_MARKDOWN, FORMAT_HTML, FORMAT_CSV };

struct invocation {
    struct arena *arena;
    const struct command *command;
    struct strings operands, options[OPTION_COUNT];
    enum format format;
    struct output out;
    enum exit_code exit_code; /* raised, never lowered, as a batch goes on */
};

/* Returning false prints `err` and exits with EXIT_TROUBLE. */
typedef bool command_function(struct invocation *invocation, struct error *err);

struct command {
    const char *name, *operands, *summary;
    size_t fewest, most; /* operands */
    option_set options;  /* of WITH() */
    command_function *run;
};

extern const struct command command_table[];
extern const size_t command_count;
/* Whether its exit code is that of a skill's command. */
bool command_runs_skill(const struct command *command);

command_function command_scan, command_test, command_explain, command_declare, command_submit, command_status,
    command_appeal, command_withdraw, command_review_list, command_review_show, command_review_approve,
    command_review_reject, command_review_request_changes, command_search, command_info, command_install,
    command_verify, command_template_build, command_template_list, command_template_remove, command_doctor,
    command_review, command_review_diff, command_review_claim, command_review_unclaim, command_review_ban,
    command_review_unban, command_revoke, command_rescan, command_list, command_update, command_uninstall, command_gate,
    command_key_list, command_key_add, command_key_rotate, command_key_revoke, command_key_protect, command_key_export,
    command_trust_add, command_trust_list, command_log_list, command_log_verify, command_backup, command_import,
    command_migrate, command_report, command_serve, command_worker, command_user_add, command_user_set,
    command_user_list, command_user_rotate, command_user_remove, command_user_transfer, command_tier_set,
    command_tier_list, command_usage, command_usage_cap, command_run, command_secret_set, command_secret_list,
    command_secret_remove, command_secret_rekey, command_workspace_create, command_workspace_list,
    command_workspace_put, command_workspace_get, command_workspace_sync, command_workspace_history,
    command_workspace_prune, command_workspace_delete, command_schedule_add, command_schedule_list,
    command_schedule_remove, command_schedule_logs, command_schedule_tick, command_model_add, command_model_list,
    command_model_remove, command_model_route, command_model_test, command_model_measure, command_try, command_why,
    command_review_amend, command_secret_unlock, command_secret_lock, command_login, command_logout, command_lock,
    command_sync, command_yank, command_audit, command_upstream_add, command_upstream_list, command_upstream_remove,
    command_upstream_pull, command_webhook_add, command_webhook_list, command_webhook_remove, command_webhook_send;

/* The option's last value, or NULL. */
const char *invocation_option(const struct invocation *invocation, enum option_id option);
void invocation_raise(struct invocation *invocation, enum exit_code code);
/* Prints an error that ends one item of a batch but not the batch. */
void invocation_complain(struct invocation *invocation, enum exit_code code, const char *format, ...) PRINTF_LIKE(3, 4);

/* For people only: a line on standard error. */
void invocation_remark(const struct invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);
/* One result, as `json` or as a line. Releases `json`. */
void invocation_tell(const struct invocation *invocation, json_t *json, const char *format, ...) PRINTF_LIKE(3, 4);

/* Where skills are installed. */
const char *invocation_folder(const struct invocation *invocation);
/* With what the options say of clawhub: sources. */
struct import_options invocation_hub(const struct invocation *invocation);
/* Adds each value of the option. */
MUST_CHECK bool invocation_capabilities(const struct invocation *invocation, enum option_id option,
                                        struct capabilities *out, struct error *err);
MUST_CHECK bool invocation_jobs(const struct invocation *invocation, size_t *jobs, struct error *err);
/* Leaves `*cap` alone without the option, and sets UINT64_MAX for "none". */
MUST_CHECK bool invocation_cap(const struct invocation *invocation, enum option_id option, enum amount_unit unit,
                               uint64_t *cap, struct error *err);
MUST_CHECK bool invocation_limit(const struct invocation *invocation, size_t *count, struct error *err);
MUST_CHECK bool invocation_locate_registry(const struct invocation *invocation, const char **location,
                                           struct error *err);
MUST_CHECK bool invocation_open_registry(const struct invocation *invocation, struct registry **out, struct error *err);
/* The same, and who this is to it. */
MUST_CHECK bool invocation_log_in(const struct invocation *invocation, struct registry **out, const char **user,
                                  struct error *err);
/* The same for a command that may sign: the registry must have the root key that is pinned for it. */
MUST_CHECK bool invocation_log_in_to_sign(const struct invocation *invocation, struct registry **out, const char **user,
                                          struct error *err);
/* So that a mistyped --registry does not pass unnoticed. */
void invocation_tell_if_new(const struct invocation *invocation, const struct registry *registry, bool existed);
