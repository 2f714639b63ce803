#include "lib/skill/file.h"

void files_encode(struct buffer *message, const struct files *files)
{
    wire_put_number(message, files->count);
    LIST_EACH (file, files) {
        wire_put_string(message, file->path);
        wire_put_bytes(message, file->bytes);
    }
}

struct files files_decode(struct wire_reader *reader)
{
    struct files files = {0};
    for (uint64_t left = wire_get_number(reader); left && !reader->broken; left--) {
        const char *path = wire_get_string(reader);
        LIST_PUSH(reader->arena, &files, {path, wire_get_bytes(reader)});
    }
    return files;
}

const struct file *files_find(const struct files *files, const char *path)
{
    LIST_EACH (file, files)
        if (strcmp(file->path, path) == 0)
            return file;
    return NULL;
}
