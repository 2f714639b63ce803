#include "model/api.h"

#include "lib/base/buffer.h"
#include "lib/base/clock.h"
#include "lib/base/embed.h"
#include "lib/base/json.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

EMBED(model_instructions, "model/instructions.txt");
EMBED(model_answer_schema, "model/answer.schema.json");

enum { MESSAGE_POINTS = 200, UNSENT_MS = 2000 };

const char *api_preamble(struct arena *arena)
{
    return arena_printf(arena, "%s%s", model_instructions, model_answer_schema);
}

static bool is_anthropic(const struct model *model)
{
    return strcmp(model->api, API_ANTHROPIC) == 0;
}

/* People paste the host, the base or the whole address. */
static const char *url_of(struct arena *arena, const struct model *model)
{
    struct slice base = slice_strip_end(slice_of(model->url), "/");
    slice_take_suffix(&base, is_anthropic(model) ? "/messages" : "/chat/completions");
    bool has_version = is_anthropic(model) ? slice_ends(base, "/v1") : slice_count_byte(base, '/') > 2;
    return arena_printf(arena, "%.*s%s/%s", SLICE_ARGS(base), has_version ? "" : "/v1",
                        is_anthropic(model) ? "messages" : "chat/completions");
}

/* No temperature is sent, since some models refuse any. */
static const char *body_of(struct arena *arena, const struct question *q, const char *limit_name)
{
    json_t *schema = json_loads(model_answer_schema, 0, NULL),
           *data = json_pack("{s:s, s:o}", "role", "user", "content", json_text(q->data));
    json_auto_t *json = is_anthropic(q->model)
                            ? json_pack("{s:s, s:[o], s:{s:{s:s, s:o}}}", "system", model_instructions, "messages",
                                        data, "output_config", "format", "type", "json_schema", "schema", schema)
                            : json_pack("{s:[{s:s, s:s}, o], s:{s:s, s:{s:s, s:b, s:o}}}", "messages", "role", "system",
                                        "content", model_instructions, data, "response_format", "type", "json_schema",
                                        "json_schema", "name", "review", "strict", true, "schema", schema);
    json_object_update_new(
        json, json_pack("{s:o, s:I}", "model", json_text(q->model->id), limit_name, (json_int_t)q->most_tokens));
    return json_format(arena, json);
}

static void count(const json_t *usage, uint64_t *tokens)
{
    static const char *const names[] = {"prompt_tokens", "completion_tokens",           "input_tokens",
                                        "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"};
    uint64_t parts[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        parts[i] = (uint64_t)MIN(MAX(json_get_number(usage, names[i]), 0), INT32_MAX);
    uint64_t total = MAX(parts[0] + parts[1], parts[2] + parts[3] + parts[4] + parts[5]);
    *tokens = total ? total : *tokens;
}

/* A provider's words about a wrong key may quote it, and these go into reports. */
static const char *said(struct arena *arena, const struct question *q, const json_t *error, long status)
{
    const char *text = json_is_string(error) ? json_string_value(error) : json_get_text(arena, error, "message");
    if (status == 401 || status == 403 || (text && q->key && strstr(text, q->key)))
        return ": check its key";
    return text ? arena_printf(arena, ": %.*s", SLICE_ARGS(utf8_prefix(slice_of(text), MESSAGE_POINTS))) : "";
}

bool api_read_reply(struct arena *arena, const struct question *q, const struct http_reply *reply, const char **answer,
                    uint64_t *tokens, struct error *err)
{
    json_auto_t *json = NULL;
    struct buffer text = {.arena = arena};
    const json_t *block;
    size_t index;
    bool is_json = json_parse(reply->body, &json, err);
    const json_t *choice = json_array_get(json_object_get(json, "choices"), 0),
                 *message = json_object_get(choice, "message"), *error = json_object_get(json, "error");
    struct slice stop =
        slice_of(choice ? json_get_text(arena, choice, "finish_reason") : json_get_text(arena, json, "stop_reason"));
    *tokens = reply->status == 200 ? *tokens : 0;
    count(json_object_get(json, "usage"), tokens);
    /* OpenRouter tells of its provider's failure under status 200. */
    if (reply->status != 200 || json_is_object(error) || slice_is(stop, "error")) {
        bool may_pass = reply->status == 200 || reply->status == 408 || reply->status == 409 || reply->status == 429 ||
                        reply->status >= 500;
        error_set(err, may_pass ? ERROR_SYSTEM : ERROR_REFUSED, "status %ld%s", reply->status,
                  said(arena, q, error ? error : json_object_get(choice, "error"), reply->status));
        err->wait_seconds = (unsigned)MIN(reply->wait_seconds, INT32_MAX);
        return false;
    }
    if (slice_among(stop, "refusal content_filter") || slice_of(json_get_text(arena, message, "refusal")).len)
        return fail(err, ERROR_REFUSED, "it refused to answer");
    if (slice_among(stop, "length max_tokens model_context_window_exceeded"))
        return fail(err, ERROR_LIMIT, "its answer was cut off");
    buffer_add(&text, slice_of(json_get_text(arena, message, "content")));
    json_array_foreach (json_object_get(choice ? message : json, "content"), index, block)
        if (slice_is(slice_of(json_get_text(arena, block, "type")), "text"))
            buffer_add(&text, slice_of(json_get_text(arena, block, "text")));
    *answer = buffer_string(&text);
    return (is_json && text.len) || fail(err, ERROR_INPUT, "its reply holds no answer; check its --url and --api");
}

bool api_ask(struct http_client *client, struct arena *arena, const struct question *q, const char **answer,
             uint64_t *tokens, struct error *err)
{
    struct http_reply reply;
    struct http_request request = {url_of(arena, q->model), is_anthropic(q->model) ? NULL : q->key, MEGABYTE,
                                   LIMIT_MODEL_SECONDS, .body = slice_of(body_of(arena, q, "max_tokens"))};
    LIST_PUSH(arena, &request.headers, "Content-Type: application/json");
    if (is_anthropic(q->model))
        LIST_PUSH(arena, &request.headers, "anthropic-version: 2023-06-01");
    if (is_anthropic(q->model) && q->key)
        LIST_PUSH(arena, &request.headers, arena_printf(arena, "x-api-key: %s", q->key));
    int64_t began = clock_milliseconds();
    bool was_answered = http_send(client, arena, &request, &reply, err);
    /* OpenAI's newer models take the limit only under a name that other servers would ignore. */
    if (was_answered && reply.status == 400 && slice_contains(reply.body, "max_completion_tokens")) {
        request.body = slice_of(body_of(arena, q, "max_completion_tokens"));
        was_answered = http_send(client, arena, &request, &reply, err);
    }
    *tokens = !was_answered && clock_milliseconds() - began < UNSENT_MS ? 0 : *tokens;
    return was_answered && api_read_reply(arena, q, &reply, answer, tokens, err);
}
