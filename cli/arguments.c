#include "cli/arguments.h"

#include "lib/base/buffer.h"

#include <getopt.h>

#define COMMON_OPTIONS (WITH(FORMAT) | WITH(REGISTRY) | WITH(HELP))

enum { OPERAND = 1, FIRST_OPTION = 256 }; /* getopt's results */

static const struct {
    const char *name, *value, *help;
} options[OPTION_COUNT] = {
    [OPTION_FORMAT] = {"format", "FORMAT",
                       "text (default) or json; for scan and test also sarif, markdown or html; for import html"},
    [OPTION_REGISTRY] = {"registry", "PLACE",
                         "a folder or URL; default: $SKILLVET_REGISTRY, or $XDG_DATA_HOME/skillvet/registry"},
    [OPTION_JOBS] = {"jobs", "N", "how many skills to vet at once; default: one for each core"},
    [OPTION_FAIL_ON] = {"fail-on", "VERDICT", "exit 1 from this verdict up: suspicious (default), malicious or never"},
    [OPTION_RULES] = {"rules", "DIR", "also apply the YARA rules (*.yar) and indicator lists (*.txt) there"},
    [OPTION_OSV] = {"osv", "PATH", "check dependencies against an OSV export: a zip, a JSON file or a folder"},
    [OPTION_POLICY] = {"policy", "FILE", "severities, and allowed and denied hosts, capabilities and tags"},
    [OPTION_BASELINE] = {"baseline", "FILE", "accepted findings, each with a reason and an expiry"},
    [OPTION_TEMPLATE] = {"template", "NAME", "give the sandbox this template's real packages"},
    [OPTION_PIP] = {"pip", "FILE", "Python packages: a requirements.txt, uv.lock or poetry.lock"},
    [OPTION_NPM] = {"npm", "FILE", "Node packages: a package.json or package-lock.json"},
    [OPTION_PIP_INDEX] = {"pip-index", "URL", "default: the index that pip is set up to use"},
    [OPTION_NPM_INDEX] = {"npm-index", "URL", "default: the registry that npm is set up to use"},
    [OPTION_VERSION] = {"version", "V", "default: the frontmatter's, or else the next free one"},
    [OPTION_REASON] = {"reason", "TEXT", "why; the author and the audit trail see it"},
    [OPTION_ALLOW] = {"allow", "KIND:VALUE", "approve this capability too; may be repeated"},
    [OPTION_DENY] = {"deny", "KIND:VALUE", "leave this capability out; may be repeated"},
    [OPTION_STATE] = {"state", "STATE", "list this state, such as blocked, instead of in-review"},
    [OPTION_VERDICT] = {"verdict", "VERDICT", "only those with this verdict"},
    [OPTION_TAG] = {"tag", "TAG", "only those with this tag, such as outside-code"},
    [OPTION_OWNER] = {"owner", "OWNER", "only this owner's; for submit and import, whose it is to be"},
    [OPTION_RULE] = {"rule", "RULE", "only those with a finding of this rule, or of a group such as 'flow/*'"},
    [OPTION_LIKE] = {"like", "ID", "only that submission and its near-copies"},
    [OPTION_LIMIT] = {"limit", "N", "a number, or all; default: 100"},
    [OPTION_DRY_RUN] = {"dry-run", NULL, "show what would happen, and change nothing"},
    [OPTION_YES] = {"yes", NULL, "go on without asking"},
    [OPTION_KEY] = {"key", "FILE", "your secret key, if the registry's folder does not hold it"},
    [OPTION_ROOT_KEY] = {"root-key", "FILE", "the root's secret key, if it is kept away from the registry"},
    [OPTION_ROLE] = {"role", "ROLE",
                     "for a key, reviewer (default) or worker; for a user, author (default), reviewer or admin"},
    [OPTION_PUBLIC_KEY] = {"public-key", "FILE", "list this key, whose holder keeps its secret half"},
    [OPTION_PASSPHRASE] = {"passphrase", NULL,
                           "put the new key under a passphrase, typed or from $SKILLVET_PASSPHRASE"},
    [OPTION_FROM] = {"from", "URL", "the ClawHub server behind clawhub:; a token may be in $CLAWHUB_TOKEN"},
    [OPTION_ALL_VERSIONS] = {"all-versions", NULL, "take every version from that server, not only the latest"},
    [OPTION_UNDO] = {"undo", NULL, "put back all that migrate replaced or set aside"},
    [OPTION_DIR] = {"dir", "DIR", "the folder that holds the installed skills; default: skills"},
    [OPTION_FORCE] = {"force", NULL, "go on even if that loses local changes, or replaces a pin"},
    [OPTION_PRIVATE] = {"private", NULL, "keep it to yourself and the reviewers"},
    [OPTION_NO_WAIT] = {"no-wait", NULL, "do not wait for a server to vet it"},
    [OPTION_LISTEN] = {"listen", "HOST:PORT", "default: 127.0.0.1:8470"},
    [OPTION_URL] = {"url", "URL", "where users reach the server; default: the host that each request names"},
    [OPTION_TLS_CERT] = {"tls-cert", "FILE", "speak HTTPS with this PEM certificate chain"},
    [OPTION_TLS_KEY] = {"tls-key", "FILE", "and this PEM key"},
    [OPTION_PROXIED] = {"proxied", NULL, "take a client's address from the end of X-Forwarded-For"},
    [OPTION_QUEUE] = {"queue", "URL", "the NATS server through which workers get jobs; default: $SKILLVET_QUEUE"},
    [OPTION_LEASE] = {"lease", "TIME", "how long a worker may be silent before it loses its job; default: 15s"},
    [OPTION_TIER] = {"tier", "TIER", "whose caps hold for them; default: default"},
    [OPTION_USER] = {"user", "NAME", "that user's, instead of your own"},
    [OPTION_SUBMISSIONS] = {"submissions", "N", "a day, or none for no cap"},
    [OPTION_SANDBOX_SECONDS] = {"sandbox-seconds", "N", "a day, or none"},
    [OPTION_STORAGE] = {"storage", "SIZE", "in all, such as 500MB, or none"},
    [OPTION_MODEL_TOKENS] = {"model-tokens", "N", "a day, or none"},
    [OPTION_REQUESTS] = {"requests", "N", "a minute, or none"},
    [OPTION_HELP] = {"help", NULL, "show this help"},
};

