/* `info`: one release, as its verified attestation describes it. */
#include "cli/output/release_view.h"
#include "client/install.h"
#include "lib/base/buffer.h"

static void print_info(const struct invocation *call, const struct release *release,
                       const struct attestation *signed_as, const struct strings *versions)
{
    if (call->format == FORMAT_JSON) {
        json_t *json = release_to_json(call->arena, signed_as);
        json_object_update_new(json, json_pack("{s:o, s:o, s:o}", "description", json_text(release->description), "id",
                                               json_text(release->submission), "versions", json_texts(versions)));
        output_json(&call->out, json);
        return;
    }
    struct buffer all = {.arena = call->arena};
    LIST_EACH (version, versions)
        buffer_printf(&all, "%s ", *version);
    output_text(&call->out, STYLE_BOLD, "%s", name_format(call->arena, &release->name));
    output_newline(&call->out);
    output_wrapped(&call->out, "    says: ", release->description);
    output_wrapped(&call->out, "versions: ", buffer_string(&all));
    output_wrapped(&call->out, "  source: ", report_public_source(call->arena, signed_as->source));
    output_wrapped(&call->out, "  digest: ", digest_format(call->arena, &signed_as->digest));
    output_wrapped(&call->out, "  report: ", arena_printf(call->arena, "skillvet status %s", release->submission));
    release_print_approval(call, signed_as);
}

bool command_info(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct name name;
    struct releases chosen, all;
    struct attestation attestation;
    struct ledger ledger;
    struct strings versions = {0};
    if (!name_parse(call->arena, slice_of(call->operands.items[0]), &name, err) ||
        !call_open_registry(call, &registry, err))
        return false;
    if (!registry_releases(registry, call->arena, &name, &chosen, err) ||
        !registry_releases(registry, call->arena, &(struct name){name.owner, name.slug, NULL}, &all, err) ||
        !ledger_open(call->arena, registry, &ledger, err) ||
        !ledger_check_release(&ledger, call->arena, registry, chosen.items, &attestation, err))
        return release_take_failed_check(call, err);
    LIST_EACH (release, &all)
        LIST_PUSH(call->arena, &versions, release->name.version);
    print_info(call, &chosen.items[0], &attestation, &versions);
    return true;
}
