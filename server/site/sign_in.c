/* Signing in to the catalogue: a token is traded for a cookie, which is good only for reading. */
#include "lib/base/html.h"
#include "lib/base/url.h"
#include "registry/store/accounts.h"
#include "server/site/site.h"

#define SET_OF_TARGETS SET_ALNUM "/?&=%+-._~@:,*"

void site_add_sign_in(const struct exchange *x, struct buffer *page, const char *next, const char *problem)
{
    if (problem)
        buffer_printf(page, "<p class=\"notice bad\" role=alert>Not signed in: %s.</p>",
                      html_escape(x->arena, problem));
    buffer_printf(
        page,
        "<p class=lead>%sPaste the token that the registry's admin gave you.</p>"
        "<form method=post enctype=multipart/form-data action=\"%s/sign-in\"><input type=hidden name=next value=\"%s\">"
        "<input type=password name=token required autofocus autocomplete=current-password placeholder=\"svt_…\" "
        "aria-label=Token><button>Sign in</button></form>",
        x->server->is_private ? "This registry is private. " : "", site_link(x, x->base), html_escape(x->arena, next));
}

static bool show_form(struct exchange *x, unsigned status, const char *next, const char *problem)
{
    struct buffer page = site_begin(x, "Sign in", NULL);
    buffer_add_text(&page, "<h1>Sign in</h1>");
    site_add_sign_in(x, &page, next, problem);
    return site_end(x, status, &page);
}

bool site_sign_in_form(struct exchange *x, struct error *err)
{
    (void)err;
    return show_form(x, 200, "/", NULL);
}

static struct slice field_of(const struct exchange *x, const char *name)
{
    LIST_EACH (part, &x->parts)
        if (slice_is(slice_of(part->name), name))
            return slice_trim(buffer_slice(&part->bytes));
    return SLICE("");
}

/* `next` starts with a slash and follows the server's own URL, so it cannot lead elsewhere. */
static bool redirect(struct exchange *x, const char *next, const char *session, int seconds)
{
    x->reply.location = arena_printf(x->arena, "%s%s", x->base, next);
    x->reply.cookie = arena_printf(x->arena, SESSION_COOKIE "=%s; Path=%.*s/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                                   session, SLICE_ARGS(url_split(slice_of(x->base)).rest), seconds,
                                   slice_starts(slice_of(x->base), "https:") ? "; Secure" : "");
    return exchange_reply(x, 303, TYPE_HTML, SLICE(""));
}

static bool check_own_page(const struct exchange *x, struct error *err)
{
    return !x->is_cross_site || fail(err, ERROR_FORBIDDEN, "another site's page sent that form");
}

bool site_sign_in(struct exchange *x, struct error *err)
{
    struct slice wanted = field_of(x, "next");
    const char *session,
        *next = slice_starts(wanted, "/") && slice_only(wanted, SET_OF_TARGETS) ? arena_string(x->arena, wanted) : "/";
    if (!check_own_page(x, err))
        return false;
    if (accounts_sign_in(x->registry, x->arena, arena_copy(x->arena, field_of(x, "token")).ptr, &session, err))
        return redirect(x, next, session, SESSION_SECONDS);
    return err->kind == ERROR_UNKNOWN && show_form(x, 401, next, err->message);
}

bool site_sign_out(struct exchange *x, struct error *err)
{
    return check_own_page(x, err) && (!x->session || accounts_sign_out(x->registry, x->session, err)) &&
           redirect(x, "/", "", 0);
}
