/* What a file or a code block is written in. Content counts before the name, which an attacker picks freely. */
#pragma once

#include "lib/base/slice.h"
#include "lib/skill/file.h"

enum language {
    LANGUAGE_TEXT, /* Markdown, plain text, and anything unknown */
    LANGUAGE_DATA, /* JSON, YAML, TOML and the like */
    LANGUAGE_MARKUP,
    LANGUAGE_SHELL,
    LANGUAGE_PYTHON,
    LANGUAGE_JAVASCRIPT,
    LANGUAGE_TYPESCRIPT,
    LANGUAGE_POWERSHELL,
    LANGUAGE_RUBY,
    LANGUAGE_PHP,
    LANGUAGE_OTHER_SCRIPT,
    LANGUAGE_OTHER_SOURCE, /* needs a compiler */
    LANGUAGE_COUNT
};

enum language language_of_file(struct slice path, struct slice bytes);
/* From an extension, a code fence's label or an interpreter's name. */
enum language language_of_label(struct slice label);

/* Something that an interpreter can be pointed at. */
bool language_is_script(enum language language);
/* The program that a `#!` line names, seen through `env`; empty if there is none. */
struct slice language_interpreter(struct slice bytes);
/* Starts like an ELF, Mach-O or PE program. */
bool language_is_native(struct slice bytes);
/* A script or a native program. */
bool language_is_program(const struct file *file);
