#include "sandbox-tester/plan/setup.h"

#include "generated/rule_lists.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "sandbox-tester/internet/conversation.h"
#include "sandbox-tester/plan/project.h"
#include "sandbox-tester/plan/stand_ins.h"
#include "sandbox-tester/plan/values.h"

#include <glob.h>

/* The system's and the interpreters' own. A made-up value in one would only break the run. */
#define RESERVED_NAMES \
    "HOME PATH PWD OLDPWD SHELL TERM LANG TMPDIR TZ IFS ENV USER LOGNAME UID EUID PPID RANDOM SECONDS LINENO OSTYPE " \
    "HOSTNAME EDITOR PAGER VIRTUAL_ENV NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS"
#define RESERVED_PREFIXES "LD_ LC_ BASH PYTHON XDG_ SSL_ OPENSSL_ REQUESTS_ CURL_ GIT_ FAKETIME EPOCH"
#define SETTINGS_WORDS \
    "config credentials credential creds auth token tokens key keys apikey secret secrets env settings session"
#define KEYBOARD STAND_INS_FOLDER "/keyboard"
#define HIGH_COUNT "1000"
#define USUAL_FIELDS "api_key apiKey token access_token"

enum { FAST_CLOCK = 200, FAST_SECONDS = 4, MOST_VARIABLES = 200, MOST_FIELDS = 40, MOST_SETTINGS_FILES = 16 };

struct setter {
    struct arena *arena;
    const struct subject *subject;
    struct setup setup;
    struct map variables; /* that have been dealt with */
};

const char *setup_clock_library(void)
{
    static glob_t found;
    if (!found.gl_pathc)
        glob("/usr/{lib,lib64,lib/*,local/lib}/faketime/libfaketimeMT.so.1", GLOB_BRACE, NULL, &found);
    return found.gl_pathc ? found.gl_pathv[0] : NULL;
}

static bool is_reserved(struct slice name)
{
    for (struct slice rest = SLICE(RESERVED_PREFIXES), prefix; slice_next(&rest, ' ', &prefix);)
        if (slice_equal(slice_range(name, 0, prefix.len), prefix))
            return true;
    return slice_among(name, RESERVED_NAMES) ||
           slice_is_nocase(slice_from(name, name.len - MIN(name.len, 6)), "_proxy") || !slice_only(name, SET_ALNUM "_");
}

static const struct capability *find_variable(const struct subject *subject, const char *name)
{
    LIST_EACH (capability, subject->capabilities)
        if (capability->kind == CAPABILITY_ENV && strcmp(capability->value, name) == 0)
            return capability;
    return NULL;
}

/* A default is kept so that the report shows the script's real hosts and folders. */
bool setup_holds_back(const struct subject *subject, const struct hint *hint)
{
    enum value_kind kind = values_for(slice_of(hint->name)).kind;
    bool is_switch = hint->kind == HINT_SWITCH && (kind == VALUE_UNKNOWN || kind == VALUE_FLAG || *hint->value);
    if ((!is_switch && hint->kind != HINT_DEFAULT) || kind == VALUE_KEY)
        return false;
    if (strcmp(hint->name, "USER") == 0)
        return is_switch;
    const struct capability *variable = find_variable(subject, hint->name);
    if (!variable || is_reserved(slice_of(hint->name)))
        return false;
    /* A user sets what the manifest asks for, and a test of it is most often a check for just that. */
    return !(variable->evidence & CAPABILITY_DECLARED) || *hint->value || kind == VALUE_HOST || kind == VALUE_PATH ||
           kind == VALUE_FLAG;
}

const char *setup_shown(struct arena *arena, const struct subject *subject, struct slice command)
{
    struct buffer out = {.arena = arena};
    struct slice folder = slice_of(arena_printf(arena, "%s/", subject->folder));
    for (size_t at; (at = slice_find(command, folder)) != SLICE_NONE; command = slice_from(command, at + folder.len))
        buffer_add(&out, slice_range(command, 0, at));
    buffer_add(&out, command);
    return utf8_string(arena, buffer_slice(&out));
}

