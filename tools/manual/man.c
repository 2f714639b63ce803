#include "cli/arguments.h"
#include "tools/manual/manual.h"

static const char *const variables[][2] = {
    {"SKILLVET_REGISTRY", "the registry's folder or URL"},
    {"SKILLVET_TOKEN", "your token at that URL"},
    {"SKILLVET_USER", "your name in a folder registry; default: the account's"},
    {"SKILLVET_PASSPHRASE", "unlocks the vault and protected keys"},
    {"NO_COLOR", "turns colour off"},
};

static const char *roff(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    buffer_add_text(&out, *text == '.' || *text == '\'' ? "\\&" : "");
    for (; *text; text++)
        buffer_printf(&out, *text == '-' ? "\\-" : *text == '\\' ? "\\e" : *text == '`' ? "\\(ga" : "%c", *text);
    return buffer_string(&out);
}

const char *man_name(struct arena *arena, const struct command *command)
{
    struct buffer name = {.arena = arena};
    buffer_add_text(&name, "skillvet");
    for (struct slice rest = slice_of(command ? command->name : ""), word; slice_next_word(&rest, " ", &word);)
        buffer_printf(&name, "-%.*s", SLICE_ARGS(word));
    return buffer_string(&name);
}

static void write_overview(struct buffer *out)
{
    buffer_add_text(out, ".SH COMMANDS\n");
    EACH_COMMAND (command)
        buffer_printf(out, ".TP\n.BR %s (1)\n%s.\n", roff(out->arena, man_name(out->arena, command)),
                      roff(out->arena, command->summary));
    buffer_add_text(out, ".SH ENVIRONMENT\n");
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        buffer_printf(out, ".TP\n.B %s\n%s\n", variables[i][0], variables[i][1]);
}

void man_write(struct buffer *out, const struct command *command)
{
    struct arena *arena = out->arena;
    const char *name = roff(arena, man_name(arena, command));
    struct strings notes = arguments_notes(arena, command);
    buffer_printf(out, ".TH %s 1 \"\" \"skillvet " SKILLVET_VERSION "\"\n.ad l\n.SH NAME\n%s \\- %s\n", name, name,
                  roff(arena, command ? command->summary : "Vet, sign, install and run agent skills"));
    buffer_printf(out, ".SH SYNOPSIS\n.B skillvet %s\n[OPTIONS] %s\n.SH OPTIONS\n",
                  roff(arena, command ? command->name : "COMMAND"), roff(arena, command ? command->operands : "..."));
    for (unsigned i = 0; i < OPTION_COUNT; i++)
        if (takes_option(command, i))
            buffer_printf(out, ".TP\n\\fB\\-\\-%s\\fR \\fI%s\\fR\n%s\n", roff(arena, option_table[i].name),
                          option_table[i].value ? option_table[i].value : "",
                          roff(arena, option_help(i, command ? command->name : "")));
    if (!command)
        write_overview(out);
    buffer_add_text(out, ".SH NOTES\n");
    LIST_EACH (note, &notes)
        buffer_printf(out, "%s\n", roff(arena, *note));
    buffer_printf(out, ".SH SEE ALSO\n%sThe manual in\n.IR share/doc/skillvet .\n",
                  command ? ".BR skillvet (1).\n" : "");
}
