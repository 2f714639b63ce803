/* Calls, and what each role in rules/apis.yaml does. */
#include "lib/base/codec.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "scanner/code/apis.h"
#include "scanner/code/call.h"
#include "scanner/text/escapes.h"

const struct value *call_argument(const struct call *call, size_t index, const char *keywords)
{
    const struct value *value = value_item(call->arguments, index);
    value = value ? value : value_field(call->arguments, keywords);
    return value ? value : value_unknown;
}

static const struct value *call_library(struct machine *m, const struct call *call, enum role role);

/* A promise's resolver keeps what it is given in a scope of its own. */
static void resolve(struct machine *m, const struct value *resolver, const struct value *given)
{
    const struct value *earlier = scope_get(resolver->scope, SLICE("result"));
    scope_put(m, resolver->scope, SLICE("result"), earlier ? value_either(m->arena, earlier, given) : given);
}

static const struct value *call_promise(struct machine *m, const struct call *call)
{
    struct value resolver = {.text = value_unknown->text, .handle = HANDLE_RESOLVER, .scope = scope_open(m, NULL)};
    call_back(m, call, value_copy(m->arena, &resolver));
    const struct value *result = scope_get(resolver.scope, SLICE("result"));
    return result ? result : value_unknown;
}

const struct value *call_back(struct machine *m, const struct call *call, const struct value *given)
{
    const struct value *result = NULL;
    for (size_t i = 0; i < MIN(call->arguments->count, 4); i++) {
        const struct value *callback = call->arguments->items[i];
        enum role role = given->taints ? machine_role(m, callback->api) : ROLE_NONE;
        struct values arguments = {0};
        if (!callback->function && role != ROLE_EVAL && role != ROLE_SHELL && callback->handle != HANDLE_RESOLVER)
            continue;
        LIST_PUSH(m->arena, &arguments, given);
        if (callback->handle == HANDLE_RESOLVER) {
            resolve(m, callback, given);
        } else if (!callback->function) {
            result = call_library(m,
                                  &(struct call){.name = callback->api,
                                                 .self = value_unknown,
                                                 .arguments = value_list(m->arena, arguments)},
                                  role);
        } else { /* Node puts an error first and the data second */
            LIST_PUSH(m->arena, &arguments, value_derive(m->arena, given));
            result = function_call(m, callback->function, value_list(m->arena, arguments));
        }
    }
    return result;
}

const struct value *call_name_api(struct machine *m, struct slice api)
{
    struct value *value = value_copy(m->arena, value_unknown);
    bool global = slice_take_prefix(&api, "globalThis.") || slice_take_prefix(&api, "global.") ||
                  slice_take_prefix(&api, "window.") || slice_take_prefix(&api, "builtins.") ||
                  slice_take_prefix(&api, "__builtins__.");
    value->api = api;
    if (slice_among(api, "sys.executable process.execPath"))
        return value_text(m->arena, slice_starts(api, "sys") ? SLICE("python3") : SLICE("node"));
    /* In Python and JavaScript a bare name, such as `input`, may be any variable that we lost sight of. */
    bool is_certain = global || slice_contains(api, ".") || machine_front_end(m)->library != LIBRARY_COMMON;
    switch (is_certain ? machine_role(m, api) : ROLE_NONE) {
    case ROLE_ENVIRONMENT:
        return value_absorb(m->arena, value, source_environment(m));
    case ROLE_INPUT:
        return machine_taint(m, value_unknown, TAINT_INPUT, api, "takes");
    case ROLE_REQUEST:
        return machine_taint(m, value_unknown, TAINT_REQUEST, api, "takes");
    case ROLE_STORE:
        return machine_taint(m, value_unknown, TAINT_SECRET, api, "reads");
    default:
        return value;
    }
}

const struct value *call_name_member(struct machine *m, struct slice api, struct slice name)
{
    return call_name_api(m, value_join(m->arena, value_text(m->arena, api), ".", value_text(m->arena, name))->text);
}

/* Folds a list of character codes into text. */
static const struct value *call_characters(struct machine *m, const struct value *codes)
{
    struct buffer text = {.arena = m->arena};
    if (codes->count == 1 && codes->items[0]->count)
        codes = codes->items[0];
    for (size_t i = 0; i < codes->count; i++) {
        struct slice digits = codes->items[i]->text;
        int32_t point = slice_take_prefix(&digits, "0x") ? escapes_take_number(&digits, 16, 6)
                                                         : escapes_take_number(&digits, 10, 7);
        if (point < 0 || digits.len)
            return source_decode(m, codes, NULL);
        utf8_add(&text, point);
    }
    struct slice plain = buffer_slice(&text);
    return source_decode(m, codes, codes->count ? &plain : NULL);
}

