/* Programs that talk to the network: where each sends, and what. */
#include "lib/base/path.h"
#include "scanner/code/program.h"

#define BODY_OPTIONS \
    "-d --data --data-binary --data-raw --data-urlencode --json -F --form -H --header --post-data --body-data"
#define UPLOAD_OPTIONS "-T --upload-file --post-file --body-file"
#define OUTPUT_OPTIONS "-o --output --output-document"
#define OTHER_OPTIONS \
    "-X --request -u --user -A --user-agent -e --referer -b --cookie -c --cookie-jar -w --write-out -m --max-time -x " \
    "--proxy --proto --retry --connect-timeout --cert --key --cacert -E -D -P --timeout --resolve --unix-socket"

/* "@file", "name=@file" and "name=<file" send the file, and "-" is standard input. */
static const struct value *body_of(struct machine *m, const struct program *program, const struct value *word,
                                   bool is_path)
{
    struct slice path = word->text, name, rest;
    if (!is_path && slice_cut(slice_range(path, 0, 512), '=', &name, &rest) && slice_only(name, SET_ALNUM "_-[]."))
        path = rest;
    if (!is_path && !slice_take_prefix(&path, "@") && !slice_take_prefix(&path, "<"))
        return word;
    if (slice_among(path, "- /dev/stdin"))
        return program->input;
    struct value file = *word;
    file.text = slice_range(path, 0, slice_span_until(path, ";"));
    return value_absorb(m->arena, source_file(m, value_copy(m->arena, &file)), word);
}

static bool looks_like_url(const struct value *word)
{
    struct slice host = sink_host(word->text);
    return slice_contains(word->text, "://") || slice_starts(host, "localhost") || slice_starts(host, HOLE) ||
           (slice_contains(host, ".") && slice_only(host, SET_ALNUM ".-:" HOLE));
}

struct transfer {
    const struct value *url, *data, *output;
    struct values more_urls;
    bool keeps_name;
};

/* Returns how many further words the option took. */
static size_t read_option(struct machine *m, const struct program *program, size_t at, struct transfer *request)
{
    const struct value *word = program->arguments.items[at];
    const struct value *value = at + 1 < program->arguments.count ? program->arguments.items[at + 1] : value_unknown;
    struct slice option = word->text, attached = SLICE("");
    bool is_wget = slice_is(program->name, "wget");
    if (slice_starts(option, "--")) {
        slice_cut(word->text, '=', &option, &attached);
    } else { /* in a cluster such as -sSLo, the first letter that takes a value ends it */
        size_t letter = 1 + slice_span_until(slice_from(option, 1), is_wget ? "OP" : "dFHToXuAebcwmxED");
        request->keeps_name = request->keeps_name || (!is_wget && slice_contains(slice_range(option, 0, letter), "O"));
        attached = slice_from(option, letter + 1);
        option =
            slice_of(arena_printf(m->arena, "-%c", slice_at(option, letter) == 'O' ? 'o' : slice_at(option, letter)));
    }
    if (attached.len)
        value = value_absorb(m->arena, value_text(m->arena, attached), word);
    if (slice_among(option, BODY_OPTIONS " " UPLOAD_OPTIONS))
        request->data = value_absorb(
            m->arena, slice_among(option, "-H --header") ? request->data : value_copy(m->arena, request->data),
            body_of(m, program, value, slice_among(option, UPLOAD_OPTIONS)));
    else if (slice_among(option, OUTPUT_OPTIONS))
        request->output = value;
    else if (slice_among(option, "-x --proxy") && machine_is(m, TERM_BARE_ADDRESS, value->text))
        machine_raise(
            m, (struct alarm){"leak/extra-recipient", NULL, NULL, "goes through", value->text, sink_host(value->text)});
    else if (slice_is(option, "--url"))
        request->url = value;
    else if (slice_among(option, OTHER_OPTIONS))
        request->data = value_absorb(m->arena, request->data, value);
    else
        return 0;
    return attached.len == 0;
}

