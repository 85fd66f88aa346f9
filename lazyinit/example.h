/* One whole concrete input, and the heap that running the entry on it left. */
#pragma once

#include "machine/input/space.h"
#include "machine/run/draw.h"

typedef struct {
    const Shape *shape;
    Address address;
    uint32_t number;  /* Among the objects of its shape, from 1, in the order of this list. */
    uint64_t *values; /* For each field: a scalar's bits, or a link's address. */
} ExampleObject;

typedef struct {
    DrawKind kind;
    const char *name; /* What the program called it, or NULL. */
    uint64_t value;
} ExampleDraw;

/* An input object, a malloc block or a writable global, at the end of the run. */
typedef struct {
    Address address;
    uint64_t size;
    uint8_t *bytes;
    bool *is_set;        /* For each byte. */
    uint32_t allocation; /* Which of the run's malloc calls made it, from 1; otherwise 0. */
    bool is_freed, is_leaked;
} FinalObject;

/* parallel/parcel.c copies each block that it owns. */
typedef struct {
    Arena arena;
    const InputSpace *space;
    STACK(ExampleObject) objects; /* The arguments first, then breadth first from them. */
    uint32_t pool_objects;
    bool uses_driver;         /* The first argument is the driver's result, not its field. */
    STACK(ExampleDraw) draws; /* The values that the run asked for, in order. */
    /* The objects whose addresses were compared for order, lowest first. */
    STACK(Address) address_order;
    STACK(FinalObject) final_heap;
    uint64_t *final_arguments; /* The arguments as passed, the driver's result included. */
} Example;

void example_free(Example *example);
