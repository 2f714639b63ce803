#include "lib/base/library.h"

#include "lib/base/arena.h"
#include "lib/base/system.h"

#include <dlfcn.h>

bool library_load(const char *soname, const char *names, void *slots, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    /* On macOS they are linked in the usual way, because dlopen() does not look in Homebrew's folders. */
    void *library = dlopen(SYSTEM_IS_MACOS ? NULL : soname, RTLD_NOW);
    char *slot = slots;
    for (struct slice rest = slice_of(names), name; slice_next_word(&rest, " ", &name); slot += sizeof(void *)) {
        void *function = library ? dlsym(library, arena_string(arena, name)) : NULL;
        if (!function)
            return fail(err, ERROR_SYSTEM, "%s", dlerror());
        /* Loading it again changes nothing, which another thread may rely on. */
        if (memcmp(slot, &function, sizeof function) != 0)
            memcpy(slot, &function, sizeof function);
    }
    return true;
}