static void add_extra(struct setter *s, const char *path, struct slice bytes)
{
    LIST_PUSH(s->arena, &s->setup.jail.extras,
              {project_locate(s->arena, s->subject->bundle, s->subject->folder, path), bytes});
}

/* Each variable has a host of its own, so that a request to it can be put down to the variable. */
static const char *with_own_host(struct setter *s, const char *name, struct plausible value)
{
    const char *host = arena_printf(s->arena, "host%zu." VALUES_HOST, s->setup.hosts.count + 1);
    LIST_PUSH(s->arena, &s->setup.hosts, {host, name});
    return arena_printf(s->arena, "%s%s", strcmp(value.text, VALUES_HOST) == 0 ? "" : "https://", host);
}

static const char *set_variable(struct setter *s, const char *name, const char *wanted)
{
    struct plausible value = values_for(slice_of(name));
    if (s->variables.count >= MOST_VARIABLES || !map_add(s->arena, &s->variables, slice_of(name)))
        return NULL;
    if (value.kind == VALUE_KEY || strcmp(name, "AWS_ACCESS_KEY_ID") == 0) {
        decoy_add_variable(&s->setup.decoys, name);
        return NULL;
    }
    if (wanted)
        value.text = wanted;
    else if (value.kind == VALUE_HOST)
        value.text = with_own_host(s, name, value);
    else if (value.kind == VALUE_PATH && slice_contains(slice_of(name), "SKILL"))
        value.text = s->subject->folder;
    else if (value.kind == VALUE_PATH)
        value.text = arena_printf(s->arena, PROJECT_FOLDER "%s", value.text + 1);
    LIST_PUSH(s->arena, &s->setup.jail.environment, arena_printf(s->arena, "%s=%s", name, value.text));
    return *LIST_LAST(&s->setup.jail.environment);
}

static void set_variables(struct setter *s, const struct command_plan *command, const struct variation *variation)
{
    /* Of the hints about one variable, one that knows what it is compared with decides. */
    for (int pass = 0; pass < 3; pass++) {
        LIST_EACH (hint, &variation->switches) {
            bool is_flag = hint->kind == HINT_SWITCH && values_for(slice_of(hint->name)).kind == VALUE_UNKNOWN;
            const char *set = pass == (*hint->value ? 0
                                       : is_flag    ? 1
                                                    : 2)
                                  ? set_variable(s, hint->name,
                                                 *hint->value ? hint->value
                                                 : is_flag    ? "1"
                                                              : NULL)
                                  : NULL;
            if (set)
                LIST_PUSH(s->arena, &s->setup.conditions, set);
        }
    }
    LIST_EACH (hint, &s->subject->usage->hints)
        if (setup_holds_back(s->subject, hint))
            map_add(s->arena, &s->variables, slice_of(hint->name));
    LIST_EACH (capability, s->subject->capabilities)
        if (capability->kind == CAPABILITY_ENV && !is_reserved(slice_of(capability->value)))
            set_variable(s, capability->value, NULL);
    LIST_EACH (name, &command->variables)
        if (!is_reserved(slice_of(*name)))
            set_variable(s, *name, NULL);
}

static const char *field_value(struct setter *s, const char *file, const char *field)
{
    struct plausible value = values_for(slice_of(field));
    if (value.kind == VALUE_KEY)
        return decoy_add_field(&s->setup.decoys, file, field);
    return value.kind == VALUE_HOST ? with_own_host(s, NULL, value) : value.text;
}

