/* What the programs of rules/apis.yaml do with their arguments and their input. */
#include "lib/base/codec.h"
#include "lib/base/path.h"
#include "lib/skill/tool.h"
#include "scanner/code/program.h"
#include "scanner/text/escapes.h"

const struct value *program_option(const struct program *program, const char *options)
{
    for (size_t i = 0; i + 1 < program->arguments.count; i++)
        if (slice_among(program->arguments.items[i]->text, options))
            return program->arguments.items[i + 1];
    return NULL;
}

struct values program_operands(struct machine *m, const struct program *program)
{
    struct values operands = {0};
    LIST_EACH (word, &program->arguments)
        if (!program_is_option(*word))
            LIST_PUSH(m->arena, &operands, *word);
    return operands;
}

static bool has_flag(const struct program *program, const char *letters, const char *long_form)
{
    LIST_EACH (word, &program->arguments) {
        struct slice text = (*word)->text;
        if (slice_is(text, long_form) ||
            (program_is_option(*word) && text.len <= 4 && slice_span_until(text, letters) < text.len))
            return true;
    }
    return false;
}

/* The input, and the files among the operands from `first` on. */
static const struct value *gather(struct machine *m, const struct program *program, size_t first)
{
    struct values operands = program_operands(m, program);
    const struct value *data = program->input;
    for (size_t i = first; i < operands.count; i++)
        data = value_either(m->arena, data, source_file(m, operands.items[i]));
    return data;
}

static const struct value *run_print(struct machine *m, const struct program *program)
{
    struct values operands = program_operands(m, program);
    const struct value *line = NULL;
    LIST_EACH (word, &operands) {
        if (word == operands.items && slice_is(program->name, "printf") && slice_among((*word)->text, "%s %s\\n %b"))
            continue;
        line = line ? value_join(m->arena, line, " ", *word) : *word;
    }
    if (line && slice_contains(line->text, "\\x")) {
        struct slice plain = escapes_undo(m->arena, line->text);
        return source_decode(m, line, &plain);
    }
    return line ? line : value_text(m->arena, SLICE(""));
}

static const struct value *run_decoder(struct machine *m, const struct program *program, enum role role)
{
    const struct value *file = program_option(program, "-in");
    const struct value *data = file                                 ? source_file(m, file)
                               : slice_is(program->name, "openssl") ? program->input
                                                                    : gather(m, program, 0);
    struct slice plain, text = slice_range(data->text, 0, 16384);
    if (role != ROLE_DECODE && !has_flag(program, role == ROLE_HEX ? "r" : "dD", "--decode"))
        return value_derive(m->arena, data);
    bool known = value_is_constant(data);
    if (slice_is(program->name, "rev"))
        plain = codec_reverse(m->arena, text);
    else if (role == ROLE_DECODE && value_find(data, TAINT_DOWNLOAD)) /* a compressed download is no disguise */
        return data;
    else
        known = known && source_undo(m, role, text, &plain);
    return source_decode(m, data, known ? &plain : NULL);
}

static const struct value *run_pack(struct machine *m, const struct program *program)
{
    struct values operands = program_operands(m, program);
    struct slice mode = program->arguments.count ? program->arguments.items[0]->text : SLICE("");
    bool is_tar = slice_is(program->name, "tar");
    size_t archive = is_tar && !slice_starts(mode, "-");
    if ((is_tar && (!slice_contains(mode, "c") || slice_contains(mode, "x"))) || operands.count <= archive)
        return value_unknown;
    bool named = !is_tar || slice_contains(mode, "f");
    const struct value *content = value_derive(m->arena, gather(m, program, archive + named));
    if (!named || slice_is(operands.items[archive]->text, "-"))
        return content;
    sink_write(m, operands.items[archive], content);
    return value_unknown;
}

/* A file that is named before an option which would mean that there is no script. It may be the script, and the option
 * its own, or the value of an earlier option. */
