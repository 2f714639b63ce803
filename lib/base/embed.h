/* Makes a file of the project a C string. The Makefile names the object's dependency on it, and builds that object
 * without link-time optimisation. */
#pragma once

#define EMBED(name, path) \
    __asm__(".section .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.previous"); \
    extern const char name[] __attribute__((visibility("hidden"))) /* NOLINT(bugprone-macro-parentheses) */
