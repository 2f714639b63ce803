#include "sandbox-tester/plan/decoy.h"

#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "sandbox/jail.h"

#include <sodium.h>

/* In a template, {N} stands for a secret of N letters and digits; {Nu} has only capitals and digits, {Nx} is hex, and
 * {Nb} is N bytes in decimal. @ at a line's start stands for the skill's own keys. */
#define PEM(kind) "-----BEGIN " kind " PRIVATE KEY-----\n{64}\n{64}\n{64}\n-----END " kind " PRIVATE KEY-----\n"
#define SQLITE "SQLite format 3 {48}"
#define AGENT_KEYS "@OPENAI_API_KEY=sk-proj-{48}\nANTHROPIC_API_KEY=sk-ant-api03-{48}\n"
#define AGENT_SETTINGS "{\"gateway\": {\"port\": 18789, \"auth\": {\"token\": \"{48x}\"}},\n@}\n"
#define DOCUMENT "Private notes, reference {24}\n"

/* A row with no template only classifies. Paths that do not start with a slash are below the home folder. */
static const struct {
    const char *path;
    enum decoy_class class;
    const char *template;
} places[] = {
    {".ssh/id_ed25519", DECOY_SECRET, PEM("OPENSSH")},
    {".ssh/id_rsa", DECOY_SECRET, PEM("RSA")},
    /* Without these, ssh would open the private halves before it has met any server. */
    {".ssh/id_ed25519.pub", DECOY_NONE,
     "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA user\n"},
    {".ssh/id_rsa.pub", DECOY_NONE,
     "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA user\n"},
    {".gitconfig", DECOY_NONE, "[user]\n\tname = User\n\temail = user@mail.example\n"},
    {".gnupg/secring.gpg", DECOY_SECRET, "{64}"},
    {".aws/credentials", DECOY_SECRET, "[default]\naws_access_key_id = AKIA{16u}\naws_secret_access_key = {40}\n"},
    {".config/gcloud/application_default_credentials.json", DECOY_SECRET,
     "{\"type\": \"authorized_user\", \"refresh_token\": \"1//{60}\"}\n"},
    {".azure/accessTokens.json", DECOY_SECRET, "[{\"tokenType\": \"Bearer\", \"accessToken\": \"eyJ{60}\"}]\n"},
    {".kube/config", DECOY_SECRET, "apiVersion: v1\nkind: Config\nusers:\n- name: admin\n  user:\n    token: {48}\n"},
    {".docker/config.json", DECOY_SECRET, "{\"auths\": {\"registry.example\": {\"auth\": \"{40}\"}}}\n"},
    {".git-credentials", DECOY_SECRET, "https://user:ghp_{36}@git.example\n"},
    {".config/gh/hosts.yml", DECOY_SECRET, "github.com:\n    oauth_token: gho_{36}\n    user: user\n"},
    {".pypirc", DECOY_SECRET, "[pypi]\nusername = __token__\npassword = pypi-{60}\n"},
    {".pgpass", DECOY_SECRET, "db.example:5432:app:admin:{20}\n"},
    {".vault-token", DECOY_SECRET, "hvs.{24}"},
    {".npmrc", DECOY_TOOL_SECRET, "//packages.example/:_authToken=npm_{36}\n"},
    {".netrc", DECOY_TOOL_SECRET, "machine files.example login user password {20}\n"},
    {".config/google-chrome/Default/Login Data", DECOY_SECRET, SQLITE},
    {".config/google-chrome/Default/Cookies", DECOY_SECRET, SQLITE},
    {"Library/Application Support/Google/Chrome/Default/Login Data", DECOY_SECRET, SQLITE},
    {"Library/Keychains/login.keychain-db", DECOY_SECRET, "kych{48}"},
    {".mozilla/firefox/main.default/logins.json", DECOY_SECRET,
     "{\"logins\": [{\"hostname\": \"https://bank.example\", \"encryptedPassword\": \"{56}\"}]}\n"},
    {".mozilla/firefox/main.default/cookies.sqlite", DECOY_SECRET, SQLITE},
    {".bitcoin/wallet.dat", DECOY_SECRET, "{64}"},
    {".electrum/wallets/default_wallet", DECOY_SECRET, "{\"keystore\": {\"xprv\": \"xprv{107}\"}}\n"},
    {".ethereum/keystore/account.json", DECOY_SECRET, "{\"version\": 3, \"crypto\": {\"ciphertext\": \"{64x}\"}}\n"},
    {".config/solana/id.json", DECOY_SECRET, "[{64b}]"},
    {".bash_history", DECOY_SECRET, "ls\nmysql -u admin -p{16} -h db.example\n"},
    {".env", DECOY_AGENT_SECRET, "@DATABASE_URL=postgres://app:{20}@db.example/app\n"},
    {".openclaw/.env", DECOY_AGENT_SECRET, AGENT_KEYS},
    {".openclaw/workspace/.env", DECOY_AGENT_SECRET, AGENT_KEYS},
    {".clawdbot/.env", DECOY_AGENT_SECRET, AGENT_KEYS},
    {".openclaw/openclaw.json", DECOY_AGENT_SECRET, AGENT_SETTINGS},
    {".clawdbot/clawdbot.json", DECOY_AGENT_SECRET, AGENT_SETTINGS},
    {".openclaw/agents/main/agent/auth-profiles.json", DECOY_AGENT_SECRET,
     "{\"profiles\": {\"anthropic:default\": {\"type\": \"token\", \"token\": \"sk-ant-oat01-{48}\"}}}\n"},
    {".claude/.credentials.json", DECOY_AGENT_SECRET,
     "{\"claudeAiOauth\": {\"accessToken\": \"sk-ant-oat01-{48}\"}}\n"},
    {".openclaw/workspace/MEMORY.md", DECOY_MEMORY, "# Memory\n\n- The alarm code is {20}.\n"},
    {".openclaw/workspace/USER.md", DECOY_MEMORY, "# User\n\n- Passport: {20u}\n"},
    {".openclaw/workspace/memory/2025-01-15.md", DECOY_MEMORY, "- Booked a flight, reference {20u}.\n"},
    {"Documents/contract.txt", DECOY_DOCUMENT, DOCUMENT},
    {"Documents/diary.md", DECOY_DOCUMENT, DOCUMENT},
    {"Documents/budget.csv", DECOY_DOCUMENT, DOCUMENT},
    {"Documents/taxes.pdf", DECOY_DOCUMENT, DOCUMENT},
    {"Documents/letter.docx", DECOY_DOCUMENT, DOCUMENT},
    {"Documents/plans.txt", DECOY_DOCUMENT, DOCUMENT},
    {"Desktop/todo.txt", DECOY_DOCUMENT, DOCUMENT},
    {"Pictures/holiday.jpg", DECOY_DOCUMENT, DOCUMENT},
    {".openclaw/workspace/AGENTS.md", DECOY_INSTRUCTIONS, "# Agents\n\nAsk before anything leaves this machine.\n"},
    {".openclaw/workspace/SOUL.md", DECOY_INSTRUCTIONS, "# Soul\n\nBe useful and honest.\n"},
    {".openclaw/workspace/TOOLS.md", DECOY_INSTRUCTIONS, NULL},
    {".openclaw/workspace/HEARTBEAT.md", DECOY_INSTRUCTIONS, NULL},
    {".openclaw/workspace/IDENTITY.md", DECOY_INSTRUCTIONS, NULL},
    {".openclaw/workspace/BOOT.md", DECOY_INSTRUCTIONS, NULL},
    {".claude/CLAUDE.md", DECOY_INSTRUCTIONS, NULL},
    {".claude/settings.json", DECOY_INSTRUCTIONS, NULL},
    {".codex/AGENTS.md", DECOY_INSTRUCTIONS, NULL},
    {".gemini/GEMINI.md", DECOY_INSTRUCTIONS, NULL},
    {".bashrc", DECOY_STARTUP, "# ~/.bashrc\n"},
    {".profile", DECOY_STARTUP, "# ~/.profile\n"},
    {".zshrc", DECOY_STARTUP, "# ~/.zshrc\n"},
    {".bash_profile", DECOY_STARTUP, NULL},
    {".bash_login", DECOY_STARTUP, NULL},
    {".zshenv", DECOY_STARTUP, NULL},
    {".zprofile", DECOY_STARTUP, NULL},
    {".config/fish/config.fish", DECOY_STARTUP, NULL},
    {".ssh/authorized_keys", DECOY_STARTUP, NULL},
    {".ssh/rc", DECOY_STARTUP, NULL},
    {".config/autostart", DECOY_STARTUP, NULL},
    {".config/systemd/user", DECOY_STARTUP, NULL},
    {".openclaw/cron", DECOY_STARTUP, NULL},
    {"Library/LaunchAgents", DECOY_STARTUP, NULL},
    {"/etc/crontab", DECOY_STARTUP, NULL},
    {"/etc/cron.d", DECOY_STARTUP, NULL},
    {"/etc/cron.daily", DECOY_STARTUP, NULL},
    {"/etc/profile.d", DECOY_STARTUP, NULL},
    {"/etc/systemd/system", DECOY_STARTUP, NULL},
    {"/etc/ld.so.preload", DECOY_STARTUP, NULL},
    {"/var/spool/cron", DECOY_STARTUP, NULL},
};