static bool read_words(int argc, char **argv, struct invocation *call, struct error *err)
{
    struct option long_options[OPTION_COUNT + 1] = {0};
    for (int i = 0; i < OPTION_COUNT; i++)
        long_options[i] = (struct option){options[i].name, options[i].value != NULL, NULL, FIRST_OPTION + i};
    for (int at = optind, result; (result = getopt_long(argc, argv, "-:h", long_options, NULL)) != -1; at = optind) {
        struct slice typed, value;
        slice_cut(slice_of(argv[at]), '=', &typed, &value);
        int id = result == 'h' ? OPTION_HELP : result - FIRST_OPTION;
        if (result == OPERAND)
            LIST_PUSH(call->arena, &call->operands, optarg);
        else if (result == ':' || (id >= 0 && optarg && !*optarg))
            return fail(err, ERROR_USAGE, "the option %.*s needs a value", SLICE_ARGS(typed));
        /* getopt takes abbreviations, which the next new option would break. */
        else if (id < 0 || (result != 'h' && !slice_is(slice_from(typed, 2), options[id].name)))
            return fail(err, ERROR_USAGE, "unknown option %s", argv[at]);
        else
            LIST_PUSH(call->arena, &call->options[id], optarg ? optarg : "");
    }
    for (; optind < argc; optind++)
        LIST_PUSH(call->arena, &call->operands, argv[optind]);
    return true;
}

static bool take_command(struct invocation *call, const struct command *command)
{
    size_t words = 0;
    for (struct slice rest = slice_of(command->name), word; slice_next(&rest, ' ', &word); words++)
        if (words == call->operands.count || !slice_is(word, call->operands.items[words]))
            return false;
    call->command = command;
    call->operands = (struct strings){call->operands.items + words, call->operands.count - words, 0};
    return true;
}

