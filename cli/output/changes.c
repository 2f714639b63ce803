#include "cli/output/changes.h"

#include "lib/base/diff.h"
#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "lib/skill/report_json.h"
#include "lib/trust/attestation.h"

static struct findings findings_only_in(struct arena *arena, const struct findings *these,
                                        const struct findings *others)
{
    struct findings only = {0};
    struct map known = {0};
    LIST_EACH (finding, others)
        map_add(arena, &known,
                slice_of(arena_printf(arena, "%d%s", finding->severity, finding_fingerprint(arena, NULL, finding))));
    LIST_EACH (finding, these)
        if (!map_get(&known, slice_of(arena_printf(arena, "%d%s", finding->severity,
                                                   finding_fingerprint(arena, NULL, finding)))))
            LIST_PUSH(arena, &only, *finding);
    return only;
}

bool changes_signed_capabilities(struct registry *registry, struct arena *arena, const struct submission *submission,
                                 struct capabilities *out, struct error *err)
{
    struct releases releases;
    struct public_key root;
    struct slice text;
    struct keylist keys;
    if (!registry_releases_of(registry, arena, &submission->digest, &releases, err) ||
        !registry_trust(registry, arena, &root, &text, err) || !keylist_verify(arena, text, &root, &keys, err))
        return false;
    LIST_EACH (release, &releases) {
        struct attestation attestation;
        if (strcmp(release->submission, submission->id) != 0)
            continue;
        if (!attestation_read(arena, release->attestation, &keys, &(struct envelope){0}, &attestation, err))
            return false;
        *out = attestation.capabilities;
    }
    return true;
}

bool changes_read(struct registry *registry, const struct review_details *d, struct changes *out, struct error *err)
{
    struct arena *arena = d->arena;
    struct report before = {0};
    const struct bundle *old = d->earlier;
    if (d->background.baseline_kind && !registry_report(registry, arena, &d->background.baseline, &before, err))
        return false;
    /* A release is compared as it was approved, so that what a reviewer denied shows as new again. */
    if (d->background.baseline_kind && d->background.baseline.was_released &&
        !changes_signed_capabilities(registry, arena, &d->background.baseline, &before.capabilities, err))
        return false;
    *out = (struct changes){
        .new_capabilities = capabilities_only_in(arena, &d->report.capabilities, &before.capabilities),
        .removed_capabilities = capabilities_only_in(arena, &before.capabilities, &d->report.capabilities),
        .new_findings = findings_only_in(arena, &d->report.findings, &before.findings),
        .removed_findings = findings_only_in(arena, &before.findings, &d->report.findings),
    };
    LIST_EACH (file, bundle_files(d->bundle)) {
        const struct file *was = old ? bundle_find(old, slice_of(file->path)) : NULL;
        if (!was || !slice_equal(was->bytes, file->bytes))
            LIST_PUSH(arena, &out->files, {file->path, was, file});
    }
    LIST_EACH (file, old ? bundle_files(old) : bundle_files(d->bundle))
        if (!bundle_find(d->bundle, slice_of(file->path)))
            LIST_PUSH(arena, &out->files, {file->path, file, NULL});
    return true;
}

static const char *change_name(const struct file_change *change)
{
    return !change->before ? "added" : !change->after ? "removed" : "changed";
}

const char *changes_summary(struct arena *arena, const struct changes *c)
{
    size_t capabilities = c->new_capabilities.count, findings = c->new_findings.count;
    const char *files = c->files.count == 1
                            ? arena_printf(arena, "%s %s", c->files.items[0].path, change_name(c->files.items))
                        : c->files.count ? arena_printf(arena, "%zu files differ", c->files.count)
                                         : "the same files";
    return arena_printf(arena, "%zu new capabilit%s, %zu new finding%s, %s", capabilities,
                        capabilities == 1 ? "y" : "ies", findings, plural(findings), files);
}

static bool lines_of(struct arena *arena, const struct file_change *change, struct diff_lines *out, struct error *err)
{
    *out = (struct diff_lines){0};
    if (!review_details_is_text(change->after ? change->after : change->before))
        return true;
    return diff_texts(arena, change->before ? change->before->bytes : SLICE(""),
                      change->after ? change->after->bytes : SLICE(""), out, err);
}