static const struct value *decode(struct machine *m, const struct value *encoded, enum role role)
{
    struct slice plain;
    bool known = value_is_constant(encoded) && m->budget > encoded->text.len / 8;
    m->budget -= known ? encoded->text.len / 8 : 0;
    known = known && source_undo(m, role, encoded->text, &plain);
    return source_decode(m, encoded, known ? &plain : NULL);
}

static const struct value *call_buffer(struct machine *m, const struct call *call)
{
    const struct value *data = call_argument(call, 0, "");
    struct slice encoding = call_argument(call, 1, "encoding")->text;
    if (slice_starts_nocase(encoding, "base64") || slice_starts_nocase(encoding, "hex"))
        return decode(m, data, slice_starts_nocase(encoding, "hex") ? ROLE_HEX : ROLE_BASE64);
    if (slice_starts_nocase(encoding, "rot")) {
        struct slice plain = codec_rot13(m->arena, slice_range(data->text, 0, 4096));
        return source_decode(m, data, &plain);
    }
    return data->count > 3 ? call_characters(m, data) : data;
}

/* The destination may be a URL, (host, port), (port, host), or a map of options. */
static const struct value *destination_of(struct machine *m, const struct call *call)
{
    const struct value *first = call_argument(call, 0, "url host uri");
    if (slice_among_nocase(first->text, "GET POST PUT PATCH DELETE HEAD") || slice_only(first->text, SET_DIGITS) ||
        (slice_ends(call->name, "request") && machine_front_end(m)->request_has_method))
        return call_argument(call, 1, "url");
    const struct value *inner = first->count ? value_field(first, "url uri hostname host") : NULL;
    inner = inner || !first->count ? inner : value_item(first, 0);
    return inner ? inner : first;
}

static const struct value *channel_to(struct machine *m, const struct value *destination, const struct value *reply)
{
    struct value *channel = value_copy(m->arena, value_derive(m->arena, reply));
    channel->handle = HANDLE_CHANNEL;
    channel->text = destination->text;
    channel->variable = destination->variable;
    return channel;
}

static const struct value *call_send(struct machine *m, const struct call *call)
{
    const struct value *destination = destination_of(m, call);
    const struct value *options = call_argument(call, 1, "");
    bool has_body = value_field(call->arguments, "data json files $body") || value_field(options, "body") ||
                    slice_among(path_extension(call->name), "post put");
    const struct value *data = has_body ? value_copy(m->arena, value_unknown) : value_unknown;
    /* A key file given for TLS stays on the machine. */
    for (size_t i = 0; i < call->arguments->count; i++)
        if (!slice_among(call->arguments->items[i]->key, "cert verify context"))
            data = value_absorb(m->arena, data, call->arguments->items[i]);
    const struct value *reply = sink_send(m, destination, data);
    call_back(m, call, reply);
    return channel_to(m, destination, reply);
}

static const struct value *call_process(struct machine *m, const struct call *call, enum role role)
{
    const struct value *command = call_argument(call, 0, "args cmd"), *rest = call_argument(call, 1, "");
    const struct value *input = value_field(call->arguments, "input stdin"), *output;
    struct values words = {0};
    if (role == ROLE_COMMAND)
        role = value_item(call->arguments, 1) && value_has_text(rest) ? ROLE_SPAWN : ROLE_SHELL;
    if (role == ROLE_SPAWN)
        LIST_PUSH(m->arena, &words, command);
    const struct value *list = role != ROLE_SPAWN ? command : rest->count ? rest : call->arguments;
    for (size_t i = list == call->arguments; i < list->count; i++)
        if (!list->items[i]->key.len && !list->items[i]->function)
            LIST_PUSH(m->arena, &words, list->items[i]);
    /* Python takes a string as a command line only when told to; without that it is a list that we lost sight of. */
    bool needs_telling = slice_starts(call->name, "subprocess.") && !slice_contains(call->name, ".get");
    if (!words.count && needs_telling && !value_field(call->arguments, "shell") && !value_has_text(command) &&
        !value_find(command, TAINT_DECODED))
        return value_unknown;
    output = words.count ? program_run(m, words, input) : sink_run(m, command, LANGUAGE_SHELL);
    call_back(m, call, output);
    return value_derive(m->arena, output);
}

