#include "cli/arguments.h"

#include "lib/base/buffer.h"

#include <getopt.h>

enum { OPERAND = 1, FIRST_OPTION = 256 }; /* getopt's results */

static bool read_words(int argc, char **argv, struct invocation *invocation, struct error *err)
{
    struct option long_options[OPTION_COUNT + 1] = {0};
    for (int i = 0; i < OPTION_COUNT; i++)
        long_options[i] = (struct option){option_table[i].name, option_table[i].value != NULL, NULL, FIRST_OPTION + i};
    for (int at = optind, result; (result = getopt_long(argc, argv, "-:h", long_options, NULL)) != -1; at = optind) {
        struct slice typed, value;
        slice_cut(slice_of(argv[at]), '=', &typed, &value);
        int id = result == 'h' ? OPTION_HELP : result - FIRST_OPTION;
        if (result == OPERAND)
            LIST_PUSH(invocation->arena, &invocation->operands, optarg);
        else if (result == ':' || (id >= 0 && optarg && !*optarg))
            return fail(err, ERROR_USAGE, "the option %.*s needs a value", SLICE_ARGS(typed));
        /* getopt takes abbreviations, which the next new option would break. */
        else if (id < 0 || (result != 'h' && !slice_is(slice_from(typed, 2), option_table[id].name)))
            return fail(err, ERROR_USAGE, "unknown option %s", argv[at]);
        else
            LIST_PUSH(invocation->arena, &invocation->options[id], optarg ? optarg : "");
    }
    for (; optind < argc; optind++)
        LIST_PUSH(invocation->arena, &invocation->operands, argv[optind]);
    return true;
}

static bool take_command(struct invocation *invocation, const struct command *command)
{
    size_t words = 0;
    for (struct slice rest = slice_of(command->name), word; slice_next(&rest, ' ', &word); words++)
        if (words == invocation->operands.count || !slice_is(word, invocation->operands.items[words]))
            return false;
    invocation->command = command;
    invocation->operands = (struct strings){invocation->operands.items + words, invocation->operands.count - words, 0};
    return true;
}

static bool find_command(struct invocation *invocation, struct error *err)
{
    struct buffer verbs = {.arena = invocation->arena};
    const char *first = invocation->operands.items[0];
    for (const struct command *command = command_table; command < command_table + command_count; command++) {
        struct slice group, verb;
        /* A group's own command comes after its verbs, and takes no operand. */
        if ((!verbs.len || strchr(command->name, ' ') || invocation->operands.count == 1) &&
            take_command(invocation, command))
            return true;
        if (slice_cut(slice_of(command->name), ' ', &group, &verb) && slice_is(group, first))
            buffer_printf(&verbs, "%s%.*s", verbs.len ? ", " : "", SLICE_ARGS(verb));
    }
    if (!verbs.len)
        return fail(err, ERROR_USAGE, "unknown command '%s'", first);
    if (invocation->operands.count > 1)
        return fail(err, ERROR_USAGE, "unknown command '%s %s'; %s takes %s", first, invocation->operands.items[1],
                    first, buffer_string(&verbs));
    return invocation_option(invocation, OPTION_HELP) ||
           fail(err, ERROR_USAGE, "%s takes one of: %s", first, buffer_string(&verbs));
}

static bool read_format(struct invocation *invocation, struct error *err)
{
    const char *all = "text json sarif markdown html csv"; /* in the order of enum format */
    const char *known = invocation->command->options & WITH(FAIL_ON) ? "text json sarif markdown html"
                        : invocation->command->run == command_audit  ? "text json csv"
                        : invocation->command->run == command_import ? "text json html"
                                                                     : "text json";
    const char *format = invocation_option(invocation, OPTION_FORMAT);
    for (struct slice rest = slice_of(all), name; slice_next(&rest, ' ', &name); invocation->format++)
        if (!format || (slice_is(name, format) && slice_among(name, known)))
            return true;
    return fail(err, ERROR_USAGE, "%s has no format '%s'; it has: %s", invocation->command->name, format, known);
}

static bool check_against_command(struct invocation *invocation, struct error *err)
{
    const struct command *command = invocation->command;
    for (unsigned i = 0; i < OPTION_COUNT; i++)
        if (invocation->options[i].count && !((command->options | COMMON_OPTIONS) >> i & 1))
            return fail(err, ERROR_USAGE, "%s has no option --%s", command->name, option_table[i].name);
    if (invocation->operands.count < command->fewest)
        return fail(err, ERROR_USAGE, "%s needs %s", command->name, command->operands);
    if (invocation->operands.count > command->most)
        return fail(err, ERROR_USAGE, "%s did not expect '%s'", command->name,
                    invocation->operands.items[command->most]);
    return read_format(invocation, err);
}

bool arguments_parse(int argc, char **argv, struct invocation *invocation, struct error *err)
{
    if (!read_words(argc, argv, invocation, err))
        return false;
    if (invocation->operands.count && strcmp(invocation->operands.items[0], "help") == 0) {
        LIST_PUSH(invocation->arena, &invocation->options[OPTION_HELP], "");
        invocation->operands = (struct strings){invocation->operands.items + 1, invocation->operands.count - 1, 0};
    }
    if (!invocation->operands.count)
        return true;
    return find_command(invocation, err) &&
           (invocation_option(invocation, OPTION_HELP) || check_against_command(invocation, err));
}

static void print_options(const struct invocation *invocation, struct output *out, option_set which)
{
    output_newline(out);
    output_line(out, "Options:");
    for (unsigned i = 0; i < OPTION_COUNT; i++) {
        const char *usage = arena_printf(invocation->arena, "--%s %s", option_table[i].name,
                                         option_table[i].value ? option_table[i].value : "");
        if (which >> i & 1)
            output_line(out, "  %-20s %s", usage, option_help(i, invocation->command ? invocation->command->name : ""));
    }
}

void arguments_print_help(const struct invocation *invocation, struct output *out)
{
    const struct command *command = invocation->command;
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
            output_line(out, "  %-34s%s", arena_printf(invocation->arena, "%s %s", each->name, each->operands),
                        each->summary);
    }
    print_options(invocation, out, COMMON_OPTIONS | (command ? command->options : 0));
    output_newline(out);
    struct strings notes = arguments_notes(invocation->arena, command);
    LIST_EACH (note, &notes)
        output_wrapped(out, "", *note);
}

struct strings arguments_notes(struct arena *arena, const struct command *command)
{
    struct strings notes = {0};
    if (!command || slice_contains(slice_of(command->operands), "SOURCE"))
        LIST_PUSH(arena, &notes,
                  "A SOURCE is a folder, a SKILL.md, a zip or tar archive, its URL, or git+URL[#REF[:PATH]]; or "
                  "openclaw: or agents: for what is installed; or clawhub:[OWNER/][SLUG[@VERSION]] with --from.");
    LIST_PUSH(arena, &notes,
              command && command_runs_skill(command)
                  ? "The exit code is the command's, or 125 if it was refused or stopped."
                  : "Exit codes: 0 done; 1 a finding, a block or a failed verification; 2 could not do the job.");
    return notes;
}
