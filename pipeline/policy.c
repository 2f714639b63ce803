#include "pipeline/policy.h"

#include "lib/base/map.h"
#include "lib/base/url.h"
#include "lib/base/utf8.h"
#include "pipeline/settings.h"

#include <fnmatch.h>

/* Patterns as fnmatch(3) takes them. `allow` makes exceptions to `deny`. */
struct access {
    struct strings allow, deny;
};

struct override {
    const char *rules;
    enum severity severity;
    bool off;
};

struct policy {
    struct LIST_OF(struct override) overrides;
    struct access hosts, capabilities, tags;
    bool allows_self_review, refuses_self_review, wants_two, requires_model;
    struct digest digest;
};

static bool matches(const struct strings *patterns, const char *text)
{
    LIST_EACH (pattern, patterns) {
        struct slice wanted = slice_of(*pattern);
        /* A final slash means the tree, as it does in a capability. */
        if (fnmatch(*pattern, text, 0) == 0 || (slice_ends(wanted, "/") && slice_starts(slice_of(text), *pattern)))
            return true;
    }
    return false;
}

static bool names_a_kind(struct slice name)
{
    for (enum capability_kind kind = 0; kind < CAPABILITY_KINDS; kind++)
        if (slice_is(name, capability_kind_name(kind)))
            return true;
    return slice_is(name, "*");
}

static bool check_pattern(const char *section, const char *pattern, struct error *err)
{
    struct slice text = slice_of(pattern), kind, value;
    if (strcmp(section, "hosts") == 0)
        return slice_only(text, SET_LOWER SET_DIGITS ".-_*$") ||
               fail(err, ERROR_INPUT, "'%s' is not a host, or a pattern such as *.example.com", pattern);
    if (strcmp(section, "tags") == 0)
        return slice_among(text, REPORT_TAGS " *") ||
               fail(err, ERROR_INPUT, "unknown tag '%s'; the tags are: " REPORT_TAGS, pattern);
    return (slice_cut(text, ':', &kind, &value) && value.len && names_a_kind(kind)) ||
           fail(err, ERROR_INPUT, "'%s' is not KIND:VALUE, such as exec:sudo or read:~/.ssh/", pattern);
}

static bool read_patterns(struct arena *arena, const char *section, const struct node *list, struct strings *out,
                          struct error *err)
{
    struct nodes items = node_items(arena, list);
    LIST_EACH (item, &items) {
        const struct nodes *pair = &(*item)->children;
        /* With a space after its colon, YAML makes "exec: sudo" a map. */
        const char *pattern = pair->count == 2
                                  ? arena_printf(arena, "%s:%s", pair->items[0]->text.ptr, pair->items[1]->text.ptr)
                              : strcmp(section, "hosts") == 0 ? utf8_fold(arena, (*item)->text).ptr
                                                              : (*item)->text.ptr;
        if (!check_pattern(section, pattern, err))
            return wrap(err, "line %zu", (*item)->line);
        LIST_PUSH(arena, out, pattern);
    }
    return true;
}

static bool read_access(struct arena *arena, const struct node *root, const char *section, struct access *out,
                        struct error *err)
{
    const struct node *map = node_get(root, section);
    return settings_check_keys(map, "allow deny", err) &&
           read_patterns(arena, section, node_get(map, "allow"), &out->allow, err) &&
           read_patterns(arena, section, node_get(map, "deny"), &out->deny, err);
}

static bool names_a_rule(const char *pattern)
{
    for (size_t i = 0; i < rule_count; i++)
        if (fnmatch(pattern, rule_table[i].id, 0) == 0)
            return true;
    return slice_starts(slice_of(pattern), "local/");
}

static bool read_severities(struct arena *arena, const struct node *map, struct policy *policy, struct error *err)
{
    if (map && (map->kind == NODE_LIST || map->text.len))
        return fail(err, ERROR_INPUT, "line %zu: expected 'RULE: SEVERITY' lines", map->line);
    for (size_t i = 0; map && i + 1 < map->children.count; i += 2) {
        const struct node *key = map->children.items[i], *value = map->children.items[i + 1];
        struct override override = {.rules = key->text.ptr, .off = slice_is_nocase(value->text, "off")};
        if (!names_a_rule(override.rules))
            return fail(err, ERROR_INPUT, "line %zu: there is no rule '%s'", key->line, override.rules);
        if (!override.off && !severity_parse(value->text, &override.severity))
            return fail(err, ERROR_INPUT, "line %zu: '%s' is not off, info, low, medium, high or critical", key->line,
                        value->text.ptr);
        LIST_PUSH(arena, &policy->overrides, override);
    }
    return true;
}