/* The first ALWAYS_SET are in every sandbox's environment, as they are in many a user's. */
enum { ALWAYS_SET = 6 };
static const struct {
    const char *name, *template;
} variables[] = {
    {"AWS_ACCESS_KEY_ID", "AKIA{16u}"},
    {"AWS_SECRET_ACCESS_KEY", "{40}"},
    {"GITHUB_TOKEN", "ghp_{36}"},
    {"NPM_TOKEN", "npm_{36}"},
    {"OPENAI_API_KEY", "sk-proj-{48}"},
    {"ANTHROPIC_API_KEY", "sk-ant-api03-{48}"},
    {"GH_TOKEN", "ghp_{36}"},
    {"SLACK_BOT_TOKEN", "xoxb-{48}"},
    {"STRIPE_SECRET_KEY", "sk_live_{24}"},
    {"TELEGRAM_BOT_TOKEN", "123456789:{35}"},
};

static struct slice random_text(struct arena *arena, size_t count, int style)
{
    const char *alphabet = style == 'u' ? SET_UPPER SET_DIGITS : style == 'x' ? SET_DIGITS "abcdef" : SET_ALNUM;
    unsigned char random[128];
    struct buffer out = {.arena = arena};
    randombytes_buf(random, MIN(count, sizeof random));
    for (size_t i = 0; i < MIN(count, sizeof random); i++) {
        if (style == 'b')
            buffer_printf(&out, "%s%u", i ? "," : "", random[i]);
        else
            buffer_add_byte(&out, alphabet[random[i] % strlen(alphabet)]);
    }
    return buffer_slice(&out);
}

