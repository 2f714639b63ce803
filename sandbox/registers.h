/* Changes the system call of a thread that its tracer has stopped. This is all that depends on the processor. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* At a call's start: makes it another, with one argument. */
bool registers_replace_call(pid_t thread, long number, uint64_t argument);
/* At that call's end: puts back the first argument, which the program may count on. */
void registers_restore(pid_t thread, uint64_t argument);