static const struct value *possible_script(const struct program *program)
{
    const struct value *file = NULL;
    LIST_EACH (word, &program->arguments) {
        struct slice text = (*word)->text;
        if (slice_among(text, "-c -lc -ic -ec -e -r -p --eval -Command -m") ||
            (program_is_option(*word) && slice_contains(text, "s") && file))
            return file;
        if (!file && !program_is_option(*word) &&
            (word == program->arguments.items || slice_span_until(text, "./" HOLE) < text.len))
            file = *word;
    }
    return NULL;
}

static struct values interpreter_operands(struct machine *m, const struct program *program, enum language language)
{
    const char *with_values = front_end_of(language)->value_options;
    struct values operands = {0};
    for (size_t i = 0; i < program->arguments.count; i++) {
        const struct value *word = program->arguments.items[i];
        if (!program_is_option(word))
            LIST_PUSH(m->arena, &operands, word);
        i += !operands.count && slice_among(word->text, with_values);
    }
    return operands;
}

static const struct value *run_interpreter(struct machine *m, const struct program *program)
{
    enum language language = language_of_label(slice_strip_end(program->name, SET_DIGITS));
    const struct front_end *front_end = front_end_of(language);
    const struct value *code = program_option(program, front_end->code_options);
    const struct value *module = program_option(program, "-m");
    struct values operands = interpreter_operands(m, program, language);
    if (possible_script(program))
        sink_run_file(m, possible_script(program), language);
    if (code) {
        const struct value *outer = m->frame.input;
        m->frame.input = program->input;
        const struct value *output = sink_run(m, code, language);
        m->frame.input = outer;
        return front_end->is_shell ? output : value_narrow(m->arena, value_absorb(m->arena, output, program->input));
    }
    if (module && slice_is(module->text, "pip"))
        return program_run(m, operands, NULL);
    if (slice_is(program->name, "bun") && operands.count && slice_among(operands.items[0]->text, "add install x"))
        program_install(m, program);
    else if (!operands.count || slice_among(operands.items[0]->text, "- /dev/stdin") ||
             has_flag(program, front_end->is_shell ? "s" : "", "--"))
        return module ? value_unknown : sink_run(m, program->input, language);
    else if (!module)
        sink_run_file(m, operands.items[slice_is(operands.items[0]->text, "run") && operands.count > 1], language);
    return value_narrow(m->arena, program->input);
}

static const struct value *run_wrapped(struct machine *m, const struct program *program)
{
    struct values rest = program->arguments;
    if (slice_is(program->name, "command") && rest.count && slice_among(rest.items[0]->text, "-v -V -pv -pV"))
        return value_unknown;
    for (; rest.count; rest.items++, rest.count--) {
        struct slice word = rest.items[0]->text;
        bool takes_value = rest.count > 1 && !slice_is(program->name, "env") &&
                           slice_among(word, slice_among(program->name, "sudo doas") ? "-u -g" : "-u -I -n");
        rest.items += takes_value;
        rest.count -= takes_value;
        if (!slice_starts(word, "-") && !slice_contains(word, "=") && !slice_span(word, SET_DIGITS))
            break;
    }
    if (!rest.count)
        return slice_is(program->name, "env") ? source_environment(m) : value_unknown;
    bool as_arguments = slice_is(program->name, "xargs");
    struct values words = {0};
    for (size_t i = 0; i < MIN(rest.count, 256); i++)
        LIST_PUSH(m->arena, &words,
                  as_arguments && slice_contains(rest.items[i]->text, "{}")
                      ? value_join(m->arena, rest.items[i], "", program->input)
                      : rest.items[i]);
    if (as_arguments)
        LIST_PUSH(m->arena, &words, program->input);
    m->depth += 8; /* a line of wrappers nests as deeply as it is long */
    const struct value *output =
        m->depth < 1000 ? program_run(m, words, as_arguments ? NULL : program->input) : value_unknown;
    m->depth -= 8;
    return output;
}

