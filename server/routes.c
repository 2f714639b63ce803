#include "server/routes.h"

#include "lib/base/terminal.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "registry/store/accounts.h"
#include "server/hub/hub.h"
#include "server/limiter.h"
#include "server/metrics.h"
#include "server/native.h"
#include "server/openapi.h"
#include "server/site/site.h"
#include "server/work/event_log.h"

#include <pthread.h>

#define READ(path, summary) \
    { \
        "GET", path, RANK_ANYONE, summary, 0, false \
    }
#define SEND(path, summary) \
    { \
        "POST", path, RANK_ANYONE, summary, 0, false \
    }
#define HUB_READ(path, summary, handle, type, query) \
    { \
        READ("/api/v1" path, summary), DIALECT_HUB, handle, 0, type, query \
    }
#define HUB(method, path, rank, limit, summary, handle, traits) \
    { \
        {method, "/api/v1" path, RANK_##rank, summary, limit, false}, DIALECT_HUB, handle, traits, TYPE_JSON, "" \
    }
#define SKILL "/skills/{slug}"
#define PAGE "/{owner}/skills/{slug}"

static const struct route other_routes[] = {
    HUB_READ("/download", "A release as a zip", hub_zip, "application/zip", "slug ownerHandle version"),
    HUB_READ(SKILL, "A skill and its latest version", hub_detail, TYPE_JSON, "ownerHandle"),
    HUB_READ("/search", "The skills that match the words best", hub_search, TYPE_JSON, "q limit mode"),
    HUB_READ("/skills", "Skills, newest first", hub_list, TYPE_JSON, "limit cursor prefix"),
    HUB_READ("/trending", "The newest skills; no installs are counted", hub_list, TYPE_JSON, "limit"),
    HUB_READ("/resolve", "The version that has a fingerprint", hub_resolve, TYPE_JSON, "slug ownerHandle hash"),
    HUB_READ(SKILL "/versions", "Its versions that can be installed", hub_versions, TYPE_JSON,
             "ownerHandle limit cursor"),
    HUB_READ(SKILL "/versions/{version}", "One version, with its files", hub_version, TYPE_JSON, "ownerHandle"),
    HUB_READ(SKILL "/file", "One file, as a download", hub_file, "application/octet-stream",
             "ownerHandle version path"),
    HUB_READ(SKILL "/install", "Where to download its latest version", hub_install, TYPE_JSON, "ownerHandle"),
    HUB_READ(SKILL "/verify", "Whether a version stands, and its attestation", hub_verify, TYPE_JSON,
             "ownerHandle version"),
    HUB("POST", "/skills/-/security-verdicts", ANYONE, 0, "Whether each of some versions stands", hub_verdicts,
        ONLY_READS),
    HUB("GET", "/whoami", AUTHOR, 0, "Whose the token is", hub_whoami, 0),
    HUB("POST", "/skills/-/upload-url", AUTHOR, 0, "Announce a file", hub_announce, 0),
    HUB("POST", "/uploads/{ticket}", AUTHOR, LIMIT_SKILL_BYTES, "Send a file that was announced", hub_upload, 0),
    HUB("POST", "/skills", AUTHOR, LIMIT_SKILL_BYTES + LIMIT_MANIFEST_BYTES,
        "Queue uploaded files, or a multipart form's, for vetting", hub_publish, MAY_BE_PARTS),
    HUB("DELETE", SKILL, AUTHOR, 0, "Always refused: only a reviewer takes a release back", hub_delete, ONLY_READS),
    HUB("DELETE", SKILL "/versions/{version}", AUTHOR, 0, "Always refused too", hub_delete, ONLY_READS),
    {READ("/.well-known/clawhub.json", "Where ClawHub's API is"), DIALECT_HUB, hub_discovery, IS_OPEN, TYPE_JSON, ""},
    {READ(PAGE "/.well-known/agent-skills/index.json", "The skill, for `skills add`"), DIALECT_HUB, hub_agent_index, 0,
     TYPE_JSON, ""},
    {READ("/", "The catalogue"), DIALECT_PAGE, site_home, 0, TYPE_HTML, "q before"},
    {READ(PAGE, "A skill's page"), DIALECT_PAGE, site_skill, 0, TYPE_HTML, "version"},
    {READ(PAGE "/file", "One of its files, as text"), DIALECT_PAGE, site_file, 0, TYPE_HTML, "version path"},
    {READ(PAGE "/changes", "What a version changed"), DIALECT_PAGE, site_changes, 0, TYPE_HTML, "version"},
    {READ("/{owner}/skills", "An owner's skills"), DIALECT_PAGE, site_owner, 0, TYPE_HTML, "before"},
    {READ("/revocations", "The releases that were revoked"), DIALECT_PAGE, site_revocations, 0, TYPE_HTML, ""},
    {READ("/log", "The log's entries in words, newest first"), DIALECT_PAGE, site_log, 0, TYPE_HTML, "before"},
    {READ("/sign-in", "The form to sign in with"), DIALECT_PAGE, site_sign_in_form, IS_OPEN, TYPE_HTML, ""},
    {SEND("/sign-in", "Trade a token for a cookie"), DIALECT_PAGE, site_sign_in, IS_OPEN | MAY_BE_PARTS, TYPE_HTML, ""},
    {SEND("/sign-out", "End that cookie's session"), DIALECT_PAGE, site_sign_out, IS_OPEN, TYPE_HTML, ""},
    {READ("/style.css", "The catalogue's style sheet"), DIALECT_PAGE, site_style, IS_UNCAPPED | IS_OPEN, "text/css",
     ""},
    {READ("/openapi.json", "This description"), DIALECT_OWN, openapi_serve, 0, TYPE_JSON, ""},
    {READ("/healthz", "Whether the database answers"), DIALECT_OWN, metrics_health, IS_UNCAPPED | IS_OPEN, TYPE_JSON,
     ""},
    {READ("/metrics", "Counts for Prometheus"), DIALECT_OWN, metrics_serve, 0, TYPE_TEXT, ""},
};

static struct route table[OP_COUNT + COUNT_OF(other_routes)];

static void fill_table(void)
{
    for (size_t i = 0; i < OP_COUNT; i++)
        table[i] = (struct route){operations[i].endpoint, DIALECT_OWN, native_handle,
                                  .traits = i >= OP_JOB_CLAIM ? IS_OPEN : 0};
    memcpy(table + OP_COUNT, other_routes, sizeof other_routes);
}

size_t routes_count(void)
{
    return COUNT_OF(table);
}

const struct route *routes_get(size_t index)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return &table[index];
}

