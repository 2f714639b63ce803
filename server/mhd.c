#include "server/mhd.h"

#include "lib/base/utf8.h"
#include "lib/net/http.h"
#include "lib/skill/limits.h"

/* A page may use our own style sheet and send our own forms, and nothing else. All other replies may do nothing,
 * even in a browser that opens one. */
#define PAGE_POLICY "default-src 'none'; style-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
#define OTHER_POLICY "default-src 'none'; sandbox"

enum { FORM_BUFFER_BYTES = 65536 };

struct mhd mhd;

bool mhd_load(struct error *err)
{
    return library_load("libmicrohttpd.so.12", MHD_FUNCTIONS(LIBRARY_NAME), &mhd, err);
}

const char *mhd_header(struct MHD_Connection *connection, const char *name)
{
    return mhd.MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *key, size_t key_size,
                                   const char *value, size_t size)
{
    const char **wanted = context;
    (void)kind, (void)size;
    wanted[1] = slice_is_nocase((struct slice){key, key_size}, wanted[0]) ? value : wanted[1];
    return MHD_YES;
}

const char *mhd_last_header(struct MHD_Connection *connection, const char *name)
{
    const char *wanted[] = {name, NULL};
    mhd.MHD_get_connection_values_n(connection, MHD_HEADER_KIND, note_header, wanted);
    return wanted[1];
}

static enum MHD_Result take_value(void *context, enum MHD_ValueKind kind, const char *key, size_t key_size,
                                  const char *value, size_t size)
{
    struct exchange *x = context;
    (void)kind;
    json_object_set_new(x->given, utf8_string(x->arena, (struct slice){key, key_size}),
                        json_text(utf8_string(x->arena, (struct slice){value, size})));
    return MHD_YES;
}

/* A part's start may be announced with no bytes, and then again with its first. */
static enum MHD_Result take_part(void *context, enum MHD_ValueKind kind, const char *name, const char *file_name,
                                 const char *type, const char *encoding, const char *data, uint64_t offset, size_t size)
{
    struct exchange *x = context;
    const struct part *last = x->parts.count ? LIST_LAST(&x->parts) : NULL;
    (void)kind, (void)type, (void)encoding;
    if (!last || (!offset && (last->bytes.len || !slice_is(slice_of(name), last->name) ||
                              !slice_is(slice_of(file_name), last->file_name))))
        LIST_PUSH(x->arena, &x->parts,
                  {arena_string(x->arena, slice_of(name)), arena_text(x->arena, file_name), {.arena = x->arena}});
    buffer_add(&LIST_LAST(&x->parts)->bytes, (struct slice){data, size});
    return x->parts.count <= LIMIT_SKILL_FILES + 1 ? MHD_YES : MHD_NO;
}

bool mhd_read_values(struct MHD_Connection *connection, struct exchange *x, bool may_be_parts, struct error *err)
{
    x->given = json_object();
    mhd.MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, take_value, x);
    if (!may_be_parts || !slice_starts_nocase(slice_of(mhd_header(connection, "Content-Type")), "multipart/form-data"))
        return true;
    struct MHD_PostProcessor *form = mhd.MHD_create_post_processor(connection, FORM_BUFFER_BYTES, take_part, x);
    bool was_read = form && mhd.MHD_post_process(form, x->body.ptr, x->body.len) == MHD_YES;
    bool is_whole = form && mhd.MHD_destroy_post_processor(form) == MHD_YES;
    return bundle_check_size(x->parts.count ? x->parts.count - 1 : 0, 0, err) &&
           ((was_read && is_whole && x->parts.count) ||
            fail(err, ERROR_INPUT, "the multipart form is malformed or cut short"));
}

struct MHD_Response *mhd_respond(struct arena *arena, const struct reply *reply)
{
    union {
        const char *ours;
        void *copied;
    } body = {reply->body.ptr};
    struct MHD_Response *response =
        mhd.MHD_create_response_from_buffer(reply->body.len, body.copied, MHD_RESPMEM_MUST_COPY);
    bool is_page = strcmp(reply->type, TYPE_HTML) == 0;
    const char *headers[][2] = {
        {"Content-Type", reply->type},
        {"Content-Security-Policy", is_page ? PAGE_POLICY : OTHER_POLICY},
        {"X-Content-Type-Options", "nosniff"},
        /* A cache on the way would go on serving what has been revoked, or is private. */
        {"Cache-Control", "no-store"},
        {"Referrer-Policy", is_page ? "no-referrer" : NULL},
        {"Content-Disposition",
         reply->save_as ? arena_printf(arena, "attachment; filename*=UTF-8''%s", http_escape(arena, reply->save_as))
                        : NULL},
        {"Retry-After", reply->wait_seconds ? arena_printf(arena, "%u", reply->wait_seconds) : NULL},
        {"WWW-Authenticate", reply->status == 401 ? "Bearer" : NULL},
        {"Allow", reply->allow},
        {"Location", reply->location},
        {"Set-Cookie", reply->cookie},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (!response ||
            (headers[i][1] && mhd.MHD_add_response_header(response, headers[i][0], headers[i][1]) != MHD_YES))
            arena_out_of_memory();
    return response;
}
