/* Gives the training scripts the windows that the scanner would judge, so that there is one tokenizer.
 *
 *     cut-windows VOCABULARY <TEXTS >WINDOWS
 *
 * Each line in is {"file", "text"}. Each line out lists its windows, as [start, end, [token...]] with byte
 * offsets. */
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "scanner/classifier/windows.h"

#include <stdio.h>

struct printer {
    struct view view;
    size_t count;
};

static void print_window(const struct window *window, void *context)
{
    struct printer *printer = context;
    struct span span = windows_source(&printer->view, window, 0, window->count - 1);
    printf("%s[%zu,%zu,[", printer->count++ ? "," : "", span.start, span.end);
    for (size_t i = 0; i < window->count; i++)
        printf("%s%u", i ? "," : "", window->tokens[i]);
    printf("]]");
}

static void print_windows(const struct vocabulary *vocabulary, const json_t *request)
{
    AUTO_ARENA *arena = arena_open();
    struct text text = {.file = json_get_text(arena, request, "file"),
                        .bytes = slice_of(json_get_text(arena, request, "text"))};
    text.language = language_of_file(slice_of(text.file), text.bytes);
    struct printer printer = {.view = view_make(arena, &text)};
    printf("[");
    windows_cut(vocabulary, &printer.view, print_window, &printer);
    printf("]\n");
}

int main(int argc, char **argv)
{
    AUTO_ARENA *arena = arena_open();
    struct error err;
    struct slice bytes;
    struct vocabulary *vocabulary = ARENA_NEW(arena, struct vocabulary);
    if (argc != 2 || !fs_read_file(arena, AT_FDCWD, argv[1], sizeof *vocabulary, &bytes, &err) ||
        bytes.len != sizeof *vocabulary) {
        (void)fprintf(stderr, "usage: cut-windows VOCABULARY <TEXTS >WINDOWS\n");
        return EXIT_FAILURE;
    }
    memcpy(vocabulary, bytes.ptr, bytes.len);
    for (;;) {
        json_auto_t *request = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL);
        if (!request)
            return feof(stdin) && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        print_windows(vocabulary, request);
    }
}