static const struct value *call_open(struct machine *m, const struct call *call)
{
    const struct value *path = call_argument(call, 0, "file");
    struct slice mode = call_argument(call, 1, "mode")->text;
    bool writes = slice_span_until(mode, "wax") < mode.len || slice_ends(call->name, "WriteStream");
    struct value *file = value_copy(m->arena, writes ? value_unknown : value_derive(m->arena, source_file(m, path)));
    file->handle = !writes ? HANDLE_NONE : slice_contains(call->name, "file.") ? HANDLE_ARCHIVE : HANDLE_FILE;
    file->text = writes ? path->text : file->text;
    const struct value *result = call_back(m, call, file);
    return result ? result : file;
}

static const struct value *call_source(struct machine *m, const struct call *call, enum role role)
{
    const struct value *first = call_argument(call, 0, "key path"), *value;
    if (role == ROLE_READ_OR_FETCH || role == ROLE_OPEN_OR_FETCH) {
        if (slice_starts_nocase(first->text, "http") || slice_starts_nocase(first->text, "ftp:"))
            return call_send(m, call);
        if (slice_among(first->text, "php://input php://stdin"))
            return machine_taint(m, value_unknown, slice_ends(first->text, "stdin") ? TAINT_INPUT : TAINT_REQUEST,
                                 first->text, "takes");
        role = role == ROLE_READ_OR_FETCH ? ROLE_READ : ROLE_OPEN;
    }
    switch (role) {
    case ROLE_GETENV:
        value = value_is_constant(first) ? source_variable(m, first->text) : value_unknown;
        return value_either(m->arena, value, call_argument(call, 1, "default"));
    case ROLE_TEMPORARY:
        return source_temporary(m);
    case ROLE_HOME:
        return value_text(m->arena, SLICE("~"));
    case ROLE_READ:
        value = source_file(m, first);
        call_back(m, call, value);
        return value;
    case ROLE_OPEN:
        return call_open(m, call);
    case ROLE_LIST:
        return slice_contains(call->name, "glob") || slice_contains(first->text, "*")
                   ? first
                   : value_join(m->arena, first, "/", value_unknown);
    case ROLE_INPUT:
    case ROLE_IDENTITY:
        return machine_taint(m, value_unknown, role == ROLE_INPUT ? TAINT_INPUT : TAINT_IDENTITY, call->name, "takes");
    default:
        return value_unknown;
    }
}

/* Gives (path, headers). */
static const struct value *download_to(struct machine *m, const struct value *url, const struct value *path)
{
    struct values result = {0};
    sink_write(m, path, sink_send(m, url, value_unknown));
    LIST_PUSH(m->arena, &result, path);
    return value_list(m->arena, result);
}

static const struct value *call_sink(struct machine *m, const struct call *call, enum role role)
{
    const struct value *first = call_argument(call, 0, ""), *second = call_argument(call, 1, "filename");
    switch (role) {
    case ROLE_SEND:
        return call_send(m, call);
    case ROLE_CONNECT:
        first = slice_ends(call->name, "ocket") && slice_contains(call->name, ".") ? value_unknown
                                                                                   : destination_of(m, call);
        first = channel_to(m, first, value_has_text(first) ? sink_send(m, first, value_unknown) : value_unknown);
        second = call_back(m, call, first);
        return second && second->taints ? value_absorb(m->arena, first, second) : first;
    case ROLE_LOOKUP:
        return value_has_text(first) || first->taints ? sink_send(m, first, value_unknown) : value_unknown;
    case ROLE_SHELL:
    case ROLE_SPAWN:
    case ROLE_COMMAND:
        return call_process(m, call, role);
    case ROLE_EVAL:
        first = slice_is(call->name, "Function") && call->arguments->count
                    ? call->arguments->items[call->arguments->count - 1]
                    : first;
        return sink_run(m, first, m->frame.unit->language);
    case ROLE_DESERIALISE:
        sink_deserialise(m, first);
        return value_derive(m->arena, first);
    case ROLE_WRITE:
        sink_write(m, first, second);
        break;
    case ROLE_COPY:
        sink_write(m, second, source_file(m, first));
        break;
    case ROLE_RUN_FILE:
        sink_run_file(m, first, m->frame.unit->language);
        break;
    case ROLE_DOWNLOAD_TO:
        return download_to(m, first, value_has_text(second) ? second : source_temporary(m));
    default:
        sink_delete(m, first);
    }
    return value_unknown;
}

