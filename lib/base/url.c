#include "lib/base/url.h"

struct url url_split(struct slice text)
{
    size_t mark = slice_find(text, SLICE("://"));
    struct url url = {.scheme = slice_range(text, 0, mark == SLICE_NONE ? 0 : mark + strlen("://"))};
    text = slice_from(text, url.scheme.len);
    struct slice authority = slice_range(text, 0, slice_span_until(text, "/?#")), login;
    url.rest = slice_from(text, authority.len);
    /* Some clients end the host at a backslash, and some do not, so neither side of the "@" is sure to be it. */
    if (!slice_cut_last(authority, '@', &login, &url.host) || slice_contains(login, "\\"))
        url.host = authority;
    return url;
}
