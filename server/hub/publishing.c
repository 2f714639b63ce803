/* `clawhub publish`, in both of its styles. What it sends is only queued for vetting. */
#include "lib/skill/limits.h"
#include "registry/store/uploads.h"
#include "server/hub/hub.h"
#include "server/native.h"

bool hub_whoami(struct exchange *x, struct error *err)
{
    (void)err;
    return exchange_reply_json(x, 200, json_pack("{s:{s:s}}", "user", "handle", x->user.name));
}

bool hub_announce(struct exchange *x, struct error *err)
{
    json_auto_t *json = NULL;
    struct digest digest;
    const char *ticket;
    if (!json_parse(x->body, &json, err))
        return false;
    if (!digest_parse(slice_of(json_get_text(x->arena, json, "sha256")), &digest) || json_get_number(json, "size") < 0)
        return fail(err, ERROR_INPUT, "expected the file's sha256 and size");
    return uploads_announce(x->registry, x->arena, &digest, (size_t)json_get_number(json, "size"), &ticket, err) &&
           exchange_reply_json(x, 200,
                               json_pack("{s:o, s:s}", "uploadUrl",
                                         json_text(arena_printf(x->arena, "%s/api/v1/uploads/%s", x->base, ticket)),
                                         "uploadTicket", ticket));
}

bool hub_upload(struct exchange *x, struct error *err)
{
    const char *ticket = exchange_value(x, "ticket");
    return uploads_put(x->registry, ticket, x->body, err) &&
           exchange_reply_json(x, 200, json_pack("{s:s}", "storageId", ticket));
}

static bool take_uploads(struct exchange *x, const json_t *payload, struct files *files, struct strings *tickets,
                         struct error *err)
{
    const json_t *item;
    size_t index;
    json_array_foreach (json_object_get(payload, "files"), index, item) {
        LIST_PUSH(x->arena, files, {.path = json_get_text(x->arena, item, "path")});
        LIST_PUSH(x->arena, tickets, json_get_text(x->arena, item, "storageId"));
        if (!LIST_LAST(files)->path || !*LIST_LAST(tickets))
            return fail(err, ERROR_INPUT, "each file needs a path and a storageId");
    }
    return uploads_take(x->registry, x->arena, tickets, files, err);
}

bool hub_publish(struct exchange *x, struct error *err)
{
    json_auto_t *payload = NULL;
    struct slice text = x->parts.count ? SLICE("") : x->body;
    struct files files = {0};
    struct submission submission;
    bool is_new;
    LIST_EACH (part, &x->parts) {
        if (part->file_name && slice_among(slice_of(part->name), "files files[]"))
            LIST_PUSH(x->arena, &files, {part->file_name, buffer_slice(&part->bytes)});
        else if (strcmp(part->name, "payload") == 0)
            text = buffer_slice(&part->bytes);
    }
    if (text.len > LIMIT_MANIFEST_BYTES)
        return fail(err, ERROR_LIMIT, "the payload passes the limit of %zu MB", LIMIT_MANIFEST_BYTES / MEGABYTE);
    if (!exchange_check_json(text, err) || !json_parse(text, &payload, err))
        return wrap(err, "the payload");
    struct submit_request request = {.version = json_get_text(x->arena, payload, "version"),
                                     .slug = json_get_text(x->arena, payload, "slug"),
                                     .owner = json_get_text(x->arena, payload, "ownerHandle")};
    if (!request.slug)
        return fail(err, ERROR_INPUT, "the payload has no slug");
    struct strings tickets = {0};
    struct error lesser;
    if (!x->parts.count &&
        !(take_uploads(x, payload, &files, &tickets, err) && uploads_mark(x->registry, &tickets, true, err)))
        return false;
    if (!native_submit(x, &files, &(struct report){.source = "clawhub publish", .name = request.slug}, request,
                       &submission, &is_new, err)) {
        if (!uploads_mark(x->registry, &tickets, false, &lesser))
            *err = lesser;
        return false;
    }
    exchange_wake_jobs(x);
    if (submission.state == STATE_BLOCKED)
        return fail(err, ERROR_REFUSED, "the same content is blocked as submission %s; `skillvet status %s` says why",
                    submission.id, submission.id);
    return exchange_reply_json(
        x, 200,
        json_pack("{s:b, s:s, s:s, s:s}", "ok", true, "skillId",
                  name_format(x->arena, &(struct name){submission.name.owner, submission.name.slug, NULL}), "versionId",
                  submission.id, "publicationStatus", submission.state == STATE_PUBLISHED ? "published" : "pending"));
}

bool hub_delete(struct exchange *x, struct error *err)
{
    (void)x;
    return fail(err, ERROR_FORBIDDEN,
                "a release is in a public log, and only a reviewer takes it back; ask with `skillvet report NAME "
                "--reason TEXT`, or use `skillvet withdraw ID` before it is published");
}