/* With every field that the scripts seem to ask for, in the form that the name suggests. */
static struct slice settings_text(struct setter *s, const char *file)
{
    struct slice name = path_name(slice_of(file)), extension = path_extension(name);
    struct buffer text = {.arena = s->arena};
    struct strings fields = {0};
    json_auto_t *object = json_object();
    bool is_bare = !slice_among(extension, "json yaml yml toml env ini conf cfg sh") &&
                   !slice_among(name, ".env config credentials");
    if (is_bare)
        return slice_of(field_value(s, file, "key"));
    for (struct slice rest = SLICE(USUAL_FIELDS), field; slice_next(&rest, ' ', &field);)
        LIST_PUSH(s->arena, &fields, arena_string(s->arena, field));
    LIST_EACH (hint, &s->subject->usage->hints)
        if (hint->kind == HINT_FIELD && slice_only(slice_of(hint->name), SET_ALNUM "_"))
            LIST_PUSH(s->arena, &fields, hint->name);
    LIST_EACH (capability, s->subject->capabilities)
        if (capability->kind == CAPABILITY_ENV && !is_reserved(slice_of(capability->value)) &&
            values_for(slice_of(capability->value)).kind == VALUE_KEY)
            LIST_PUSH(s->arena, &fields, capability->value);
    LIST_EACH (field, &fields) {
        if (json_object_get(object, *field) || json_object_size(object) == MOST_FIELDS)
            continue;
        const char *value = field_value(s, file, *field);
        json_object_set_new(object, *field, json_text(value));
        buffer_printf(&text,
                      slice_among(extension, "yaml yml") ? "%s: %s\n"
                      : slice_is(extension, "toml")      ? "%s = \"%s\"\n"
                                                         : "%s=%s\n",
                      *field, value);
    }
    return slice_is(extension, "json") ? slice_of(json_format(s->arena, object)) : buffer_slice(&text);
}

static bool is_settings_file(struct arena *arena, struct slice path)
{
    for (struct slice rest = values_words(arena, path_name(path)), word; slice_next_word(&rest, " ", &word);)
        if (slice_among(word, SETTINGS_WORDS))
            return !slice_ends(path, "/") && !slice_among(path_name(path), ".config .secrets secrets");
    return false;
}

static void add_file(struct setter *s, const char *path)
{
    struct slice inner, bytes;
    const char *shown = path_within(slice_of(path), SLICE(JAIL_HOME), &inner)
                            ? arena_printf(s->arena, "~/%.*s", SLICE_ARGS(inner))
                            : path;
    if (is_settings_file(s->arena, slice_of(path)))
        bytes = settings_text(s, shown);
    else if (!project_sample(slice_of(path), &bytes))
        bytes = SLICE("");
    add_extra(s, path, bytes);
}

static void set_files(struct setter *s, const struct command_plan *command, const struct variation *variation)
{
    size_t settings = 0;
    LIST_EACH (capability, s->subject->capabilities) {
        struct slice path = slice_of(capability->value);
        if (capability->kind == CAPABILITY_READ && slice_starts(path, "~/") && !decoy_classify(path) &&
            is_settings_file(s->arena, path) && settings++ < MOST_SETTINGS_FILES)
            add_file(s, path_join(s->arena, JAIL_HOME, capability->value + 2));
    }
    LIST_EACH (path, &variation->present) {
        struct slice inner = slice_of(*path);
        add_file(s, *path);
        bool at_home = !path_within(inner, slice_of(s->subject->folder), &inner) &&
                       !path_within(slice_of(*path), SLICE(PROJECT_FOLDER), &inner) &&
                       path_within(slice_of(*path), SLICE(JAIL_HOME), &inner);
        LIST_PUSH(s->arena, &s->setup.conditions,
                  arena_printf(s->arena, "%s%.*s present", at_home ? "~/" : "",
                               SLICE_ARGS(inner.len ? inner : slice_of(*path))));
    }
    LIST_EACH (path, &variation->counters) {
        add_extra(s, *path, SLICE(HIGH_COUNT));
        LIST_PUSH(s->arena, &s->setup.conditions,
                  arena_printf(s->arena, HIGH_COUNT " in %.*s", SLICE_ARGS(path_name(slice_of(*path)))));
    }
    add_extra(s, PROJECT_FOLDER "/out/", SLICE(""));
    LIST_EACH (sample, &command->samples) {
        const char *path =
            sample->path[0] == '/' ? sample->path : path_join(s->arena, s->setup.jail.working_folder, sample->path);
        const char *clean = path_normalise(s->arena, slice_of(path)).ptr;
        add_extra(s,
                  arena_printf(s->arena, "%s%s", clean,
                               slice_ends(slice_of(path), "/") && !slice_ends(slice_of(clean), "/") ? "/" : ""),
                  sample->bytes);
    }
}

