#include "cli/review/review_details.h"

#include "client/shadow.h"
#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "lib/skill/language.h"

bool review_details_read_status(struct arena *arena, struct registry *registry, const char *id,
                                struct review_details *out, struct error *err)
{
    *out = (struct review_details){.arena = arena};
    return registry_submission(registry, arena, id, &out->submission, err) &&
           registry_report(registry, arena, &out->submission, &out->report, err) &&
           registry_history(registry, arena, id, &out->history, err);
}

bool review_details_read(struct arena *arena, struct registry *registry, const char *id, struct review_details *out,
                         struct error *err)
{
    return review_details_read_status(arena, registry, id, out, err) &&
           registry_background(registry, arena, &out->submission, &out->report, &out->background, err) &&
           registry_bundle(registry, arena, &out->submission.digest, &out->bundle, err) &&
           (!out->background.baseline_kind ||
            registry_bundle(registry, arena, &out->background.baseline.digest, &out->earlier, err)) &&
           (out->background.baseline_kind != BASELINE_EARLIER ||
            registry_history(registry, arena, out->background.baseline.id, &out->earlier_history, err));
}

static void add_part(struct buffer *list, const char *part)
{
    buffer_printf(list, "%s%s", list->len ? ", " : "", part);
}

static struct fact owner_fact(const struct review_details *d)
{
    const struct background *b = &d->background;
    const char *const words[] = {"published", "rejected", "blocked", "revoked"};
    const size_t counts[] = {b->published, b->rejected, b->blocked, b->revoked};
    struct buffer record = {.arena = d->arena};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (counts[i])
            add_part(&record, arena_printf(d->arena, "%zu %s", counts[i], words[i]));
    return (struct fact){"owner",
                         arena_printf(d->arena, "%s%s: %s; sent %.10s", d->submission.name.owner,
                                      d->submission.is_unverified ? " (unverified)" : "",
                                      record.len ? buffer_string(&record) : "nothing decided before",
                                      d->submission.submitted),
                         b->rejected || b->blocked || b->revoked};
}

static struct fact origin_fact(const struct review_details *d)
{
    const struct origin *origin = &d->report.origin;
    struct buffer text = {.arena = d->arena};
    if (d->submission.is_unverified || origin->slug)
        buffer_printf(&text, "by %s from %s", d->submission.submitter,
                      origin->registry ? origin->registry : d->report.source);
    if (origin->changes == CHANGES_MADE)
        buffer_printf(&text, "; an edited copy of %s/%s", origin->owner ? origin->owner : "?",
                      origin->slug ? origin->slug : "?");
    if (text.len && origin->published)
        buffer_printf(&text, "; published there %.10s", origin->published);
    return (struct fact){"imported", buffer_string(&text), false};
}

static struct fact size_fact(const struct review_details *d)
{
    size_t bytes = bundle_size(d->bundle), files = bundle_files(d->bundle)->count;
    const char *obstacle = NULL;
    LIST_EACH (finding, &d->report.findings)
        if (slice_among(slice_of(finding->rule),
                        "manifest/not-loaded manifest/no-frontmatter manifest/invalid-frontmatter"))
            obstacle = finding->message;
    return (struct fact){"size",
                         arena_printf(d->arena, "%zu file%s, %zu script%s, %zu KB; %s", files, plural(files),
                                      d->report.scripts, plural(d->report.scripts), (bytes + 1023) / 1024,
                                      obstacle ? "OpenClaw will NOT load it"
                                      : bundle_is_plugin(d->bundle)
                                          ? "a plugin"
                                          : arena_printf(d->arena, "loads as \"%s\"", d->report.name)),
                         obstacle != NULL};
}

static struct fact tags_fact(const struct review_details *d)
{
    static const char *const words[][2] = {
        {"outside-code", "outside code"}, {"agent-secrets", "reads the agent's secrets"},
        {"moves-money", "moves money"},   {"third-party-upload", "uploads to a third party"},
        {"runs-unasked", "runs unasked"}, {"prose-only", "prose only"}};
    struct buffer text = {.arena = d->arena};
    struct strings tags = report_tags(d->arena, &d->report);
    LIST_EACH (tag, &tags)
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (strcmp(*tag, words[i][0]) == 0)
                add_part(&text, words[i][1]);
    return (struct fact){"tags", buffer_string(&text), !slice_is(buffer_slice(&text), "prose only")};
}

/* Either what it runs unasked or what it approves. The whole report has each with its place. */
static struct fact unasked_fact(const struct review_details *d, bool of_approvals)
{
    struct buffer text = {.arena = d->arena};
    struct map seen = {0};
    LIST_EACH (unasked, &d->report.unasked)
        if ((strcmp(unasked->kind, UNASKED_APPROVAL) == 0) == of_approvals &&
            map_add(d->arena, &seen, slice_of(unasked->text)))
            add_part(&text, of_approvals ? unasked->text
                                         : arena_printf(d->arena, "%s %s", unasked->kind,
                                                        *unasked->name ? unasked->name : unasked->text));
    return (struct fact){of_approvals ? "approves" : "unasked", buffer_string(&text), true};
}