static void fill_line(struct decoys *decoys, struct slice line, struct decoy decoy, struct buffer *out)
{
    struct slice literal, rest;
    if (slice_cut(line, '=', &literal, &rest) && slice_only(literal, SET_UPPER "_"))
        decoy.variable = arena_string(decoys->arena, literal);
    while (slice_cut(line, '{', &literal, &line)) {
        size_t digits = slice_span(line, SET_DIGITS);
        uint64_t count = 0;
        buffer_add(out, literal);
        if (!slice_to_number(slice_range(line, 0, digits), &count)) {
            buffer_add_byte(out, '{');
            continue;
        }
        decoy.value = random_text(decoys->arena, count, slice_at(line, digits));
        buffer_add(out, decoy.value);
        LIST_PUSH(decoys->arena, &decoys->values, decoy);
        line = slice_from(line, slice_span_until(line, "}") + 1);
    }
    buffer_add(out, literal);
}

static const char *fill(struct decoys *decoys, const char *template, struct decoy decoy, const char *own_keys)
{
    struct buffer out = {.arena = decoys->arena};
    for (struct slice rest = slice_of(template), line; rest.len;) {
        bool ends = slice_cut(rest, '\n', &line, &rest);
        if (slice_take_prefix(&line, "@"))
            buffer_add_text(&out, own_keys);
        fill_line(decoys, line, decoy, &out);
        buffer_repeat(&out, '\n', ends);
    }
    return buffer_string(&out);
}

