#include "importer/archive.h"

#include "importer/tree.h"
#include "lib/base/system.h"
#include "lib/base/utf8.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK_BYTES = 64 * 1024, TAR_BLOCK_BYTES = 512 };

DEFINE_CLEANUP(archive_cleanup, struct archive *, archive_read_free)

struct cursor {
    struct archive *archive;
    size_t passed; /* entries other than folders whose header has been read */
};

static bool damaged(struct archive *archive, struct error *err)
{
    const char *cause = archive_error_string(archive);
    return fail(err, ERROR_INPUT, "the archive is cut short or damaged (%.*s)",
                SLICE_ARGS(slice_trim(slice_of(cause ? cause : "no detail"))));
}

static bool start(int fd, struct archive **out, struct error *err)
{
    char magic[4] = "";
    struct archive *archive = *out = archive_read_new();
    if (!archive || pread(fd, magic, sizeof magic, 0) < 0 || lseek(fd, 0, SEEK_SET) != 0)
        return fail_errno(err, "reading the archive");
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_tar(archive);
    /* Only by its central directory, as installers read it. The streaming reader would accept a cut file. */
    archive_read_support_format_zip_seekable(archive);
    if (archive_read_open_fd(archive, fd, CHUNK_BYTES) == ARCHIVE_OK)
        return true;
    if (slice_starts((struct slice){magic, sizeof magic}, "PK\3\4"))
        return fail(err, ERROR_INPUT, "the zip archive is cut short or damaged (it has no central directory)");
    if (!slice_starts(slice_of(archive_error_string(archive)), "Unrecognized"))
        return damaged(archive, err);
    return fail(err, ERROR_INPUT, "not a skill: expected a folder, a SKILL.md, or a whole zip or tar archive");
}

/* `*entry` is NULL at the end. */
static bool next_entry(struct archive *archive, struct archive_entry **entry, struct error *err)
{
    for (;;) {
        int status = archive_read_next_header(archive, entry);
        if (status == ARCHIVE_EOF) {
            *entry = NULL;
            return true;
        }
        if (status < ARCHIVE_WARN)
            return damaged(archive, err);
        if (!archive_entry_pathname(*entry))
            return fail(err, ERROR_UNSAFE_PATH, "a path in the archive is not UTF-8");
        if (archive_entry_filetype(*entry) != AE_IFDIR)
            return true;
        /* Other programs go by the name alone, and would unpack it as a file. */
        if (archive_entry_size(*entry) > 0)
            return fail(err, ERROR_INPUT, "the archive's folder '%s' has contents of its own",
                        archive_entry_pathname(*entry));
    }
}

/* libarchive gives UTF-8 names in normal form C, except on macOS. A digest must be the same everywhere. */
static const char *composed(struct arena *arena, const char *path)
{
    bool is_decomposed = SYSTEM_IS_MACOS && path && utf8_valid(slice_of(path));
    return is_decomposed ? arena_string(arena, utf8_compose(arena, slice_of(path))) : path;
}

static struct tree_entry describe(struct arena *arena, struct archive_entry *entry)
{
    const char *path = composed(arena, archive_entry_pathname(entry));
    if (archive_entry_hardlink(entry))
        return (struct tree_entry){path, TREE_HARD_LINK, composed(arena, archive_entry_hardlink(entry))};
    if (archive_entry_filetype(entry) == AE_IFLNK)
        return (struct tree_entry){path, TREE_LINK, composed(arena, archive_entry_symlink(entry))};
    if (archive_entry_filetype(entry) != AE_IFREG)
        return (struct tree_entry){path, TREE_SPECIAL, "a device, pipe or socket"};
    return (struct tree_entry){path, TREE_FILE, NULL};
}

static bool list_entries(struct arena *arena, int fd, struct tree *tree, struct error *err)
{
    CLEANUP(archive_cleanup) struct archive *archive = NULL;
    if (!start(fd, &archive, err))
        return false;
    for (;;) {
        struct archive_entry *entry;
        if (!next_entry(archive, &entry, err))
            return false;
        if (!entry)
            break;
        if (archive_entry_is_encrypted(entry))
            return fail(err, ERROR_INPUT, "the archive is encrypted");
        if (!tree_add(arena, tree, describe(arena, entry), err))
            return false;
    }
    /* libarchive takes a tar that was cut between two entries for a whole one. */
    bool is_tar = (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (is_tar && archive_filter_bytes(archive, 0) - archive_read_header_position(archive) < TAR_BLOCK_BYTES)
        return fail(err, ERROR_INPUT, "the archive is cut short or damaged (it has no end marker)");
    return true;
}

static bool read_file(void *context, size_t index, struct arena *arena, size_t limit, struct slice *out,
                      struct error *err)
{
    struct cursor *cursor = context;
    for (struct archive_entry *entry; cursor->passed <= index; cursor->passed++) {
        if (!next_entry(cursor->archive, &entry, err))
            return false;
        if (!entry)
            return fail(err, ERROR_INPUT, "the archive changed while it was read");
    }
    /* Count bytes as they inflate: the sender wrote the size in the header. */
    struct buffer bytes = {.arena = arena};
    for (char chunk[CHUNK_BYTES]; bytes.len <= limit;) {
        la_ssize_t got = archive_read_data(cursor->archive, chunk, sizeof chunk);
        if (got < 0)
            return damaged(cursor->archive, err);
        if (got == 0) {
            *out = buffer_slice(&bytes);
            return true;
        }
        buffer_add(&bytes, (struct slice){chunk, (size_t)got});
    }
    return fail(err, ERROR_LIMIT, "too large");
}

/* libarchive does not compare a gzip stream with its checksum. */
static bool check_gzip(int fd, struct error *err)
{
    char chunk[CHUNK_BYTES];
    if (pread(fd, chunk, 2, 0) != 2 || !slice_starts((struct slice){chunk, 2}, "\x1F\x8B") ||
        lseek(fd, 0, SEEK_SET) != 0)
        return true;
    gzFile stream = gzdopen(dup(fd), "rb");
    if (!stream)
        arena_out_of_memory();
    int got;
    while ((got = gzread(stream, chunk, sizeof chunk)) > 0)
        continue;
    return (gzclose_r(stream) == Z_OK && got == 0) ||
           fail(err, ERROR_INPUT, "the archive is cut short or damaged (its checksum is wrong)");
}

bool archive_deliver(int fd, const struct import_options *options, const struct candidate_sink *sink, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(archive_cleanup) struct archive *archive = NULL;
    struct cursor cursor = {0};
    struct tree tree = {.read = read_file, .context = &cursor};
    if (!list_entries(arena, fd, &tree, err) || !check_gzip(fd, err) || !start(fd, &archive, err))
        return false;
    cursor.archive = archive;
    return tree_deliver(&tree, options, sink, err);
}
