/* The constraints of a path, over integers. Each variable of the terms, read as signed or as
 * unsigned, is an integer variable; so is each quotient of one by a constant.
 *
 * Posting a constraint keeps these true:
 *  - The variables' lower bounds together satisfy every edge, and so do their upper bounds.
 *  - The variables' values, the model, lie in their sets and satisfy every edge.
 *  - Every watch that the model breaks belongs to a variable listed in `moves`.
 * Everything but the model is on the trail. A model survives undoing, which only drops
 * constraints; `moves` takes it back after an attempt that failed. */
#pragma once

#include "machine/terms/facts.h"
#include "solver/path/literal.h"
#include "solver/path/path_solver.h"
#include "solver/path/value_set.h"

typedef struct IntVariable IntVariable;

typedef enum {
    /* Edges, which are propagated. */
    CONSTRAINT_BELOW,    /* this + offset <= other */
    CONSTRAINT_ABOVE,    /* this + offset >= other */
    CONSTRAINT_QUOTIENT, /* The other variable is a quotient of this one. */
    CONSTRAINT_DIVIDEND, /* This variable is a quotient of the other. */
    /* Watches, which are checked against the model. */
    CONSTRAINT_DIFFERS,  /* this + offset != other */
    CONSTRAINT_ROW,      /* rows[index] <= 0 */
    CONSTRAINT_RESIDUAL, /* residuals[index] */
} ConstraintKind;

typedef struct {
    Wide offset;
    IntVariable *other;
    ConstraintKind kind;
    uint32_t index;
} Constraint;

/* Only the box layer reads these. */
typedef struct {
    Interval chosen, spare;
    IntVariable
        *partner; /* If set, it and this variable may both change to their spare intervals. */
} Box;

struct IntVariable {
    Wide value;
    ValueSet set;
    STACK(Constraint) edges;
    STACK(Constraint) watches;
    IntVariable *representative; /* If set, this = representative + representative_offset, and new
                                    constraints go there. */
    Wide representative_offset;

    Term term; /* 0 in a quotient. */
    uint8_t width;
    bool is_signed, is_signedness_settled;

    IntVariable *dividend; /* If set, this = (dividend + dividend_offset) / division. */
    Wide dividend_offset;
    Division division;

    uint64_t stamp;    /* Of the last gathering that met it, */
    size_t place;      /* and its index there. */
    uint64_t split_at; /* The stamp of the last relaxation that was split on it. */
    Box box;
};

typedef STACK(IntVariable *) IntVariableList;

enum { MOST_ADDENDS = 16 };

typedef struct {
    IntVariable *variable;
    int64_t factor;
} Addend;

/* constant + factor * variable + ..., with distinct variables and no zero factor. */
typedef struct {
    Wide constant;
    size_t count;
    Addend addends[MOST_ADDENDS];
} Sum;

/* A literal that takes a split into cases to become constraints on variables. */
typedef struct {
    Literal literal;
    bool is_covered;       /* Constraints have been posted that imply it. */
    uint8_t too_many_wide; /* wraps.c looks at it once fewer of its variables are wide. */
} Residual;

typedef enum { UNDO_NUMBER, UNDO_COUNT, UNDO_VARIABLE, UNDO_HOLE, UNDO_COVER, UNDO_WIDE } UndoKind;

typedef struct {
    union {
        Wide number;
        size_t index;
        IntVariable *variable;
    } old;
    void *place;
    UndoKind kind;
} Undo;

/* A variable's earlier value, or the weight of the edges that led to it. */
typedef struct {
    Wide number;
    IntVariable *variable;
} VariableNote;

/* One of `count` cases, of which `tried` have failed. */
typedef struct {
    uint32_t count, tried;
} Pick;

/* Why a function that posts constraints returned false. */
typedef enum {
    HALT_NONE,
    HALT_CONFLICT,    /* Proved unsatisfiable. */
    HALT_NEEDS_CASES, /* What was posted so far is implied by the literal. */
    HALT_SIGNEDNESS,  /* `misread` should change its signedness first. */
    HALT_GAVE_UP,     /* The store must be rolled back. */
} Halt;

/* x - y lies in `interval`, or outside it. */
typedef struct {
    IntVariable *x, *y;
    Interval interval;
    bool is_inside;
} Difference;

typedef struct {
    Terms *terms;
    Facts facts;
    size_t usable_facts; /* The greatest depth. */
    STACK(Undo) trail;
    STACK(VariableNote) moves;
    IntVariableList by_number;
    IntVariableList quotients; /* A pool, of which the first quotient_count are in use. */
    size_t quotient_count;
    STACK(Sum) rows;
    STACK(Residual) residuals;
    size_t wrapping_count;              /* Of those that may wrap. */
    IntVariableList residual_variables; /* Their variables. */
    bool starts_signed[UINT8_MAX];      /* By width. */
    bool relates_variables;             /* False if boxes stand in for edges and rows. */

    struct ByteSet *byte_sets; /* The cache of byte_sets.c, or NULL. */
    bool is_stuck_on_fields;   /* Inner bits of variables have been too much for it. */

    bool is_slicer_slow; /* The last question that it gave up took more than a brief effort. */

    int futility; /* Grows as searches among cases end undecided. */

    /* The state of one query. */
    Halt halt;
    PathLayer layer; /* The dearest one used. */
    IntVariable *misread;
    Difference refused; /* The last one that relates_variables kept out. */
    int steps_left, cases_left;
    bool may_split, skipped_cases, keeps_signedness;
    bool may_wrap; /* A sum in the literal in hand, which is why it needs cases. */
    bool is_trying_wraps;
    STACK(size_t) touched; /* Residuals that may wrap, of variables that were narrowed. */
    STACK(Pick) picks;
    size_t next_pick;
    STACK(Literal) picked_truths; /* Implied by what the cases have posted. */
    IntVariableList narrowed;     /* Watched variables whose bounds moved, for post_consequences. */

    /* Scratch. */
    STACK(VariableNote) queue;
    IntVariableList gathered, unpinned;
    uint64_t stamp;
    STACK(Wide) tableau;
    STACK(size_t) labels;
} Store;

