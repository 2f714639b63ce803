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

/* How the answer's form is asked for. A server that refuses one way is asked in the next, with the schema in the
 * prompt. */
enum answer_form { FORM_SCHEMA, FORM_JSON, FORM_TEXT };

struct dialect {
    enum answer_form form;
    const char *limit_name;
};

static void ask_for_form(json_t *body, const struct model *model, enum answer_form form)
{
    json_auto_t *schema = json_loads(model_answer_schema, 0, NULL);
    if (is_anthropic(model) && form == FORM_SCHEMA)
        json_object_set_new(body, "output_config",
                            json_pack("{s:{s:s, s:O}}", "format", "type", "json_schema", "schema", schema));
    else if (form == FORM_SCHEMA)
        json_object_set_new(body, "response_format",
                            json_pack("{s:s, s:{s:s, s:b, s:O}}", "type", "json_schema", "json_schema", "name",
                                      "review", "strict", true, "schema", schema));
    else if (form == FORM_JSON)
        json_object_set_new(body, "response_format", json_pack("{s:s}", "type", "json_object"));
}

/* No temperature is sent, since some models refuse any. */
static const char *body_of(struct arena *arena, const struct question *q, struct dialect dialect)
{
    const char *system =
        dialect.form == FORM_SCHEMA
            ? model_instructions
            : arena_printf(arena, "%s\nAnswer with one JSON object of this schema, and nothing else:\n%s",
                           model_instructions, model_answer_schema);
    json_t *data = json_pack("{s:s, s:o}", "role", "user", "content", json_text(q->data));
    json_auto_t *json = is_anthropic(q->model)
                            ? json_pack("{s:s, s:[o]}", "system", system, "messages", data)
                            : json_pack("{s:[{s:s, s:s}, o]}", "messages", "role", "system", "content", system, data);
    ask_for_form(json, q->model, dialect.form);
    json_object_update_new(json, json_pack("{s:o, s:I}", "model", json_text(q->model->id), dialect.limit_name,
                                           (json_int_t)q->most_tokens));
    return json_format(arena, json);
}

/* Changes the dialect if the server's complaint is about that. */
static bool adapt(const struct model *model, const struct http_reply *reply, struct dialect *dialect)
{
    AUTO_ARENA *arena = arena_open();
    struct slice complaint = arena_lower(arena, reply->body);
    bool is_about_form = false;
    if (reply->status != 400 && reply->status != 422 && reply->status != 500 && reply->status != 501)
        return false;
    /* OpenAI's newer models take the limit only under a name that other servers would ignore. */
    if (slice_contains(complaint, "max_completion_tokens") && strcmp(dialect->limit_name, "max_tokens") == 0) {
        dialect->limit_name = "max_completion_tokens";
        return true;
    }
    for (struct slice
             rest = SLICE(
                 "response_format|response format|json_schema|json_object|output_config|structured output|json mode"),
             words;
         slice_next(&rest, '|', &words);)
        is_about_form = is_about_form || slice_find(complaint, words) != SLICE_NONE;
    if (!is_about_form || dialect->form == FORM_TEXT)
        return false;
    dialect->form = dialect->form == FORM_SCHEMA && !is_anthropic(model) ? FORM_JSON : FORM_TEXT;
    return true;
}

/* Some servers cut a prompt down to their context, and tell of it only in the count. No tokenizer gets more than about
 * five bytes of words into a token on average, though it may pack a run of spaces or dashes. */
static bool check_prompt_was_read(const struct question *q, const json_t *usage, struct error *err)
{
    enum { MOST_BYTES_A_TOKEN = 7 };
    static const char *const names[] = {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"};
    int64_t counted = json_get_number(usage, "prompt_tokens");
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(names) && !json_object_get(usage, "prompt_tokens"); i++)
        counted += MIN(MAX(json_get_number(usage, names[i]), 0), INT32_MAX);
    const char *const texts[] = {model_instructions, q->data};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (const char *at = texts[i]; at && *at; at++)
            bytes += at[0] != at[1];
    return counted <= 0 || (uint64_t)counted >= bytes / MOST_BYTES_A_TOKEN ||
           fail(err, ERROR_LIMIT,
                "it counted only %lld tokens in a prompt of %zu bytes, so it cut that short; raise the server's "
                "context, or lower the model's --context",
                (long long)counted, strlen(model_instructions) + slice_of(q->data).len);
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
    if (!check_prompt_was_read(q, json_object_get(json, "usage"), err))
        return false;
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
    struct dialect dialect = {FORM_SCHEMA, "max_tokens"};
    struct http_request request = {url_of(arena, q->model), is_anthropic(q->model) ? NULL : q->key, MEGABYTE,
                                   LIMIT_MODEL_SECONDS, .body = slice_of(body_of(arena, q, dialect))};
    LIST_PUSH(arena, &request.headers, "Content-Type: application/json");
    if (is_anthropic(q->model))
        LIST_PUSH(arena, &request.headers, "anthropic-version: 2023-06-01");
    if (is_anthropic(q->model) && q->key)
        LIST_PUSH(arena, &request.headers, arena_printf(arena, "x-api-key: %s", q->key));
    int64_t began = clock_milliseconds();
    bool was_answered = http_send(client, arena, &request, &reply, err);
    while (was_answered && adapt(q->model, &reply, &dialect)) {
        request.body = slice_of(body_of(arena, q, dialect));
        was_answered = http_send(client, arena, &request, &reply, err);
    }
    *tokens = !was_answered && clock_milliseconds() - began < UNSENT_MS ? 0 : *tokens;
    return was_answered && api_read_reply(arena, q, &reply, answer, tokens, err);
}
