/* The registry's own HTTP API, as the table that its client and its server both read. */
#pragma once

#include "api/shape.h"
#include "registry/admin.h"
#include "registry/store/jobs.h"

#define API_PREFIX "/api/skillvet/v1"
#define API_FILES_TYPE "application/vnd.skillvet.files"

/* All that an operation can take or give. What it gives is behind pointers, so that it lands where the caller wants. */
struct message {
    const char *id, *words, *mark, *reason, *to, *envelope;
    struct name name;
    struct digest digest;
    uint64_t limit, after, start, end, which;
    bool dry_run, holds;
    struct queue_filter filter;
    struct action_request action;
    struct submit_request submit;
    struct key_request key_change;
    struct account_request user_change;
    enum upstream_change upstream_change;
    struct upstream upstream;
    bool undoes;
    const char *ticket; /* a job's, sent in place of a token */

    struct account *user;
    struct accounts *users;
    struct tier *tier;
    struct tiers *tiers;
    struct allowances *usage;
    struct public_key *root;
    struct slice *keys, *checkpoint;
    struct strings *entries;
    struct merkle_hashes *proof;
    struct releases *releases;
    struct submission *submission;
    struct submissions *submissions;
    struct audit_trail *history;
    struct background *background;
    struct report *report, *worse;
    struct files *files;
    struct job *job;
    struct log_summary *summary;
    struct audit_records *records;
    struct upstreams *upstreams;
    struct webhooks *webhooks;
    struct webhook *webhook;
    const char **report_text, **remembered;
    size_t *total;
    bool *is_new;
};

enum operation_id {
    OP_TRUST,
    OP_CHECKPOINT,
    OP_LOG,
    OP_PROOF,
    OP_LOG_SUMMARY,
    OP_SEARCH,
    OP_SKILL,
    OP_RELEASES,
    OP_RELEASES_OF,
    OP_BUNDLE,
    OP_SUBMISSION,
    OP_HISTORY,
    OP_REPORT,
    OP_ME,
    OP_OWN_TOKEN,
    OP_USAGE,
    OP_SUBMIT,
    OP_PLACE,
    OP_MINE,
    OP_MARK,
    OP_PLEAD,
    OP_COMPLAIN,
    OP_YANK,
    OP_QUEUE,
    OP_OWNED,
    OP_BACKGROUND,
    OP_CLAIM,
    OP_DECIDE,
    OP_RESCAN,
    OP_REVOKE,
    OP_UNBAN,
    OP_OWN_KEY,
    OP_CHANGE_KEY,
    OP_USERS,
    OP_CHANGE_USER,
    OP_TIERS,
    OP_SET_TIER,
    OP_TRANSFER,
    OP_AUDIT,
    OP_UPSTREAMS,
    OP_CHANGE_UPSTREAM,
    OP_WEBHOOKS,
    OP_CHANGE_WEBHOOK,
    OP_JOB_CLAIM,
    OP_JOB_RENEW,
    OP_JOB_RETURN,
    OP_JOB_RESULT,
    OP_COUNT
};

/* How a server is asked for one thing. */
struct endpoint {
    const char *method, *path; /* {NAME} stands for one part */
    enum rank rank;            /* the least that may ask */
    const char *summary;
    size_t body_limit; /* 0 for LIMIT_REQUEST_BYTES */
    bool needs_ticket;
};

struct operation {
    struct endpoint endpoint;
    /* The fields of a message, by name; a final "?" makes one optional. What the path does not take goes in the query
     * of a GET and the body of a POST. */
    const char *takes, *gives;
};
extern const struct operation operations[OP_COUNT];

/* For `takes` or `gives`. */
struct shape operation_shape(struct arena *arena, const char *fields);

/* How an error travels. */
const char *operation_error_name(enum error_kind kind);
unsigned operation_error_status(enum error_kind kind);
enum error_kind operation_error_kind(const char *name);
