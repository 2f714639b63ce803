/* The `secret` commands. */
#include "cli/prompt.h"
#include "lib/base/amount.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "runner/verified_install.h"
#include "sandbox/net/reach.h"

#include <time.h>
#include <unistd.h>

enum { VALUE_BYTES = 64 * 1024 };

/* NULL for one of skillvet's own. */
static const char *skill_of(const struct vault_entry *entry)
{
    const char *space = strrchr(entry->scope, ' ');
    return space ? space + 1 : NULL;
}

static bool is_of(const struct invocation *invocation, const struct vault_entry *entry, const char *wanted)
{
    struct slice name = arena_lower(invocation->arena, slice_strip(slice_of(wanted), "@")),
                 skill = slice_of(skill_of(entry));
    return wanted ? skill.len && (slice_equal(name, skill) || slice_equal(name, path_name(skill)))
                  : strcmp(entry->scope, VAULT_OWN) == 0;
}

static json_t *to_json(const struct vault_entry *entry)
{
    return json_pack("{s:i, s:o, s:s*, s:o, s:o}", "schema", 1, "name", json_text(entry->name), "hosts", entry->hosts,
                     "skill", json_text(skill_of(entry)), "time", json_text(entry->time));
}

static bool read_value(struct arena *arena, const char *name, struct slice *value, struct error *err)
{
    if (isatty(STDIN_FILENO))
        *value = arena_copy(arena, slice_of(getpass(arena_printf(arena, "Value of %s: ", name))));
    else if (!fs_read_all(arena, STDIN_FILENO, VALUE_BYTES, value, err))
        return wrap(err, "the value");
    slice_take_prefix(value, UTF8_BOM);
    slice_take_suffix(value, "\n");
    slice_take_suffix(value, "\r");
    return (value->len || fail(err, ERROR_INPUT, "the value is empty; give it on standard input")) &&
           (slice_find_byte(*value, 0) == SLICE_NONE ||
            fail(err, ERROR_INPUT, "a variable cannot hold a NUL; is the value saved as UTF-16?"));
}

/* `*out` stays NULL without the option. */
static bool read_hosts(const struct invocation *invocation, const char **out, struct error *err)
{
    struct buffer hosts = {.arena = invocation->arena};
    LIST_EACH (text, &invocation->options[OPTION_HOST]) {
        struct capability host;
        const char *named = reach_host_of(invocation->arena, slice_of(*text));
        if (!invocation_option(invocation, OPTION_SKILL))
            return fail(err, ERROR_USAGE, "--host needs --skill");
        if (!named || !capability_make(invocation->arena, CAPABILITY_NETWORK, slice_of(named), &host, err))
            return fail(err, ERROR_USAGE, "--host takes one HOST[:PORT], without a star");
        buffer_printf(&hosts, "%s%s", hosts.len ? " " : "", host.value);
        *out = buffer_string(&hosts);
    }
    return true;
}

bool command_secret_set(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    AUTO_VAULT vault = {0};
    struct vault_access access = prompt_vault_access(invocation);
    struct verified_install verified_install = {.scope = VAULT_OWN};
    struct capability variable;
    struct slice value;
    const char *name = invocation->operands.items[0], *skill = invocation_option(invocation, OPTION_SKILL);
    if (!capability_make(invocation->arena, CAPABILITY_ENV, slice_of(name), &variable,
                         err)) /* it may be NAME=VALUE, so it is not repeated */
        return fail(err, ERROR_USAGE, "a secret is named as its variable is, and its value comes from standard input");
    const char *hosts = NULL;
    if (!read_hosts(invocation, &hosts, err) ||
        (skill && !(invocation_open_registry(invocation, &registry, err) &&
                    verified_install_identify(invocation->arena, registry, invocation_folder(invocation), skill,
                                              &verified_install, err))) ||
        !read_value(invocation->arena, name, &value, err) ||
        !(!hosts || slice_span_until(value, "\r\n") == value.len ||
          fail(err, ERROR_INPUT, "a value for --host goes into a header, so it is one line")) ||
        !vault_open(invocation->arena, &access, true, &vault, err) ||
        (skill && !vault_move_scope(&vault, verified_install.old_scope, verified_install.scope, err)) ||
        !vault_put(&vault, (struct vault_entry){.scope = verified_install.scope, .name = name, .hosts = hosts}, value,
                   err))
        return false;
    if (verified_install.attestation.origin &&
        !capabilities_find(&verified_install.attestation.capabilities, &variable))
        invocation_complain(invocation, EXIT_DONE, "warning: env:%s is not approved for %s, so no run will get it",
                            name, verified_install.skill);
    invocation_tell(invocation, to_json(vault_find(&vault, verified_install.scope, name)), "Stored %s for %s", name,
                    skill ? verified_install.skill : "`skillvet model`; a skill gets only what is set with --skill");
    return true;
}

