/* A command as the user typed it, and what every command shares. */
#pragma once

#include "cli/output.h"
#include "registry/registry.h"

enum exit_code { EXIT_DONE = 0, EXIT_FINDINGS = 1, EXIT_TROUBLE = 2 };

enum option_id {
    OPTION_FORMAT,
    OPTION_REGISTRY,
    OPTION_JOBS,
    OPTION_FAIL_ON,
    OPTION_RULES,
    OPTION_OSV,
    OPTION_POLICY,
    OPTION_BASELINE,
    OPTION_TEMPLATE,
    OPTION_PIP,
    OPTION_NPM,
    OPTION_PIP_INDEX,
    OPTION_NPM_INDEX,
    OPTION_VERSION,
    OPTION_REASON,
    OPTION_ALLOW,
    OPTION_DENY,
    OPTION_STATE,
    OPTION_DIR,
    OPTION_FORCE,
    OPTION_HELP,
    OPTION_COUNT
};

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_MARKDOWN, FORMAT_HTML };

struct invocation {
    struct arena *arena;
    const struct command *command;
    struct strings operands, options[OPTION_COUNT];
    enum format format;
    struct output out;
    enum exit_code exit_code; /* raised, never lowered, as a batch goes on */
};

/* Returning false prints `err` and exits with EXIT_TROUBLE. */
typedef bool command_function(struct invocation *call, struct error *err);

struct command {
    const char *name, *operands, *summary;
    size_t fewest, most; /* operands */
    unsigned options;    /* bits by enum option_id */
    command_function *run;
};

extern const struct command command_table[];
extern const size_t command_count;

command_function command_scan, command_test, command_explain, command_declare, command_submit, command_status,
    command_appeal, command_withdraw, command_review_list, command_review_show, command_review_approve,
    command_review_reject, command_review_request_changes, command_search, command_info, command_install,
    command_verify, command_template_build, command_template_list, command_template_remove, command_doctor;

/* The option's last value, or NULL. */
const char *call_option(const struct invocation *call, enum option_id option);
void call_raise(struct invocation *call, enum exit_code code);
/* Prints an error that ends one item of a batch but not the batch. */
void call_complain(struct invocation *call, enum exit_code code, const char *format, ...) PRINTF_LIKE(3, 4);

MUST_CHECK bool call_jobs(const struct invocation *call, size_t *jobs, struct error *err);
MUST_CHECK bool call_open_registry(const struct invocation *call, struct registry **out, struct error *err);
