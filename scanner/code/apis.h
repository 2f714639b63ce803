/* Looks up what a library function or a program does with data, in the tables of rules/apis.yaml. */
#pragma once

#include "lib/base/slice.h"

enum role {
    ROLE_NONE,

    /* Sources. */
    ROLE_ENVIRONMENT, /* is, or gives, every variable */
    ROLE_GETENV,
    ROLE_HOME,
    ROLE_TEMPORARY, /* a new file's path */
    ROLE_READ,
    ROLE_OPEN,
    ROLE_READ_OR_FETCH, /* a path or a URL */
    ROLE_OPEN_OR_FETCH,
    ROLE_LIST, /* a folder's files, or a pattern's matches */
    ROLE_INPUT,
    ROLE_REQUEST,
    ROLE_IDENTITY,
    ROLE_STORE, /* a credential store, whole */

    /* Sinks. */
    ROLE_SEND,    /* destination first */
    ROLE_CONNECT, /* gives a channel */
    ROLE_LOOKUP,  /* DNS */
    ROLE_SHELL,   /* a command line, or a list of words */
    ROLE_SPAWN,   /* a program, then its arguments */
    ROLE_COMMAND, /* a command line if it stands alone, and else as ROLE_SPAWN */
    ROLE_EVAL,
    ROLE_RUN_FILE,
    ROLE_DESERIALISE,
    ROLE_WRITE,
    ROLE_COPY,
    ROLE_DELETE,
    ROLE_DOWNLOAD_TO, /* URL, then path */

    /* What lies between. */
    ROLE_SAME, /* its argument, or the object that it is called on */
    ROLE_JOIN_PATH,
    ROLE_BASE64,
    ROLE_BASE32,
    ROLE_HEX,
    ROLE_DECODE,     /* some other way */
    ROLE_CHARACTERS, /* text from character codes */
    ROLE_BUFFER,     /* data, then its encoding's name */
    ROLE_FORGET,     /* nothing of its arguments can be had from its result */
    ROLE_IMPORT,
    ROLE_REFLECT, /* object, then a member's name */
    ROLE_CLIENT,  /* gives an object with its library's own functions */
    ROLE_PROMISE,
    ROLE_REPEAT, /* calls its argument again and again */

    ROLE_FILTER, /* picks parts out of its input or files */
    /* Programs only. */
    ROLE_CLIPBOARD,
    ROLE_PRINT,
    ROLE_PACK,
    ROLE_TEE,
    ROLE_HTTP,
    ROLE_SOCKET,
    ROLE_REMOTE_COPY,
    ROLE_INTERPRETER,
    ROLE_WRAPPER, /* runs the rest of its words */
    ROLE_SOURCE,
    ROLE_READ_LINE,
    ROLE_SCHEDULE,
    ROLE_PACKAGES,
    ROLE_BUILTIN, /* of the shell, and of no interest */
};

struct api {
    enum role role;
    const char *names;
};
extern const struct api table_functions[], table_powershell_functions[], table_ruby_functions[], table_php_functions[],
    table_programs[];
extern const size_t table_functions_count, table_powershell_functions_count, table_ruby_functions_count,
    table_php_functions_count, table_programs_count;

/* Python and JavaScript share a table, since few of their names clash. */
enum library { LIBRARY_COMMON, LIBRARY_POWERSHELL, LIBRARY_RUBY, LIBRARY_PHP, LIBRARY_COUNT };

/* By a dotted name, such as "subprocess.run". A name that starts with a dot is a method of any object. */
enum role apis_function(enum library library, struct slice name);
enum role apis_program(struct slice name);
