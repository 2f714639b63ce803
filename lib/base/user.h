/* The account that runs this program, and its folders as the XDG base directory specification names them. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

/* SKILLVET_USER, or else the account's. */
const char *user_name(struct arena *arena);

enum user_folder { USER_DATA, USER_CONFIG, USER_HOME };
/* The path of `name` below that folder. Nothing is created. */
MUST_CHECK bool user_path(struct arena *arena, enum user_folder folder, const char *name, const char **out,
                          struct error *err);
