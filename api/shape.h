/* Structs as JSON, from one description of each: it writes them, reads them and gives their schema, so client, server
 * and OpenAPI cannot drift apart. Reading trusts nothing in the text. */
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/json.h"

enum field_kind {
    FIELD_TEXT,       /* const char * */
    FIELD_SLICE,      /* struct slice, of text */
    FIELD_FLAG,       /* bool */
    FIELD_NUMBER,     /* uint64_t or size_t */
    FIELD_SMALL,      /* unsigned */
    FIELD_CHOICE,     /* an enum, as one of `words` */
    FIELD_DIGEST,     /* struct digest */
    FIELD_KEY,        /* struct public_key */
    FIELD_HASH,       /* struct merkle_hash */
    FIELD_CAPABILITY, /* struct capability */
    FIELD_REPORT,     /* struct report */
    FIELD_FILE,       /* struct file: its path and size; the bytes follow the JSON */
    FIELD_OBJECT,     /* a struct of `shape` */
};

enum {
    MAY_LACK = 1, /* null or absent leaves it zeroed */
    IS_LIST = 2,
    BY_POINTER = 4,       /* the member points to it; reading makes room if that is NULL */
    MAY_BE_UNLIMITED = 8, /* a number, which null sets to UINT64_MAX */
};

struct field {
    const char *name;
    size_t offset;
    enum field_kind kind;
    unsigned traits;
    const struct shape *shape;
    const char *words;
};

struct shape {
    const char *name;
    size_t size;
    const struct field *fields;
    size_t count;
};

/* One line of JSON and, if it names files, a line feed and their bytes in order. */
struct slice shape_write(struct arena *arena, const struct shape *shape, const void *from);
/* `extra` gives further members, as from a URL, where numbers are strings; it may be NULL. Files borrow from `text`. */
MUST_CHECK bool shape_read(struct arena *arena, const struct shape *shape, struct slice text, json_t *extra, void *into,
                           struct error *err);
/* The caller owns the result. */
json_t *shape_to_json(struct arena *arena, const struct shape *shape, const void *from);
/* Allocates each pointer member that is NULL. */
void shape_prepare(struct arena *arena, const struct shape *shape, void *into);
bool shape_has_files(const struct shape *shape);

/* JSON Schema. The shapes that it refers to are added to `components`. The caller owns the result. */
json_t *shape_schema(const struct shape *shape, json_t *components);
json_t *shape_field_schema(const struct field *field, json_t *components);
