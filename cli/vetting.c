#include "cli/vetting.h"

#include "cli/prompt.h"
#include "lib/base/build.h"

static bool read_stored_key(struct vault *vault, const char *name, struct slice *key, struct error *err)
{
    if (!BUILD_IS_FULL)
        return fail(err, ERROR_NOT_FOUND, "%s is not set, and the portable client has no vault", name);
    const struct vault_entry *entry = vault_find(vault, VAULT_OWN, name);
    if (!entry)
        return fail(err, ERROR_NOT_FOUND, "%s is neither set nor in the vault; `skillvet secret set %s` stores it",
                    name, name);
    return vault_reveal(vault, entry, key, err);
}

static bool read_key(struct vault *vault, const struct model *model, struct slice *key, struct error *err)
{
    *key = slice_of(getenv(model->key_name));
    if (!key->len && !read_stored_key(vault, model->key_name, key, err))
        return false;
    *key = slice_trim(*key);
    return slice_only(*key, SET_ALNUM "-._~+/=:") ||
           fail(err, ERROR_INPUT, "%s holds more than a key", model->key_name);
}

static bool read_keys(struct arena *arena, struct vault *vault, const struct model_list *model_list,
                      struct strings *out, struct error *err)
{
    *out = (struct strings){0};
    LIST_EACH (model, &model_list->models) {
        struct slice key = {0};
        bool is_used = model_list_routes_to(model_list, ROUTE_TRIAGE, model->name) ||
                       model_list_routes_to(model_list, ROUTE_DEEP, model->name);
        if (is_used && model->key_name && !read_key(vault, model, &key, err))
            return wrap(err, "the key of the model %s", model->name);
        LIST_PUSH(arena, out, arena_copy(arena, key).ptr);
    }
    return true;
}

bool vetting_read_keys(const struct invocation *invocation, const struct model_list *model_list, struct strings *out,
                       struct error *err)
{
    if (BUILD_IS_FULL) {
        AUTO_VAULT vault = {0};
        struct vault_access access = prompt_vault_access(invocation);
        return vault_open(invocation->arena, &access, false, &vault, err) &&
               read_keys(invocation->arena, &vault, model_list, out, err);
    }
    return read_keys(invocation->arena, NULL, model_list, out, err);
}

bool vetting_open(const struct invocation *invocation, struct pipeline_options *options, enum model_use use,
                  struct pipeline **out, struct error *err)
{
    struct model_list model_list = {0};
    struct model_stage *model_stage = NULL;
    struct strings keys = {0};
    uint64_t most_tokens = MODEL_STAGE_NO_CAP;
    if (use == MODEL_UNUSED && invocation_option(invocation, OPTION_MAX_TOKENS))
        return fail(err, ERROR_USAGE,
                    "--max-tokens needs --model and a folder as the registry; a server keeps to your tier");
    if (!invocation_cap(invocation, OPTION_MAX_TOKENS, AMOUNT_COUNT, &most_tokens, err) ||
        (use != MODEL_UNUSED && !model_list_read(invocation->arena, &model_list, err)) ||
        ((use == MODEL_ALWAYS || model_list.routes[ROUTE_TRIAGE].count) &&
         !model_stage_open(invocation->arena, &model_list, most_tokens, &model_stage, err)))
        return false;
    options->scanner =
        (struct scanner_options){invocation_option(invocation, OPTION_RULES), invocation_option(invocation, OPTION_OSV),
                                 invocation_option(invocation, OPTION_NO_CLASSIFIER) != NULL};
    options->packages = invocation_option(invocation, OPTION_PACKAGES) != NULL;
    if (options->packages && options->template)
        return fail(err, ERROR_USAGE, "--packages and --template each choose the sandbox's packages; give one");
    options->model_stage = model_stage;
    options->asks_model = use == MODEL_ALWAYS;
    if (!invocation_jobs(invocation, &options->jobs, err) || !pipeline_open(options, out, err) ||
        (model_stage && !vetting_read_keys(invocation, &model_list, &keys, err)))
        return false;
    pipeline_use_keys(*out, &keys);
    return true;
}

bool vetting_open_for_registry(const struct invocation *invocation, struct pipeline_options *options,
                               struct pipeline **out, struct error *err)
{
    const char *location;
    if (!invocation_locate_registry(invocation, &location, err) ||
        !registry_policy(invocation->arena, location, &options->policy, err))
        return false;
    bool stores = options->wants_bundles, sends = stores && registry_is_url(location);
    if (sends && (invocation_option(invocation, OPTION_RULES) || invocation_option(invocation, OPTION_OSV)))
        return fail(err, ERROR_USAGE,
                    "a server vets with its own rules, so --rules and --osv are for `skillvet serve`");
    if (sends && invocation_option(invocation, OPTION_PACKAGES))
        return fail(err, ERROR_USAGE, "a server does its own testing, so --packages is for `skillvet serve`");
    options->sandbox = options->sandbox && !sends;
    bool asks =
        !sends && (invocation_option(invocation, OPTION_MODEL) || (stores && policy_requires_model(options->policy)));
    return vetting_open(invocation, options, asks ? MODEL_ALWAYS : MODEL_UNUSED, out, err);
}
