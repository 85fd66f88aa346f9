/* A loop with its own stack or queue may demand that each leaf is as deep as the first, whose depth
 * it keeps in a *latch*. An entry that is deeper already is doomed, but the loop says so only at a
 * leaf, and a search builds every subtree that there is room for to find one.
 *
 * So an entry is taken to be bad, in the sense of induction.c, if it is deeper than a latch that is
 * set. A store is given an exit if no run accepts that stores too great a number there. */
#include "solver/heap/depths.h"

#include "machine/program/calls.h"
#include "machine/program/live_registers.h"
#include "machine/program/rewriting.h"
#include "solver/heap/induction_locals.h"
#include "support/diagnostics.h"

enum { DEEPEST = INT16_MAX, DEEP_CONDITIONS = 3 };

/* A path's `number` is the depth of its bad entry. A claim's `kind` is `least`. */
typedef struct {
    Induction induction;
    const Instruction *test; /* Of a depth against the latch. */
    Operand latch;
    int32_t least;      /* Of a latch that is set. */
    bool *stores_depth; /* By instruction: a number that comes from the locals' arrays. */
    const Instruction *store;
} Proof;

static bool comes_from_array(Proof *proof, Term term) {
    Term variable = term_node(proof->induction.walk.terms, term)->only_variable;
    FOR_EACH (load, proof->induction.loads)
        if (load->place.term == variable && 8 * load->size == proof->induction.width)
            return true;
    return false;
}

static void note_stored_variable(void *context, Term variable) {
    Proof *proof = context;
    proof->stores_depth[proof->store - proof->induction.function->code] |=
        comes_from_array(proof, variable);
}

/* The conditions for a number to be above a latch that is set, and at most `most`. */
static void list_too_deep(Proof *proof, WalkedPath *path, Term number, Term most,
                          Term conditions[DEEP_CONDITIONS]) {
    SymbolicWalk *walk = &proof->induction.walk;
    Term latch = walk_term(walk, path, proof->latch, proof->induction.width);
    conditions[0] = walk_at_most(walk, walk_constant(walk, latch, (uint64_t)proof->least), latch);
    conditions[1] = term_binary(walk->terms, OP_SLT, latch, number);
    conditions[2] = walk_at_most(walk, number, most);
}

static Symbolic make_bad(Induction *induction, WalkedPath *path, Claim claim,
                         Term conditions[MAX_BAD_CONDITIONS]) {
    (void)claim;
    path->number = walk_anything(&induction->walk, induction->width);
    list_too_deep((Proof *)induction, path, path->number,
                  walk_constant(&induction->walk, path->number, 2ULL * CEILING), conditions);
    return (Symbolic){.term = path->number};
}

static bool is_doomed(Induction *induction, WalkedPath *path, Claim claim, Term depth) {
    Proof *proof = (Proof *)induction;
    SymbolicWalk *walk = &induction->walk;
    Term most = term_binary(walk->terms, OP_ADD, path->number, walk_constant(walk, depth, RISE)),
         conditions[DEEP_CONDITIONS];
    list_too_deep(proof, path, depth, most, conditions);
    claim.kind = proof->least;
    return walk_implies_all(walk, conditions, DEEP_CONDITIONS) && claim_holds(induction, claim);
}

static WalkStep after_store(Proof *proof, WalkedPath *path, const Instruction *store) {
    SymbolicWalk *walk = &proof->induction.walk;
    if (path->depth > 1 || store->width != proof->induction.width || store->b < 0)
        return STEP_USUAL;
    Term value = walk_term(walk, path, store->b, store->width), conditions[DEEP_CONDITIONS];
    if (proof->induction.is_surveying) {
        proof->store = store;
        term_visit_variables(walk->terms, value, note_stored_variable, proof);
        return STEP_USUAL;
    }
    if (store != proof->store || path->number)
        return STEP_USUAL;
    list_too_deep(proof, path, value, walk_constant(walk, value, DEEPEST), conditions);
    path->number = value;
    return step_of(walk_holds_if(walk, path, conditions, DEEP_CONDITIONS));
}

/* At the test: the latch is what a number from an array is compared with. */
static bool find_latch(Proof *proof, WalkedPath *path) {
    Operand sides[] = {proof->test->a, proof->test->b};
    for (unsigned i = 0; i < 2 && proof->latch == NO_REGISTER; i++)
        if (comes_from_array(
                proof, walk_term(&proof->induction.walk, path, sides[i], proof->induction.width)))
            proof->latch = sides[!i];
    return proof->latch != NO_REGISTER;
}

