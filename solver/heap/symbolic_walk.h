/* Follows each path through a function on terms, to prove a claim about all of its runs. It knows
 * registers, plain arithmetic and the calls of helpers. Memory and the claim are its user's. */
#pragma once

#include "machine/program/program.h"
#include "solver/path/path_solver.h"

/* An induction must show that a number which it follows rises by at most so much for each
 * instruction. Within MAX_COUNTED_STEPS it then gains at most CEILING, and two such do not wrap. */
enum { RISE = 4, CEILING = 800000000 };

enum { MAX_WALKED_CALLS = 4, MAX_WALKED_REGISTERS = 96 };

typedef struct {
    Term term; /* 0 if nothing is known. */
    /* If `base` is not 0, it points at `base + stride * index + offset`. The index may be 0. */
    Term base, index;
    int32_t stride, offset;
} Symbolic;

typedef struct {
    const Function *function;
    const Instruction *pc;
    uint32_t base;
} WalkedCall;

/* One path so far. It is copied at each fork. */
typedef struct {
    WalkedCall calls[MAX_WALKED_CALLS];
    unsigned depth, forks;
    uint32_t length; /* In instructions. */
    Term number;     /* These three are the user's. */
    uint32_t count, marks;
    Symbolic registers[MAX_WALKED_REGISTERS];
} WalkedPath;

typedef enum {
    STEP_USUAL, /* The walk carries the instruction out. */
    STEP_TAKEN,
    STEP_HOLDS, /* On this path and all that go on from it. */
    STEP_FAILS,
} WalkStep;

typedef struct SymbolicWalk SymbolicWalk;
struct SymbolicWalk {
    const Program *program;
    /* Sees each instruction first, with the path's `pc` already past it. It must deal with the
     * outermost return. Left to the walk, a load gives anything and a store does nothing. */
    WalkStep (*step)(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction);
    Terms *terms; /* Its own. */
    PathSolver *solver;
    PathStatistics statistics;
    uint64_t steps;
};

/* The walk must not be moved. */
void walk_init(SymbolicWalk *walk, const Program *program,
               WalkStep (*step)(SymbolicWalk *, WalkedPath *, const Instruction *));
/* Returns its work. */
uint64_t walk_free(SymbolicWalk *walk);

/* A path that stands before that instruction, with anything in the registers. */
WalkedPath walk_start(SymbolicWalk *walk, const Function *function, uint32_t at);

/* Whether the claim holds on each way on that meets those conditions that are not 0. One that
 * faults or comes to DO_REJECT needs no proof. False also if it takes too long to tell. */
bool walk_holds_if(SymbolicWalk *walk, const WalkedPath *path, const Term *conditions,
                   size_t count);
/* The same, from before the instruction that the path has just passed. */
bool walk_holds_again_if(SymbolicWalk *walk, const WalkedPath *path, const Term *conditions,
                         size_t count);

static inline WalkStep step_of(bool holds) {
    return holds ? STEP_HOLDS : STEP_FAILS;
}

static inline WalkedCall *walk_call(WalkedPath *path) {
    return &path->calls[path->depth - 1];
}

Symbolic walk_operand(SymbolicWalk *walk, WalkedPath *path, Operand operand);
/* Of the call that the path has just passed. Nothing is known of one that it lacks. */
Symbolic walk_argument(SymbolicWalk *walk, WalkedPath *path, const Instruction *call,
                       uint32_t index);
Term walk_term(SymbolicWalk *walk, WalkedPath *path, Operand operand, unsigned width);
void walk_set_result(WalkedPath *path, const Instruction *instruction, Symbolic result);

/* Whether the walk would follow that call. It does not follow a recursion. */
bool walk_can_enter(const WalkedPath *path, const Function *callee);

Term walk_anything(SymbolicWalk *walk, unsigned width);
Term walk_resized(SymbolicWalk *walk, Term term, unsigned width, bool is_signed);
/* A constant as wide as `like`. */
Term walk_constant(SymbolicWalk *walk, Term like, uint64_t value);
/* As signed numbers. */
Term walk_at_most(SymbolicWalk *walk, Term term, Term most);
bool walk_implies(SymbolicWalk *walk, Term condition);
bool walk_implies_all(SymbolicWalk *walk, const Term *conditions, size_t count);
