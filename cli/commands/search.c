/* `search`: published skills by the words of their name and description. */
#include "cli/output/release_view.h"
#include "lib/base/buffer.h"

bool command_search(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct releases releases;
    struct buffer words = {.arena = invocation->arena};
    size_t limit;
    LIST_EACH (word, &invocation->operands)
        buffer_printf(&words, "%s ", *word);
    if (!invocation_limit(invocation, &limit, err) || !invocation_open_registry(invocation, &registry, err) ||
        !registry_search(registry, invocation->arena, buffer_string(&words), MIN(limit, SEARCH_RESULTS), &releases,
                         err))
        return false;
    if (releases.count == MIN(limit, SEARCH_RESULTS))
        invocation_remark(invocation, "These are the best %zu; more words narrow it down.", releases.count);
    if (!releases.count)
        invocation_remark(invocation, "No published skill matches.");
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
