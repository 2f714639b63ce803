#include "api/client.h"

#include "api/sent_report.h"
#include "lib/base/clock.h"
#include "lib/net/http.h"
#include "lib/skill/limits.h"
#include "registry/submission_id.h"
#include <limits.h>

enum { GET_SECONDS = 120, HURRIED_SECONDS = 3, POST_SECONDS = 900, BRIEF_WAIT_SECONDS = 2, PATIENT_SECONDS = 60 };

struct api_client {
    struct http_client *client;
    const char *token;
    bool is_patient, is_hurried;
};

bool api_connect(struct registry *registry, const char *url, struct error *err)
{
    struct arena *arena = registry->arena;
    struct slice base = slice_strip_end(slice_trim(slice_of(url)), "/");
    registry->api = ARENA_NEW(arena, struct api_client);
    registry->named = arena_string(arena, base);
    if (!slice_starts_nocase(base, "http://") && !slice_starts_nocase(base, "https://"))
        return fail(err, ERROR_USAGE, "a registry is a folder or an http or https URL, not %s",
                    http_public_url(arena, url));
    if (strcmp(http_public_url(arena, registry->named), registry->named) != 0 || slice_contains(base, "#"))
        return fail(err, ERROR_USAGE, "the registry's URL takes no password or query; put a token in SKILLVET_TOKEN");
    return http_prepare(err) && http_open(&registry->api->client, err);
}

void api_disconnect(struct registry *registry)
{
    http_close(registry->api->client);
}

void api_use_token(struct registry *registry, const char *token)
{
    struct slice trimmed = slice_trim(slice_of(token));
    if (registry->api && trimmed.len)
        registry->api->token = arena_string(registry->arena, trimmed);
}

void api_be_patient(struct registry *registry)
{
    if (registry->api)
        registry->api->is_patient = true;
}

void api_hurry(struct registry *registry, bool is_on)
{
    if (registry->api)
        registry->api->is_hurried = is_on;
}

static const char *as_text(struct arena *arena, const json_t *value)
{
    return http_escape(arena, json_is_string(value) ? json_string_value(value) : json_format(arena, value));
}

static const char *url_of(struct arena *arena, const char *base, const struct endpoint *endpoint, json_t *given)
{
    struct buffer url = {.arena = arena};
    const char *key, *separator = "?";
    json_t *value;
    buffer_add_text(&url, base);
    for (struct slice rest = slice_of(endpoint->path), part; slice_next_word(&rest, "/", &part);) {
        const char *name = arena_string(arena, slice_strip(part, "{}"));
        buffer_printf(&url, "/%s", slice_starts(part, "{") ? as_text(arena, json_object_get(given, name)) : name);
        if (slice_starts(part, "{"))
            json_object_del(given, name);
    }
    json_object_foreach (given, key, value) {
        if (json_is_null(value) || strcmp(endpoint->method, "GET") != 0)
            continue;
        buffer_printf(&url, "%s%s=%s", separator, key, as_text(arena, value));
        separator = "&";
    }
    return buffer_string(&url);
}

static bool read_error(const struct registry *registry, const struct http_reply *reply, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = NULL;
    const char *message = reply->body.len <= LIMIT_REQUEST_BYTES && json_parse(reply->body, &json, err)
                              ? json_get_text(arena, json, "error")
                              : NULL;
    if (message && json_object_get(json, "kind"))
        error_set(err, operation_error_kind(json_get_text(arena, json, "kind")), "%s", message);
    else
        error_set(err, ERROR_SYSTEM, "%s answered with status %ld, and not as a skillvet server does", registry->named,
                  reply->status);
    err->wait_seconds = (unsigned)MIN(reply->wait_seconds, UINT_MAX);
    return false;
}

/* A refusal for now changed nothing, so any request can be sent again after one. After a lost answer only a GET can. */
static bool send_request(struct registry *registry, struct arena *arena, const struct http_request *request,
                         struct http_reply *reply, struct error *err)
{
    const struct api_client *api = registry->api;
    for (int64_t waited = 0;;) {
        bool answered = http_send(api->client, arena, request, reply, err) || wrap(err, "%s", registry->named);
        if (answered && (reply->status == 200 || read_error(registry, reply, err)))
            return true;
        bool is_away = api->is_patient && !request->body.ptr && err->kind == ERROR_SYSTEM && waited < PATIENT_SECONDS;
        int64_t pause = is_away ? 1 : err->wait_seconds;
        if (!pause || pause > (api->is_patient ? PATIENT_SECONDS : BRIEF_WAIT_SECONDS) || waited > POST_SECONDS)
            return false;
        clock_sleep(pause * 1000);
        waited += pause;
    }
}

/* Or a list could show an honest name beside the id of something else. */
static bool check_ids(const struct message *message, struct error *err)
{
    if (message->submission && !submission_id_check(message->submission, err))
        return false;
    if (message->submissions)
        LIST_EACH (submission, message->submissions)
            if (!submission_id_check(submission, err))
                return false;
    return true;
}

bool api_request(struct registry *registry, struct arena *arena, enum operation_id id, struct message *message,
                 struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    const struct operation *operation = &operations[id];
    struct shape takes = operation_shape(scratch, operation->takes), gives = operation_shape(scratch, operation->gives);
    json_auto_t *given = shape_to_json(scratch, &takes, message);
    struct http_reply reply;
    struct http_request request = {url_of(scratch, registry->named, &operation->endpoint, given),
                                   message->ticket ? message->ticket : registry->api->token, LIMIT_MESSAGE_BYTES,
                                   .seconds = registry->api->is_hurried ? HURRIED_SECONDS : GET_SECONDS};
    if (request.token && !slice_only(slice_of(request.token), SET_ALNUM "_"))
        return fail(err, ERROR_USAGE,
                    "SKILLVET_TOKEN holds more than a token, which is svt_ and 64 letters and digits");
    if (strcmp(operation->endpoint.method, "POST") == 0) {
        request.body = shape_write(scratch, &takes, message);
        request.seconds = request.body.len > LIMIT_REQUEST_BYTES ? POST_SECONDS : GET_SECONDS;
        LIST_PUSH(scratch, &request.headers,
                  shape_has_files(&takes) ? "Content-Type: " API_FILES_TYPE : "Content-Type: application/json");
    }
    if (!send_request(registry, shape_has_files(&gives) ? arena : scratch, &request, &reply, err))
        return false;
    if (!shape_read(arena, &gives, reply.body, NULL, message, err))
        return fail(err, ERROR_SYSTEM, "%s did not answer as a skillvet server does: %s", registry->named,
                    arena_text(scratch, err->message));
    return !strstr(operation->gives, "submission") || check_ids(message, err);
}