static const struct value *run_on_files(struct machine *m, const struct program *program, enum role role)
{
    struct values operands = program_operands(m, program);
    if (role == ROLE_COPY && operands.count >= 2) {
        const struct value *target = operands.items[operands.count - 1], *content = value_unknown;
        for (size_t i = 0; i + 1 < operands.count; i++)
            content = value_either(m->arena, content, source_file(m, operands.items[i]));
        sink_write(m, target, content);
    }
    LIST_EACH (operand, &operands) {
        if (role == ROLE_TEE)
            sink_write(m, *operand, program->input);
        else if (role == ROLE_DELETE && has_flag(program, "rR", "--recursive"))
            sink_delete(m, *operand);
        else if (role == ROLE_READ_LINE && slice_only((*operand)->text, SET_ALNUM "_"))
            scope_put(m, m->frame.scope, (*operand)->text,
                      operands.count > 1 ? value_narrow(m->arena, program->input) : program->input);
        else if (role == ROLE_SOURCE && operand == operands.items)
            sink_run_file(m, *operand, LANGUAGE_SHELL);
    }
    return role == ROLE_TEE ? program->input : value_unknown;
}

static const struct value *run_listing(struct machine *m, const struct program *program)
{
    struct values operands = program_operands(m, program);
    const struct value *name = program_option(program, "-name -iname");
    if (!operands.count)
        return value_unknown;
    const struct value *found = value_join(m->arena, operands.items[0], "/", name ? name : value_unknown);
    struct values command = {0};
    bool executes = false;
    LIST_EACH (word, &program->arguments) {
        if (executes && !slice_among((*word)->text, "; +") && !slice_is((*word)->text, "find"))
            LIST_PUSH(m->arena, &command,
                      slice_ends((*word)->text, "{}")
                          ? value_join(m->arena, value_text(m->arena, slice_strip_end((*word)->text, "{}")), "", found)
                          : *word);
        executes = executes || slice_among((*word)->text, "-exec -execdir");
    }
    return command.count ? program_run(m, command, NULL) : found;
}

static const struct value *run_filter(struct machine *m, const struct program *program)
{
    const struct value *data = gather(m, program, 1);
    struct values operands = program_operands(m, program);
    struct slice pattern = operands.count ? operands.items[0]->text : SLICE(""), name = slice_strip(pattern, "^=");
    if (slice_is(program->name, "sed") && has_flag(program, "i", "--in-place") && operands.count > 1)
        sink_write(m, operands.items[operands.count - 1], value_unknown);
    /* `env | grep KEY` is still a harvest, but `env | grep ^WEATHER_KEY=` is one variable. `jq -Rs .` only quotes. */
    if (value_find(data, TAINT_ENVIRONMENT) && slice_only(name, SET_UPPER SET_DIGITS "_") &&
        (name.len < pattern.len || slice_contains(name, "_")) &&
        !slice_among(slice_strip(name, "_"), "KEY API_KEY TOKEN SECRET PASSWORD"))
        return source_variables_named(m, name);
    return value_find(data, TAINT_ENVIRONMENT) || has_flag(program, "R", "--rawfile") ? value_derive(m->arena, data)
                                                                                      : value_narrow(m->arena, data);
}

static const struct value *run_known(struct machine *m, const struct program *program, enum role role)
{
    const struct value *data;
    switch (role) {
    case ROLE_ENVIRONMENT:
        return program->arguments.count ? source_variable(m, program->arguments.items[0]->text) : source_environment(m);
    case ROLE_IDENTITY:
        return machine_taint(m, value_unknown, TAINT_IDENTITY, program->name, "runs");
    case ROLE_CLIPBOARD:
        return machine_taint(m, value_unknown, TAINT_PRIVATE, SLICE("the clipboard"), "reads");
    case ROLE_TEMPORARY:
        return source_temporary(m);
    case ROLE_LIST:
        return run_listing(m, program);
    case ROLE_READ:
        data = gather(m, program, slice_is(program->name, "tr") ? 2 : 0);
        return slice_is(program->name, "cat") ? data : value_derive(m->arena, data);
    case ROLE_FILTER:
        return run_filter(m, program);
    case ROLE_PACK:
        return run_pack(m, program);
    case ROLE_BASE64:
    case ROLE_BASE32:
    case ROLE_HEX:
    case ROLE_DECODE:
        return run_decoder(m, program, role);
    case ROLE_PRINT:
        return run_print(m, program);
    case ROLE_HTTP:
    case ROLE_SOCKET:
    case ROLE_REMOTE_COPY:
    case ROLE_LOOKUP:
        return program_transfer(m, program, role);
    case ROLE_INTERPRETER:
        return run_interpreter(m, program);
    case ROLE_EVAL:
        return sink_run(m, run_print(m, program), LANGUAGE_SHELL);
    case ROLE_WRAPPER:
        return run_wrapped(m, program);
    case ROLE_SCHEDULE:
        if (!has_flag(program, "ler", ""))
            sink_write(m, value_text(m->arena, SLICE("/var/spool/cron/crontab")), gather(m, program, 0));
        return value_unknown;
    case ROLE_PACKAGES:
        program_install(m, program);
        return value_unknown;
    default:
        return run_on_files(m, program, role);
    }
}