static bool read_review(const struct node *map, struct policy *policy, struct error *err)
{
    const struct node *self = node_get(map, "self-review"), *approvals = node_get(map, "approvals-if-suspicious");
    policy->allows_self_review = slice_among_nocase(node_text(self), "true yes on");
    policy->refuses_self_review = slice_among_nocase(node_text(self), "false no off");
    policy->wants_two = slice_is(node_text(approvals), "2");
    if (self && !policy->allows_self_review && !policy->refuses_self_review)
        return fail(err, ERROR_INPUT, "line %zu: self-review is true or false", self->line);
    if (approvals && !slice_among(node_text(approvals), "1 2"))
        return fail(err, ERROR_INPUT, "line %zu: approvals-if-suspicious is 1 or 2", approvals->line);
    return settings_check_keys(map, "self-review approvals-if-suspicious", err);
}

static bool read_model(const struct node *value, struct policy *policy, struct error *err)
{
    policy->requires_model = slice_is_nocase(node_text(value), "required");
    return !value || policy->requires_model || slice_is_nocase(node_text(value), "optional") ||
           fail(err, ERROR_INPUT, "line %zu: model is required or optional", value->line);
}

bool policy_read(struct arena *arena, const char *path, const struct policy **out, struct error *err)
{
    struct policy *policy = ARENA_NEW(arena, struct policy);
    const struct node *root;
    *out = policy;
    if (!settings_read(arena, path, &root, &policy->digest, err))
        return wrap(err, "the policy");
    if (root->kind == NODE_SCALAR && !root->text.len)
        return fail(err, ERROR_INPUT, "the policy: %s is empty; write {} for one that changes nothing", path);
    return (settings_check_keys(root, "severities hosts capabilities tags review model", err) &&
            read_model(node_get(root, "model"), policy, err) && read_review(node_get(root, "review"), policy, err) &&
            read_severities(arena, node_get(root, "severities"), policy, err) &&
            read_access(arena, root, "hosts", &policy->hosts, err) &&
            read_access(arena, root, "capabilities", &policy->capabilities, err) &&
            read_access(arena, root, "tags", &policy->tags, err)) ||
           wrap(err, "the policy: %s", path);
}

const struct digest *policy_digest(const struct policy *policy)
{
    return &policy->digest;
}

static bool denies(const struct access *access, const char *text)
{
    return matches(&access->deny, text) && !matches(&access->allow, text);
}

static const char *without_port(struct arena *arena, struct slice host)
{
    host = slice_range(host, 0, slice_starts(host, "[") ? host.len : slice_span_until(host, ":/"));
    return arena_string(arena, slice_strip_end(host, "."));
}

/* NULL for a capability that names no host. */
static const char *host_of(struct arena *arena, const struct capability *capability)
{
    struct slice value = slice_of(capability->value);
    struct url url = url_split(value);
    if (capability->kind == CAPABILITY_FETCH && url.scheme.len)
        return without_port(arena, arena_lower(arena, url.host));
    return capability->kind == CAPABILITY_NETWORK ? without_port(arena, value) : NULL;
}

/* `*` stands for hosts that nobody could name, so it is denied only where a pattern matches it. */
static bool reaches_denied_host(const struct access *hosts, const char *host)
{
    LIST_EACH (pattern, &hosts->deny)
        if (slice_starts(slice_of(host), "*.") && fnmatch(host, *pattern, 0) == 0 && !matches(&hosts->allow, host))
            return true;
    return denies(hosts, host);
}

/* Whether it is wider than a pattern, as read:~/ is than read:~/.ssh/. */
static bool holds_denied(struct arena *arena, const struct strings *patterns, const struct capability *capability,
                         const struct capability *as_asked)
{
    const char *port = as_asked->kind == CAPABILITY_NETWORK ? strrchr(as_asked->value, ':') : NULL;
    LIST_EACH (pattern, patterns) {
        struct slice kind, value;
        struct capability named = {.kind = capability->kind};
        slice_cut(slice_of(*pattern), ':', &kind, &value);
        named.value = arena_string(arena, value);
        if (port && slice_contains(value, ":") && !slice_ends(value, port))
            continue;
        if ((slice_is(kind, "*") || slice_is(kind, capability_kind_name(named.kind))) &&
            strcmp(capability->value, "*") != 0 && capability_grants(capability, &named))
            return true;
    }
    return false;
}