bool command_secret_list(struct invocation *invocation, struct error *err)
{
    AUTO_VAULT vault = {0};
    const char *skill = invocation_option(invocation, OPTION_SKILL);
    size_t shown = 0;
    if (!vault_open(invocation->arena, &(struct vault_access){0}, false, &vault, err))
        return false;
    LIST_EACH (entry, &vault.entries) {
        if (strcmp(entry->scope, VAULT_WORKSPACES) == 0 || (skill && !is_of(invocation, entry, skill)))
            continue;
        invocation_tell(invocation, to_json(entry), "%-27s %-31s %.10s%s%s", entry->name,
                        skill_of(entry) ? skill_of(entry) : "-", entry->time, entry->hosts ? "  only sent to " : "",
                        entry->hosts ? entry->hosts : "");
        shown++;
    }
    if (!shown)
        invocation_remark(invocation, "There is no such secret.");
    return true;
}

bool command_secret_remove(struct invocation *invocation, struct error *err)
{
    AUTO_VAULT vault = {0};
    struct vault_access access = prompt_vault_access(invocation);
    const struct vault_entry *found = NULL;
    const char *name = invocation->operands.items[0], *skill = invocation_option(invocation, OPTION_SKILL);
    if (!vault_open(invocation->arena, &access, true, &vault, err))
        return false;
    LIST_EACH (entry, &vault.entries) {
        if (strcmp(entry->name, name) != 0 || !is_of(invocation, entry, skill))
            continue;
        if (found && strcmp(skill_of(found), skill_of(entry)) != 0)
            return fail(err, ERROR_INPUT, "both %s and %s have a secret %s; name one", skill_of(found), skill_of(entry),
                        name);
        found = entry;
    }
    if (!found)
        return fail(err, ERROR_NOT_FOUND, "there is no secret %s %s%s; `skillvet secret list` shows them", name,
                    skill ? "for " : "without a --skill", skill ? skill : "");
    struct vault_entry removed = *found;
    if (!vault_remove(&vault, found, err))
        return false;
    invocation_tell(invocation, to_json(&removed), "Removed %s", name);
    return true;
}

bool command_secret_unlock(struct invocation *invocation, struct error *err)
{
    AUTO_VAULT vault = {0};
    struct vault_access access = prompt_vault_access(invocation);
    const char *text = invocation_option(invocation, OPTION_FOR);
    uint64_t seconds;
    if (!amount_parse(text ? text : "8h", AMOUNT_SECONDS, "--for", &seconds, err) ||
        !(seconds || fail(err, ERROR_USAGE, "--for takes at least 1 s")) ||
        !vault_open(invocation->arena, &access, false, &vault, err) || !vault_keep_open(&vault, seconds, err))
        return false;
    const char *until = clock_format(invocation->arena, time(NULL) + (int64_t)MIN(seconds, INT32_MAX));
    invocation_tell(invocation, json_pack("{s:i, s:b, s:s}", "schema", 1, "unlocked", true, "until", until),
                    "The vault is open until %s, or `skillvet secret lock`.", until);
    return true;
}

bool command_secret_lock(struct invocation *invocation, struct error *err)
{
    AUTO_VAULT vault = {0};
    if (!vault_open(invocation->arena, &(struct vault_access){0}, false, &vault, err))
        return false;
    const char *words = vault_shut(&vault) ? "The vault is locked." : "The vault was locked already.";
    invocation_tell(invocation, json_pack("{s:i, s:b}", "schema", 1, "unlocked", false), "%s", words);
    return true;
}

/* SKILLVET_PASSPHRASE is the old one here. */
static bool ask_for_new(const char *path, bool is_new, char *into, size_t size, struct error *err)
{
    unsetenv("SKILLVET_PASSPHRASE");
    return (getenv("SKILLVET_NEW_PASSPHRASE") || prompt_is_possible() ||
            fail(err, ERROR_USAGE,
                 "the new key is typed at a terminal, or comes from SKILLVET_NEW_PASSPHRASE or --new-key-file")) &&
           prompt_passphrase(path, is_new, into, size, err);
}

bool command_secret_rekey(struct invocation *invocation, struct error *err)
{
    AUTO_VAULT vault = {0};
    struct vault_access access = prompt_vault_access(invocation);
    if (!vault_open(invocation->arena, &access, true, &vault, err) ||
        !vault_rekey(&vault, &(struct vault_access){invocation_option(invocation, OPTION_NEW_KEY_FILE), ask_for_new},
                     err))
        return false;
    invocation_tell(invocation, json_pack("{s:i, s:b}", "schema", 1, "rekeyed", true), "The vault has its new key.");
    return true;
}