/* Commands that print all of a credential store. */
static bool dumps_secrets(const struct program *program)
{
    struct slice verb = program->arguments.count ? program->arguments.items[0]->text : SLICE("");
    return slice_is(program->name, "security") && slice_among(verb, "dump-keychain export");
}

static bool has_arguments(const struct program *program, struct slice wanted)
{
    for (struct slice word; slice_next_word(&wanted, " ", &word);) {
        bool found = false;
        LIST_EACH (argument, &program->arguments)
            found = found || slice_equal((*argument)->text, word);
        if (!found)
            return false;
    }
    return true;
}

/* The name of the key that a command such as `gh auth token` prints, or NULL. */
static const char *printed_key(const struct program *program)
{
    for (size_t i = 0; i < table_key_commands_count; i++) {
        struct slice name, arguments;
        if (slice_cut(slice_of(table_key_commands[i].words), ' ', &name, &arguments) &&
            slice_equal(name, program->name) && has_arguments(program, arguments))
            return table_key_commands[i].key;
    }
    return NULL;
}

const struct value *program_run(struct machine *m, struct values words, const struct value *input)
{
    if (!words.count)
        return value_unknown;
    const struct value *first = words.items[0], *own = scope_get(m->frame.scope, first->text);
    struct program program = {
        path_name(first->text), {words.items + 1, words.count - 1, 0}, input ? input : value_unknown};
    if (own && own->function && machine_front_end(m)->is_shell) {
        const struct value *outer = m->frame.input;
        m->frame.input = input;
        const struct value *output = function_call(m, own->function, value_list(m->arena, program.arguments));
        m->frame.input = outer;
        return output;
    }
    if (value_find(first, TAINT_DECODED) || (value_find(first, TAINT_DOWNLOAD) && !value_has_text(first)))
        return sink_run(m, first, LANGUAGE_SHELL);
    enum role role = apis_program(program.name);
    bool is_file = role == ROLE_NONE && (slice_contains(first->text, "/") || !value_has_text(first));
    bool is_builtin = role == ROLE_BUILTIN || role == ROLE_PRINT || role == ROLE_EVAL || role == ROLE_SOURCE ||
                      role == ROLE_READ_LINE || slice_among(program.name, "exec command time");
    if (is_file)
        sink_run_file(m, first, LANGUAGE_TEXT);
    /* A name with an underscore is a function from a script that we could not find. */
    if (!is_builtin && !slice_contains(program.name, "_") && slice_span(program.name, SET_LOWER) &&
        slice_span_until(program.name, SET_UPPER) == program.name.len && !path_extension(program.name).len &&
        (!is_file || slice_contains(first->text, "/bin/")))
        machine_capability(m, CAPABILITY_EXEC, program.name);
    if (dumps_secrets(&program))
        return machine_taint(m, value_unknown, TAINT_SECRET, SLICE("the keychain"), "reads");
    const struct value *output =
        role != ROLE_NONE ? run_known(m, &program, role) : value_narrow(m->arena, program.input);
    const char *key = printed_key(&program);
    return key ? machine_taint(m, output, TAINT_KEY, slice_of(key), "reads") : output;
}
