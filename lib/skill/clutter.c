#include "lib/skill/clutter.h"

#include "lib/base/path.h"

bool clutter_is_desktop_file(struct slice path)
{
    return slice_among_nocase(path_name(path), ".DS_Store Icon\r Thumbs.db ehthumbs.db desktop.ini");
}

bool clutter_is_bytecode(struct slice path)
{
    return slice_is(path_name(path_parent(path)), "__pycache__") && slice_ends(path, ".pyc");
}
