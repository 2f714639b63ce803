#include "registry/submission_id.h"

#include <sodium.h>

/* The salt lets the same thing be submitted again. The other 14 letters are 69 bits of hash. */
enum { SALT_LEN = 2 };

static const char letters[] = "abcdefghjkmnpqrstuvwxyz23456789"; /* none that is read as another */
enum { LETTER_COUNT = sizeof letters - 1 };

static const char *id_with_salt(struct arena *arena, const char *salt, const struct submission *submission)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    char id[SUBMISSION_ID_LEN];
    const char *text = arena_printf(arena, "skillvet submission\n%.*s\n%s\n%s", SALT_LEN, salt,
                                    name_format(arena, &submission->name), submission->digest.hex);
    crypto_hash_sha256(hash, (const unsigned char *)text, strlen(text));
    memcpy(id, salt, SALT_LEN);
    for (size_t i = 0; i < SUBMISSION_ID_LEN - SALT_LEN; i++)
        id[SALT_LEN + i] = letters[(hash[2 * i] << 8 | hash[2 * i + 1]) % LETTER_COUNT];
    return arena_string(arena, (struct slice){id, sizeof id});
}

const char *submission_id_make(struct arena *arena, const struct submission *submission,
                               const struct submissions *earlier)
{
    const char *id = NULL;
    bool is_taken = true;
    uint32_t start = randombytes_uniform(LETTER_COUNT * LETTER_COUNT);
    for (uint32_t number = start; is_taken && number < start + LETTER_COUNT * LETTER_COUNT; number++) {
        char salt[SALT_LEN] = {letters[number % LETTER_COUNT], letters[number / LETTER_COUNT % LETTER_COUNT]};
        id = id_with_salt(arena, salt, submission);
        is_taken = false;
        LIST_EACH (other, earlier)
            is_taken = is_taken || strcmp(other->id, id) == 0;
    }
    return id;
}

bool submission_id_commits(const char *id)
{
    return slice_of(id).len == SUBMISSION_ID_LEN;
}

bool submission_id_check(const struct submission *submission, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *id = submission->id;
    return !submission_id_commits(id) || strcmp(id, id_with_salt(arena, id, submission)) == 0 ||
           fail(err, ERROR_UNTRUSTED,
                "the registry gives %s for the id %s, which stands for another name or other content",
                name_format(arena, &submission->name), id);
}
