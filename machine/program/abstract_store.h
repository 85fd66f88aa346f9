/* What a static analysis knows of registers and memory at one place in the code: a short list of
 * cells, each some bytes with bounds. Of all other bytes it knows nothing. Registers are bytes too,
 * so that a small struct keeps its fields when it is returned in one. */
#pragma once

#include "machine/program/bounds.h"

#include <stddef.h>

typedef enum {
    BASE_NONE,
    BASE_REGISTER,
    BASE_LOCAL,  /* The latest object that the instruction of that number made in this call. */
    BASE_OUTER,  /* One of a caller's. Different numbers are different objects. */
    BASE_GLOBAL, /* By object number; also a function. */
} BaseKind;

typedef uint32_t Base;

static inline Base base_of(BaseKind kind, uint32_t number) {
    return number << 3 | kind;
}

static inline BaseKind base_kind(Base base) {
    return (BaseKind)(base & 7);
}

static inline uint32_t base_number(Base base) {
    return base >> 3;
}

/* A number or, with a target, an address in it. The bounds are then the offset's. */
typedef struct {
    Bounds bounds;
    Base target;
} Abstract;

typedef struct {
    Base base;
    int32_t offset;
} Place;

typedef struct {
    Abstract value;
    Place place;
    uint8_t size;
    bool is_whole;   /* It is a register's value, and the bytes above it are zero. */
    bool is_nonzero; /* Of a whole register, such as a pointer, whose bounds cannot say so. */
} Cell;

enum { MAX_CELLS = 64, MAX_CELL_OFFSET = 1 << 20 };

typedef struct {
    bool is_reached;
    bool is_wild; /* The call has written through an unknown pointer. */
    uint32_t count;
    Cell cells[MAX_CELLS];
} Store;

/* The bytes of a store that are in use. */
static inline size_t store_size(const Store *store) {
    return offsetof(Store, cells) + store->count * sizeof(Cell);
}

static inline Place register_place(int32_t home) {
    return (Place){base_of(BASE_REGISTER, (uint32_t)home), 0};
}

/* The cell that is all of that place's register, or NULL. */
const Cell *store_whole(const Store *store, Place place);

Abstract store_read(const Store *store, Place place, unsigned width);
void store_write(Store *store, Place place, unsigned width, Abstract value);
/* The same, for a register that is only known not to be 0. */
void store_write_nonzero(Store *store, Place place);
bool store_has_nonzero(const Store *store, Place place);
/* Where no cell is yet. A full store stays as it is. */
void store_add(Store *store, Cell cell);

void store_forget(Store *store, Place place, int64_t size);
void store_forget_base(Store *store, Base base);
void store_forget_memory(Store *store);
/* For an object that is made anew: pointers to the old one become unknown. */
void store_renew(Store *store, Base base);

/* The two stores may be one. */
void store_copy(Store *target, Place to, const Store *source, Place from, int32_t size);

/* Makes `into` hold for `from` too, and returns whether it changed. If `widens`, that can happen
 * only a few times; a new count then gets `source`. */
bool store_join(Store *into, const Store *from, bool widens, uint64_t source);

/* Of such cells there are only a few at any place. */
Cell cell_coarsen(Cell cell, uint64_t source);

bool stores_equal(const Store *a, const Store *b);
