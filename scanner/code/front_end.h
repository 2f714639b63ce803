/* All that the code analysis knows of one language. The interpreter asks this, and never which language it has. */
#pragma once

#include "lib/base/arena.h"
#include "lib/skill/language.h"
#include "scanner/code/apis.h"

struct front_end {
    const struct TSLanguage *(*grammar)(void); /* NULL for a language that is not parsed */
    const struct node_rule *rules;             /* how its syntax becomes ir.h; see lower.h */

    /* Its code is commands: a name is never a library's, variables are global, parameters are $1 and on, a function
     * gives what it prints, and an import shares the importer's names. */
    bool is_shell;
    enum library library;
    /* Gives text of the same length that the grammar reads better. It may be NULL. */
    struct slice (*prepare)(struct arena *arena, struct slice source);
    bool calls_by_name;      /* a function's bare name calls it, and a method sees its siblings without its object */
    const char *self;        /* what a method calls its object */
    const char *hole;        /* how its code reads the variable "hole", which stands for a part that is not known */
    bool joins_argument;     /* separator.join(list), and not list.join(separator) */
    bool request_has_method; /* request(method, url), and not request(url) */

    const char *const *module_endings; /* tried after an imported name; NULL ends the list */
    bool imports_bare_names;           /* a name that does not start with a dot may be the skill's own file */
    bool imports_all_names;            /* an import makes all of the file's names visible */
    bool imports_by_dots;              /* a.b is the file a/b */

    const char *code_options;  /* of its interpreter: those that take code */
    const char *value_options; /* and others that take a value */
};

/* Never NULL: a language without a front end gets one with no grammar. */
const struct front_end *front_end_of(enum language language);

extern const struct front_end bash_front_end, python_front_end, javascript_front_end, typescript_front_end,
    powershell_front_end, ruby_front_end, php_front_end;
