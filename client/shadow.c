#include "client/shadow.h"

#include "client/install.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/user.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

/* As of OpenClaw 2026.9. */
#define BUNDLED \
    "1password apple-notes apple-reminders bear-notes blogwatcher blucli camsnap clawhub coding-agent control-ui " \
    "diagram-maker eightctl gemini gh-issues gifgrep github gog goplaces healthcheck himalaya mcporter meme-maker " \
    "model-usage nano-pdf node-connect node-inspect-debugger notion obsidian openai-whisper-api openai-whisper " \
    "openhue oracle ordercli peekaboo python-debugpy sag sherpa-onnx-tts skill-creator songsee sonoscli spike " \
    "spotify-player summarize taskflow-inbox-triage taskflow things-mac tmux trello visualize weather xurl"
#define USUAL_FOLDERS ".openclaw/workspace/skills .openclaw/workspace/.agents/skills .agents/skills .openclaw/skills"

bool shadow_is_bundled(const char *name)
{
    return slice_among(slice_of(name), BUNDLED);
}

/* An unvetted file meets no YAML parser out here, and a warning can do with the usual form. */
static struct slice loading_name(struct arena *arena, const char *folder)
{
    struct slice rest, line;
    struct error unread;
    if (!fs_read_file(arena, AT_FDCWD, path_join(arena, folder, "SKILL.md"), MEGABYTE, &rest, &unread))
        return SLICE("");
    slice_take_prefix(&rest, UTF8_BOM);
    if (slice_next(&rest, '\n', &line) && slice_starts(line, "---"))
        while (slice_next(&rest, '\n', &line) && !slice_starts(line, "---"))
            if (slice_take_prefix(&line, "name:"))
                return slice_strip(slice_range(line, 0, slice_find(line, SLICE(" #"))), SET_SPACE "\"'");
    return path_name(slice_of(folder));
}

struct strings shadow_find(struct arena *arena, const char *folder, const char *name)
{
    struct strings parents = {0}, found = {0}, folders;
    struct map seen = {0};
    struct error unread;
    const char *path;
    LIST_PUSH(arena, &parents, path_folder(arena, folder));
    for (struct slice rest = SLICE(USUAL_FOLDERS), usual; slice_next(&rest, ' ', &usual);)
        if (user_path(arena, USER_HOME, arena_string(arena, usual), &path, &unread))
            LIST_PUSH(arena, &parents, path);
    map_add(arena, &seen, slice_of(fs_real_path(arena, folder)));
    LIST_EACH (parent, &parents) {
        if (!install_list(arena, *parent, &folders, &unread))
            continue;
        LIST_EACH (other, &folders)
            if (map_add(arena, &seen, slice_of(fs_real_path(arena, *other))) &&
                slice_is(loading_name(arena, *other), name))
                LIST_PUSH(arena, &found, *other);
    }
    return found;
}