static WalkStep step(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction) {
    Proof *proof = (Proof *)walk;
    WalkStep step = induction_arrive(&proof->induction, path, instruction);
    if (step != STEP_USUAL)
        return step;
    if (instruction == proof->test && !find_latch(proof, path))
        return STEP_FAILS;
    step = step_locals(&proof->induction, path, instruction);
    return step == STEP_USUAL && instruction->opcode == DO_STORE
               ? after_store(proof, path, instruction)
               : step;
}

/* An unset latch is below 0 or 1. */
static bool dooms_deep_stores(Proof *proof) {
    for (proof->least = 0; proof->least < 2; proof->least++)
        if (induction_holds(&proof->induction))
            return true;
    return false;
}

static void add_exit(const Proof *proof, Function *function, uint32_t at, Arena *arena) {
    enum { LENGTH = 4 };
    Operand depth = function->code[at].b,
            least = function_add_constant(function, (uint64_t)proof->least, arena),
            deepest = function_add_constant(function, DEEPEST, arena);
    uint8_t width = proof->test->width;
    Instruction code[LENGTH] = {
        {DO_BRANCH_SLT, width, 0, NO_RESULT, proof->latch, least, .targets = {1, LENGTH}},
        {DO_BRANCH_SLT, width, 0, NO_RESULT, proof->latch, depth, .targets = {LENGTH, 2}},
        {DO_BRANCH_SLT, width, 0, NO_RESULT, deepest, depth, .targets = {3, LENGTH}},
        {.opcode = DO_REJECT, .result = NO_RESULT}};
    TRACE("an exit for deep entries in %s, line %u", function->name, function->locations[at].line);
    function_insert(function, at, code, LENGTH, arena);
}

/* A store that repeats the one before it needs none. Nor can an exit read a latch that is yet to be
 * assigned. */
static uint64_t add_exits(Proof *proof, Function *function, Arena *arena) {
    const Function *old = proof->induction.function;
    uint64_t count = 0;
    Operand checked = NO_REGISTER;
    LiveRegisters *live = NULL;
    for (uint32_t at = 0; at < old->length; at++) {
        proof->store = &old->code[at];
        if (opcode_is_branch(proof->store->opcode) || proof->store->opcode == DO_JUMP ||
            instruction_assigns(proof->store, checked))
            checked = NO_REGISTER;
        if (!proof->stores_depth[at] || proof->store->b == checked ||
            !live_registers_at(&live, old, at)[proof->latch] || !dooms_deep_stores(proof))
            continue;
        add_exit(proof, function, at + function->length - old->length, arena);
        checked = proof->store->b;
        count++;
    }
    live_registers_free(live);
    return count;
}

static bool is_number_variable(const Function *function, Operand home) {
    for (const Variable *variable = function->variables;
         variable < function->variables + function->variable_count; variable++)
        if (variable->home == home && !variable->is_in_memory &&
            variable->type->kind != TYPE_POINTER)
            return true;
    return false;
}

static bool may_test_latch(const Function *function, const Instruction *test) {
    return test->opcode == DO_BRANCH_EQ && (test->width == 32 || test->width == 64) &&
           test->a >= 0 && test->b >= 0 &&
           (is_number_variable(function, test->a) || is_number_variable(function, test->b));
}

bool reject_deep_entries(const Program *program, Function *function, Arena *arena,
                         TechniqueCount *count) {
    const Function old = *function;
    uint64_t exits = 0;
    for (uint32_t at = 0; at < old.length && !exits; at++) {
        const Instruction *test = &old.code[at];
        if (!may_test_latch(&old, test))
            continue;
        Proof proof = {{.function = &old, test->width, NO_REGISTER, make_bad, is_doomed},
                       .test = test,
                       .latch = NO_REGISTER};
        Induction *induction = &proof.induction;
        proof.stores_depth = arena_new(&induction->arena, old.length, sizeof(bool));
        if (induction_init(induction, program, at, step) &&
            induction->is_inside[test->targets[true]] && induction_holds(induction) &&
            proof.latch != NO_REGISTER)
            exits = add_exits(&proof, function, arena);
        count->work += induction_free(induction);
    }
    count->gain += exits;
    return exits;
}