static void print_signed(const struct output *out, char sign, const struct strings *capabilities,
                         const struct findings *findings)
{
    enum style style = sign == '+' ? STYLE_WARNING : STYLE_FAINT;
    LIST_EACH (capability, capabilities) {
        output_text(out, style, "%c capability %s", sign, *capability);
        output_newline(out);
    }
    LIST_EACH (finding, findings) {
        output_text(out, style, "%c finding    %s:%zu: %s: %s [%s]", sign, finding->place.file, finding->place.line,
                    severity_name(finding->severity), finding->message, finding->rule);
        output_newline(out);
    }
}

static const char *heading(const struct review_details *d)
{
    const struct background *b = &d->background;
    const char *name = name_format(d->arena, &d->submission.name), *other = name_format(d->arena, &b->baseline.name);
    if (b->baseline_kind == BASELINE_NONE)
        return arena_printf(d->arena, "%s is a first version and copies nothing, so all of it is new", name);
    if (b->baseline_kind == BASELINE_BEFORE_RESCAN)
        return arena_printf(d->arena, "%s against its report when it was approved", name);
    return arena_printf(d->arena, "%s against %s%s (%s)", name,
                        b->baseline_kind == BASELINE_COPY ? "its nearest copy, " : "", other,
                        state_name(b->baseline.state));
}

bool changes_print(const struct output *out, const struct review_details *d, const struct changes *c, struct error *err)
{
    output_text(out, STYLE_BOLD, "%s", heading(d));
    output_newline(out);
    output_line(out, "%s", changes_summary(d->arena, c));
    print_signed(out, '+', &c->new_capabilities, &c->new_findings);
    print_signed(out, '-', &c->removed_capabilities, &c->removed_findings);
    LIST_EACH (change, &c->files) {
        AUTO_ARENA *arena = arena_open();
        struct diff_lines lines;
        if (!lines_of(arena, change, &lines, err))
            return false;
        output_newline(out);
        output_text(out, STYLE_BOLD, "%s %s%s", change_name(change), change->path,
                    lines.count || !change->after
                        ? ""
                        : arena_printf(arena, " (%zu bytes, not text)", change->after->bytes.len));
        output_newline(out);
        LIST_EACH (line, &lines) {
            enum style style = line->kind == '+'   ? STYLE_GOOD
                               : line->kind == '-' ? STYLE_BAD
                               : line->kind == '@' ? STYLE_FAINT
                                                   : STYLE_PLAIN;
            slice_take_suffix(&line->text, "\r");
            output_text(out, style, "%c", line->kind);
            output_bytes(out, style, line->text);
            output_newline(out);
        }
    }
    return true;
}

static json_t *findings_to_json(const struct review_details *d, const struct findings *findings)
{
    json_auto_t *json = report_to_json(&(struct report){.name = d->report.name, .findings = *findings});
    return json_incref(json_object_get(json, "findings"));
}

bool changes_print_json(const struct output *out, const struct review_details *d, const struct changes *c,
                        struct error *err)
{
    static const char *const kinds[] = {NULL, "release", "earlier", "copy", "before-rescan"};
    json_auto_t *files = json_array();
    LIST_EACH (change, &c->files) {
        struct diff_lines lines;
        struct buffer patch = {.arena = d->arena};
        if (!lines_of(d->arena, change, &lines, err))
            return false;
        LIST_EACH (line, &lines)
            buffer_printf(&patch, "%c%s\n", line->kind, utf8_string(d->arena, line->text));
        json_array_append_new(files, json_pack("{s:o, s:s, s:o}", "file", json_text(change->path), "change",
                                               change_name(change), "patch",
                                               json_text(lines.count ? buffer_string(&patch) : NULL)));
    }
    const struct background *b = &d->background;
    output_json(out, json_pack("{s:i, s:s, s:o, s:s?, s:o, s:o, s:o, s:o, s:O}", "schema", 1, "id", d->submission.id,
                               "compared_with", json_text(b->baseline_kind ? b->baseline.id : NULL), "relation",
                               kinds[b->baseline_kind], "new_capabilities", json_texts(&c->new_capabilities),
                               "removed_capabilities", json_texts(&c->removed_capabilities), "new_findings",
                               findings_to_json(d, &c->new_findings), "removed_findings",
                               findings_to_json(d, &c->removed_findings), "files", files));
    return true;
}