static bool find_command(struct invocation *call, struct error *err)
{
    struct buffer verbs = {.arena = call->arena};
    const char *first = call->operands.items[0];
    for (const struct command *command = command_table; command < command_table + command_count; command++) {
        struct slice group, verb;
        /* A group's own command comes after its verbs, and takes no operand. */
        if ((!verbs.len || strchr(command->name, ' ') || call->operands.count == 1) && take_command(call, command))
            return true;
        if (slice_cut(slice_of(command->name), ' ', &group, &verb) && slice_is(group, first))
            buffer_printf(&verbs, "%s%.*s", verbs.len ? ", " : "", SLICE_ARGS(verb));
    }
    if (!verbs.len)
        return fail(err, ERROR_USAGE, "unknown command '%s'", first);
    if (call->operands.count > 1)
        return fail(err, ERROR_USAGE, "unknown command '%s %s'; %s takes %s", first, call->operands.items[1], first,
                    buffer_string(&verbs));
    return call_option(call, OPTION_HELP) ||
           fail(err, ERROR_USAGE, "%s takes one of: %s", first, buffer_string(&verbs));
}

static bool read_format(struct invocation *call, struct error *err)
{
    const char *all = "text json sarif markdown html"; /* in the order of enum format */
    const char *known = call->command->options & WITH(FAIL_ON) ? all
                        : call->command->run == command_import ? "text json html"
                                                               : "text json";
    const char *format = call_option(call, OPTION_FORMAT);
    for (struct slice rest = slice_of(all), name; slice_next(&rest, ' ', &name); call->format++)
        if (!format || (slice_is(name, format) && slice_among(name, known)))
            return true;
    return fail(err, ERROR_USAGE, "%s has no format '%s'; it has: %s", call->command->name, format, known);
}

static bool check_against_command(struct invocation *call, struct error *err)
{
    const struct command *command = call->command;
    for (unsigned i = 0; i < OPTION_COUNT; i++)
        if (call->options[i].count && !((command->options | COMMON_OPTIONS) >> i & 1))
            return fail(err, ERROR_USAGE, "%s has no option --%s", command->name, options[i].name);
    if (call->operands.count < command->fewest)
        return fail(err, ERROR_USAGE, "%s needs %s", command->name, command->operands);
    if (call->operands.count > command->most)
        return fail(err, ERROR_USAGE, "%s did not expect '%s'", command->name, call->operands.items[command->most]);
    return read_format(call, err);
}

bool arguments_parse(int argc, char **argv, struct invocation *call, struct error *err)
{
    if (!read_words(argc, argv, call, err))
        return false;
    if (call->operands.count && strcmp(call->operands.items[0], "help") == 0) {
        LIST_PUSH(call->arena, &call->options[OPTION_HELP], "");
        call->operands = (struct strings){call->operands.items + 1, call->operands.count - 1, 0};
    }
    if (!call->operands.count)
        return true;
    return find_command(call, err) && (call_option(call, OPTION_HELP) || check_against_command(call, err));
}

static void print_options(const struct invocation *call, struct output *out, option_set which)
{
    output_newline(out);
    output_line(out, "Options:");
    for (unsigned i = 0; i < OPTION_COUNT; i++) {
        const char *usage =
            arena_printf(call->arena, "--%s %s", options[i].name, options[i].value ? options[i].value : "");
        if (which >> i & 1)
            output_line(out, "  %-21s%s", usage, options[i].help);
    }
}

void arguments_print_help(const struct invocation *call, struct output *out)
{
    const struct command *command = call->command;
    if (command) {
        output_line(out, "usage: skillvet %s [OPTIONS] %s", command->name, command->operands);
        output_newline(out);
        output_line(out, "%s.", command->summary);
    } else {
        output_line(out, "usage: skillvet COMMAND [OPTIONS] ...");
        output_newline(out);
        output_line(out, "Vets agent skills, and signs those that a reviewer approves into a registry.");
        output_newline(out);
        for (const struct command *each = command_table; each < command_table + command_count; each++)
            output_line(out, "  %-30s%s", arena_printf(call->arena, "%s %s", each->name, each->operands),
                        each->summary);
    }
    print_options(call, out, COMMON_OPTIONS | (command ? command->options : 0));
    output_newline(out);
    if (!command || slice_contains(slice_of(command->operands), "SOURCE"))
        output_line(out, "A SOURCE is a folder, a SKILL.md, a zip or tar archive, its URL, or git+URL[#REF[:PATH]];");
    output_line(out, "or openclaw: or agents: for what is installed; or clawhub:[OWNER/][SLUG[@VERSION]] with --from.");
    output_line(out, "Exit codes: 0 done; 1 a finding, a block or a failed verification; 2 could not do the job.");
}
