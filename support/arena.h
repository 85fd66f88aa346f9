/* Blocks that are all freed together. A zeroed arena is empty. */
#pragma once

#include "support/stack.h"

typedef STACK(void *) Arena;

/* Zeroed memory. */
void *arena_new(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *block, size_t count, size_t size);

/* Takes over a malloc block, such as xformat's, and returns it. */
void *arena_adopt(Arena *arena, void *block);

#define ARENA_FORMAT(arena, ...) ((const char *)arena_adopt(arena, xformat(__VA_ARGS__)))

void arena_free(Arena *arena);
