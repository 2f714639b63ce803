/* `audit`: every action that the registry has recorded. */
#include "cli/command.h"
#include "lib/base/clock.h"
#include "lib/base/json.h"
#include "lib/base/terminal.h"
#include "registry/admin.h"

/* A spreadsheet takes a cell that starts with one of these signs for a formula, also after spaces. */
static void add_cell(struct buffer *line, const char *text)
{
    struct slice safe = slice_of(terminal_safe(line->arena, text));
    bool is_formula = slice_span(slice_from(safe, slice_span(safe, " ")), "=+-@") ||
                      (unsigned char)slice_at(safe, 0) == 0xEF; /* their full-width forms */
    buffer_printf(line, "%s\"%s", line->len ? "," : "", is_formula ? "'" : "");
    for (size_t i = 0; i < safe.len; i++) {
        buffer_repeat(line, safe.ptr[i], safe.ptr[i] == '"' ? 2 : 1);
        /* Where the separator is a semicolon, some spreadsheets start a new cell there in spite of the quotes. */
        if (safe.ptr[i] == ';' && slice_span(slice_strip(slice_from(safe, i + 1), " \""), "=+-@"))
            buffer_add_byte(line, '\'');
    }
    buffer_add_byte(line, '"');
}

static void print_record(const struct invocation *invocation, const struct audit_record *record)
{
    AUTO_ARENA *arena = arena_open();
    const struct audit_entry *entry = &record->entry;
    const char *cells[] = {entry->time, entry->actor, entry->action, record->skill, record->id, entry->reason};
    struct buffer line = {.arena = arena};
    if (invocation->format == FORMAT_CSV) {
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            add_cell(&line, cells[i]);
        output_line(&invocation->out, "%s", buffer_string(&line));
        return;
    }
    invocation_tell(
        invocation,
        json_pack("{s:i, s:I, s:o, s:o, s:o, s:o, s:o, s:o}", "schema", 1, "number", (json_int_t)record->number, "time",
                  json_text(entry->time), "actor", json_text(entry->actor), "action", json_text(entry->action), "skill",
                  json_text(record->skill), "id", json_text(record->id), "reason", json_text(entry->reason)),
        "%s  %s  %s%s%s%s%s", entry->time, entry->actor, entry->action, record->skill ? " " : "",
        record->skill ? record->skill : "", entry->reason ? ": " : "", entry->reason ? entry->reason : "");
}

bool command_audit(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *since = invocation_option(invocation, OPTION_SINCE);
    int64_t first = since ? clock_parse(arena_printf(invocation->arena, "%sT00:00:00Z", since)) : 0;
    if (since && !first)
        return fail(err, ERROR_USAGE, "--since takes a day such as 2026-01-31, not '%s'", since);
    if (!invocation_open_registry(invocation, &registry, err))
        return false;
    if (!registry_exists(registry))
        return fail(err, ERROR_NOT_FOUND, "there is no registry in %s", registry_location(registry));
    for (uint64_t after = 0;;) {
        AUTO_ARENA *arena = arena_open();
        struct audit_records page;
        if (!registry_audit_page(registry, arena, after, &page, err))
            return false;
        if (!after && invocation->format == FORMAT_CSV)
            output_line(&invocation->out, "time,actor,action,skill,id,reason");
        LIST_EACH (record, &page)
            if (clock_parse(record->entry.time) >= first)
                print_record(invocation, record);
        if (page.count < AUDIT_RECORDS_A_PAGE || LIST_LAST(&page)->number <= after)
            return true;
        after = LIST_LAST(&page)->number;
    }
}
