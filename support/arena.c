#include "support/arena.h"

void *arena_adopt(Arena *arena, void *block) {
    PUSH(*arena, block);
    return block;
}

void *arena_new(Arena *arena, size_t count, size_t size) {
    return arena_adopt(arena, xcalloc(count, size));
}

void *arena_copy(Arena *arena, const void *block, size_t count, size_t size) {
    return arena_adopt(arena, xmemdup(block, count, size));
}

void arena_free(Arena *arena) {
    FOR_EACH (block, *arena)
        free(*block);
    STACK_FREE(*arena);
}
