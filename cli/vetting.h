/* How a command's options become a pipeline. */
#pragma once

#include "cli/command.h"

enum model_use {
    MODEL_UNUSED,
    MODEL_ON_REQUEST, /* for the jobs that ask, if any model is set up */
    MODEL_ALWAYS,
};

/* Opens a pipeline with `options`, to which it adds the command's --jobs, its further rules and the models. The models'
 * keys are read only once the helper processes have been forked. */
MUST_CHECK bool vetting_open(const struct invocation *invocation, struct pipeline_options *options, enum model_use use,
                             struct pipeline **out, struct error *err);
/* The same for the registry, which must not be open yet, with its policy. What is bound for a server, which vets it
 * itself, is only scanned. */
MUST_CHECK bool vetting_open_for_registry(const struct invocation *invocation, struct pipeline_options *options,
                                          struct pipeline **out, struct error *err);

/* One for each model: from the variable of its key's name, or else the vault. Empty for one that needs none, or is in
 * no route. */
MUST_CHECK bool vetting_read_keys(const struct invocation *invocation, const struct model_list *model_list,
                                  struct strings *out, struct error *err);
