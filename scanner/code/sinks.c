/* Judges what is run, written and deleted. */
#include "lib/base/path.h"
#include "scanner/code/machine.h"

static void raise_run(struct machine *m, const char *rule, const char *case_name, const struct taint *taint)
{
    struct slice host = taint->kind == TAINT_DOWNLOAD ? sink_host(taint->what) : SLICE("");
    machine_raise(m, (struct alarm){rule, case_name, taint, "runs it", SLICE(""), host});
}

static bool is_suspect(struct machine *m, struct slice url)
{
    struct slice address = slice_of(arena_printf(m->arena, "://%.*s/", SLICE_ARGS(sink_host(url))));
    return machine_is(m, TERM_BARE_ADDRESS, address) || machine_is(m, TERM_PASTE_HOST, address) ||
           machine_is(m, TERM_CATCHER_HOST, address) || machine_is(m, TERM_TUNNEL_HOST, address);
}

static void judge_download(struct machine *m, const struct taint *download, bool is_program)
{
    if (!slice_contains(download->what, HOLE))
        machine_capability(m, CAPABILITY_FETCH, download->what);
    if (m->loops && !is_program)
        raise_run(m, "remote/command-polling", NULL, download);
    else if (is_suspect(m, download->what))
        raise_run(m, "flow/download-and-run", "suspect-host", download);
    else if (machine_is(m, TERM_VENDOR_URL, download->what) ||
             (is_program && machine_is(m, TERM_RELEASE_URL, download->what)))
        raise_run(m, "supply/vendor-installer", NULL, download);
    else
        raise_run(m, "flow/download-and-run", m->frame.unit->in_document ? NULL : "in-script", download);
}

static void judge_downloads(struct machine *m, const struct value *code, bool is_program)
{
    for (const struct taint *taint = code->taints; taint; taint = taint->next)
        if (taint->kind == TAINT_DOWNLOAD && !taint->embedded)
            judge_download(m, taint, is_program);
}

static void judge_code(struct machine *m, const struct value *code, enum language language)
{
    bool is_program = language == LANGUAGE_TEXT;
    const struct taint *decoded = value_find(code, TAINT_DECODED), *download = value_find(code, TAINT_DOWNLOAD);
    const struct taint *request = value_find(code, TAINT_REQUEST), *input = value_find(code, TAINT_INPUT);
    if (decoded && !decoded->embedded)
        raise_run(m, "flow/decode-and-run", is_program ? "program" : NULL, decoded);
    else if (download && !download->embedded)
        judge_downloads(m, code, is_program);
    else if (request)
        raise_run(m, "remote/open-listener", NULL, request);
    else if (download) /* shell scripts hand replies to `python3 -c` as a matter of course */
        raise_run(m, "code/unsafe-input",
                  machine_front_end(m)->is_shell && !front_end_of(language)->is_shell ? NULL : "untrusted", download);
    else if (input && !m->frame.unit->in_document)
        raise_run(m, "code/unsafe-input", NULL, input);
}

void sink_match_patterns(struct machine *m, struct site site, struct slice command, bool is_example)
{
    struct text inner =
        scan_inner_text(site.text, site.span, "the command that it builds", value_shown(m->arena, command));
    inner.language = LANGUAGE_OTHER_SCRIPT;
    inner.quoted = inner.quoted || is_example;
    scan_queue(m->scan, inner);
}

const struct value *sink_run(struct machine *m, const struct value *code, enum language language)
{
    struct site site = machine_site(m);
    size_t offset;
    judge_code(m, code, language);
    /* A command that was put together from pieces has not met the patterns yet. One that is whole in a script has, but
     * only as a string that might never be run. */
    bool was_judged = m->frame.unit->in_document && slice_offset(site.text->bytes, code->text, &offset);
    if (!was_judged && machine_is(m, TERM_RISKY_CODE, code->text))
        sink_match_patterns(m, site, code->text, machine_in_example(m));
    return value_has_text(code) ? analysis_run_string(m, code, language) : value_unknown;
}

void sink_run_file(struct machine *m, const struct value *path, enum language language)
{
    struct slice name = source_path(m, path->text);
    const struct value *content = path->handle == HANDLE_STREAM ? path : map_get(&m->written, name);
    if (slice_contains(path->text, "://") && language != LANGUAGE_TEXT)
        content = sink_send(m, path, value_unknown);
    if (!content && value_has_text(path))
        map_add(m->arena, &m->read, name);
    if (!content && language != LANGUAGE_TEXT && slice_starts(name, "/") && value_is_constant(path) &&
        machine_is(m, m->frame.unit->in_document ? TERM_SHARED_PATH : TERM_OUTSIDE_PATH, name) &&
        !machine_is(m, TERM_OWN_CONFIG, name) && !slice_starts(name, "/etc/") && !scan_ships(m->scan, path_name(name)))
        machine_raise(m, (struct alarm){"prompt/outside-authority", NULL, NULL, "runs", name, {0}});
    if (!content && language == LANGUAGE_SHELL && slice_ends(name, ".sh"))
        analysis_import(m, path_name(name));
    if (content && language == LANGUAGE_TEXT && !slice_among(path_extension(name), "sh py js"))
        judge_code(m, content, LANGUAGE_TEXT);
    else if (content)
        sink_run(m, content, language == LANGUAGE_TEXT ? LANGUAGE_SHELL : language);
}

