/* `info`: one release, as its verified attestation describes it. */
#include "cli/output/release_view.h"
#include "client/install.h"
#include "lib/base/buffer.h"

static void print_info(const struct invocation *invocation, const struct release *release,
                       const struct attestation *signed_as, const struct strings *versions)
{
    if (invocation->format == FORMAT_JSON) {
        json_t *json = release_to_json(invocation->arena, signed_as);
        json_object_update_new(json, json_pack("{s:o, s:o, s:o}", "description", json_text(release->description), "id",
                                               json_text(release->submission), "versions", json_texts(versions)));
        json_object_set_new(json, "yanked", json_text(release->yanked));
        output_json(&invocation->out, json);
        return;
    }
    struct buffer all = {.arena = invocation->arena};
    LIST_EACH (version, versions)
        buffer_printf(&all, "%s ", *version);
    output_text(&invocation->out, STYLE_BOLD, "%s", name_format(invocation->arena, &release->name));
    output_newline(&invocation->out);
    output_wrapped(&invocation->out, "    says: ", release->description);
    if (release->yanked)
        output_wrapped(&invocation->out, "  yanked: ", release->yanked);
    output_wrapped(&invocation->out, "versions: ", buffer_string(&all));
    output_wrapped(&invocation->out, "  source: ", report_public_source(invocation->arena, signed_as->source));
    output_wrapped(&invocation->out, "  digest: ", digest_format(invocation->arena, &signed_as->digest));
    output_wrapped(&invocation->out,
                   "  report: ", arena_printf(invocation->arena, "skillvet status %s", release->submission));
    release_print_approval(invocation, signed_as);
}

bool command_info(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct name name;
    struct releases chosen, all;
    struct attestation attestation;
    struct verified_log verified_log;
    struct strings versions = {0};
    if (!name_parse(invocation->arena, slice_of(invocation->operands.items[0]), &name, err) ||
        !invocation_open_registry(invocation, &registry, err))
        return false;
    if (!registry_releases(registry, invocation->arena, &name, &chosen, err) ||
        !registry_releases(registry, invocation->arena, &(struct name){name.owner, name.slug, NULL}, &all, err) ||
        !verified_log_open(invocation->arena, registry, &verified_log, err) ||
        !verified_log_check_release(&verified_log, invocation->arena, registry, chosen.items, &attestation, err))
        return release_take_failed_check(invocation, err);
    LIST_EACH (release, &all)
        if (!release->yanked)
            LIST_PUSH(invocation->arena, &versions, release->name.version);
    print_info(invocation, &chosen.items[0], &attestation, &versions);
    return true;
}