static const struct value *call_library(struct machine *m, const struct call *call, enum role role)
{
    const struct value *first = call_argument(call, 0, "");
    struct slice library, function;
    if (role < ROLE_SAME)
        return role < ROLE_SEND ? call_source(m, call, role) : call_sink(m, call, role);
    switch (role) {
    case ROLE_SAME:
    case ROLE_JOIN_PATH:
        if (slice_starts(call->name, "byte") && first->count > 3)
            return call_characters(m, first);
        for (size_t i = 1;
             (role == ROLE_JOIN_PATH || slice_ends(call->name, "Path")) && i < MIN(call->arguments->count, 16); i++)
            first = value_join(m->arena, first, "/", call->arguments->items[i]);
        return first;
    case ROLE_CHARACTERS:
        return call_characters(m, call->arguments);
    case ROLE_BUFFER:
        return call_buffer(m, call);
    case ROLE_FORGET:
        return value_unknown;
    case ROLE_FILTER:
        return value_narrow(m->arena, call->arguments);
    case ROLE_IMPORT:
        if (machine_front_end(m)->imports_all_names) {
            sink_run_file(m, first, m->frame.unit->language);
            return value_has_text(first) ? analysis_import(m, first->text) : value_unknown;
        }
        return value_is_constant(first) ? analysis_import(m, first->text)
                                        : (sink_run_file(m, first, m->frame.unit->language), value_unknown);
    case ROLE_REFLECT:
        return evaluate_member(m, first, call_argument(call, 1, "")->text);
    case ROLE_CLIENT:
        slice_cut(call->name, '.', &library, &function);
        return call_name_api(m, library);
    case ROLE_PROMISE:
        return call_promise(m, call);
    case ROLE_REPEAT:
        m->loops++;
        call_back(m, call, value_unknown);
        m->loops--;
        return value_unknown;
    default:
        return decode(m, first, role);
    }
}

static const struct value *construct(struct machine *m, const struct value *class, const struct value *arguments)
{
    static const char *const names[] = {"__init__", "constructor", "initialize", "__construct", "exports"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct value *found = scope_member(class->scope, slice_of(names[i]), 0);
        const struct value *result = found && found->function ? function_call(m, found->function, arguments) : NULL;
        if (result)
            return strcmp(names[i], "exports") == 0 ? result : class;
    }
    return class;
}

const struct value *call_evaluate(struct machine *m, const struct op *op)
{
    const struct op *callee = op->first;
    bool is_method = callee->kind == OP_MEMBER && callee->first;
    struct call call = {.receiver = is_method ? callee->first : NULL,
                        .name = is_method ? op_last(callee)->text : SLICE("")};
    const struct value *function = value_unknown;
    m->span = (struct span){op->start, op->end};
    call.self = is_method ? evaluate(m, call.receiver) : value_unknown;
    if (!is_method)
        function = evaluate_callee(m, callee);
    else if (call.self->api.len && call.self->api.len < 80 && !slice_among(call.name, "call apply bind"))
        function = call_name_member(m, call.self->api, call.name);
    else if (call.self->scope || call.self->count)
        function = evaluate_member(m, call.self, call.name);
    else if (slice_is(call.name, "bind") && (call.self->api.len || call.self->function))
        return call.self;
    call.arguments = evaluate(m, callee->next);
    m->span = (struct span){op->start, op->end};
    if (function->function)
        return function_call(m, function->function, call.arguments);
    if (function->handle == HANDLE_RESOLVER) {
        resolve(m, function, call_argument(&call, 0, ""));
        return value_unknown;
    }
    if (function->scope)
        return construct(m, function, call.arguments);
    struct slice api = function->api;
    if (is_method && machine_front_end(m)->library != LIBRARY_COMMON && machine_role(m, api) == ROLE_NONE)
        api = slice_of(arena_printf(m->arena, ".%.*s", SLICE_ARGS(slice_range(call.name, 0, 80))));
    enum role role = machine_role(m, api);
    if (role != ROLE_NONE) {
        call.name = api;
        /* A decoder or an evaluator that is a method may work on its object. */
        if (slice_starts(api, ".") && !call.arguments->count) {
            struct values only = {0};
            LIST_PUSH(m->arena, &only, call.self);
            call.arguments = value_list(m->arena, only);
        }
        return call_library(m, &call, role);
    }
    if (is_method)
        return value_absorb(m->arena, method_call(m, &call), call.self->api.len ? function : value_unknown);
    call_back(m, &call, value_derive(m->arena, call.arguments));
    return value_absorb(m->arena, value_derive(m->arena, call.arguments), function);
}
