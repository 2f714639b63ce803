/* The parts of system.h that POSIX has no calls for. Both builds use these on Linux. */
#include "lib/base/fs.h"
#include "lib/base/system.h"

#include <stdio.h>

bool system_rename_new(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0;
}

bool system_exchange(const char *first, const char *second)
{
    return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE) == 0;
}

const char *system_own_program(struct arena *arena)
{
    return fs_real_path(arena, "/proc/self/exe");
}
