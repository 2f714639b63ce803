#include "sandbox/registers.h"

#include <elf.h>
#include <stddef.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

#if defined(__x86_64__)

bool registers_replace_call(pid_t thread, long number, uint64_t argument)
{
    struct user_regs_struct registers;
    if (ptrace(PTRACE_GETREGS, thread, NULL, &registers) != 0)
        return false;
    registers.orig_rax = (uint64_t)number;
    registers.rdi = argument;
    return ptrace(PTRACE_SETREGS, thread, NULL, &registers) == 0;
}

void registers_restore(pid_t thread, uint64_t argument)
{
    struct user_regs_struct registers;
    if (ptrace(PTRACE_GETREGS, thread, NULL, &registers) != 0)
        return;
    registers.rdi = argument;
    ptrace(PTRACE_SETREGS, thread, NULL, &registers);
}

#elif defined(__aarch64__)

bool registers_replace_call(pid_t thread, long number, uint64_t argument)
{
    struct user_regs_struct registers;
    struct iovec all = {&registers, sizeof registers}, call = {&(int){(int)number}, sizeof(int)};
    if (ptrace(PTRACE_GETREGSET, thread, NT_PRSTATUS, &all) != 0)
        return false;
    registers.regs[0] = argument;
    return ptrace(PTRACE_SETREGSET, thread, NT_PRSTATUS, &all) == 0 &&
           ptrace(PTRACE_SETREGSET, thread, NT_ARM_SYSTEM_CALL, &call) == 0;
}

/* The result has taken that register. */
void registers_restore(pid_t thread, uint64_t argument)
{
    (void)thread, (void)argument;
}

#else
#error "skillvet's sandbox runs on x86-64 and arm64"
#endif
