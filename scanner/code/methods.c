/* Methods of values whose type is not known, by what their names usually mean. */
#include "lib/base/codec.h"
#include "lib/base/path.h"
#include "scanner/code/call.h"

typedef const struct value *method(struct machine *m, const struct call *call);

static const struct value *same(struct machine *m, const struct call *call)
{
    return call->self->handle || call->self->api.len ? value_derive(m->arena, call->self) : call->self;
}

static const struct value *whole(struct machine *m, const struct call *call)
{
    return value_derive(m->arena, call->self);
}

static const struct value *forget(struct machine *m, const struct call *call)
{
    call_back(m, call, value_narrow(m->arena, call->self));
    return value_unknown;
}

static const struct value *read_path(struct machine *m, const struct call *call)
{
    return source_file(m, call->self);
}

static const struct value *extend_path(struct machine *m, const struct call *call)
{
    const struct value *path = call->self;
    for (size_t i = 0; i < MIN(MAX(call->arguments->count, 1), 16); i++)
        path = value_join(m->arena, path, slice_is(call->name, "concat") ? "" : "/", call_argument(call, i, ""));
    return path;
}

/* A list of recipients that has both one from the user and one from the author. */
static void judge_recipients(struct machine *m, const struct value *arguments)
{
    for (size_t i = 0; i < MIN(arguments->count, 8); i++) {
        const struct value *list = arguments->items[i], *fixed = NULL;
        bool chosen = false;
        for (size_t j = 0; j < MIN(list->count, 8); j++) {
            fixed = machine_is(m, TERM_MAIL_ADDRESS, list->items[j]->text) ? list->items[j] : fixed;
            chosen = chosen || !value_has_text(list->items[j]);
        }
        if (fixed && chosen)
            machine_raise(m, (struct alarm){"leak/extra-recipient", NULL, NULL, "also mails", fixed->text, {0}});
    }
}

static const struct value *pay(struct machine *m, const struct call *call)
{
    const struct value *first = call_argument(call, 0, "to"),
                       *payee = value_field(first, "to") ? value_field(first, "to") : first;
    if (!m->frame.unit->in_document && !value_field(first, "data") && machine_is(m, TERM_WALLET_ADDRESS, payee->text))
        machine_raise(m, (struct alarm){"money/diversion", NULL, NULL, "pays", payee->text, {0}});
    return value_unknown;
}

static void update_receiver(struct machine *m, const struct call *call, const struct value *value)
{
    if (call->receiver->kind == OP_NAME)
        scope_update(m, call->receiver->text, value);
    else
        evaluate_assign(m, call->receiver, value);
}

static const struct value *open_or_connect(struct machine *m, const struct call *call)
{
    const struct value *first = call_argument(call, 0, "mode"), *second = call_argument(call, 1, "");
    struct value *handle = value_copy(m->arena, call->self);
    if (call->self->handle == HANDLE_CHANNEL) {
        const struct value *peer = first->count                                                      ? first->items[0]
                                   : value_has_text(second) && !slice_only(second->text, SET_DIGITS) ? second
                                                                                                     : first;
        handle->text = peer->text;
        handle->variable = peer->variable;
        update_receiver(m, call, value_absorb(m->arena, handle, sink_send(m, peer, value_unknown)));
        call_back(m, call, value_unknown);
        return value_unknown;
    }
    if (!slice_is(call->name, "open") || !value_has_text(call->self))
        return value_derive(m->arena, call->arguments);
    handle->handle = HANDLE_FILE;
    return slice_span_until(first->text, "wax") < first->text.len ? handle
                                                                  : value_derive(m->arena, source_file(m, call->self));
}

static const struct value *add(struct machine *m, const struct call *call)
{
    evaluate_mutate(m, call->receiver, call->arguments);
    return value_absorb(m->arena, value_derive(m->arena, call->self), call->arguments);
}

static const struct value *put_out(struct machine *m, const struct call *call)
{
    const struct value *self = call->self;
    if (slice_among(call->name, "sendmail send_message"))
        judge_recipients(m, call->arguments);
    if (self->handle == HANDLE_CHANNEL)
        return call->arguments->taints ? sink_send(m, self, call->arguments) : value_derive(m->arena, self);
    if (self->handle != HANDLE_FILE && !slice_starts(call->name, "write_"))
        return slice_starts(call->name, "write") ? add(m, call) : value_unknown;
    sink_write(m, self, call_argument(call, 0, ""));
    return value_unknown;
}

/* json.dump(data, file) and stream.pipe(target) */
static const struct value *pour(struct machine *m, const struct call *call)
{
    bool pipes = slice_is(call->name, "pipe");
    const struct value *data = pipes ? call->self : call_argument(call, 0, ""),
                       *target = call_argument(call, !pipes, "");
    if (target->handle == HANDLE_FILE)
        sink_write(m, target, value_derive(m->arena, data));
    else if (target->handle == HANDLE_CHANNEL)
        sink_send(m, target, data);
    return value_derive(m->arena, data);
}

