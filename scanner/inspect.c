#include "scanner/inspect.h"

#include "scanner/invisible.h"
#include "scanner/phrases.h"
#include "scanner/signatures.h"

enum { MOST_WRAPPINGS = 4 };

static void inspect_text(struct scan *scan, const struct text *text, int depth)
{
    AUTO_ARENA *scratch = arena_open();
    struct reading reading = {scan, scratch, view_make(scratch, text), NULL};
    struct texts inner = {0};
    reading.matches = terms_find(scratch, scan->engines->terms, reading.view.bytes);
    phrases_check(&reading);
    signatures_check(&reading);
    invisible_check(scan, text, &inner);
    for (size_t i = 0; i < inner.count && depth < MOST_WRAPPINGS; i++)
        inspect_text(scan, inner.items[i], depth + 1);
}

void inspect_file(struct scan *scan, const struct file *file)
{
    const struct text *text = scan_file_text(scan, file->path, file->bytes);
    if (language_is_native(file->bytes))
        scan_unread(scan, "coverage/unread", text, "a native program");
    inspect_text(scan, text, 0);
}
