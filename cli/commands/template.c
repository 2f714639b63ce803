/* `template build`, `list` and `remove`. */
#include "cli/command.h"
#include "lib/skill/limits.h"
#include "sandbox/template/build.h"

static void print_template(const struct invocation *call, const struct template *template)
{
    if (call->format == FORMAT_JSON)
        output_json(&call->out, json_pack("{s:i, s:s, s:s, s:o, s:I, s:I, s:o}", "schema", 1, "name", template->name,
                                          "digest", digest_format(call->arena, &template->digest), "built",
                                          json_text(template->built), "files", (json_int_t) template->files, "bytes",
                                          (json_int_t) template->bytes, "packages", json_texts(&template->packages)));
    else
        output_line(&call->out, "%s  sha256:%.12s  %zu package%s, %.1f MB, built %s", template->name,
                    template->digest.hex, template->packages.count, plural(template->packages.count),
                    (double)template->bytes / MEGABYTE, template->built);
}

bool command_template_build(struct invocation *call, struct error *err)
{
    struct build_request request = {call->operands.items[0], call_option(call, OPTION_PIP),
                                    call_option(call, OPTION_PIP_INDEX), call_option(call, OPTION_NPM),
                                    call_option(call, OPTION_NPM_INDEX)};
    struct template template;
    if ((!request.pip_file && !request.npm_file) || call->options[OPTION_PIP].count > 1 ||
        call->options[OPTION_NPM].count > 1)
        return fail(err, ERROR_USAGE, "template build needs one --pip FILE, one --npm FILE, or both");
    if (!build_template(call->arena, &request, &template, err))
        return false;
    print_template(call, &template);
    if (call->format == FORMAT_TEXT)
        output_line(&call->out, "Next: skillvet test SOURCE --template %s", template.name);
    return true;
}

bool command_template_list(struct invocation *call, struct error *err)
{
    struct templates templates;
    if (!template_list(call->arena, &templates, err))
        return false;
    LIST_EACH (template, &templates)
        print_template(call, template);
    if (!templates.count)
        call_remark(call, "No templates. Without one, the sandbox stands in for missing packages.");
    return true;
}

bool command_template_remove(struct invocation *call, struct error *err)
{
    const char *name = call->operands.items[0];
    if (!template_remove(name, err))
        return false;
    call_tell(call, json_pack("{s:i, s:s, s:b}", "schema", 1, "name", name, "removed", true), "Removed template %s",
              name);
    return true;
}
