#include "lib/trust/checkpoint.h"

#include "lib/base/base64.h"
#include "lib/base/buffer.h"

#include <inttypes.h>
#include <sodium.h>

#define DASH "— "

enum { PLAIN = 0x01, TIMESTAMPED = 0x04, ID_BYTES = 4, MOST_BYTES = 100000 };

static struct slice note_key_id(struct arena *arena, const char *name, char type, const struct public_key *key)
{
    struct buffer input = {.arena = arena};
    unsigned char *hash = arena_bytes(arena, crypto_hash_sha256_BYTES);
    buffer_printf(&input, "%s\n%c", name, type);
    buffer_add(&input, (struct slice){(const char *)key->bytes, sizeof key->bytes});
    crypto_hash_sha256(hash, (const unsigned char *)input.bytes, input.len);
    return (struct slice){(const char *)hash, ID_BYTES};
}

static struct slice cosigned(struct arena *arena, uint64_t time, struct slice body)
{
    return slice_of(arena_printf(arena, "cosignature/v1\ntime %" PRIu64 "\n%.*s", time, SLICE_ARGS(body)));
}

const char *checkpoint_sign(struct arena *arena, const char *origin, const struct checkpoint *checkpoint,
                            const struct secret_key *key)
{
    struct public_key public = key_public(key);
    struct slice body = slice_of(arena_printf(arena, "%s\n%" PRIu64 "\n%s\n", origin, checkpoint->size,
                                              merkle_format(arena, &checkpoint->root)));
    struct buffer plain = {.arena = arena}, timed = {.arena = arena};

    buffer_add(&plain, note_key_id(arena, origin, PLAIN, &public));
    buffer_add(&plain, key_sign(arena, key, body));
    buffer_add(&timed, note_key_id(arena, origin, TIMESTAMPED, &public));
    for (int shift = 56; shift >= 0; shift -= 8)
        buffer_add(&timed, (struct slice){&(char){(char)(checkpoint->time >> shift)}, 1});
    buffer_add(&timed, key_sign(arena, key, cosigned(arena, checkpoint->time, body)));
    return arena_printf(arena, "%s\n" DASH "%s %s\n" DASH "%s %s\n", body.ptr, origin,
                        base64_encode(arena, buffer_slice(&plain)), origin, base64_encode(arena, buffer_slice(&timed)));
}

/* Lines by other signers, such as witnesses, are passed over. */
static bool find_signature(struct arena *arena, struct slice lines, const char *origin, struct slice id,
                           struct slice *out)
{
    for (struct slice line, start; slice_next(&lines, '\n', &line);)
        if (slice_take_prefix(&line, DASH) && slice_take_prefix(&line, origin) && slice_take_prefix(&line, " ") &&
            base64_decode(arena, line, out) && slice_take(out, ID_BYTES, &start) && slice_equal(start, id))
            return true;
    return false;
}

static bool signed_by(struct slice body, struct slice lines, const char *origin, const struct public_key *key,
                      uint64_t *time)
{
    AUTO_ARENA *arena = arena_open();
    struct slice plain, timed, stamp;
    if (!find_signature(arena, lines, origin, note_key_id(arena, origin, PLAIN, key), &plain) ||
        !find_signature(arena, lines, origin, note_key_id(arena, origin, TIMESTAMPED, key), &timed) ||
        !slice_take(&timed, sizeof *time, &stamp))
        return false;
    *time = 0;
    for (size_t i = 0; i < stamp.len; i++)
        *time = *time << 8 | (unsigned char)stamp.ptr[i];
    return key_verify(key, body, plain) && key_verify(key, cosigned(arena, *time, body), timed);
}

bool checkpoint_verify(struct slice text, const struct keylist *keys, struct checkpoint *out, struct error *err)
{
    text = slice_range(text, 0, MOST_BYTES);
    size_t gap = slice_find(text, SLICE("\n\n"));
    struct slice body = slice_range(text, 0, gap + 1), rest = body, origin, size, root;
    bool is_signed = false;
    LIST_EACH (entry, &keys->keys)
        is_signed =
            is_signed || (strcmp(entry->role, ROLE_REGISTRY) == 0 && entry->status != KEY_REVOKED &&
                          signed_by(body, slice_from(text, body.len + 1), keys->origin, &entry->key, &out->time));
    if (!is_signed)
        return fail(err, ERROR_UNTRUSTED, "the log's checkpoint is not signed by the registry's key");
    return (slice_next(&rest, '\n', &origin) && slice_is(origin, keys->origin) && slice_next(&rest, '\n', &size) &&
            slice_to_number(size, &out->size) && slice_next(&rest, '\n', &root) && merkle_parse(root, &out->root)) ||
           fail(err, ERROR_UNTRUSTED, "the log's checkpoint is malformed, or of another log");
}
