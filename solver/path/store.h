/* The constraints of a path, over integers. Each variable, read as signed or as unsigned, is a
 * cell; so is each quotient of a cell by a constant.
 *
 * Posting a constraint keeps these true:
 *  - The cells' lower bounds together satisfy every link, and so do their upper bounds.
 *  - The cells' values, the model, lie in their sets and satisfy every link.
 *  - Every guard that the model breaks belongs to a cell listed in `moves`.
 * Everything but the model is on the trail. A model survives undoing, which only drops
 * constraints; `moves` takes it back after an attempt that failed. */
#pragma once

#include "machine/terms/facts.h"
#include "solver/path/literal.h"
#include "solver/path/path_solver.h"
#include "solver/path/value_set.h"

typedef struct Cell Cell;

typedef enum {
    /* Links, which are propagated. */
    TIE_BELOW,    /* this + offset <= other */
    TIE_ABOVE,    /* this + offset >= other */
    TIE_QUOTIENT, /* The other cell is a quotient of this one. */
    TIE_DIVIDEND, /* This cell is a quotient of the other. */
    /* Guards, which are checked against the model. */
    TIE_DIFFERS,  /* this + offset != other */
    TIE_ROW,      /* rows[index] <= 0 */
    TIE_RESIDUAL, /* residuals[index] */
} TieKind;

typedef struct {
    Wide offset;
    Cell *other;
    TieKind kind;
    uint32_t index;
} Tie;

/* Only the box layer reads these. */
typedef struct {
    Interval chosen, spare;
    Cell *partner; /* If set, it and this cell may both change to their spare intervals. */
} Box;

struct Cell {
    Wide value;
    ValueSet set;
    STACK(Tie) links;
    STACK(Tie) guards;
    Cell *twin; /* If set, this = twin + twin_offset, and new constraints go there. */
    Wide twin_offset;

    Term variable; /* 0 in a quotient. */
    uint8_t width;
    bool is_signed, is_signedness_settled;

    Cell *dividend; /* If set, this = (dividend + dividend_offset) / division. */
    Wide dividend_offset;
    Division division;

    uint64_t stamp; /* Of the last gathering that met it, */
    size_t place;   /* and its index there. */
    Box box;
};

typedef STACK(Cell *) CellList;

enum { MOST_ADDENDS = 16 };

typedef struct {
    Cell *cell;
    int64_t factor;
} Addend;

/* constant + factor * cell + ..., with distinct cells and no zero factor. */
typedef struct {
    Wide constant;
    size_t count;
    Addend addends[MOST_ADDENDS];
} Sum;

/* A literal that takes a split into cases to become constraints on cells. */
typedef struct {
    Literal literal;

    size_t cases_posted; /* If not 0, a search has posted constraints that imply it. */
} Residual;

typedef enum { UNDO_NUMBER, UNDO_COUNT, UNDO_CELL, UNDO_HOLE } UndoKind;

typedef struct {
    union {
        Wide number;
        size_t index;
        Cell *cell;
    } old;
    void *place;
    UndoKind kind;
} Undo;

/* A cell's earlier value, or the weight of the links that led to it. */
typedef struct {
    Wide number;
    Cell *cell;
} CellNote;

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
    Cell *x, *y;
    Interval interval;
    bool is_inside;
} Difference;

typedef struct {
    Terms *terms;
    Facts facts;
    size_t usable_facts; /* The greatest depth. */
    STACK(Undo) trail;
    STACK(CellNote) moves;
    CellList by_variable;
    CellList quotients; /* A pool, of which the first quotient_count are in use. */
    size_t quotient_count;
    STACK(Sum) rows;
    STACK(Residual) residuals;
    CellList residual_cells;       /* Their variables. */
    bool starts_signed[UINT8_MAX]; /* By width. */
    bool relates_cells;            /* False if boxes stand in for links and rows. */

    /* The state of one query. */
    Halt halt;
    PathLayer layer; /* The dearest one used. */
    Cell *misread;
    Difference refused; /* The last one that relates_cells kept out. */
    int steps_left, cases_left;
    bool may_split, skipped_cases, keeps_signedness;
    STACK(Pick) picks;
    size_t next_pick;
    CellList newly_pinned; /* Guarded cells that came down to one value. */

    /* Scratch. */
    STACK(CellNote) queue;
    CellList gathered, unpinned;
    uint64_t stamp;
    STACK(Wide) tableau;
    STACK(size_t) labels;
} Store;

