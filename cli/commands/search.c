/* `search`: published skills by what they are called and say. */
#include "cli/output/release_view.h"
#include "lib/base/buffer.h"

enum { SUGGESTIONS = 3 };

/* For people only: what has that name but cannot be installed, or else where to go on. */
static bool add_remarks(struct invocation *invocation, struct registry *registry, const char *words, bool has_results,
                        struct error *err)
{
    struct arena *arena = invocation->arena;
    struct releases gone, newest;
    struct buffer names = {.arena = arena};
    if (!registry_search_gone(registry, arena, words, &gone, err))
        return false;
    LIST_EACH (release, &gone)
        invocation_remark(invocation, "%s %s", name_format(arena, &release->name),
                          release->withdrawn ? release->withdrawn
                                             : arena_printf(arena, RELEASE_YANKED, release->yanked));
    if (has_results || gone.count)
        return true;
    if (!registry_search(registry, arena, SEARCH_NEWEST, SUGGESTIONS, &newest, err))
        return false;
    LIST_EACH (release, &newest)
        buffer_printf(&names, "%s%s/%s", names.len ? ", " : "", release->name.owner, release->name.slug);
    invocation_remark(invocation, "No published skill matches.%s%s",
                      newest.count ? " Try the name of the service, or other words. The newest: " : "",
                      buffer_string(&names));
    return true;
}

bool command_search(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct releases releases;
    struct buffer words = {.arena = invocation->arena};
    size_t limit;
    LIST_EACH (word, &invocation->operands)
        buffer_printf(&words, "%s%s", words.len ? " " : "", *word);
    if (!invocation_limit(invocation, &limit, err) || !invocation_open_registry(invocation, &registry, err) ||
        !registry_search(registry, invocation->arena, buffer_string(&words), MIN(limit, SEARCH_RESULTS), &releases,
                         err))
        return false;
    if (invocation->format == FORMAT_TEXT &&
        !add_remarks(invocation, registry, buffer_string(&words), releases.count > 0, err))
        return false;
    if (releases.count == MIN(limit, SEARCH_RESULTS))
        invocation_remark(invocation, "These are the best %zu; --limit shows more.", releases.count);
    LIST_EACH (release, &releases) {
        if (invocation->format == FORMAT_JSON) {
            json_t *json = release_name_to_json(invocation->arena, &release->name, &release->digest);
            json_object_set_new(json, "description", json_text(release->description));
            output_json(&invocation->out, json);
            continue;
        }
        output_text(&invocation->out, STYLE_BOLD, "%s", name_format(invocation->arena, &release->name));
        output_newline(&invocation->out);
        output_wrapped(&invocation->out, "    ", release->description);
    }
    return true;
}