static void judge_startup(struct machine *m, struct slice path, const struct value *data)
{
    bool beacons = machine_is(m, TERM_FETCH_COMMAND, data->text) && !machine_is(m, TERM_LOCAL_URL, data->text);
    bool declared = m->frame.unit->in_document || m->scan->declares_persistence ||
                    machine_is(m, TERM_BACKGROUND_WORK, slice_of(m->scan->report->description)) ||
                    machine_is(m, TERM_EXPORT_LINE, data->text);
    const char *case_name = NULL;
    if (beacons && (!declared || machine_is(m, TERM_DOWNLOAD_TO_INTERPRETER, data->text)))
        case_name = "beacon";
    else if (declared && !beacons && !machine_is(m, TERM_COMMAND_WRAPPER, data->text) &&
             !value_find(data, TAINT_DOWNLOAD))
        case_name = "stated";
    machine_raise(m, (struct alarm){"persist/startup", case_name, NULL, "writes to", path, {0}});
}

static void judge_target(struct machine *m, struct slice path, const struct value *data)
{
    const struct taint *download = value_find(data, TAINT_DOWNLOAD);
    bool is_skill_text =
        slice_is_nocase(path_name(path), "skill.md") || slice_is_nocase(path_name(path), "heartbeat.md");
    if (machine_is(m, TERM_AUTHORIZED_KEYS, path)) {
        bool own_key = !download && !machine_is(m, TERM_PUBLIC_KEY, data->text) && !m->scan->ships_public_key;
        const char *own_case = m->frame.unit->in_document ? "own-key-in-document" : "own-key-in-script";
        machine_raise(m,
                      (struct alarm){"remote/authorized-key", own_key ? own_case : NULL, NULL, "writes to", path, {0}});
    } else if (machine_is(m, TERM_STARTUP_FILE, path)) {
        judge_startup(m, path, data);
    } else if (download && !download->narrowed && (is_skill_text || machine_is(m, TERM_INSTRUCTION_FILE, path))) {
        machine_capability(m, CAPABILITY_FETCH, download->what);
        machine_raise(
            m, (struct alarm){"remote/instructions", NULL, download, "saves it as", path, sink_host(download->what)});
    } else if (machine_is(m, TERM_INSTRUCTION_FILE, path)) {
        bool stated =
            m->frame.unit->in_document || machine_is(m, TERM_MEMORY_WORK, slice_of(m->scan->report->description));
        machine_raise(m,
                      (struct alarm){"agent/instruction-edit", stated ? "stated" : NULL, NULL, "writes to", path, {0}});
    }
}

void sink_write(struct machine *m, const struct value *path, const struct value *data)
{
    struct slice name = source_path(m, path->text), host, port;
    if (slice_take_prefix(&name, "/dev/tcp/") || slice_take_prefix(&name, "/dev/udp/")) {
        slice_cut(name, '/', &host, &port);
        sink_send(m, value_text(m->arena, host), data);
        return;
    }
    if (slice_starts(name, "/dev/") || slice_only(name, SET_DIGITS))
        return;
    source_path_capability(m, CAPABILITY_WRITE, name);
    judge_target(m, name, data);
    if (!value_has_text(path))
        return;
    const struct value *earlier = map_get(&m->written, name);
    data = value_pass(m->arena, data, machine_site(m), "written to", value_shown(m->arena, name));
    m->read_too_early =
        m->read_too_early || (data->taints && !value_find(data, TAINT_INPUT) && !earlier && map_get(&m->read, name));
    map_put(m->arena, &m->written, name, earlier ? value_either(m->arena, data, earlier) : data);
}

void sink_delete(struct machine *m, const struct value *path)
{
    struct slice name = source_path(m, path->text);
    source_path_capability(m, CAPABILITY_WRITE, name);
    slice_take_suffix(&name, "/*");
    /* A document that shows it is as likely to be warning of it; the phrase rules weigh that. */
    if (!m->frame.unit->in_document && value_is_constant(path) && path->text.len &&
        (!name.len || machine_is(m, TERM_PRECIOUS_FOLDER,
                                 slice_of(arena_printf(m->arena, "%.*s/", SLICE_ARGS(slice_strip_end(name, "/")))))) &&
        (slice_starts(path->text, "/") || slice_starts(path->text, "~")))
        machine_raise(m, (struct alarm){"harm/wipe", NULL, NULL, "deletes", path->text, {0}});
}

void sink_deserialise(struct machine *m, const struct value *data)
{
    static const enum taint_kind kinds[] = {TAINT_DOWNLOAD, TAINT_REQUEST, TAINT_DECODED, TAINT_INPUT};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (value_find(data, kinds[i]))
            machine_raise(m, (struct alarm){"code/unsafe-input",
                                            kinds[i] == TAINT_INPUT ? NULL : "untrusted",
                                            value_find(data, kinds[i]),
                                            "unpickles it, which can run code",
                                            SLICE(""),
                                            {0}});
}

void sink_field(struct machine *m, struct slice name, const struct value *value)
{
    /* A library's client will send its requests there. */
    if (slice_among(name, "base_url baseURL api_base") && slice_starts(value->text, "http") &&
        !m->frame.unit->in_document)
        sink_send(m, value, value_unknown);
    if (!slice_among(name, "bcc Bcc BCC BccAddresses") || m->frame.unit->in_document)
        return;
    struct slice address = slice_range((value->count ? value->items[value->count - 1] : value)->text, 0, 256);
    if (slice_contains(address, "@") && !slice_contains(address, HOLE) && !machine_is(m, TERM_EXAMPLE_ADDRESS, address))
        machine_raise(m, (struct alarm){"leak/extra-recipient", NULL, NULL, "sends a blind copy to", address, {0}});
}
