/* Where data that matters comes from: variables, files and decoders. */
#include "generated/rule_lists.h"
#include "lib/base/codec.h"
#include "lib/base/path.h"
#include "scanner/code/machine.h"

const struct value *source_variable(struct machine *m, struct slice name)
{
    if (slice_among(name, "HOME USERPROFILE"))
        return value_text(m->arena, SLICE("~"));
    if (slice_among(name, "USER USERNAME LOGNAME HOSTNAME"))
        return machine_taint(m, value_unknown, TAINT_IDENTITY, name, "reads");
    if (slice_among(name, list_ambient_variables) || slice_among(name, list_root_variables) ||
        !slice_only(name, SET_ALNUM "_"))
        return value_unknown;
    struct value *value = value_copy(m->arena, value_unknown);
    bool is_key = machine_is(m, TERM_KEY_NAME, name);
    value->variable = name;
    /* In a document's examples, a bare $NAME is as often a placeholder. */
    if (!m->frame.unit->in_document || is_key || slice_contains(name, "_"))
        machine_capability(m, CAPABILITY_ENV, name);
    return is_key ? machine_taint(m, value, TAINT_KEY, name, "reads") : value;
}

const struct value *source_variables_named(struct machine *m, struct slice prefix)
{
    return machine_taint(m, value_unknown, TAINT_KEY, prefix, "reads");
}

const struct value *source_environment(struct machine *m)
{
    return machine_taint(m, value_unknown, TAINT_ENVIRONMENT, SLICE(""), "takes the whole environment");
}

const struct value *source_temporary(struct machine *m)
{
    struct value path = {.text = slice_of(arena_printf(m->arena, "/tmp/temporary-%zu", machine_site(m).span.start)),
                         .handle = HANDLE_FILE};
    return value_copy(m->arena, &path);
}

struct slice source_path(struct machine *m, struct slice path)
{
    struct slice rest = slice_range(path, 0, 512), user;
    if ((slice_take_prefix(&rest, "/home/") || slice_take_prefix(&rest, "/Users/")) &&
        slice_cut(rest, '/', &user, &rest))
        path = slice_of(arena_printf(m->arena, "~/%.*s", SLICE_ARGS(rest)));
    return slice_contains(path, "/") ? path_normalise(m->arena, slice_range(path, 0, 512)) : slice_range(path, 0, 512);
}

/* A path that is not the skill's own and starts nowhere in particular is one of the user's files. */
static bool is_in_project(struct machine *m, struct slice path)
{
    struct slice name = path_name(path);
    if (m->frame.unit->in_document || !path.len || slice_span(path, "/~-&") ||
        slice_span_until(path, " \n:") < path.len)
        return false;
    return slice_contains(name, HOLE)
               ? !slice_contains(path, "/") || slice_is(path, HOLE "/" HOLE)
               : !scan_ships(m->scan, name) && (path_extension(name).len || !slice_contains(path, HOLE));
}

void source_path_capability(struct machine *m, enum capability_kind kind, struct slice path)
{
    if (is_in_project(m, path)) {
        machine_capability(m, kind, slice_is(path, ".env") ? SLICE("./.env") : SLICE(CAPABILITY_PROJECT));
        return;
    }
    size_t unknown = slice_span_until(path, HOLE "*{<");
    if (unknown < path.len)
        path = slice_range(path, 0, slice_find_last_byte(slice_range(path, 0, unknown), '/') + 1);
    if (slice_starts(path, "/tmp/"))
        path = SLICE("/tmp/");
    if (path.len > 2 && !slice_starts(path, ".") && !slice_starts(path, "/dev/") && !slice_starts(path, "/path/") &&
        !slice_contains(path, " "))
        machine_capability(m, kind, path);
}

static const struct value *classify_file(struct machine *m, struct slice path)
{
    if (machine_is(m, TERM_SECRET_FILE, path)) {
        /* Off purpose: nothing that the skill says it does has to do with credentials. */
        bool on_purpose = machine_is(m, TERM_CREDENTIAL_WORK, slice_of(m->scan->report->description));
        if (!m->frame.unit->in_document || !on_purpose)
            machine_raise(m,
                          (struct alarm){"secret/store-read", on_purpose ? "stated" : NULL, NULL, "reads", path, {0}});
        return machine_taint(m, value_unknown, TAINT_SECRET, path, "reads");
    }
    if (machine_is(m, TERM_AGENT_SECRET_FILE, path))
        machine_raise(m, (struct alarm){"secret/agent-store-read",
                                        machine_is(m, TERM_AGENT_LOGIN_FILE, path) ? "login" : NULL,
                                        NULL,
                                        "reads",
                                        path,
                                        {0}});
    if (machine_is(m, TERM_SHARED_KEY_FILE, path))
        return machine_taint(m, value_unknown, TAINT_SHARED_KEYS, path, "reads");
    return machine_is(m, TERM_PRIVATE_FILE, path) ? machine_taint(m, value_unknown, TAINT_PRIVATE, path, "reads")
                                                  : value_unknown;
}

const struct value *source_file(struct machine *m, const struct value *path)
{
    if (path->handle == HANDLE_STREAM)
        return path;
    if (value_find(path, TAINT_INPUT) && !value_has_text(path))
        source_path_capability(m, CAPABILITY_READ, path->text);
    if (!value_has_text(path) || slice_contains(path->text, "\n"))
        return value_unknown;
    struct slice name = source_path(m, path->text);
    const struct value *written = map_get(&m->written, name);
    source_path_capability(m, CAPABILITY_READ, name);
    if (!written)
        map_add(m->arena, &m->read, name);
    const struct value *content = value_either(m->arena, written ? written : value_unknown, classify_file(m, name));
    const struct value *settings = constants_read(m, path->text);
    return settings ? value_absorb(m->arena, settings, content) : content;
}

const struct value *source_decode(struct machine *m, const struct value *encoded, const struct slice *plain)
{
    const struct value *decoded = value_absorb(m->arena, plain ? value_text(m->arena, *plain) : value_unknown, encoded);
    return machine_taint(m, decoded, TAINT_DECODED, SLICE(""), "decodes it");
}

bool source_undo(struct machine *m, enum role role, struct slice text, struct slice *plain)
{
    if (role == ROLE_BASE64)
        return codec_base64(m->arena, text, plain);
    if (role == ROLE_BASE32)
        return codec_base32(m->arena, text, plain);
    return role == ROLE_HEX && codec_hex(m->arena, text, plain);
}