size_t routes_index(const struct route *route)
{
    return (size_t)(route - table);
}

/* With `x`, gives it the value of each {NAME}. A final slash means nothing. */
static bool path_fits(const char *pattern, const char *path, struct exchange *x)
{
    while (*pattern && (*pattern == *path || *pattern == '{')) {
        size_t name = *pattern == '{' ? strcspn(pattern, "/") : 1, value = *pattern == '{' ? strcspn(path, "/") : 1;
        if (!value)
            return false;
        if (x && *pattern == '{')
            json_object_setn_new(x->given, pattern + 1, name - 2,
                                 json_text(utf8_string(x->arena, (struct slice){path, value})));
        pattern += name;
        path += value;
    }
    return !*pattern && (!*path || strcmp(path, "/") == 0);
}

static enum dialect dialect_of(const struct exchange *x)
{
    struct slice path = slice_of(x->path);
    return x->route                                                               ? x->route->dialect
           : slice_starts(path, API_PREFIX)                                       ? DIALECT_OWN
           : slice_starts(path, "/api/") || slice_contains(path, "/.well-known/") ? DIALECT_HUB
                                                                                  : DIALECT_PAGE;
}

void routes_refuse(struct exchange *x, unsigned status, const struct error *err)
{
    struct error told = *err;
    /* Where the server keeps things, and what is wrong with them, is for its operator. */
    if (!status && (err->kind == ERROR_SYSTEM ||
                    strstr(err->message, arena_printf(x->arena, "%s/", x->server->key_holder->folder)))) {
        event_log_trouble("request-failed", NULL, err);
        error_set(&told, ERROR_SYSTEM, "the server failed; its log says why");
    }
    status = status ? status : operation_error_status(told.kind);
    x->reply = (struct reply){.wait_seconds = told.wait_seconds};
    if (dialect_of(x) == DIALECT_OWN)
        exchange_reply_json(
            x, status,
            json_pack("{s:o, s:s}", "error", json_text(told.message), "kind", operation_error_name(told.kind)));
    else if (dialect_of(x) == DIALECT_HUB) /* whose clients print it as it is */
        exchange_reply(x, status, TYPE_TEXT, slice_of(terminal_safe(x->arena, told.message)));
    else
        site_error(x, status, told.message);
}

static bool find_route(struct exchange *x, const char **allowed)
{
    const char *method = strcmp(x->method, "HEAD") == 0 ? "GET" : x->method;
    /* The operations all start alike, and the busiest routes are not among them. */
    size_t first = slice_starts(slice_of(x->path), API_PREFIX "/") ? 0 : OP_COUNT;
    for (const struct route *route = routes_get(first); route < table + COUNT_OF(table) && !x->route; route++) {
        if (!path_fits(route->endpoint.path, x->path, NULL))
            continue;
        if (strcmp(route->endpoint.method, method) == 0)
            x->route = route;
        else
            *allowed = arena_printf(x->arena, "%s%s%s", *allowed ? *allowed : "", *allowed ? ", " : "",
                                    route->endpoint.method);
    }
    return x->route;
}

