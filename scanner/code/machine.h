/* The state of one skill's code analysis. It walks ir.h once, calling functions as it meets calls, with values that
 * are known only in part. The files of this folder share it; analysis.h is the way in. */
#pragma once

#include "scanner/code/apis.h"
#include "scanner/code/front_end.h"
#include "scanner/code/ir.h"
#include "scanner/code/value.h"
#include "scanner/reading.h"

struct scope {
    struct map names;
    struct scope *outer;
    struct values bases; /* base classes, and modules that it exports again */
    bool shows_bases;    /* their names can be used bare */
};

/* A piece of code, and where findings in it point. */
struct unit {
    const struct text *text;
    enum language language;
    size_t offset; /* of the code in `text` */
    bool pinned;   /* the code was a string: everything in it points at `pin` */
    struct span pin;
    bool in_document;   /* a code block or inline command, which may be only an example */
    bool only_installs; /* a document's code under a heading about installation */
    bool collects;      /* whether what it does counts among the skill's capabilities */
};

struct closure {
    const struct op *op;
    const struct unit *unit;
    struct scope *scope;
    const struct value *result; /* with unknown arguments; NULL until it was first run */
    unsigned plain_calls, tainted_calls;
    bool running;
};
struct closures LIST_OF(struct closure *);

/* What belongs to the function or file that is being run. */
struct frame {
    const struct unit *unit;
    struct scope *scope;
    const struct value *result;         /* returned so far, or NULL */
    const struct value *input, *output; /* a shell's streams; may be NULL */
    unsigned branches;
};

struct machine {
    struct scan *scan;
    struct arena *arena;
    const struct reading *reading; /* of the text that is being inspected, or NULL */
    struct frame frame;
    struct span span; /* of the call or command in progress, in the frame's text */
    struct closures closures;
    struct map modules;  /* path to struct module */
    struct map settings; /* path to struct value */
    struct map written;  /* path to what was written there */
    struct map read;     /* paths that were read before anything was written there */
    struct map raised;   /* findings so far, as the same code is run more than once */
    struct map verdicts; /* cached answers of machine_is() */
    struct LIST_OF(struct address {
        struct slice url;
        struct site site;
    }) addresses;           /* the URLs that scripts spell out */
    struct map known_hosts; /* of those, and of URLs that a function was run again for */
    bool sends_anywhere;    /* some script's destination could not be worked out */
    bool read_too_early;
    const struct text *gave_up_on;
    size_t budget; /* steps left for running code again; each unit adds in proportion to its size */
    unsigned depth, nesting, loops;
};

/* ---- machine.c ---- */

struct site machine_site(const struct machine *m);
/* Whether the code in progress is a document's example of what not to do. */
bool machine_in_example(const struct machine *m);
/* Whether `text`, holes and all, is of the class `term`. */
bool machine_is(struct machine *m, enum term term, struct slice text);
const struct value *machine_taint(struct machine *m, const struct value *value, enum taint_kind kind, struct slice what,
                                  const char *verb);
void machine_capability(struct machine *m, enum capability_kind kind, struct slice value);

struct alarm {
    const char *rule;
    const char *case_name;     /* one of the rule's cases, or NULL */
    const struct taint *taint; /* whose trail becomes the finding's path; may be NULL */
    const char *verb;          /* the path's last step: this and `object` */
    struct slice object;
    struct slice host;
};
void machine_raise(struct machine *m, struct alarm alarm);

/* Of the code that is being walked. */
static inline const struct front_end *machine_front_end(const struct machine *m)
{
    return front_end_of(m->frame.unit->language);
}

static inline enum role machine_role(const struct machine *m, struct slice api)
{
    return api.len ? apis_function(machine_front_end(m)->library, api) : ROLE_NONE;
}

struct scope *scope_open(struct machine *m, struct scope *outer);
/* NULL when no scope has it. */
const struct value *scope_get(const struct scope *scope, struct slice name);
/* Its own member, or a base's. `depth` starts at 0. */
const struct value *scope_member(const struct scope *scope, struct slice name, unsigned depth);
/* Adds a base to the frame's scope. */
void scope_inherit(struct machine *m, const struct value *base);
void scope_put(struct machine *m, struct scope *scope, struct slice name, const struct value *value);
/* Changes the variable where it lives, or else makes it in the frame's scope. */
void scope_update(struct machine *m, struct slice name, const struct value *value);

