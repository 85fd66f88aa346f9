/* Between the bytes of an object and the C paths of its parts, such as ".link.next" or "[3]". */
#pragma once

#include "machine/program/type_paths.h"
#include "support/arena.h"

/* A scalar or pointer inside an object. */
typedef struct {
    const char *path;
    const Type *type;
    uint64_t bit_offset;
    unsigned bit_width;
} Part;

typedef STACK(Part) SlotList;

enum { MAX_SLOTS = 4096 };

/* Appends the first MAX_SLOTS slots of an object of `size` bytes, ascending. A union counts as its
 * largest member, and an object with no type as words. Returns whether that was all of them. */
bool layout_slots(Arena *arena, const Type *type, uint64_t size, SlotList *slots);

typedef struct {
    uint64_t bit_offset;
    const Type *type;   /* NULL stands for the outermost part that starts there. */
    unsigned bit_width; /* Of a bit-field, or else 0. */
} PartQuery;

/* The path of that part of `whole`, to be freed: "" for all of it, NULL if there is none. */
char *layout_find(const Type *whole, PartQuery part);

uint64_t bits_read(const uint8_t *bytes, uint64_t bit_offset, unsigned bit_width);
int64_t bits_as_signed(uint64_t bits, unsigned bit_width);

/* A scalar as C source would write it, to be freed: true, RED, 'a', -3, 0.5. */
char *scalar_text(const Type *type, uint64_t bits, unsigned bit_width);