static struct fact clash_fact(const struct review_details *d)
{
    struct buffer text = {.arena = d->arena};
    if (shadow_is_bundled(d->report.name))
        add_part(&text, arena_printf(d->arena, "replaces OpenClaw's own \"%s\"", d->report.name));
    LIST_EACH (owner, &d->background.namesakes)
        add_part(&text, name_format(d->arena, &(struct name){*owner, d->submission.name.slug, NULL}));
    return (struct fact){"clashes", buffer_string(&text), true};
}

static struct fact baseline_fact(const struct review_details *d)
{
    const struct background *b = &d->background;
    const char *name = name_format(d->arena, &b->baseline.name);
    if (b->baseline_kind == BASELINE_COPY)
        return (struct fact){
            "copy of",
            arena_printf(d->arena, "%s (%s), %u%% alike%s", name, state_name(b->baseline.state), b->likeness,
                         b->copies > 1 ? arena_printf(d->arena, "; %zu copies in all", b->copies + 1) : ""),
            state_in(b->baseline.state, STATES(REJECTED) | STATES(BLOCKED) | STATES(REVOKED))};
    bool follows = b->baseline_kind == BASELINE_RELEASE || b->baseline_kind == BASELINE_EARLIER;
    return (struct fact){"follows",
                         follows ? arena_printf(d->arena, "%s (%s)", name, state_name(b->baseline.state)) : "", false};
}

/* What a reviewer asked for when they sent the earlier submission back. */
static struct fact request_fact(const struct review_details *d)
{
    const char *text = "";
    LIST_EACH (entry, &d->earlier_history)
        if (entry->reason && slice_among(slice_of(entry->action), "request-changes reject"))
            text = arena_printf(d->arena, "%s (%s)", entry->reason, entry->actor);
    return (struct fact){"answers", text, true};
}

static struct fact packages_fact(const struct review_details *d)
{
    struct buffer names = {.arena = d->arena};
    size_t locked = package_lock_list(d->arena, &d->report.lock).count;
    LIST_EACH (dependency, &d->report.dependencies)
        add_part(&names, arena_printf(d->arena, "%s%s", dependency->name,
                                      dependency->basis == DEPENDENCY_GUESSED ? " (a guess)" : ""));
    const char *state = locked ? arena_printf(d->arena, "%zu locked", locked) : "not locked, so stood in for";
    const char *missing =
        d->report.unresolved.count ? arena_printf(d->arena, ", %zu not installed", d->report.unresolved.count) : "";
    return (struct fact){"packages",
                         names.len ? arena_printf(d->arena, "%s%s: %s", state, missing, buffer_string(&names)) : "",
                         *missing};
}

struct facts review_details_facts(const struct review_details *d)
{
    struct facts facts = {0};
    const struct audit_entry *last = d->history.count > 1 && d->submission.waits ? LIST_LAST(&d->history) : NULL;
    const struct background *b = &d->background;
    struct fact all[] = {
        owner_fact(d),
        origin_fact(d),
        size_fact(d),
        tags_fact(d),
        unasked_fact(d, false),
        unasked_fact(d, true),
        clash_fact(d),
        {"private", d->submission.alias ? "only its owner and the reviewers see it" : "", false},
        packages_fact(d),
        baseline_fact(d),
        request_fact(d),
        {last ? last->action : "",
         last && last->reason ? arena_printf(d->arena, "%s: %s", last->actor, last->reason) : "", true},
        {"needs",
         d->submission.waits && d->submission.state != STATE_PUBLISHED && b->approvals_needed > 1
             ? arena_printf(d->arena, "%zu approvals; %s has given one", b->approvals_needed,
                            b->approvers.count ? b->approvers.items[0] : "nobody")
             : "",
         false},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (*all[i].text)
            LIST_PUSH(d->arena, &facts, all[i]);
    return facts;
}

json_t *review_details_background_to_json(const struct review_details *d)
{
    const struct background *b = &d->background;
    return json_pack("{s:{s:I, s:I, s:I, s:I}, s:o, s:I, s:o, s:I, s:o}", "owner_record", "published",
                     (json_int_t)b->published, "rejected", (json_int_t)b->rejected, "blocked", (json_int_t)b->blocked,
                     "revoked", (json_int_t)b->revoked, "namesakes", json_texts(&b->namesakes), "copies",
                     (json_int_t)b->copies, "compared_with", json_text(b->baseline_kind ? b->baseline.id : NULL),
                     "approvals_needed", (json_int_t)b->approvals_needed, "approvers", json_texts(&b->approvers));
}

bool review_details_is_text(const struct file *file)
{
    struct slice start = slice_range(file->bytes, 0, 4096);
    size_t odd = 0;
    for (struct slice rest = start; rest.len;)
        odd += utf8_next(&rest) < '\t';
    return odd * 8 <= start.len || language_is_script(language_of_file(slice_of(file->path), file->bytes)) ||
           slice_ends(slice_of(file->path), ".md");
}

void review_details_print_lines(const struct output *out, struct slice text, size_t first, size_t marked)
{
    struct slice line;
    if (first == 1)
        slice_take_prefix(&text, UTF8_BOM);
    for (size_t number = first; slice_next(&text, '\n', &line); number++) {
        bool is_marked = marked == number;
        slice_take_suffix(&line, "\r");
        output_text(out, is_marked ? STYLE_WARNING : STYLE_FAINT, "%5zu %c ", number, is_marked ? '>' : '|');
        output_bytes(out, is_marked ? STYLE_WARNING : STYLE_PLAIN, line);
        output_newline(out);
    }
}
