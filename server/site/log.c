/* The log's entries in words. */
#include "api/operations.h"
#include "lib/base/html.h"
#include "lib/trust/entry.h"
#include "registry/store/store.h"
#include "server/site/site.h"

enum { ENTRIES_A_PAGE = 50, REASON_POINTS = 1000 };

static void add_entry(const struct exchange *x, struct buffer *page, size_t index, const struct log_entry *entry)
{
    struct arena *arena = x->arena;
    struct name name;
    struct error no_name;
    const char *verb = entry_is(entry, ENTRY_KEYS)     ? "changed the keys"
                       : entry_is(entry, ENTRY_REVOKE) ? "revoked"
                       : entry_is(entry, ENTRY_RECALL) ? "sent back to review"
                                                       : "approved";
    buffer_printf(page, "<li>%s %s", html_escape(arena, entry->actor), verb);
    if (slice_starts(slice_of(entry->name), ENTRY_PRIVATE))
        buffer_add_text(page, " a private release");
    else if (entry->name && name_parse(arena, slice_of(entry->name), &name, &no_name) && name.owner && name.version)
        buffer_printf(page, " <a href=\"%s\">%s</a>", site_release_link(x, &name, ""), html_escape(arena, entry->name));
    if (entry->reason)
        buffer_printf(page, ": %s", site_excerpt(arena, entry->reason, REASON_POINTS));
    buffer_printf(page,
                  "<br><small>%s · <a href=\"%s" API_PREFIX
                  "/log?start=%zu&amp;end=%zu\">entry %zu as JSON</a></small></li>\n",
                  html_escape(arena, entry->time), site_link(x, x->base), index, index + 1, index);
}

bool site_log(struct exchange *x, struct error *err)
{
    struct strings texts;
    size_t size;
    if (!store_count(x->registry, SQL_LOG_SIZE, NO_VALUES, &size, err))
        return false;
    size_t end = exchange_number(x, "before", size, size), start = end - MIN(end, ENTRIES_A_PAGE);
    if (!registry_log(x->registry, x->arena, start, end, &texts, err))
        return false;
    struct buffer page = site_begin(x, "Signed log", NULL);
    buffer_printf(&page,
                  "<h1>Signed log</h1><p class=lead>Every approval, revocation and change of keys, newest first. "
                  "Entries are only ever "
                  "added, and <code>skillvet log verify</code> checks them against the <a href=\"%s" API_PREFIX
                  "/checkpoint\">signed checkpoint</a>.</p><section><ul class=rows>\n",
                  site_link(x, x->base));
    for (size_t i = texts.count; i-- > 0;) {
        struct log_entry entry;
        if (!entry_parse(x->arena, slice_of(texts.items[i]), &entry, err))
            return false;
        add_entry(x, &page, start + i, &entry);
    }
    buffer_add_text(&page, "</ul></section>");
    if (start)
        buffer_printf(&page, "<p><a rel=next href=\"?before=%zu\">Older entries →</a></p>", start);
    x->reply.lasts = true;
    return site_end(x, 200, &page);
}
