/* Where the other agents that use this format keep skills, below the home folder and a project's. */
#include "importer/installs/roots.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"

#define IN_PROJECT \
    "{.agents,.claude,.codex,.cursor,.gemini,.github,.goose,.kiro,.opencode,.qwen,.roo,.trae,.windsurf}/skills"
#define IN_HOME \
    "{.agents,.augment,.codeium/windsurf,.continue,.copilot,.cursor,.factory,.gemini,.gemini/antigravity,.hermes," \
    ".junie,.kilo,.kilocode,.kiro,.openhands,.pi/agent,.qwen,.roo,.trae,.vibe}/skills"
#define IN_CONFIG "{agents,crush,devin,goose,opencode}/skills"

struct roots roots_of_agents(struct arena *arena, const char *home)
{
    const char *claude = roots_variable("CLAUDE_CONFIG_DIR", path_join(arena, home, ".claude"));
    const struct {
        const char *folder, *pattern;
        bool is_managed;
    } places[] = {
        {claude, "skills", false},
        {claude, "plugins/cache", true},
        {roots_variable("CODEX_HOME", path_join(arena, home, ".codex")), "skills", false},
        {home, IN_HOME, false},
        {roots_variable("XDG_CONFIG_HOME", path_join(arena, home, ".config")), IN_CONFIG, false},
        {fs_real_path(arena, "."), IN_PROJECT, false},
    };
    struct roots roots = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        struct strings paths = roots_matching(arena, places[i].folder, places[i].pattern);
        LIST_EACH (path, &paths)
            LIST_PUSH(arena, &roots, {*path, {.group = *path, .is_managed = places[i].is_managed}, NULL});
    }
    return roots;
}
