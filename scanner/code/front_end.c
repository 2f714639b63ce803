#include "scanner/code/front_end.h"

static const struct front_end *const front_ends[LANGUAGE_COUNT] = {
    [LANGUAGE_SHELL] = &bash_front_end,
    [LANGUAGE_PYTHON] = &python_front_end,
    [LANGUAGE_JAVASCRIPT] = &javascript_front_end,
    [LANGUAGE_TYPESCRIPT] = &typescript_front_end,
    [LANGUAGE_POWERSHELL] = &powershell_front_end,
    [LANGUAGE_RUBY] = &ruby_front_end,
    [LANGUAGE_PHP] = &php_front_end,
};

const struct front_end *front_end_of(enum language language)
{
    static const struct front_end unparsed = {.code_options = "-c -e -r -p --eval -Command",
                                              .value_options = "--require --import --loader"};
    return front_ends[language] ? front_ends[language] : &unparsed;
}
