#include "cli/vetting.h"

#include "cli/prompt.h"

static bool read_key(struct vault *vault, const struct model *model, struct slice *key, struct error *err)
{
    const struct vault_entry *entry = vault_find(vault, VAULT_OWN, model->key_name);
    *key = slice_of(getenv(model->key_name));
    if (!key->len &&
        !(entry ? vault_reveal(vault, entry, key, err)
                : fail(err, ERROR_NOT_FOUND, "%s is neither set nor in the vault; `skillvet secret set %s` stores it",
                       model->key_name, model->key_name)))
        return false;
    *key = slice_trim(*key);
    return slice_only(*key, SET_ALNUM "-._~+/=:") ||
           fail(err, ERROR_INPUT, "%s holds more than a key", model->key_name);
}

bool vetting_read_keys(const struct invocation *call, const struct roster *roster, struct strings *out,
                       struct error *err)
{
    AUTO_VAULT vault = {0};
    struct vault_access access = prompt_vault_access(call);
    *out = (struct strings){0};
    if (!vault_open(call->arena, &access, false, &vault, err))
        return false;
    LIST_EACH (model, &roster->models) {
        struct slice key = {0};
        bool is_used =
            roster_routes_to(roster, ROUTE_TRIAGE, model->name) || roster_routes_to(roster, ROUTE_DEEP, model->name);
        if (is_used && model->key_name && !read_key(&vault, model, &key, err))
            return wrap(err, "the key of the model %s", model->name);
        LIST_PUSH(call->arena, out, arena_copy(call->arena, key).ptr);
    }
    return true;
}

bool vetting_open(const struct invocation *call, struct pipeline_options *options, enum model_use use,
                  struct pipeline **out, struct error *err)
{
    struct roster roster = {0};
    struct counsel *counsel = NULL;
    struct strings keys = {0};
    uint64_t most_tokens = COUNSEL_NO_CAP;
    if (use == MODEL_UNUSED && call_option(call, OPTION_MAX_TOKENS))
        return fail(err, ERROR_USAGE,
                    "--max-tokens needs --model and a folder as the registry; a server keeps to your tier");
    if (!call_cap(call, OPTION_MAX_TOKENS, AMOUNT_COUNT, &most_tokens, err) ||
        (use != MODEL_UNUSED && !roster_read(call->arena, &roster, err)) ||
        ((use == MODEL_ALWAYS || roster.routes[ROUTE_TRIAGE].count) &&
         !counsel_open(call->arena, &roster, most_tokens, &counsel, err)))
        return false;
    options->scanner = (struct scanner_options){call_option(call, OPTION_RULES), call_option(call, OPTION_OSV)};
    options->counsel = counsel;
    options->asks_model = use == MODEL_ALWAYS;
    if (!call_jobs(call, &options->jobs, err) || !pipeline_open(options, out, err) ||
        (counsel && !vetting_read_keys(call, &roster, &keys, err)))
        return false;
    pipeline_use_keys(*out, &keys);
    return true;
}

bool vetting_open_for_registry(const struct invocation *call, struct pipeline_options *options, struct pipeline **out,
                               struct error *err)
{
    const char *location;
    if (!call_locate_registry(call, &location, err) || !registry_policy(call->arena, location, &options->policy, err))
        return false;
    bool stores = options->wants_bundles, sends = stores && registry_is_url(location);
    if (sends && (call_option(call, OPTION_RULES) || call_option(call, OPTION_OSV)))
        return fail(err, ERROR_USAGE,
                    "a server vets with its own rules, so --rules and --osv are for `skillvet serve`");
    options->sandbox = options->sandbox && !sends;
    bool asks = !sends && (call_option(call, OPTION_MODEL) || (stores && policy_requires_model(options->policy)));
    return vetting_open(call, options, asks ? MODEL_ALWAYS : MODEL_UNUSED, out, err);
}
