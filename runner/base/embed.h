/* Files that are built into the program. */
#ifndef BASE_EMBED_H
#define BASE_EMBED_H

#include <stddef.h>
#include <stdint.h>

/* At file scope, defines `const char name[]` with the file's bytes and a NUL after them. The
 * assembler looks for the path from the top of the tree, then in each folder given as -Wa,-I.
 * Dependency files do not list it, so the object needs a rule that names it as a prerequisite. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n"                                                               \
            ".balign 16\n" #name ":\n"                                                             \
            ".incbin \"" path "\"\n" #name "_end:\n"                                               \
            ".byte 0\n"                                                                            \
            ".popsection");                                                                        \
    extern const char(name)[] __attribute__((visibility("hidden")));                               \
    extern const char name##_end[] __attribute__((visibility("hidden")))

/* Without the NUL. */
#define EMBEDDED_SIZE(name) ((size_t)((uintptr_t)name##_end - (uintptr_t)(name)))

#endif
