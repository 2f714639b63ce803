/* Opens what holds other files or text, and queues the contents to be scanned. What will not open is marked as unread.
 */
#pragma once

#include "scanner/scan.h"

/* Any archive, and so any office document. */
void containers_open_archive(struct scan *scan, const struct text *text);
void containers_open_zlib(struct scan *scan, const struct text *text);
void containers_open_pdf(struct scan *scan, const struct text *text);
/* A picture's or other binary's strings, its compressed comments, and an archive appended to it. */
void containers_open_binary(struct scan *scan, const struct text *text);
/* A Jupyter notebook's code cells, as one Python script. */
void containers_open_notebook(struct scan *scan, const struct text *text);