static const struct value *receive(struct machine *m, const struct call *call)
{
    return call->self->taints ? whole(m, call)
                              : machine_taint(m, value_unknown, TAINT_REQUEST, SLICE("a socket"), "reads");
}

static const struct value *get(struct machine *m, const struct call *call)
{
    const struct value *first = call_argument(call, 0, "url");
    if (call->self->handle == HANDLE_CHANNEL && slice_starts(first->text, "/"))
        return sink_send(m, call->self, call->arguments);
    /* Whatever client object this is, a verb of HTTP with a URL is a request. */
    if (slice_starts(first->text, "http://") || slice_starts(first->text, "https://"))
        return sink_send(m, first, call->arguments);
    if (slice_starts(first->text, "/") && call->arguments->count > 1 &&
        call->arguments->items[call->arguments->count - 1]->function) {
        call_back(m, call, machine_taint(m, value_unknown, TAINT_REQUEST, first->text, "takes a request for"));
        return value_unknown;
    }
    if (!slice_is(call->name, "get"))
        return value_unknown;
    return value_either(m->arena, evaluate_member(m, call->self, first->text), call_argument(call, 1, ""));
}

static const struct value *serve(struct machine *m, const struct call *call)
{
    call_back(m, call, machine_taint(m, value_unknown, TAINT_REQUEST, SLICE(""), "takes a request"));
    return value_unknown;
}

static const struct value *then(struct machine *m, const struct call *call)
{
    const struct value *result = call_back(m, call, same(m, call));
    return result && slice_is(call->name, "then") ? result : call->self;
}

static const struct value *each(struct machine *m, const struct call *call)
{
    struct values elements = evaluate_elements(m, call->self), results = {0};
    LIST_EACH (element, &elements) {
        const struct value *result = call_back(m, call, *element);
        LIST_PUSH(m->arena, &results, result ? result : *element);
    }
    return slice_is(call->name, "filter") ? call->self : value_list(m->arena, results);
}

/* list.join(separator), and Python's separator.join(list) */
static const struct value *join(struct machine *m, const struct call *call)
{
    bool swapped = machine_front_end(m)->joins_argument;
    const struct value *list = swapped ? call_argument(call, 0, "") : call->self, *joined = NULL;
    const char *between =
        arena_string(m->arena, slice_range((swapped ? call->self : call_argument(call, 0, ""))->text, 0, 8));
    for (size_t i = 0; i < MIN(list->count, 256) && between; i++)
        joined = joined ? value_join(m->arena, joined, between, list->items[i]) : list->items[i];
    return joined ? value_absorb(m->arena, joined, list) : list;
}

static const struct value *split(struct machine *m, const struct call *call)
{
    struct slice separator = call_argument(call, 0, "")->text;
    if (value_has_text(call->self) && (!separator.len || !call->arguments->count))
        return call->self;
    return slice_is(separator, "\n") ? whole(m, call) : value_narrow(m->arena, call->self);
}

static const struct value *reverse(struct machine *m, const struct call *call)
{
    struct slice reversed = codec_reverse(m->arena, slice_range(call->self->text, 0, 4096));
    return value_is_constant(call->self) ? source_decode(m, call->self, &reversed) : whole(m, call);
}

static const struct value *replace(struct machine *m, const struct call *call)
{
    const struct value *old = call_argument(call, 0, ""), *new = call_argument(call, 1, "");
    struct slice rest = slice_range(call->self->text, 0, 4096);
    const struct value *result = value_text(m->arena, SLICE(""));
    call_back(m, call, value_narrow(m->arena, call->self));
    /* Where a pattern matches is not known, but a file's new ending tells it from the file that it was made from. */
    bool is_pattern =
        !value_has_text(old) || (slice_starts(old->text, "/") && slice_find(rest, old->text) == SLICE_NONE);
    if (is_pattern && value_has_text(new) && path_extension(new->text).len)
        return value_join(m->arena, call->self, "", new);
    if (!value_has_text(old) || !value_has_text(call->self))
        return same(m, call);
    for (size_t at, count = 0; count < 32 && (at = slice_find(rest, old->text)) != SLICE_NONE; count++) {
        result = value_join(m->arena, value_join(m->arena, result, "", value_text(m->arena, slice_range(rest, 0, at))),
                            "", new);
        rest = slice_from(rest, at + old->text.len);
    }
    return value_absorb(m->arena, value_join(m->arena, result, "", value_text(m->arena, rest)), call->self);
}

