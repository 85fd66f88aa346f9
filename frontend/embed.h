/* Files carried inside the program. List them with embed_files() in CMake too. */
#pragma once

/* Defines `name` as the file's bytes. They end at `name_end`, where there is a NUL. */
#define EMBED_PATH(name, path)                                                                     \
    __asm__(".pushsection .rodata\n.balign 8\n" #name ":\n.incbin \"" path "\"\n" #name            \
            "_end:\n.byte 0\n.popsection");                                                        \
    __attribute__((visibility("hidden"))) extern const char name[], name##_end[] /* NOLINT */

#define EMBED(name, path) EMBED_PATH(name, EMBED_SOURCE_DIR "/" path)
#define EMBED_BUILT(name, path) EMBED_PATH(name, EMBED_BINARY_DIR "/" path)