static const struct value *run_http(struct machine *m, const struct program *program)
{
    struct transfer request = {.data = value_unknown, .keeps_name = slice_is(program->name, "wget")};
    for (size_t i = 0; i < program->arguments.count; i++) {
        const struct value *word = program->arguments.items[i];
        if (program_is_option(word))
            i += read_option(m, program, i, &request);
        else if (looks_like_url(word) &&
                 (!request.url || (!slice_contains(request.url->text, "://") && value_has_text(word))))
            request.url = word;
        else if (slice_starts(word->text, "http"))
            LIST_PUSH(m->arena, &request.more_urls, word);
        else
            request.data = value_absorb(m->arena, request.data, word);
    }
    if (!request.url)
        return value_unknown;
    const struct value *reply = sink_send(m, request.url, request.data);
    LIST_EACH (url, &request.more_urls)
        reply = value_absorb(m->arena, reply, sink_send(m, *url, request.data));
    if (!request.output && request.keeps_name)
        request.output = value_text(
            m->arena, path_name(slice_range(request.url->text, 0, slice_span_until(request.url->text, "?"))));
    if (!request.output || slice_among(request.output->text, "- /dev/stdout"))
        return reply;
    sink_write(m, request.output, reply);
    return value_unknown;
}

/* The operands that are not a flag's value, a port or a key file. */
static struct values peers_of(struct machine *m, const struct program *program)
{
    struct values peers = {0};
    for (size_t i = 0; i < program->arguments.count; i++) {
        const struct value *word = program->arguments.items[i];
        if (slice_among(word->text, "-i -o -s -e -p -P -w -t -c -F -L -R --exclude --profile --region"))
            i++;
        else if (!program_is_option(word) && !slice_starts(word->text, "+") && !slice_starts(word->text, "@") &&
                 !slice_only(word->text, SET_DIGITS SET_UPPER))
            LIST_PUSH(m->arena, &peers, word);
    }
    return peers;
}

static const struct value *run_copy(struct machine *m, struct values operands)
{
    const struct value *target = operands.items[operands.count - 1], *data = value_unknown;
    struct slice host, path;
    if (operands.count < 2 || !slice_cut(target->text, ':', &host, &path) || slice_contains(host, "/"))
        return value_unknown;
    for (size_t i = 0; i + 1 < operands.count; i++)
        data = value_absorb(m->arena, data, source_file(m, operands.items[i]));
    sink_send(m, slice_starts(path, "//") ? value_unknown : value_text(m->arena, host), data);
    return value_unknown;
}

static const struct value *run_git(struct machine *m, const struct program *program)
{
    struct values operands = program_operands(m, program);
    LIST_EACH (operand, &operands) {
        struct slice address = (*operand)->text, host, path;
        if (slice_contains(address, "://") && slice_is(operands.items[0]->text, "clone") && value_is_constant(*operand))
            machine_capability(m, CAPABILITY_FETCH, address);
        if (slice_starts(address, "git@") && slice_cut(address, ':', &host, &path))
            sink_send(m, value_text(m->arena, host), value_unknown);
        else if (slice_starts(address, "http") && slice_contains(address, "://"))
            sink_send(m, *operand, value_unknown);
    }
    return value_unknown;
}

const struct value *program_transfer(struct machine *m, const struct program *program, enum role role)
{
    if (role == ROLE_HTTP)
        return run_http(m, program);
    if (slice_is(program->name, "git"))
        return run_git(m, program);
    struct values peers = peers_of(m, program);
    if (!peers.count)
        return program_option(program, "-l -lp -lvp -lk")
                   ? machine_taint(m, value_unknown, TAINT_REQUEST, program->name, "listens with")
                   : value_unknown;
    if (role == ROLE_REMOTE_COPY)
        return run_copy(m, peers);
    return sink_send(m, peers.items[0], role == ROLE_SOCKET ? program->input : value_unknown);
}