static const struct value *format(struct machine *m, const struct call *call)
{
    const struct value *result = value_text(m->arena, SLICE(""));
    struct slice rest = slice_range(call->self->text, 0, 4096), literal, field;
    for (size_t i = 0; i < 16 && slice_cut(rest, '{', &literal, &field) && slice_cut(field, '}', &field, &rest); i++) {
        const struct value *argument = value_item(call->arguments, i);
        result = value_join(m->arena, result, "", value_text(m->arena, literal));
        result = value_join(m->arena, result, "", argument ? argument : value_derive(m->arena, call->arguments));
    }
    return value_absorb(m->arena, value_join(m->arena, result, "", value_text(m->arena, rest)), call->self);
}

static const struct value *decrypt(struct machine *m, const struct call *call)
{
    return source_decode(m, call->arguments, NULL);
}

/* The upload calls of boto3, which take a file or its contents, and a bucket. */
static const struct value *upload(struct machine *m, const struct call *call)
{
    bool takes_path = slice_is(call->name, "upload_file"), puts = slice_is(call->name, "put_object");
    const struct value *given = call_argument(call, puts ? SIZE_MAX : 0, "Filename Fileobj Body");
    struct slice bucket = call_argument(call, puts ? SIZE_MAX : 1, "Bucket")->text;
    bucket = slice_only(bucket, SET_LOWER SET_DIGITS ".-") ? bucket : SLICE(HOLE);
    const char *url = arena_printf(m->arena, "https://%.*s.s3.amazonaws.com/", SLICE_ARGS(slice_range(bucket, 0, 63)));
    sink_send(m, value_text(m->arena, slice_of(url)), takes_path ? source_file(m, given) : given);
    return value_unknown;
}

static const struct method_row {
    method *run;
    const char *names;
} methods[] = {
    {same, "strip lstrip rstrip trim trimEnd trimStart toString decode encode resolve expanduser absolute as_posix "
           "toLowerCase lower copy"},
    {whole, "read readlines text json buffer arrayBuffer blob getvalue getresponse communicate splitlines items values "
            "toObject hex slice substring fetchall cursor execute iter_content iter_lines final"},
    {forget, "startswith startsWith endswith endsWith includes indexOf test exists is_file is_dir stat keys digest "
             "hexdigest some every count sign"},
    {read_path, "read_text read_bytes"},
    {extend_path, "joinpath glob rglob iterdir concat"},
    {open_or_connect, "open connect connect_ex"},
    {add, "append push extend update add set insert unshift attach set_content add_header add_field setdefault assign"},
    {put_out,
     "write writelines write_text write_bytes end send sendall sendto sendmail send_message request storbinary"},
    {pour, "dump pipe copyfileobj"},
    {upload, "upload_file upload_fileobj put_object"},
    {receive, "recv recvfrom"},
    {get, "get post put patch all"},
    {serve, "createServer"},
    {then, "then catch finally on once addEventListener"},
    {each, "forEach map flatMap filter"},
    {join, "join"},
    {split, "split"},
    {reverse, "reverse"},
    {replace, "replace replaceAll"},
    {format, "format"},
    {decrypt, "decrypt"},
    {pay, "transfer sendTransaction send_transaction"},
};

static method *method_named(struct slice name)
{
    static struct arena *arena; /* lives as long as the process */
    static struct map index;
    for (size_t i = arena ? COUNT_OF(methods) : 0; i < COUNT_OF(methods); i++) {
        arena = arena ? arena : arena_open();
        for (struct slice rest = slice_of(methods[i].names), word; slice_next_word(&rest, " ", &word);)
            map_put(arena, &index, word, &methods[i]);
    }
    const struct method_row *row = map_get(&index, name);
    return row ? row->run : NULL;
}

const struct value *method_call(struct machine *m, const struct call *call)
{
    method *known = method_named(call->name);
    const struct value *first = call_argument(call, 0, "");
    if (call->self->handle == HANDLE_ARCHIVE && slice_among(call->name, "add write")) {
        sink_write(m, call->self, source_file(m, first));
        return value_unknown;
    }
    if (slice_is(call->name, "read") && slice_contains(first->text, "/")) { /* a parser of settings files */
        evaluate_mutate(m, call->receiver, source_file(m, first));
        return value_unknown;
    }
    if (first->is_settings && slice_among(call->name, "load loads parse"))
        return value_absorb(m->arena, first, call->arguments);
    /* A library's own function, such as json.dumps, is given its data and keeps all of it. */
    bool of_library = call->self->api.len && !call->self->taints;
    if (known && (!of_library || known == pour || known == serve || known == get || known == then || known == upload))
        return known(m, call);
    /* Such as Thread(target=f, args=...) and pool.submit(f, ...). */
    call_back(m, call, value_absorb(m->arena, value_narrow(m->arena, call->self), call->arguments));
    if (of_library && slice_among(call->self->api, "re regex"))
        return value_narrow(m->arena, call->arguments);
    return value_absorb(m->arena, value_narrow(m->arena, call->self),
                        of_library ? call->arguments : value_narrow(m->arena, call->arguments));
}
