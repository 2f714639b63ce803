/* Each shell gets the same table: for the words typed so far, the words that may come next. Files are the fallback. */
#include "lib/base/map.h"
#include "tools/manual/manual.h"

struct context {
    const char *typed;
    struct buffer next;
};
struct contexts LIST_OF(struct context *);

static void offer(struct arena *arena, struct contexts *all, struct map *seen, struct slice typed, const char *word)
{
    struct context *context = map_get(seen, typed);
    if (!context) {
        context = ARENA_NEW(arena, struct context);
        *context = (struct context){arena_string(arena, typed), {.arena = arena}};
        map_put(arena, seen, typed, context);
        LIST_PUSH(arena, all, context);
    }
    if (!slice_among(slice_of(word), buffer_string(&context->next)))
        buffer_printf(&context->next, "%s%s", context->next.len ? " " : "", word);
}

static struct contexts gather(struct arena *arena)
{
    struct contexts all = {0};
    struct map seen = {0};
    offer(arena, &all, &seen, SLICE(""), "--help");
    offer(arena, &all, &seen, SLICE(""), "--version");
    EACH_COMMAND (command) {
        struct slice name = slice_of(command->name), group = name, verb = {0};
        if (slice_cut(name, ' ', &group, &verb))
            offer(arena, &all, &seen, group, arena_string(arena, verb));
        offer(arena, &all, &seen, SLICE(""), arena_string(arena, verb.len ? group : name));
        for (unsigned i = 0; i < OPTION_COUNT; i++)
            if (takes_option(command, i))
                offer(arena, &all, &seen, name, arena_printf(arena, "--%s", option_table[i].name));
    }
    return all;
}

static void write_rows(struct buffer *out, const char *format)
{
    struct contexts all = gather(out->arena);
    LIST_EACH (context, &all)
        buffer_printf(out, format, (*context)->typed, buffer_string(&(*context)->next));
}

static void write_lookup(struct buffer *out)
{
    buffer_add_text(out, "_skillvet_words() {\n    case $1 in\n");
    write_rows(out, "    '%s') echo %s ;;\n");
    buffer_add_text(out, "    *) return 1 ;;\n    esac\n}\n\n");
}

void complete_bash(struct buffer *out)
{
    write_lookup(out);
    buffer_add_text(out, "_skillvet() {\n"
                         "    local typed=(\"${COMP_WORDS[@]:1:COMP_CWORD-1}\") now=${COMP_WORDS[COMP_CWORD]} next\n"
                         "    next=$(_skillvet_words \"${typed[*]:0:2}\" || _skillvet_words \"${typed[0]}\")\n"
                         "    [[ $now == -* ]] || next=${next//--*([a-z-])/}\n"
                         "    mapfile -t COMPREPLY < <(compgen -W \"$next\" -- \"$now\")\n"
                         "}\n"
                         "shopt -s extglob\n"
                         "complete -o default -F _skillvet skillvet\n");
}

void complete_zsh(struct buffer *out)
{
    buffer_add_text(out, "#compdef skillvet\n\n");
    write_lookup(out);
    buffer_add_text(out, "local -a typed=(${words[2,CURRENT-1]}) next\n"
                         "next=($(_skillvet_words \"${typed[1,2]}\" || _skillvet_words \"$typed[1]\"))\n"
                         "[[ $PREFIX == -* ]] || next=(${next:#-*})\n"
                         "compadd -- $next || _files\n");
}

void complete_fish(struct buffer *out)
{
    buffer_add_text(out, "function __skillvet_words\n    switch \"$argv\"\n");
    write_rows(out, "        case '%s'\n            printf '%%s\\n' %s\n");
    buffer_add_text(out, "        case '*'\n            return 1\n    end\nend\n\n"
                         "function __skillvet_next\n"
                         "    set -l typed (commandline -opc)\n"
                         "    __skillvet_words $typed[2] $typed[3]; or __skillvet_words $typed[2]\n"
                         "end\n\n"
                         "complete -c skillvet -a '(__skillvet_next)'\n");
}