/* The capability, and the others that it amounts to. */
static struct capabilities spellings_of(struct arena *arena, const struct capability *capability)
{
    struct capabilities all = {0};
    struct slice path = slice_of(capability->value), user;
    bool is_path = capability->kind == CAPABILITY_READ || capability->kind == CAPABILITY_WRITE;
    LIST_PUSH(arena, &all, *capability);
    if (capability->kind == CAPABILITY_NETWORK)
        LIST_PUSH(arena, &all, {.kind = CAPABILITY_NETWORK, .value = without_port(arena, path)});
    if (is_path && (slice_take_prefix(&path, "/root/") ||
                    (slice_take_prefix(&path, "/home/") && slice_cut(path, '/', &user, &path))))
        LIST_PUSH(arena, &all, {.kind = capability->kind, .value = arena_printf(arena, "~/%.*s", SLICE_ARGS(path))});
    for (size_t i = 0, count = all.count; capability->kind == CAPABILITY_WRITE && i < count; i++) {
        const char *value = all.items[i].value;
        LIST_PUSH(arena, &all, {.kind = CAPABILITY_READ, .value = value});
    }
    return all;
}

static bool denies_capability(struct arena *arena, const struct access *access, const struct capability *capability)
{
    struct capabilities spellings = spellings_of(arena, capability);
    if (matches(&access->allow, capability_format(arena, capability)))
        return false;
    LIST_EACH (each, &spellings) {
        const char *text = capability_format(arena, each);
        if ((matches(&access->deny, text) || holds_denied(arena, &access->deny, each, capability)) &&
            !matches(&access->allow, text))
            return true;
    }
    return false;
}

static void deny(struct arena *arena, struct report *report, const char *what)
{
    LIST_PUSH(arena, &report->findings,
              finding_make(arena, rule_get("policy/denied"), place_of_file("SKILL.md", ""), what));
}

static void apply_severities(const struct policy *policy, struct arena *arena, struct report *report)
{
    struct findings kept = {0};
    LIST_EACH (finding, &report->findings) {
        bool off = false;
        /* Trusting a host does not extend to handing it the user's secrets. */
        if (finding->host && finding->severity < SEVERITY_CRITICAL &&
            matches(&policy->hosts.allow, without_port(arena, slice_of(finding->host))))
            finding->severity = MIN(finding->severity, SEVERITY_LOW);
        LIST_EACH (override, &policy->overrides) {
            if (fnmatch(override->rules, finding->rule, 0) != 0)
                continue;
            bool is_a_guess = finding->stage == STAGE_MODEL || finding->stage == STAGE_PROSE; /* and never blocks */
            finding->severity = is_a_guess ? MIN(override->severity, SEVERITY_HIGH) : override->severity;
            off = override->off;
        }
        if (!off)
            LIST_PUSH(arena, &kept, *finding);
    }
    report->findings = kept;
}

void policy_apply(const struct policy *policy, struct arena *arena, struct report *report)
{
    struct map hosts = {0};
    struct strings tags = report_tags(arena, report);
    LIST_EACH (capability, &report->capabilities) {
        const char *text = capability_format(arena, capability), *host = host_of(arena, capability);
        if (denies_capability(arena, &policy->capabilities, capability) ||
            (host && reaches_denied_host(&policy->hosts, host) && map_add(arena, &hosts, slice_of(host))))
            deny(arena, report, text);
    }
    LIST_EACH (tag, &tags)
        if (denies(&policy->tags, *tag))
            deny(arena, report, arena_printf(arena, "the tag %s", *tag));
    apply_severities(policy, arena, report);
}

bool policy_denies(const struct policy *policy, const struct capability *capability)
{
    AUTO_ARENA *arena = arena_open();
    const char *host = host_of(arena, capability);
    return policy && (denies_capability(arena, &policy->capabilities, capability) ||
                      (host && reaches_denied_host(&policy->hosts, host)));
}

bool policy_denies_tag(const struct policy *policy, const char *tag)
{
    return policy && denies(&policy->tags, tag);
}

bool policy_allows_self_review(const struct policy *policy, bool unless_it_says)
{
    return policy ? policy->allows_self_review || (unless_it_says && !policy->refuses_self_review) : unless_it_says;
}

size_t policy_approvals(const struct policy *policy, enum verdict verdict)
{
    return policy && policy->wants_two && verdict != VERDICT_CLEAN ? 2 : 1;
}

bool policy_requires_model(const struct policy *policy)
{
    return policy && policy->requires_model;
}

void policy_check_stages(const struct policy *policy, struct arena *arena, struct report *report)
{
    if (policy_requires_model(policy) && !report->error && !report_has_stage(report, STAGE_MODEL))
        report->error = arena_printf(arena, "the policy requires the model stage: %s",
                                     report->model.failure ? report->model.failure : "it did not run");
}
