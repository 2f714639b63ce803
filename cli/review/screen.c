#include "cli/review/screen.h"

#include "lib/base/terminal.h"
#include "lib/base/utf8.h"

#include <errno.h>

#include <signal.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, with no cursor, and with pasted text marked so that it is never taken for keys. */
#define ENTER "\033[?1049h\033[?25l\033[?2004h"
#define LEAVE "\033[?2004l\033[?25h\033[?1049l"
#define RESET "\033[0m"

enum { SEQUENCE_MILLISECONDS = 30, WRAP_INDENT = 8, ERASE_LINE = 21 };

static struct termios saved;
static bool is_pasting;

void screen_leave(void)
{
    ssize_t written = write(STDOUT_FILENO, LEAVE, sizeof LEAVE - 1);
    (void)written;
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved);
}

static void on_signal(int number)
{
    if (number == SIGWINCH) /* only so that a read ends */
        return;
    screen_leave(); /* NOLINT(bugprone-signal-handler,cert-sig30-c): write() and tcsetattr() are safe here */
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

bool screen_enter(struct error *err)
{
    if (tcgetattr(STDIN_FILENO, &saved) != 0)
        return fail_errno(err, "reading the terminal's settings");
    struct termios raw = saved;
    cfmakeraw(&raw);
    const int signals[] = {SIGWINCH, SIGTERM, SIGHUP, SIGINT};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    return (tcsetattr(STDIN_FILENO, TCSAFLUSH, &raw) == 0 && fputs(ENTER, stdout) >= 0) ||
           fail_errno(err, "setting up the terminal");
}

size_t screen_height(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row >= 4 ? size.ws_row : 24;
}

void page_open(struct page *page)
{
    *page = (struct page){.out = {.colour = terminal_wants_colour(STDOUT_FILENO),
                                  .width = terminal_columns(STDOUT_FILENO),
                                  .defangs = true}};
    page->out.stream = open_memstream(&page->text, &page->len);
    if (!page->out.stream)
        arena_out_of_memory();
}

void page_close(struct page *page)
{
    if (page->out.stream)
        (void)fclose(page->out.stream);
    free(page->text);
}

/* Moves what fits in `columns` from `*line`. `*style` is the style in force, before and after. */
static void take_row(struct buffer *row, struct slice *line, size_t columns, struct slice *style)
{
    buffer_add(row, *style);
    for (struct slice piece; line->len; buffer_add(row, piece)) {
        struct slice rest = *line;
        size_t width = slice_starts(rest, "\033") ? 0 : utf8_width(utf8_next(&rest));
        if (width > columns)
            break;
        columns -= width;
        slice_take(line, rest.len < line->len ? line->len - rest.len : slice_span_until(*line, "m") + 1, &piece);
        *style = slice_starts(piece, "\033") ? piece : *style;
    }
}

/* How much of `line` makes a row that ends with a word, if one ends near the edge. */
static size_t row_length(struct slice line, size_t columns)
{
    AUTO_ARENA *arena = arena_open();
    struct slice rest = line, start, word;
    take_row(&(struct buffer){.arena = arena}, &rest, columns, &(struct slice){"", 0});
    struct slice fits = slice_range(line, 0, line.len - rest.len);
    return rest.len && slice_cut_last(fits, ' ', &start, &word) && word.len < columns / 3 ? start.len + 1 : fits.len;
}

struct slices page_rows(struct arena *arena, struct page *page, bool wrapped)
{
    struct slices rows = {0};
    size_t width = terminal_columns(STDOUT_FILENO);
    (void)fflush(page->out.stream);
    for (struct slice rest = {page->text, page->len}, line; slice_next(&rest, '\n', &line);) {
        struct slice style = SLICE("");
        for (size_t indent = 0; !indent || (wrapped && line.len); indent = WRAP_INDENT) {
            struct buffer row = {.arena = arena};
            buffer_repeat(&row, ' ', indent);
            size_t columns = width - indent - 1;
            struct slice part = slice_range(line, 0, wrapped ? row_length(line, columns) : line.len);
            line = slice_from(line, part.len);
            take_row(&row, &part, columns, &style);
            buffer_printf(&row, "%s%s", part.len ? "…" : "", style.len ? RESET : "");
            LIST_PUSH(arena, &rows, buffer_slice(&row));
        }
    }
    return rows;
}

static void draw_last_row(enum style style, const char *text)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_PAGE page;
    page_open(&page);
    output_text(&page.out, style, "%s ", text);
    struct slices rows = page_rows(arena, &page, false);
    (void)printf("\033[%zu;1H\033[K%.*s", screen_height(), SLICE_ARGS(rows.count ? rows.items[0] : SLICE("")));
    (void)fflush(stdout);
}

void screen_draw(const struct slices *rows, size_t first, enum style style, const char *last_row)
{
    for (size_t i = 0, height = screen_height(); i + 1 < height; i++)
        (void)printf("\033[%zu;1H\033[K%.*s", i + 1,
                     SLICE_ARGS(first + i < rows->count ? rows->items[first + i] : SLICE("")));
    draw_last_row(style, last_row);
}