/* A ClawHub client sends the token that it saved to whichever registry it uses, so there a strange one is no error
 * where none is needed. */
static bool identify(struct exchange *x, struct error *err)
{
    const struct route *route = x->route;
    struct rows pulse;
    if (!db_select(x->registry->db, x->arena, SQL_SERVER_PULSE, NO_VALUES, &pulse, err) ||
        !(pulse.count || fail(err, ERROR_SYSTEM, "the tier " TIER_ANONYMOUS " is missing")))
        return false;
    uint64_t cap = row_number(pulse.items, "requests", CAP_NONE);
    x->log_position = row_number(pulse.items, "position", 0);
    if (route->endpoint.needs_ticket) {
        struct slice id, last;
        slice_cut(slice_from(slice_of(x->path), strlen(API_PREFIX "/jobs/")), '/', &id, &last);
        return jobs_check_ticket(x->registry, arena_string(x->arena, id), x->token, err);
    }
    /* A browser sends its cookie with whatever any page asks of it, so that and a proxy's word are good only for
     * reading. */
    bool reads = strcmp(route->endpoint.method, "GET") == 0;
    struct credentials credentials = {x->token, reads ? x->session : NULL, reads && !x->token ? x->vouched_name : NULL};
    bool is_known = !(credentials.token || credentials.session || credentials.name) ||
                    accounts_identify(x->registry, x->arena, &credentials, &x->user, &cap, err);
    x->is_signed_in = x->user.rank > RANK_ANYONE || credentials.name;
    if ((!is_known && err->kind != ERROR_UNKNOWN) ||
        (!(route->traits & IS_UNCAPPED) && !limiter_count(x->server->limiter, &x->user, x->address, cap, err)))
        return false;
    bool needs_login = x->server->is_private && !(route->traits & IS_OPEN);
    if (!is_known && x->token && (needs_login || route->dialect == DIALECT_OWN || route->endpoint.rank > RANK_ANYONE))
        return false;
    return !needs_login || x->is_signed_in ||
           fail(err, ERROR_UNKNOWN, "this registry is private%s",
                route->dialect == DIALECT_OWN   ? "; `skillvet login URL` asks for your token"
                : route->dialect == DIALECT_HUB ? "; log in with your token"
                                                : "");
}

static bool check_rank(const struct exchange *x, struct error *err)
{
    enum rank needed = x->route->endpoint.rank;
    if (x->user.rank >= needed)
        return true;
    if (x->user.rank == RANK_ANYONE)
        return fail(err, ERROR_UNKNOWN,
                    x->route->dialect == DIALECT_OWN ? "that needs a token; put yours in SKILLVET_TOKEN"
                                                     : "that needs a token");
    if (x->user.is_banned)
        return fail(err, ERROR_FORBIDDEN, "%s is banned from this registry", x->user.name);
    return fail(err, ERROR_FORBIDDEN, "that needs the role %s, and %s's is %s", rank_name(needed), x->user.name,
                rank_name(x->user.rank));
}

bool routes_admit(struct exchange *x, size_t body_bytes)
{
    struct error err;
    const char *allowed = NULL;
    if (!find_route(x, &allowed)) {
        if (slice_starts(slice_of(x->path), "/api/v1/packages") || slice_starts(slice_of(x->path), "/api/v1/plugins")) {
            error_set(&err, ERROR_NOT_FOUND,
                      "this skillvet registry serves only skills; unset OPENCLAW_CLAWHUB_URL to install a plugin from "
                      "ClawHub");
            routes_refuse(x, 404, &err);
            return false;
        }
        error_set(&err, ERROR_NOT_FOUND,
                  allowed ? "that method is not allowed here" : "there is nothing at this address");
        routes_refuse(x, allowed ? 405 : 404, &err);
        x->reply.allow = allowed;
        return false;
    }
    size_t limit = x->route->endpoint.body_limit ? x->route->endpoint.body_limit : LIMIT_REQUEST_BYTES;
    if (identify(x, &err) && check_rank(x, &err) &&
        (body_bytes <= limit ||
         fail(&err, ERROR_LIMIT, "the request passes the limit of %s", amount_format(x->arena, limit, AMOUNT_BYTES))))
        return true;
    routes_refuse(x, 0, &err);
    return false;
}

void routes_handle(struct exchange *x)
{
    struct error err;
    path_fits(x->route->endpoint.path, x->path, x);
    store_view_as(x->registry, &x->user);
    x->registry->named = x->base;
    /* What was written to a database that a restore has replaced is lost, so it must not be acknowledged. */
    bool may_write = strcmp(x->route->endpoint.method, "GET") != 0;
    if (!x->route->handle(x, &err) || (may_write && !store_check_in_place(x->registry, &err)))
        routes_refuse(x, 0, &err);
    store_view_as(x->registry, NULL);
    exchange_free_room(x);
}
