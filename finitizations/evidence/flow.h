/* Follows the input's pointers and enums through the invariants and all that they call.
 *
 * Each register holds a set of facts about where its value may come from. Sets flow through calls
 * and results with no regard to the caller, and through memory by the member that is accessed, so a
 * test in a helper, or on an entry of the invariant's own stack, is traced to the field that was
 * read. */
#pragma once

#include "finitizations/language/rules.h"

/* One thing that a value can be: `(origin + number) & kept`, shifted right; or the constant
 * `number`; or neither, if only its type is known. It has no padding, and compares as bytes. */
typedef struct {
    const void *origin;   /* A Member, an invariant's Variable, or a memberless_origin; or NULL. */
    const Type *declared; /* The origin's type. */
    uint64_t number, kept;
    const Type *pointee; /* It points `offset` bytes into one of these; or NULL. */
    int64_t offset;
    int16_t shift;
    uint16_t operations; /* How many led to it. They are limited, so that loops end. */
    bool is_constant;
    bool is_private;   /* It points at the invariant's own memory. */
    bool is_ambiguous; /* It was read from a union, and may have been meant as another member. */
    bool is_root;      /* It comes from an invariant's parameter. */
} Provenance;

/* Stands for the cells, globals and heap elements of that type. */
static inline const void *memberless_origin(const Type *type) {
    return type->kind == TYPE_POINTER ? type->target : type;
}

/* Each may be called many times with the same arguments. */
typedef struct {
    void (*compares)(void *context, Operator op, unsigned width, const Provenance *left,
                     const Provenance *right);
    void (*follows)(void *context, const Provenance *pointer, int64_t offset);
    void *context;
} FlowVisitor;

void follow_invariants(const Finitization *finitization, const FlowVisitor *visitor);
