/* The letters of other scripts that pass for Latin ones, from Unicode's confusables data (UTS #39) through ICU. */
#include "lib/base/ascii.h"
#include "lib/base/utf8.h"
#include "tools/rulec/rulec.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>

DEFINE_CLEANUP(checker_cleanup, USpoofChecker *, uspoof_close)

static bool is_foreign_letter(UChar32 point)
{
    UErrorCode status = U_ZERO_ERROR;
    UScriptCode script = uscript_getScript(point, &status);
    return (u_isupper(point) || u_islower(point)) && script != USCRIPT_LATIN && script != USCRIPT_COMMON;
}

/* The ASCII letter that it is confusable with, or 0. */
static char prototype_of(const USpoofChecker *checker, struct slice letter, bool is_capital)
{
    char skeleton[32];
    UErrorCode status = U_ZERO_ERROR;
    int32_t len =
        uspoof_getSkeletonUTF8(checker, 0, letter.ptr, (int32_t)letter.len, skeleton, sizeof skeleton, &status);
    if (U_FAILURE(status) || len != 1 || !ascii_is_alpha((unsigned char)skeleton[0]))
        return 0;
    /* Unicode gives I and l one prototype. */
    return (char)(is_capital && skeleton[0] == 'l' ? 'I' : skeleton[0]);
}

bool lookalikes_emit(const struct sources *sources, struct buffer *out, struct error *err)
{
    UErrorCode status = U_ZERO_ERROR;
    CLEANUP(checker_cleanup) USpoofChecker *checker = uspoof_open(&status);
    struct slice more = slice_of(map_get(&sources->lists, SLICE("more_lookalikes")));
    size_t count = 0;
    if (U_FAILURE(status))
        return fail(err, ERROR_SYSTEM, "ICU has no confusables data: %s", u_errorName(status));
    buffer_add_text(out, "const struct lookalike_letter lookalike_letters[] = {\n");
    for (UChar32 point = 0x80; point <= UCHAR_MAX_VALUE; point++) {
        if (!is_foreign_letter(point))
            continue;
        struct buffer letter = {.arena = sources->arena};
        utf8_add(&letter, point);
        size_t listed = slice_find(more, buffer_slice(&letter));
        char latin = (char)(listed != SLICE_NONE ? slice_at(more, listed + letter.len)
                                                 : prototype_of(checker, buffer_slice(&letter), u_isupper(point)));
        if (!latin)
            continue;
        buffer_printf(out, "{%d, '%c'},", point, latin);
        count++;
    }
    buffer_printf(out, "};\nconst size_t lookalike_letter_count = %zu;\n", count);
    return true;
}
