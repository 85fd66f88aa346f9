/* The form of an entry's input: which objects it may hold and what each of their fields may be.
 * A finitization makes one. The engine knows nothing of C types or of the .fin language beyond it:
 * arrays of each length, strings and the variants of a union are all just shapes. */
#pragma once

#include "machine/program/program.h"
#include "machine/terms/term.h"

#include <string.h>

enum { NO_POOL = -1, MAX_INPUT_OBJECTS = 60000, MAX_INPUT_FIELDS = 1000000, MAX_PARAMETERS = 64 };

typedef enum {
    TARGET_CONSTANT, /* The bits in `offset`: null, a tagged null, a function or a global. */
    TARGET_SELF,     /* The object that holds the link, plus `offset`. */
    TARGET_SHAPE,    /* An object of `shape`, plus `offset`: a member, a tag, or both. */
} TargetKind;

typedef struct {
    TargetKind kind;
    uint32_t shape;
    uint64_t offset;
    /* 0, or a condition on the `variable`s of the holder's fields that goes with this target,
     * such as an array's length. */
    Term guard;
    bool is_sample; /* It stands for more values than can be listed: see Field's `advice`. */
} Target;

typedef struct {
    const char *name; /* The C path from its object: "left", "link.next", "buckets[3]", "[2]". */
    const Type *type;
    uint64_t bit_offset;
    unsigned bit_width;
    bool is_link;
    bool is_padding; /* A scalar that stands for bits between the members. */

    /* A scalar. Each object gets a variable of its own with this one's width and domain. */
    Term variable;
    bool is_enumerated; /* Its values tell structures apart: a bool, an enum or a bounded scalar. */

    /* A link: 64 bits, byte-aligned. Targets are tried in order, so null comes first. No two give
     * the same address. */
    const Target *targets;
    size_t target_count;
    bool is_own; /* No two such links lead to one object, unless that is a sentinel. */
    /* If not NULL, the link has no domain: reading it ends the run as incomplete with this text,
     * which gives the .fin line that would settle it. Unread, it is null. */
    const char *unsettled;
    const char
        *advice; /* Why a run is incomplete if the link can take a sample, and what to add. */
} Field;

/* Whether it lies in an array. */
static inline bool field_is_element(const Field *field) {
    return strchr(field->name, '[');
}

typedef struct {
    const char *name; /* Objects print as name1, name2... and a lone one as name. */
    const Type *type; /* Of the whole object. NULL for the arguments. */
    uint64_t size;
    const Field *fields; /* Ascending and disjoint. Other bytes are unset. */
    size_t field_count;
    uint32_t count;       /* How many such objects an input can hold. */
    int32_t pool;         /* The pool that each uses up, or NO_POOL. Shapes can share one. */
    bool is_exclusive;    /* At most one link points at each, as with a heap array. */
    bool is_borrowed;     /* The caller's: never a leak, and not to be freed. */
    const Global *global; /* If not NULL, the one object is this global; other bytes stay. */
} Shape;

/* Such as the object of a parameter. */
static inline bool shape_is_lone(const Shape *shape) {
    return shape->pool == NO_POOL && shape->count == 1 && !shape->is_exclusive;
}

typedef struct {
    const char *name;
    uint32_t size;
    const char *bound; /* The one of the space's that says so, or NULL. */
} Pool;

/* A field of a shape that has one object, which every input holds. */
typedef struct {
    uint32_t shape, field;
} FieldPlace;

typedef struct {
    const Function *function;
    const FieldPlace *arguments; /* The input's values of these, one for each parameter. */
} Invariant;

/* shapes[0] is the entry's arguments: one object, with field i for parameter i, at byte 8 * i. It,
 * the globals' objects and the objects of `fixed` links exist in every input. A `fixed` link is a
 * parameter's link that has one target and is not marked LH_MEMBER: an own object or cell.
 * An LH_OLD parameter is null here, and gets its value when the entry starts. */
typedef struct {
    Arena arena;
    const Function *entry;
    int scope;
    STACK(Shape) shapes;
    STACK(Pool) pools;
    STACK(Invariant) invariants;
    STACK(const Function *) all_invariants; /* Also those that fit no parameter of this entry. */
    const Function *driver; /* T *driver(void) builds the first argument under DRIVER, or NULL. */
    STACK(const char *) bounds; /* Each bound and assumption in force, as a line for people. */
    bool domains_use_scope;     /* Something other than the size of a pool does. */
    bool depends_on_scope;      /* Whether another scope would give another space. */
} InputSpace;

/* How many objects all pools hold together. */
static inline uint64_t input_space_room(const InputSpace *space) {
    uint64_t room = 0;
    FOR_EACH (pool, space->pools)
        room += pool->size;
    return room;
}

/* The same, of the pools that some shapes draw on. `has_shape` is by shape. */
static inline uint32_t input_space_room_for(const InputSpace *space, const bool *has_shape) {
    uint32_t room = 0;
    for (size_t pool = 0; pool < space->pools.count; pool++) {
        bool is_drawn_on = false;
        for (size_t s = 0; s < space->shapes.count; s++)
            is_drawn_on |= has_shape[s] && space->shapes.items[s].pool == (int32_t)pool;
        room += is_drawn_on ? space->pools.items[pool].size : 0;
    }
    return room;
}

/* At some scopes a domain is empty, and then there is no input at all. */
static inline bool input_space_is_empty(const InputSpace *space) {
    return space->shapes.items[0].count == 0;
}