/* ---- evaluate.c ---- */

const struct value *evaluate(struct machine *m, const struct op *op);
/* The same, but a function's bare name does not call it. */
const struct value *evaluate_callee(struct machine *m, const struct op *op);
void evaluate_assign(struct machine *m, const struct op *target, const struct value *value);
/* Something was added to the variable that `target` names. */
void evaluate_mutate(struct machine *m, const struct op *target, const struct value *added);
const struct value *evaluate_member(struct machine *m, const struct value *object, struct slice name);
/* The items of a collection that are worth a pass of their own through a loop; never none. */
struct values evaluate_elements(struct machine *m, const struct value *collection);

/* ---- functions.c ---- */

const struct value *function_define(struct machine *m, const struct op *op);
const struct value *function_define_class(struct machine *m, const struct op *op);
const struct value *function_call(struct machine *m, struct closure *closure, const struct value *arguments);
/* Runs, with unknown arguments, each function that nothing has called. */
void function_run_uncalled(struct machine *m);

/* ---- calls.c ---- */

const struct value *call_evaluate(struct machine *m, const struct op *op);
/* What a library object is when it is only named, such as `process.env`. */
const struct value *call_name_api(struct machine *m, struct slice api);
const struct value *call_name_member(struct machine *m, struct slice api, struct slice name);

/* ---- shell.c and programs.c ---- */

const struct value *shell_evaluate(struct machine *m, const struct op *op);
/* Gives the program's output. `input` may be NULL. */
const struct value *program_run(struct machine *m, struct values words, const struct value *input);

/* ---- sources.c ---- */

const struct value *source_variable(struct machine *m, struct slice name);
/* The variables whose names start with `prefix`: one service's keys. */
const struct value *source_variables_named(struct machine *m, struct slice prefix);
const struct value *source_environment(struct machine *m);
/* A path of its own for each place that asks, so that what is written there can be followed. */
const struct value *source_temporary(struct machine *m);
const struct value *source_file(struct machine *m, const struct value *path);
/* `plain` is NULL when it could not be worked out. */
const struct value *source_decode(struct machine *m, const struct value *encoded, const struct slice *plain);
/* False if `text` does not decode, or `role` is not a decoder that can be worked out. */
bool source_undo(struct machine *m, enum role role, struct slice text, struct slice *plain);
/* The path with the home folder as ~, whichever way it was spelled. */
struct slice source_path(struct machine *m, struct slice path);
void source_path_capability(struct machine *m, enum capability_kind kind, struct slice path);

/* ---- constants.c ---- */

/* NULL unless `path` names a JSON file of the skill. */
const struct value *constants_read(struct machine *m, struct slice path);

/* ---- network.c and sinks.c ---- */

/* Gives the reply. `data` is value_unknown itself only if nothing is sent. */
const struct value *sink_send(struct machine *m, const struct value *destination, const struct value *data);
/* Remembers a string of a script that is a URL. If some destination stays unknown, sink_finish() lists their hosts. */
void sink_note_address(struct machine *m, const struct op *text);
void sink_finish(struct machine *m);
/* The host and port of a URL or a bare address, holes and all. */
struct slice sink_host(struct slice destination);

/* Has the patterns and signatures applied to a command that is run at `site`, as they are to a script. */
void sink_match_patterns(struct machine *m, struct site site, struct slice command, bool is_example);
/* Runs `code`, and gives its output. */
const struct value *sink_run(struct machine *m, const struct value *code, enum language language);
/* `language` is that of the interpreter, or LANGUAGE_TEXT for a file that is executed itself. */
void sink_run_file(struct machine *m, const struct value *path, enum language language);
void sink_write(struct machine *m, const struct value *path, const struct value *data);
/* A field or keyword argument is given a value. */
void sink_field(struct machine *m, struct slice name, const struct value *value);
void sink_delete(struct machine *m, const struct value *path);
void sink_deserialise(struct machine *m, const struct value *data);

/* ---- analysis.c ---- */

/* A file of the skill, or else a library. */
const struct value *analysis_import(struct machine *m, struct slice name);
/* Runs code that was found in a string. */
const struct value *analysis_run_string(struct machine *m, const struct value *code, enum language language);