typedef struct {
    size_t trail, moves;
} Checkpoint;

void store_init(Store *store, Terms *terms, bool relates_cells);
void store_free(Store *store);

Cell *store_add_variable(Store *store, Term variable);

/* A cell over `range`, with no constraints, until it is undone. */
Cell *store_add_quotient(Store *store, Interval range, Wide value);

/* Whether the path has narrowed or tied the cell. */
bool store_constrains(const Store *store, const Cell *cell);

/* The cell must be unconstrained. */
void store_flip_signedness(Store *store, Cell *cell);

/* Keeps the model. */
void store_undo(Store *store, size_t trail_height);

/* Takes the model back too. */
void store_roll_back(Store *store, Checkpoint checkpoint);

/* Lists in `unpinned` the term's variables that have several values. Returns how many assignments
 * lie within their bounds, or some number above `limit`. */
Wide store_count_assignments(Store *store, Term term, Wide limit);

/* Guards the literal's variables with it. */
void store_add_residual(Store *store, Literal literal);

uint64_t store_evaluate(Store *store, Term term);

/* Sets the model's quotients from their dividends. */
void store_derive_quotients(Store *store);

/* Lists in `gathered` the cells that links and guards of one kind connect to `seed`, or returns
 * false if there are more than `limit`. */
bool store_gather(Store *store, Cell *seed, TieKind guard_kind, size_t limit);

static inline Cell *store_cell(Store *store, const TermNode *variable) {
    Cell *cell = variable->value < store->by_variable.count
                     ? store->by_variable.items[variable->value]
                     : NULL;
    return cell ? cell : store_add_variable(store, (Term)(variable - store->terms->nodes.items));
}

static inline bool store_satisfies(Store *store, Literal literal) {
    return arc_contains(literal.arc, term_node(store->terms, literal.term)->width,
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

static inline void assign_cell(Store *store, Cell **place, Cell *cell) {
    push_undo(store, UNDO_CELL, (void *)place)->old.cell = *place;
    *place = cell;
}

static inline void remember_count(Store *store, size_t *count) {
    push_undo(store, UNDO_COUNT, count)->old.index = *count;
}

/* A push that undoing takes back. */
#define PUSH_UNDOABLY(store, stack, ...)                                                           \
    (remember_count(store, &(stack).count), PUSH(stack, __VA_ARGS__))

static inline void move_cell(Store *store, Cell *cell, Wide value) {
    PUSH(store->moves, (CellNote){cell->value, cell});
    cell->value = value;
}

/* Has the cell's guards checked. */
static inline void suspect_cell(Store *store, Cell *cell) {
    move_cell(store, cell, cell->value);
}

static inline bool is_pinned(const Cell *cell) {
    return cell->set.low == cell->set.high;
}

static inline uint64_t cell_bits(const Cell *cell) {
    return (uint64_t)cell->value & width_mask(cell->width);
}

static inline Wide cell_reading(const Cell *cell, uint64_t bits) {
    return cell->is_signed ? (Wide)as_signed(bits, cell->width) : (Wide)bits;
}

/* The cell that stands for this one: cell = result + *offset. */
static inline Cell *representative(Cell *cell, Wide *offset) {
    for (*offset = 0; cell->twin; cell = cell->twin)
        *offset += cell->twin_offset;
    return cell;
}
