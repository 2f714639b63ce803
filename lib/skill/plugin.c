#include "lib/skill/plugin.h"

bool plugin_is_marker(struct slice path)
{
    return slice_among(path, PLUGIN_MARKERS);
}

bool plugin_root_of(struct slice path, struct slice *root)
{
    for (struct slice rest = SLICE(PLUGIN_MARKERS), marker; slice_next(&rest, ' ', &marker);) {
        size_t start = path.len - MIN(marker.len, path.len);
        if (slice_equal(slice_from(path, start), marker) && (!start || slice_at(path, start - 1) == '/')) {
            *root = slice_range(path, 0, start - (start > 0));
            return true;
        }
    }
    return false;
}
