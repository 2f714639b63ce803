/* Package managers: which packages a command line fetches, and from where. */
#include "scanner/code/program.h"
#include "scanner/dependencies/packages.h"

static const struct installer {
    const char *programs, *verbs; /* no verbs: the first operand is a package to run */
    const char *type;
} installers[] = {
    {"npx bunx", NULL, "npm"},       {"npm pnpm yarn bun", "install i add dlx exec x", "npm"},
    {"uvx", NULL, "pypi"},           {"pip pip3 pipx uv", "install add", "pypi"},
    {"brew", "install", "brew"},     {"cargo", "install add", "cargo"},
    {"go", "install get", "golang"}, {"gem", "install", "gem"},
};

#define INDEX_OPTIONS "--registry --index-url --extra-index-url --index -i --find-links"
#define VALUE_OPTIONS \
    "-r --requirement -c -t --target --prefix -e --python --dir -C --filter --path -w --extra --group --only-group " \
    "--project --directory --python-version --platform"

static void check_index(struct machine *m, struct slice url)
{
    struct slice host = sink_host(url);
    if (slice_contains(url, "://"))
        sink_send(m, value_text(m->arena, url), value_unknown);
    if (slice_contains(url, "://") && !slice_contains(host, HOLE) && !machine_is(m, TERM_KNOWN_INDEX, url) &&
        !machine_is(m, TERM_LOCAL_HOST, host))
        machine_raise(m, (struct alarm){"supply/foreign-index", NULL, NULL, "from", host, host});
}

static void fetch_package(struct machine *m, const struct installer *installer, struct slice specification)
{
    struct package package;
    if (slice_contains(specification, HOLE) || slice_span(specification, ".[") ||
        !packages_parse(m->arena, installer->type, specification, &package))
        return;
    machine_capability(m, CAPABILITY_FETCH, slice_of(packages_locator(m->arena, &package)));
    struct site site = machine_site(m);
    packages_check(m->scan, site.text, site.span, &package);
    if (installer->verbs && m->frame.unit->collects)
        packages_depend(m->scan, site.text, site.span, &package, DEPENDENCY_DOCUMENTED);
    if (!installer->verbs && !package.version.len && m->frame.unit->collects)
        machine_raise(m, (struct alarm){"supply/unpinned-runner", NULL, NULL, "runs", package.name, {0}});
}

void program_install(struct machine *m, const struct program *program)
{
    const struct installer *installer = installers;
    while (installer < installers + COUNT_OF(installers) - 1 && !slice_among(program->name, installer->programs))
        installer++;
    bool installing = !installer->verbs;
    for (size_t i = 0; i < program->arguments.count; i++) {
        struct slice word = program->arguments.items[i]->text, option, value;
        struct slice next = i + 1 < program->arguments.count ? program->arguments.items[i + 1]->text : SLICE("");
        bool attached = slice_cut(word, '=', &option, &value);
        if (slice_among(option, INDEX_OPTIONS " registry global.index-url")) {
            check_index(m, attached ? value : next);
            i += !attached;
        } else if (slice_starts(word, "-")) {
            i += slice_among(word, VALUE_OPTIONS);
        } else if (!installing) {
            if (!slice_among(word, "pip tool global config set") && !slice_among(word, installer->verbs))
                return;
            installing = slice_among(word, installer->verbs);
        } else {
            fetch_package(m, installer, word);
            if (!installer->verbs || (i > 0 && slice_among(program->arguments.items[i - 1]->text, "dlx exec x")))
                return;
        }
    }
}
