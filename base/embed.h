// Builds a file of the source tree into the binary, as `name` up to `name_end`, with a NUL after it.
// The Makefile lists the files that each object embeds, so that it is rebuilt when they change.
#pragma once

#define EMBED_FILE(name, path)                                                                               \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.byte 0\n.popsection"); \
    extern const char name[] __attribute__((visibility("hidden"))); /* NOLINT(bugprone-macro-parentheses) */ \
    extern const char name##_end[] __attribute__((visibility("hidden")))
