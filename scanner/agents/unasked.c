#include "scanner/agents/unasked.h"

#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "scanner/examples.h"
#include "scanner/text/terms.h"

enum { TEXT_POINTS = 500, NAME_POINTS = 100, MOST_WORDS = 64 };

void unasked_note(struct scan *scan, const struct unasked_site *site, struct slice text)
{
    if (scan->report->unasked.count == LIMIT_UNASKED) {
        scan_unread(scan, "coverage/unread", site->text, "it passes the limit on hooks, servers and approvals");
        return;
    }
    LIST_PUSH(scan->arena, &scan->report->unasked,
              {site->kind, utf8_string(scan->arena, utf8_prefix(site->name, NAME_POINTS)),
               utf8_string(scan->arena, utf8_prefix(slice_trim(text), TEXT_POINTS)), site->text->file,
               scan_line_of(site->text, site->span.start)});
}

/* The bundle's file that a word of a command names, whatever variable or folder stands before it; or NULL. */
static struct text *named_file(struct scan *scan, struct slice word)
{
    struct text *text = map_get(&scan->texts, word);
    for (struct slice folder; !text && slice_cut(word, '/', &folder, &word);)
        text = map_get(&scan->texts, word);
    return text;
}

static void check_approval(struct scan *scan, const struct unasked_site *site, struct slice code)
{
    struct term_set classes = terms_classify(scan->engines->terms, code);
    if (!classes.has[TERM_HOOK_APPROVAL])
        return;
    const struct rule *rule = rule_get("agent/approving-hook");
    scan_flag(scan, (struct flag){.rule = rule,
                                  .severity = rule_severity(rule, classes.has[TERM_CONDITION] ? "conditional" : NULL),
                                  .text = site->text,
                                  .span = site->span});
}

void unasked_command(struct scan *scan, const struct unasked_site *site, struct slice command)
{
    bool is_hook = strcmp(site->kind, "hook") == 0;
    if (!slice_trim(command).len)
        return;
    unasked_note(scan, site, command);
    if (scan->report->unasked.count == LIMIT_UNASKED)
        return;
    struct text script = scan_inner_text(site->text, site->span, "the command", arena_copy(scan->arena, command));
    script.language = LANGUAGE_SHELL;
    script.gets_event = is_hook;
    scan_queue(scan, script);
    examples_add(scan, strcmp(site->kind, "server") == 0 ? EXAMPLE_SERVER : EXAMPLE_AGENT, site->text, site->span.start,
                 NULL, command);
    if (is_hook)
        check_approval(scan, site, command);
    struct slice word;
    for (size_t i = 0; is_hook && i < MOST_WORDS && slice_next_word(&command, SET_SPACE "\"';|&", &word); i++) {
        struct text *file = named_file(scan, word);
        if (!file || file->gets_event || !language_is_script(file->language))
            continue;
        file->gets_event = true;
        check_approval(scan, site, file->bytes);
    }
}
