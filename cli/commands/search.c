/* `search`: published skills by the words of their name and description. */
#include "cli/output/release_view.h"
#include "lib/base/buffer.h"

bool command_search(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct releases releases;
    struct buffer words = {.arena = call->arena};
    size_t limit;
    LIST_EACH (word, &call->operands)
        buffer_printf(&words, "%s ", *word);
    if (!call_limit(call, &limit, err) || !call_open_registry(call, &registry, err) ||
        !registry_search(registry, call->arena, buffer_string(&words), MIN(limit, SEARCH_RESULTS), &releases, err))
        return false;
    if (releases.count == MIN(limit, SEARCH_RESULTS))
        call_remark(call, "These are the best %zu; more words narrow it down.", releases.count);
    if (!releases.count)
        call_remark(call, "No published skill matches.");
    LIST_EACH (release, &releases) {
        if (call->format == FORMAT_JSON) {
            json_t *json = release_name_to_json(call->arena, &release->name, &release->digest);
            json_object_set_new(json, "description", json_text(release->description));
            output_json(&call->out, json);
            continue;
        }
        output_text(&call->out, STYLE_BOLD, "%s", name_format(call->arena, &release->name));
        output_newline(&call->out);
        output_wrapped(&call->out, "    ", release->description);
    }
    return true;
}