typedef struct {
    size_t trail, moves;
} Checkpoint;

void store_init(Store *store, Terms *terms, bool relates_variables);
void store_free(Store *store);

IntVariable *store_add_variable(Store *store, Term term);

/* A variable over `range`, with no constraints, until it is undone. */
IntVariable *store_add_quotient(Store *store, Interval range, Wide value);

/* Whether the path has narrowed or constrained the variable. */
bool store_constrains(const Store *store, const IntVariable *variable);

/* Whether no comparison has moved the bounds of a variable, which must be no quotient. */
bool store_bounds_by_strides_alone(const Store *store, const IntVariable *variable);

/* The variable must be unconstrained. */
void store_flip_signedness(Store *store, IntVariable *variable);

/* Keeps the model. */
void store_undo(Store *store, size_t trail_height);

/* Takes the model back too. */
void store_roll_back(Store *store, Checkpoint checkpoint);

/* Lists in `unpinned` the term's variables that have several values. Returns how many assignments
 * lie within their bounds, or some number above `limit`. */
Wide store_count_assignments(Store *store, Term term, Wide limit);

/* Has the literal checked whenever one of its variables moves. */
void store_add_residual(Store *store, Literal literal);

uint64_t store_evaluate(Store *store, Term term);

/* Sets the model's quotients from their dividends. */
void store_derive_quotients(Store *store);

/* Lists in `gathered` the variables that edges and watches of one kind connect to `seed`, or
 * returns false if there are more than `limit`. */
bool store_gather(Store *store, IntVariable *seed, ConstraintKind watch_kind, size_t limit);

static inline IntVariable *store_variable(Store *store, const TermNode *node) {
    IntVariable *variable =
        node->value < store->by_number.count ? store->by_number.items[node->value] : NULL;
    return variable ? variable
                    : store_add_variable(store, store->terms->variables.items[node->value].term);
}

static inline bool store_satisfies(Store *store, Literal literal) {
    return wrapped_contains(literal.allowed, term_node(store->terms, literal.term)->width,
                            store_evaluate(store, literal.term));
}

static inline Checkpoint store_checkpoint(const Store *store) {
    return (Checkpoint){store->trail.count, store->moves.count};
}

static inline bool halt(Store *store, Halt reason) {
    store->halt = reason;
    return false;
}

static inline void use_layer(Store *store, PathLayer layer) {
    store->layer = MAX(store->layer, layer);
}

static inline Undo *push_undo(Store *store, UndoKind kind, void *place) {
    STACK_RESERVE(store->trail, store->trail.count + 1);
    Undo *undo = &store->trail.items[store->trail.count++];
    undo->kind = kind;
    undo->place = place;
    return undo;
}

static inline void assign_number(Store *store, Wide *place, Wide number) {
    push_undo(store, UNDO_NUMBER, place)->old.number = *place;
    *place = number;
}

static inline void assign_variable(Store *store, IntVariable **place, IntVariable *variable) {
    push_undo(store, UNDO_VARIABLE, (void *)place)->old.variable = *place;
    *place = variable;
}

static inline void remember_count(Store *store, size_t *count) {
    push_undo(store, UNDO_COUNT, count)->old.index = *count;
}

/* The residuals may move before this is undone, so the trail has its index. */
static inline void store_cover_residual(Store *store, Residual *residual) {
    push_undo(store, UNDO_COVER, NULL)->old.index = (size_t)(residual - store->residuals.items);
    residual->is_covered = true;
}

/* A push that undoing takes back. */
#define PUSH_UNDOABLY(store, stack, ...)                                                           \
    (remember_count(store, &(stack).count), PUSH(stack, __VA_ARGS__))

static inline void move_variable(Store *store, IntVariable *variable, Wide value) {
    PUSH(store->moves, (VariableNote){variable->value, variable});
    variable->value = value;
}

/* Has the variable's watches checked. */
static inline void suspect_variable(Store *store, IntVariable *variable) {
    move_variable(store, variable, variable->value);
}

static inline bool is_pinned(const IntVariable *variable) {
    return variable->set.low == variable->set.high;
}

static inline uint64_t variable_bits(const IntVariable *variable) {
    return (uint64_t)variable->value & width_mask(variable->width);
}

static inline Wide variable_reading(const IntVariable *variable, uint64_t bits) {
    return variable->is_signed ? (Wide)as_signed(bits, variable->width) : (Wide)bits;
}

/* The variable that stands for this one: variable = result + *offset. */
static inline IntVariable *find_representative(IntVariable *variable, Wide *offset) {
    for (*offset = 0; variable->representative; variable = variable->representative)
        *offset += variable->representative_offset;
    return variable;
}
