/* The whole terminal: keys in, and pages out. A page is written through `struct output`, so its text is inert. */
#pragma once

#include "cli/output/output.h"

enum {
    KEY_GONE = -1,
    KEY_INTERRUPT = 3,
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_UP = 256,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_RESIZE,
    KEY_OTHER
};

struct page {
    struct output out;
    char *text;
    size_t len;
};
/* As wide as the terminal is now. */
void page_open(struct page *page);
void page_close(struct page *page);
#define AUTO_PAGE CLEANUP(page_close) struct page
/* What was written so far, in rows. Long lines are `wrapped`, or else end in an ellipsis. */
struct slices page_rows(struct arena *arena, struct page *page, bool wrapped);

/* The terminal is put back at screen_leave(), and when a signal ends the program. */
MUST_CHECK bool screen_enter(struct error *err);
void screen_leave(void);
size_t screen_height(void);

/* Fills the screen with `rows` from `first` on, above one last row. */
void screen_draw(const struct slices *rows, size_t first, enum style style, const char *last_row);
/* A byte, or one of the codes above. */
int screen_key(void);
/* A line, typed on the last row. NULL if the user backs out. */
const char *screen_ask(struct arena *arena, const char *question, const char *suggestion);
/* Lets the user scroll and search through the page, starting near the first row that has `mark`, which may be NULL. Tab
 * goes to the next. */
void screen_browse(struct page *page, const char *title, const char *mark);
