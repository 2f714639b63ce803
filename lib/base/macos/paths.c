/* The parts of system.h that POSIX has no calls for. */
#include "lib/base/fs.h"
#include "lib/base/system.h"

#include <limits.h>
#include <mach-o/dyld.h>
#include <stdio.h>

bool system_rename_new(const char *from, const char *to)
{
    return renamex_np(from, to, RENAME_EXCL) == 0;
}

bool system_exchange(const char *first, const char *second)
{
    return renamex_np(first, second, RENAME_SWAP) == 0;
}

/* Links stay unresolved: the target of Homebrew's has the version in its path, and goes with an upgrade. */
const char *system_own_program(struct arena *arena)
{
    char path[PATH_MAX];
    if (_NSGetExecutablePath(path, &(uint32_t){sizeof path}) != 0)
        return "skillvet";
    return *path == '/' ? arena_text(arena, path) : arena_text(arena, fs_real_path(arena, path));
}
