/* Reads the values of a partial structure, which are written as reports print them. */
#pragma once

#include "machine/input/space.h"
#include "support/arena.h"

/* "name", "&name.path" or a number, with "+ n" or "- n" after it if any. */
typedef struct {
    const char *name; /* NULL for null and for a number. */
    const char *path; /* Such as ".link.next[1]", or "". */
    uint64_t extra;
} Reference;

bool reference_parse(const char *text, Reference *reference, Arena *arena);

/* Where the reference points within an object of that type. False if it has no such part. */
bool reference_offset(const Reference *reference, const Type *type, uint64_t *offset);

/* False if the text is no value of the field's type. */
bool scalar_parse(const char *text, const Field *field, uint64_t *bits);
