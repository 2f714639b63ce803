/* `search`: published skills by the words of their name and description. */
#include "cli/release_view.h"

bool command_search(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct releases releases;

    if (!call_open_registry(call, &registry, err) ||
        !registry_search(registry, call->arena, &call->operands, &releases, err))
        return false;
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
