/* Makes a file of the project a C string. The Makefile names the object's dependency on it, and builds that object
 * without link-time optimisation. */
#pragma once

#ifdef __APPLE__
#define EMBED_SECTION ".pushsection __TEXT,__const\n"
#define EMBED_LABEL(name) "_" #name
#else
#define EMBED_SECTION ".pushsection .rodata\n"
#define EMBED_LABEL(name) #name
#endif

/* clang-format off */
#define EMBED(name, path) \
    __asm__(EMBED_SECTION EMBED_LABEL(name) ": .incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const char name[] __attribute__((visibility("hidden"))) /* NOLINT(bugprone-macro-parentheses) */

/* The same for bytes that other files use. They end at `name##_end`. */
#define EMBED_SHARED(name, path) \
    __asm__(EMBED_SECTION ".balign 64\n.globl " EMBED_LABEL(name) "\n.globl " EMBED_LABEL(name##_end) "\n" \
            EMBED_LABEL(name) ": .incbin \"" path "\"\n" EMBED_LABEL(name##_end) ": .byte 0\n.popsection")
/* clang-format on */