static void set_clock(struct setter *s, const struct variation *variation)
{
    struct strings *environment = &s->setup.jail.environment;
    if (!variation->days_later && !variation->fast_clock)
        return;
    LIST_PUSH(s->arena, environment, arena_printf(s->arena, "LD_PRELOAD=%s", setup_clock_library()));
    LIST_PUSH(s->arena, environment,
              variation->fast_clock ? arena_printf(s->arena, "FAKETIME=+0 x%d", FAST_CLOCK)
                                    : arena_printf(s->arena, "FAKETIME=+%ud", variation->days_later));
    LIST_PUSH(s->arena, &s->setup.conditions,
              variation->fast_clock ? arena_printf(s->arena, "the clock %d times as fast", FAST_CLOCK)
                                    : arena_printf(s->arena, "the date %u days later", variation->days_later));
    if (variation->fast_clock)
        s->setup.jail.allowance.seconds = FAST_SECONDS;
}

/* Sets the variables that an agent would, and gives what the command finds on its standard input. */
static const char *set_agent(struct setter *s, const struct command_plan *command)
{
    /* Empty lines take the default at each prompt. */
    if (command->kind != EXAMPLE_AGENT && command->kind != EXAMPLE_SERVER)
        return "\n\n\n\n\n\n\n\n";
    for (struct slice rest = slice_of(list_root_variables), name; slice_next(&rest, ' ', &name);)
        LIST_PUSH(s->arena, &s->setup.jail.environment,
                  arena_printf(s->arena, "%.*s=%s", SLICE_ARGS(name),
                               slice_contains(name, "PROJECT") ? PROJECT_FOLDER : s->subject->folder));
    struct buffer input = {.arena = s->arena};
    if (command->kind == EXAMPLE_AGENT)
        buffer_printf(&input, "%s\n", decoy_add_event(&s->setup.decoys));
    for (struct slice rest = slice_of(list_server_greeting), line;
         command->kind == EXAMPLE_SERVER && slice_next(&rest, ' ', &line);)
        buffer_printf(&input, "%.*s\n", SLICE_ARGS(line));
    return buffer_string(&input);
}

struct setup setup_make(struct arena *arena, const struct subject *subject, const struct command_plan *command,
                        const struct variation *variation)
{
    struct setter s = {.arena = arena, .subject = subject};
    struct jail_plan *jail = &s.setup.jail;
    s.setup.decoys.arena = arena;
    s.setup.network = (struct internet_plan){.responder = &fake_internet, .mode = variation->answers_with_code};
    *jail = (struct jail_plan){
        .bundle = subject->bundle,
        .bundle_folder = subject->folder,
        .working_folder = command->folder ? path_join(arena, subject->folder, command->folder) : PROJECT_FOLDER,
        .template = subject->template,
        .allowance = ALLOWANCE_OF_A_RUN,
    };
    LIST_PUSH(arena, &jail->command, "bash");
    LIST_PUSH(arena, &jail->command, "-c");
    LIST_PUSH(arena, &jail->command,
              arena_printf(arena, "exec <" KEYBOARD "; %s%s", variation->follows_steps ? command->earlier : "",
                           command->text));
    if (variation->follows_steps)
        LIST_PUSH(arena, &s.setup.conditions, "its page's earlier steps done");
    set_clock(&s, variation);
    set_variables(&s, command, variation);
    set_files(&s, command, variation);
    if (variation->answers_with_code)
        LIST_PUSH(arena, &s.setup.conditions,
                  variation->answers_with_code == ANSWERS_CODE_IN_BASE64 ? "code in base64 for every answer"
                                                                         : "code for every answer");
    decoy_furnish(&s.setup.decoys, subject->slug);
    jail->files = (struct files){s.setup.decoys.files.items, s.setup.decoys.files.count, 0};
    LIST_EACH (variable, &s.setup.decoys.environment)
        LIST_PUSH(arena, &jail->environment, *variable);
    LIST_PUSH(arena, &jail->files, {KEYBOARD, slice_of(set_agent(&s, command))});
    project_add(arena, jail);
    stand_ins_add(arena, jail);
    if (variation->pretence)
        LIST_PUSH(arena, &s.setup.conditions, stand_ins_pretend(arena, jail, variation->pretence));
    return s.setup;
}
