#include "runner/vault/kernel_keys.h"

#include <linux/keyctl.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

/* All rights for its possessor and its user. An agent's session may not possess the user's keyring. */
enum { RIGHTS = 0x3F3F0000 };

bool kernel_keys_put(const char *name, const void *bytes, size_t size, uint64_t seconds, struct error *err)
{
    /* It gets its rights and its end first, while only this process has it. */
    long key = syscall(SYS_add_key, "user", name, bytes, size, KEY_SPEC_PROCESS_KEYRING);
    return (key >= 0 && syscall(SYS_keyctl, KEYCTL_SETPERM, key, RIGHTS) == 0 &&
            syscall(SYS_keyctl, KEYCTL_SET_TIMEOUT, key, MIN(seconds, INT32_MAX)) == 0 &&
            syscall(SYS_keyctl, KEYCTL_LINK, key, KEY_SPEC_USER_KEYRING) == 0) ||
           fail_errno(err, "using the kernel's keyring");
}

static long find(const char *name)
{
    return syscall(SYS_keyctl, KEYCTL_SEARCH, KEY_SPEC_USER_KEYRING, "user", name, 0);
}

bool kernel_keys_get(const char *name, void *bytes, size_t size)
{
    long key = find(name);
    return key >= 0 && syscall(SYS_keyctl, KEYCTL_READ, key, bytes, size) == (long)size;
}

bool kernel_keys_remove(const char *name)
{
    long key = find(name);
    return key >= 0 && syscall(SYS_keyctl, KEYCTL_INVALIDATE, key) == 0;
}
