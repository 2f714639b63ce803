#include "importer/hub/api.h"

#include "lib/base/clock.h"
#include "lib/base/scratch.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

#include <limits.h>
#include <unistd.h>

enum {
    TRIES = 5,
    RATE_LIMITED_TRIES = 20,
    FIRST_PAUSE_MILLISECONDS = 200,
    LONGEST_PAUSE_SECONDS = 900,
    JSON_SECONDS = 60,
    QUOTED_POINTS = 200
};

static void keep_quiet(struct hub_api *api, int64_t milliseconds)
{
    api->quiet_until = MAX(api->quiet_until, clock_milliseconds() + milliseconds);
}

static bool fetch(struct hub_api *api, struct arena *arena, const struct http_request *request, struct http_reply *out,
                  struct error *err)
{
    for (unsigned failures = 0, refusals = 0;;) {
        AUTO_ARENA *scratch = arena_open();
        for (int64_t left; (left = api->quiet_until - clock_milliseconds()) > 0;)
            clock_sleep((int)left);
        bool answered = http_send(api->client, scratch, request, out, err);
        if (!answered && err->kind != ERROR_SYSTEM)
            return false;
        if (answered && out->wait_seconds > LONGEST_PAUSE_SECONDS) {
            api->given_up = UINT_MAX / 2;
            return fail(err, ERROR_LIMIT, "the server wants a pause of %d minutes; run this again after it",
                        (int)(out->wait_seconds / 60));
        }
        keep_quiet(api, answered ? out->wait_seconds * 1000 : 0);
        struct slice words = utf8_prefix(slice_trim(out->body), QUOTED_POINTS);
        if (answered)
            error_set(err, out->status == 404 ? ERROR_NOT_FOUND : ERROR_REFUSED, "the server answered %ld: %.*s",
                      out->status, SLICE_ARGS(words));
        if (answered && out->status != 429 && out->status < 500) {
            api->given_up = 0;
            out->body = arena_copy(arena, out->body);
            return out->status == 200 || out->status == 409;
        }
        bool was_told = answered && out->status == 429 && out->wait_seconds;
        refusals += was_told;
        failures += !was_told;
        if (refusals == RATE_LIMITED_TRIES || failures == TRIES) {
            api->given_up++;
            return wrap(err, "after %u tries", failures + refusals);
        }
        keep_quiet(api, (int64_t)FIRST_PAUSE_MILLISECONDS << failures >> 1);
    }
}

bool hub_get(struct hub_api *api, struct arena *arena, const char *path, size_t limit, struct http_reply *out,
             struct error *err)
{
    struct http_request request = {arena_printf(arena, "%s/api/v1%s", api->base, path), api->token, limit,
                                   .seconds = limit > LIMIT_HUB_JSON_BYTES ? LIMIT_FETCH_SECONDS : JSON_SECONDS};
    return fetch(api, arena, &request, out, err);
}

bool hub_get_json(struct hub_api *api, const char *path, json_t **out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct http_reply reply;
    return hub_get(api, arena, path, LIMIT_HUB_JSON_BYTES, &reply, err) &&
           (json_parse(reply.body, out, err) || wrap(err, "the server's answer"));
}

struct archive {
    off_t offset;
    size_t size;
    const char *failure; /* or NULL */
};

/* On disk, since a whole hub's repositories would not fit in memory. The file has no name, so nothing can be left. */
static bool keep_archive(struct hub_api *api, struct slice bytes, struct archive *out, struct error *err)
{
    AUTO_SCRATCH folder = {0};
    const char *path;
    if (api->archive_file < 0 && !scratch_make(api->arena, NULL, &folder, err))
        return false;
    if (api->archive_file < 0 && !scratch_make_file(api->arena, folder.path, &path, &api->archive_file))
        return fail_errno(err, "creating a file in %s", folder.path);
    *out = (struct archive){lseek(api->archive_file, 0, SEEK_END), bytes.len, NULL};
    return fs_write_all(api->archive_file, bytes, err);
}

bool hub_get_elsewhere(struct hub_api *api, struct arena *arena, const char *url, struct slice *out, struct error *err)
{
    struct archive *known = map_get(&api->archives, slice_of(url));
    if (known && known->failure)
        return fail(err, ERROR_REFUSED, "%s", known->failure);
    if (known) {
        char *bytes = arena_bytes(arena, known->size);
        *out = (struct slice){bytes, known->size};
        return pread(api->archive_file, bytes, known->size, known->offset) == (ssize_t)known->size ||
               fail_errno(err, "reading a repository's archive again");
    }
    struct http_reply reply = {0};
    struct hub_api other = {.client = api->client};
    struct error unkept;
    bool fetched =
        fetch(&other, arena, &(struct http_request){url, NULL, LIMIT_SKILL_BYTES, .seconds = LIMIT_FETCH_SECONDS},
              &reply, err);
    *out = reply.body;
    known = ARENA_NEW(api->arena, struct archive);
    known->failure = fetched ? NULL : arena_text(api->arena, err->message);
    if (!fetched || keep_archive(api, reply.body, known, &unkept))
        map_put(api->arena, &api->archives, arena_copy(api->arena, slice_of(url)), known);
    return fetched;
}