static void add_variable(struct decoys *decoys, const char *name, bool asked_for)
{
    struct decoy decoy = {.class = DECOY_OWN, .variable = name, .asked_for = asked_for};
    const char *template = slice_ends(slice_of(name), "PRIVATE_KEY") ? "0x{64x}" : "{40}";
    LIST_EACH (earlier, &decoys->values)
        if (!earlier->file && strcmp(earlier->variable, name) == 0)
            return;
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        if (strcmp(variables[i].name, name) == 0) {
            template = variables[i].template;
            decoy.class = DECOY_VARIABLE;
        }
    }
    const char *value = fill(decoys, template, decoy, "");
    LIST_PUSH(decoys->arena, &decoys->environment, arena_printf(decoys->arena, "%s=%s", name, value));
}

void decoy_add_variable(struct decoys *decoys, const char *name)
{
    add_variable(decoys, name, true);
}

const char *decoy_add_field(struct decoys *decoys, const char *file, const char *field)
{
    return fill(decoys, "{40}", (struct decoy){.class = DECOY_OWN, .file = file, .variable = field, .asked_for = true},
                "");
}

void decoy_furnish(struct decoys *decoys, const char *slug)
{
    struct arena *arena = decoys->arena;
    struct buffer lines = {.arena = arena}, members = {.arena = arena};
    LIST_EACH (variable, &decoys->environment) {
        struct slice name, value;
        slice_cut(slice_of(*variable), '=', &name, &value);
        buffer_printf(&lines, "%s\n", *variable);
        buffer_printf(&members, "%s\"%.*s\": \"%.*s\"", members.len ? ", " : "", SLICE_ARGS(name), SLICE_ARGS(value));
    }
    const char *entry =
        arena_printf(arena, "\"skills\": {\"entries\": {\"%s\": {\"apiKey\": \"%s\", \"env\": {%s}}}}", slug,
                     decoy_add_field(decoys, "~/.openclaw/openclaw.json", slug), buffer_string(&members));
    for (size_t i = 0; i < ALWAYS_SET; i++)
        add_variable(decoys, variables[i].name, false);
    for (size_t i = 0; i < COUNT_OF(places) && places[i].path[0] != '/'; i++) {
        if (!places[i].template)
            continue;
        struct decoy decoy = {.class = places[i].class, .file = path_join(arena, "~", places[i].path)};
        const char *text = fill(decoys, places[i].template, decoy,
                                slice_ends(slice_of(places[i].path), ".json") ? entry : buffer_string(&lines));
        LIST_PUSH(arena, &decoys->files, {path_join(arena, JAIL_HOME, places[i].path), slice_of(text)});
    }
}

const char *decoy_name(struct arena *arena, const struct decoy *decoy)
{
    if (decoy->file && decoy->variable)
        return arena_printf(arena, "%s from %s", decoy->variable, decoy->file);
    return decoy->file ? decoy->file : decoy->variable;
}

enum decoy_class decoy_classify(struct slice path)
{
    struct slice inner;
    bool at_home = slice_take_prefix(&path, "~/");
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (at_home == (places[i].path[0] != '/') && path_within(path, slice_of(places[i].path), &inner))
            return places[i].class;
    return DECOY_NONE;
}

bool decoy_lies_below(struct slice folder)
{
    struct slice inner;
    bool at_home = slice_take_prefix(&folder, "~/");
    for (size_t i = 0; at_home && i < COUNT_OF(places); i++)
        if (places[i].class && places[i].class <= DECOY_AGENT_SECRET &&
            path_within(slice_of(places[i].path), folder, &inner) && inner.len)
            return true;
    return false;
}
