#include "api/operations.h"

#include "lib/skill/limits.h"

#define GET(path, rank, summary) \
    { \
        "GET", API_PREFIX path, RANK_##rank, summary, 0, false \
    }
#define POST(path, rank, summary) POST_UP_TO(0, path, rank, summary)
#define POST_UP_TO(limit, path, rank, summary) \
    { \
        "POST", API_PREFIX path, RANK_##rank, summary, limit, false \
    }
#define WITH_TICKET(limit, path, summary) \
    { \
        "POST", API_PREFIX path, RANK_ANYONE, summary, limit, true \
    }

const struct operation operations[OP_COUNT] = {
    [OP_TRUST] = {GET("/trust", ANYONE, "The root key, and the key list that it signed"), "", "root keys"},
    [OP_CHECKPOINT] = {GET("/checkpoint", ANYONE, "The log's signed head"), "", "checkpoint"},
    [OP_LOG] = {GET("/log", ANYONE, "The log's entries from start up to end, or the first 5,000 of them"), "start end",
                "entries"},
    [OP_PROOF] = {GET("/log/proof", ANYONE, "The proof that entry start is among the first end"), "start end", "proof"},
    [OP_LOG_SUMMARY] = {GET("/log/summary", ANYONE,
                            "The log's signed summary, with up to 5,000 of its notes from start on"),
                        "start", "summary"},
    [OP_SEARCH] = {GET("/search", ANYONE,
                       "The skills that match the words best, or for * the newest; without attestations"),
                   "q limit", "releases"},
    [OP_SKILL] = {GET("/skills/{slug}", ANYONE, "A slug's releases, withdrawn ones too"), "slug owner?", "releases"},
    [OP_RELEASES] = {GET("/releases", ANYONE, "The 500 releases that follow the one with that number"), "after?",
                     "releases"},
    [OP_RELEASES_OF] = {GET("/bundles/{digest}/releases", ANYONE, "The releases that have this content"), "digest",
                        "releases"},
    [OP_BUNDLE] = {GET("/bundles/{digest}", ANYONE, "A published bundle's files; a reviewer gets any bundle's"),
                   "digest", "files"},
    [OP_SUBMISSION] = {GET("/submissions/{id}", ANYONE,
                           "A submission of your own or a released one; a reviewer gets any"),
                       "id", "submission"},
    [OP_HISTORY] = {GET("/submissions/{id}/history", ANYONE, "What was done to it"), "id", "history"},
    [OP_REPORT] = {GET("/submissions/{id}/reports/{digest}", ANYONE, "One of its reports, as the text that was hashed"),
                   "id digest", "text?"},

    [OP_ME] = {GET("/me", AUTHOR, "Whose the token is"), "", "user"},
    [OP_OWN_TOKEN] = {POST("/me/token", AUTHOR, "Replace your token"), "", "user"},
    [OP_USAGE] = {GET("/users/{owner}/usage", AUTHOR, "Your use of your caps; an admin gets anyone's"), "owner",
                  "usage"},
    [OP_SUBMIT] = {POST_UP_TO(
                       LIMIT_SKILL_BYTES + LIMIT_MANIFEST_BYTES, "/submissions", AUTHOR,
                       "Queue a skill for vetting. Of the report, only its names and what was left out are taken."),
                   "submit report files", "submission is_new"},
    [OP_PLACE] = {POST_UP_TO(LIMIT_MANIFEST_BYTES, "/submissions/preview", AUTHOR,
                             "The name that it would get, or why it would be refused"),
                  "submit report", "submission is_new"},
    [OP_MINE] = {GET("/submissions", AUTHOR, "Your submissions"), "", "submissions"},
    [OP_MARK] = {GET("/marks/{mark}", AUTHOR, "The submission that one of your imports stored under a mark"), "mark",
                 "remembered?"},
    [OP_PLEAD] = {POST("/submissions/{id}/plea", AUTHOR, "Appeal or withdraw your submission"), "id act", "submission"},
    [OP_COMPLAIN] = {POST("/complaints", AUTHOR,
                          "Report a published skill or ask for capabilities, which queues it for review"),
                     "owner? slug version? reason? allow?", "submission"},

    [OP_YANK] = {POST("/yanks", AUTHOR, "Stop new installs of your release, or allow them again"),
                 "owner? slug version reason? undo?", "submission"},
    [OP_QUEUE] = {GET("/queue", REVIEWER, "Submissions in one state, most pressing first"),
                  "state verdict? tag? of? family? rule? limit", "submissions total"},
    [OP_OWNED] = {GET("/owners/{owner}/submissions", REVIEWER, "An owner's newest submissions"), "owner limit",
                  "submissions"},
    [OP_BACKGROUND] = {GET("/submissions/{id}/background", REVIEWER, "What a reviewer should know beside the report"),
                       "id", "background"},
    [OP_CLAIM] = {POST("/submissions/{id}/claim", REVIEWER, "Keep other reviewers off it, or let it go"), "id holds",
                  ""},
    [OP_DECIDE] = {POST_UP_TO(LIMIT_ENVELOPE_BYTES, "/submissions/{id}/decision", REVIEWER,
                              "Approve or amend, with the attestation that you signed; reject; or request changes"),
                   "id act", "submission"},
    [OP_RESCAN] = {POST_UP_TO(LIMIT_REPORT_BYTES, "/submissions/{id}/rescan", REVIEWER,
                              "Queue a release if this scan of it has worse findings"),
                   "id report", "worse"},
    [OP_REVOKE] = {POST("/revocations", REVIEWER, "Revoke releases or, without a slug, ban their owner"),
                   "owner? slug? version? reason dry_run?", "submissions"},
    [OP_UNBAN] = {POST("/owners/{owner}/unban", REVIEWER, "Lift a ban"), "owner", ""},
    [OP_OWN_KEY] = {POST("/me/key", REVIEWER, "List your first key, if the server has the root's"), "key", ""},

    [OP_CHANGE_KEY] = {POST("/keys", ADMIN, "Add, rotate or revoke a key; gives the releases that went back to review"),
                       "key_change", "submissions"},
    [OP_USERS] = {GET("/users", ADMIN, "The users"), "", "users"},
    [OP_CHANGE_USER] = {POST("/users", ADMIN, "Add, change or remove a user, or replace their token"), "user_change",
                        "user"},
    [OP_TIERS] = {GET("/tiers", ADMIN, "The tiers"), "", "tiers"},
    [OP_SET_TIER] = {POST("/tiers", ADMIN, "Set the caps whose bits, in the order of the schema, are in which"),
                     "tier which", "tier"},
    [OP_TRANSFER] = {POST("/transfers", ADMIN, "Give a name to another user"), "owner slug to", ""},

    [OP_AUDIT] = {GET("/audit", ADMIN, "The 1,000 actions that follow the one with that number"), "after?", "records"},
    [OP_UPSTREAMS] = {GET("/upstreams", ADMIN, "The repositories and hubs that it follows"), "", "upstreams"},
    [OP_CHANGE_UPSTREAM] = {POST("/upstreams", ADMIN, "Add or remove one, or record a pull"), "change upstream", ""},
    [OP_WEBHOOKS] = {GET("/webhooks", ADMIN, "The webhooks, without their secrets and paths"), "", "webhooks"},
    [OP_CHANGE_WEBHOOK] = {POST("/webhooks", ADMIN, "Add one, which gives its secret; or, without a URL, remove it"),
                           "webhook", "webhook"},
    [OP_JOB_CLAIM] = {POST("/jobs/{id}/claim", ANYONE, "Take a job, with a voucher that a listed worker key signed"),
                      "id envelope", "job files"},
    [OP_JOB_RENEW] = {WITH_TICKET(0, "/jobs/{id}/renewal", "Extend its lease"), "id", ""},
    [OP_JOB_RETURN] = {WITH_TICKET(0, "/jobs/{id}/return", "Give it back undone"), "id", ""},
    [OP_JOB_RESULT] = {WITH_TICKET(2 * LIMIT_REPORT_BYTES, "/jobs/{id}/result",
                                   "Hand in its report, with a voucher for that; accepted once"),
                       "id envelope text", ""},
};

static const struct {
    const char *name;
    unsigned status;
} errors[] = {
    [ERROR_INPUT] = {"input", 400},         [ERROR_USAGE] = {"usage", 400},
    [ERROR_NOT_FOUND] = {"not-found", 404}, [ERROR_UNSAFE_PATH] = {"unsafe-path", 400},
    [ERROR_LIMIT] = {"limit", 413},         [ERROR_REFUSED] = {"refused", 409},
    [ERROR_UNTRUSTED] = {"untrusted", 403}, [ERROR_UNKNOWN] = {"unknown-user", 401},
    [ERROR_FORBIDDEN] = {"forbidden", 403}, [ERROR_QUOTA] = {"quota", 429},
    [ERROR_SYSTEM] = {"system", 500},
};

const char *operation_error_name(enum error_kind kind)
{
    return errors[kind].name;
}

unsigned operation_error_status(enum error_kind kind)
{
    return errors[kind].status;
}

enum error_kind operation_error_kind(const char *name)
{
    enum error_kind kind = ERROR_INPUT;
    while (kind < ERROR_SYSTEM && !slice_is(slice_of(name), errors[kind].name))
        kind++;
    return kind;
}