static int read_byte(int milliseconds)
{
    unsigned char byte;
    fd_set keyboard; /* macOS's poll() does not take terminals */
    FD_ZERO(&keyboard);
    FD_SET(STDIN_FILENO, &keyboard);
    struct timeval most = {.tv_usec = (suseconds_t)milliseconds * 1000};
    int ready = select(STDIN_FILENO + 1, &keyboard, NULL, NULL, milliseconds < 0 ? NULL : &most);
    if (ready <= 0)
        return ready < 0 && errno == EINTR ? KEY_RESIZE : KEY_OTHER;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_GONE;
}

static int read_key(void)
{
    static const struct {
        const char *sequences;
        int key;
    } keys[] = {{"[A OA", KEY_UP},      {"[B OB", KEY_DOWN},     {"[5~", KEY_PAGE_UP},
                {"[6~", KEY_PAGE_DOWN}, {"[H OH [1~", KEY_HOME}, {"[F OF [4~", KEY_END}};
    char text[8];
    size_t len = 0;
    int byte = read_byte(-1);
    if (byte != KEY_ESCAPE)
        return byte == '\n' ? KEY_ENTER : byte;
    while (len < sizeof text && (len < 2 || text[len - 1] < '@') && (byte = read_byte(SEQUENCE_MILLISECONDS)) > 0 &&
           byte < KEY_UP)
        text[len++] = (char)byte;
    struct slice sequence = {text, len};
    is_pasting = slice_is(sequence, "[200~") || (is_pasting && !slice_is(sequence, "[201~"));
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (slice_among(sequence, keys[i].sequences))
            return keys[i].key;
    return len ? KEY_OTHER : KEY_ESCAPE;
}

int screen_key(void)
{
    int key = read_key();
    return is_pasting && key != KEY_GONE ? KEY_OTHER : key;
}

const char *screen_ask(struct arena *arena, const char *question, const char *suggestion)
{
    struct buffer answer = {.arena = arena};
    buffer_add_text(&answer, suggestion);
    for (bool is_suggested = true;;) {
        struct slice shown = buffer_slice(&answer);
        size_t width = terminal_columns(STDOUT_FILENO), room = width - MIN(width - 8, strlen(question) + 4);
        shown = slice_from(shown, utf8_prefix(shown, utf8_count(shown) - MIN(utf8_count(shown), room)).len);
        draw_last_row(STYLE_BOLD, arena_printf(arena, "%s %.*s_", question, SLICE_ARGS(shown)));
        int key = read_key();
        key = is_pasting && key == KEY_ENTER ? ' ' : key;
        if (key == KEY_ENTER)
            return buffer_string(&answer);
        if (key == KEY_ESCAPE || key == KEY_INTERRUPT || key == KEY_GONE)
            return NULL;
        bool erases = key == '\b' || key == 127, types = key >= ' ' && key < KEY_UP && !erases;
        /* Typing replaces a suggestion, unless it goes on with a space or a comma. */
        if (key == ERASE_LINE || (is_suggested && types && !strchr(" ,.;", key)))
            answer.len = 0;
        while (erases && answer.len && (answer.bytes[--answer.len] & 0xC0) == 0x80)
            continue;
        buffer_repeat(&answer, (char)key, types);
        is_suggested = is_suggested && key >= KEY_UP;
    }
}

static size_t find_row(struct arena *arena, const struct slices *rows, size_t from, const char *text)
{
    for (size_t i = from; text && *text && i < rows->count; i++)
        if (strcasestr(arena_copy(arena, rows->items[i]).ptr, text))
            return i;
    return SLICE_NONE;
}

void screen_browse(struct page *page, const char *title, const char *mark)
{
    AUTO_ARENA *arena = arena_open();
    struct slices rows = page_rows(arena, page, true);
    size_t found = find_row(arena, &rows, 0, mark),
           first = found == SLICE_NONE ? 0 : found - MIN(found, screen_height() / 3);
    const char *wanted = NULL;
    for (int key = 0; key != 'q' && key != KEY_ESCAPE && key != KEY_ENTER && key != KEY_INTERRUPT && key != KEY_GONE;) {
        size_t height = screen_height() - 1, last = rows.count - MIN(rows.count, height);
        first = MIN(first, last);
        screen_draw(
            &rows, first, STYLE_CHOSEN,
            arena_printf(arena, "q back  space more  / find  %zu%%  %s", last ? 100 * first / last : 100, title));
        key = screen_key();
        rows = key == KEY_RESIZE ? page_rows(arena, page, true) : rows;
        wanted = key == '/' ? screen_ask(arena, "Find:", "") : wanted;
        found = key == '/' || key == 'n' || key == '\t'
                    ? find_row(arena, &rows, first + (key != '/'), key == '\t' ? mark : wanted)
                    : SLICE_NONE;
        first += key == 'j' || key == KEY_DOWN ? 1 : key == ' ' || key == KEY_PAGE_DOWN ? height - 1 : 0;
        first -= MIN(first, key == 'k' || key == KEY_UP ? 1 : key == 'b' || key == KEY_PAGE_UP ? height - 1 : 0);
        first = found != SLICE_NONE             ? found
                : key == 'g' || key == KEY_HOME ? 0
                : key == 'G' || key == KEY_END  ? last
                                                : first;
    }
}
