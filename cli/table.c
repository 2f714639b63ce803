/* The commands. Dispatch and --help both read this table. */
#include "cli/command.h"

#define FILTERS (WITH(VERDICT) | WITH(TAG) | WITH(OWNER) | WITH(RULE) | WITH(LIKE))
#define IN_BULK (WITH(REASON) | WITH(DRY_RUN) | WITH(YES))
#define NEW_KEY (WITH(ROOT_KEY) | WITH(PUBLIC_KEY) | WITH(PASSPHRASE))
#define HUB (WITH(FROM) | WITH(ALL_VERSIONS))
#define MANY SIZE_MAX
#define VETTING (WITH(JOBS) | WITH(FAIL_ON) | WITH(RULES) | WITH(OSV) | WITH(POLICY) | WITH(BASELINE) | HUB)

const struct command command_table[] = {
    {"scan", "SOURCE...", "Check skills without running anything", 1, MANY, VETTING, command_scan},
    {"test", "SOURCE...", "Scan skills and run their scripts in a sandbox", 1, MANY, VETTING | WITH(TEMPLATE),
     command_test},
    {"explain", "[RULE]", "List the rules, or show one with its examples and fix", 0, 1, 0, command_explain},
    {"declare", "FOLDER", "Write the capabilities that were found into SKILL.md", 1, 1, 0, command_declare},
    {"submit", "SOURCE", "Vet a skill and queue it for review", 1, 1,
     WITH(JOBS) | WITH(RULES) | WITH(OSV) | WITH(VERSION), command_submit},
    {"status", "[ID]", "Show your submissions, or one with its findings and comments", 0, 1, 0, command_status},
    {"appeal", "ID", "Ask a reviewer to look at a blocked submission", 1, 1, WITH(REASON), command_appeal},
    {"withdraw", "ID", "Take back a submission that is not yet published", 1, 1, WITH(REASON), command_withdraw},
    {"import", "SOURCE...", "Vet and queue many skills, keeping their owners; resumable", 1, MANY,
     WITH(JOBS) | WITH(RULES) | WITH(OSV) | WITH(OWNER) | WITH(DRY_RUN) | HUB, command_import},
    {"migrate", "[SOURCE]", "Move what OpenClaw, or agents:, has installed to signed copies", 0, 1,
     WITH(JOBS) | WITH(RULES) | WITH(OSV) | WITH(OWNER) | WITH(DRY_RUN) | WITH(YES) | WITH(UNDO), command_migrate},
    {"review list", "", "List what waits for review, most pressing first", 0, 0, FILTERS | WITH(STATE) | WITH(LIMIT),
     command_review_list},
    {"review show", "ID [FILE]", "Show a submission's report, or one of its files", 1, 2, 0, command_review_show},
    {"review diff", "ID", "Compare it with the last release, or its nearest copy", 1, 1, 0, command_review_diff},
    {"review claim", "ID", "Keep other reviewers off it for a while", 1, 1, 0, command_review_claim},
    {"review unclaim", "ID", "Give up that claim", 1, 1, 0, command_review_unclaim},
    {"review approve", "ID...", "Sign and publish", 0, MANY,
     IN_BULK | FILTERS | WITH(ALLOW) | WITH(DENY) | WITH(KEY) | WITH(ROOT_KEY), command_review_approve},
    {"review reject", "ID...", "Refuse, with a reason", 0, MANY, IN_BULK | FILTERS, command_review_reject},
    {"review request-changes", "ID...", "Send back to the author, with a reason", 0, MANY, IN_BULK | FILTERS,
     command_review_request_changes},
    {"review ban", "OWNER", "Revoke all of an owner's releases, and refuse more", 1, 1, IN_BULK, command_review_ban},
    {"review unban", "OWNER", "Let that owner submit again", 1, 1, 0, command_review_unban},
    {"review", "", "Work through the queue at a terminal", 0, 0, FILTERS | WITH(KEY) | WITH(ROOT_KEY), command_review},
    {"revoke", "NAME[@VERSION]", "Withdraw a release, or all of a skill's, for good", 1, 1, IN_BULK, command_revoke},
    {"rescan", "", "Apply today's rules to all releases, and queue what got worse", 0, 0,
     WITH(JOBS) | WITH(RULES) | WITH(OSV), command_rescan},
    {"search", "WORDS...", "Find published skills", 1, MANY, 0, command_search},
    {"info", "NAME[@VERSION]", "Show a release and what it may do", 1, 1, 0, command_info},
    {"install", "NAME[@VERSION]", "Check a release's signatures and install it", 1, 1, WITH(DIR) | WITH(FORCE),
     command_install},
    {"list", "", "List the installed skills", 0, 0, WITH(DIR), command_list},
    {"update", "[NAME...]", "Install newer releases, asking about new capabilities", 0, MANY,
     WITH(DIR) | WITH(FORCE) | WITH(YES) | WITH(DRY_RUN), command_update},
    {"uninstall", "NAME...", "Remove installed skills", 1, MANY, WITH(DIR) | WITH(FORCE), command_uninstall},
    {"gate", "", "Answer OpenClaw's install policy hook", 0, 0, 0, command_gate},
    {"verify", "FOLDER...", "Compare installed skills with what was signed", 1, MANY, 0, command_verify},
    {"template build", "NAME", "Install real packages for the sandbox", 1, 1,
     WITH(PIP) | WITH(NPM) | WITH(PIP_INDEX) | WITH(NPM_INDEX), command_template_build},
    {"template list", "", "List the templates", 0, 0, 0, command_template_list},
    {"template remove", "NAME", "Delete a template", 1, 1, 0, command_template_remove},
    {"key list", "", "List the registry's keys", 0, 0, 0, command_key_list},
    {"key add", "NAME", "List a key for a reviewer or a worker", 1, 1, NEW_KEY | WITH(ROLE), command_key_add},
    {"key rotate", "NAME", "Replace a key; what it signed stays good", 1, 1, NEW_KEY, command_key_rotate},
    {"key revoke", "NAME|ID", "Distrust a key; what it approved goes back to review", 1, 1,
     WITH(ROOT_KEY) | WITH(REASON), command_key_revoke},
    {"key protect", "[NAME]", "Change a key's passphrase, by default the root's", 0, 1, 0, command_key_protect},
    {"key export", "[NAME|ID]", "Print a public key, by default the root", 0, 1, 0, command_key_export},
    {"trust add", "[FILE|ID]", "Pin the registry's root key", 0, 1, WITH(FORCE), command_trust_add},
    {"trust list", "", "List the pinned root keys", 0, 0, 0, command_trust_list},
    {"log list", "", "List every publication, revocation and change of keys", 0, 0, 0, command_log_list},
    {"log verify", "", "Check the whole registry against its log", 0, 0, 0, command_log_verify},
    {"backup", "FOLDER", "Copy the registry, even while it is in use", 1, 1, 0, command_backup},
    {"doctor", "", "Check that this machine can vet skills, and say what to change", 0, 0, 0, command_doctor},
};

const size_t command_count = COUNT_OF(command_table);
