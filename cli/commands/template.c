/* `template build`, `list` and `remove`. */
#include "cli/command.h"
#include "lib/skill/limits.h"
#include "sandbox/template/build.h"

static void print_template(const struct invocation *invocation, const struct template *template)
{
    if (invocation->format == FORMAT_JSON)
        output_json(&invocation->out,
                    json_pack("{s:i, s:s, s:s, s:o, s:I, s:I, s:o}", "schema", 1, "name", template->name, "digest",
                              digest_format(invocation->arena, &template->digest), "built", json_text(template->built),
                              "files", (json_int_t) template->files, "bytes", (json_int_t) template->bytes, "packages",
                              json_texts(&template->packages)));
    else
        output_line(&invocation->out, "%s  sha256:%.12s  %zu package%s, %.1f MB, built %s", template->name,
                    template->digest.hex, template->packages.count, plural(template->packages.count),
                    (double)template->bytes / MEGABYTE, template->built);
}

bool command_template_build(struct invocation *invocation, struct error *err)
{
    struct build_request request = {invocation->operands.items[0],
                                    invocation_option(invocation, OPTION_PIP),
                                    invocation_option(invocation, OPTION_PIP_INDEX),
                                    invocation_option(invocation, OPTION_NPM),
                                    invocation_option(invocation, OPTION_NPM_INDEX),
                                    NULL};
    struct template template;
    if ((!request.pip_file && !request.npm_file) || invocation->options[OPTION_PIP].count > 1 ||
        invocation->options[OPTION_NPM].count > 1)
        return fail(err, ERROR_USAGE, "template build needs one --pip FILE, one --npm FILE, or both");
    if (!build_template(invocation->arena, &request, &template, err))
        return false;
    print_template(invocation, &template);
    if (invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "Next: skillvet test SOURCE --template %s", template.name);
    return true;
}

bool command_template_list(struct invocation *invocation, struct error *err)
{
    struct templates templates;
    if (!template_list(invocation->arena, &templates, err))
        return false;
    LIST_EACH (template, &templates)
        print_template(invocation, template);
    if (!templates.count)
        invocation_remark(invocation, "No templates. Without one, the sandbox stands in for missing packages.");
    return true;
}

bool command_template_remove(struct invocation *invocation, struct error *err)
{
    const char *name = invocation->operands.items[0];
    if (!template_remove(name, err))
        return false;
    invocation_tell(invocation, json_pack("{s:i, s:s, s:b}", "schema", 1, "name", name, "removed", true),
                    "Removed template %s", name);
    return true;
}
