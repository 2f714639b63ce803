/* The commands. Dispatch and --help both read this table. */
#include "cli/command.h"

#define WITH(option) (1U << OPTION_##option)
#define MANY SIZE_MAX
#define VETTING (WITH(JOBS) | WITH(FAIL_ON) | WITH(RULES) | WITH(OSV) | WITH(POLICY) | WITH(BASELINE))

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
    {"review list", "", "List the submissions that wait for review", 0, 0, WITH(STATE), command_review_list},
    {"review show", "ID [FILE]", "Show a submission's report, or one of its files", 1, 2, 0, command_review_show},
    {"review approve", "ID...", "Sign and publish", 1, MANY, WITH(REASON) | WITH(ALLOW) | WITH(DENY),
     command_review_approve},
    {"review reject", "ID...", "Refuse, with a reason", 1, MANY, WITH(REASON), command_review_reject},
    {"review request-changes", "ID", "Send back to the author, with a reason", 1, 1, WITH(REASON),
     command_review_request_changes},
    {"search", "WORDS...", "Find published skills", 1, MANY, 0, command_search},
    {"info", "NAME[@VERSION]", "Show a release and what it may do", 1, 1, 0, command_info},
    {"install", "NAME[@VERSION]", "Check a release's signatures and install it", 1, 1, WITH(DIR) | WITH(FORCE),
     command_install},
    {"verify", "FOLDER...", "Compare installed skills with what was signed", 1, MANY, 0, command_verify},
    {"template build", "NAME", "Install real packages for the sandbox", 1, 1,
     WITH(PIP) | WITH(NPM) | WITH(PIP_INDEX) | WITH(NPM_INDEX), command_template_build},
    {"template list", "", "List the templates", 0, 0, 0, command_template_list},
    {"template remove", "NAME", "Delete a template", 1, 1, 0, command_template_remove},
    {"doctor", "", "Check that this machine can vet skills, and say what to change", 0, 0, 0, command_doctor},
};

const size_t command_count = COUNT_OF(command_table);
