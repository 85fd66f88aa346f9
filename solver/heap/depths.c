/* A loop with its own stack or queue may demand that each leaf is as deep as the first, whose depth
 * it keeps in a *latch*. An entry that is deeper already is doomed, but the loop says so only at a
 * leaf, and a search builds every subtree that there is room for to find one.
 *
 * So an entry is taken to be bad, in the sense of induction.c, if it is deeper than a latch that is
 * set. An instruction is given an exit if no run accepts that comes to it with too great a depth.
 * Those tried are the stores of depths, and the places where a pointer has proved not to be null.
 */
#include "solver/heap/depths.h"

#include "machine/program/calls.h"
#include "machine/program/live_registers.h"
#include "machine/program/rewriting.h"
#include "solver/heap/induction_locals.h"
#include "support/diagnostics.h"

enum { DEEPEST = INT16_MAX, DEEP_CONDITIONS = 3 };

/* It rejects if a number is at least `margin` above a latch that is set, and at most DEEPEST. */
typedef struct {
    uint32_t at;
    Instruction source; /* A load from a local, or a move, into a new register. */
    bool margin;
    int32_t least; /* Of a latch that is set. */
} Exit;

/* A path's `number` is the depth of its bad entry. A claim's `kind` is the exit's `least`. */
typedef struct {
    Induction induction;
    const Instruction *test; /* Of the present entry's depth against the latch. */
    Operand depth, latch;
    bool *stores_depth; /* By instruction: a number that comes from the locals' arrays. */
    Exit exit;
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
    proof->stores_depth[proof->exit.at] |= comes_from_array(proof, variable);
}

static void list_too_deep(Proof *proof, WalkedPath *path, Term number, bool margin, Term most,
                          Term conditions[DEEP_CONDITIONS]) {
    SymbolicWalk *walk = &proof->induction.walk;
    Term latch = walk_term(walk, path, proof->latch, proof->induction.width);
    conditions[0] =
        walk_at_most(walk, walk_constant(walk, latch, (uint64_t)proof->exit.least), latch);
    conditions[1] = margin ? term_binary(walk->terms, OP_SLT, latch, number)
                           : walk_at_most(walk, latch, number);
    conditions[2] = walk_at_most(walk, number, most);
}

static Symbolic make_bad(Induction *induction, WalkedPath *path, Claim claim,
                         Term conditions[MAX_BAD_CONDITIONS]) {
    (void)claim;
    path->number = walk_anything(&induction->walk, induction->width);
    list_too_deep((Proof *)induction, path, path->number, true,
                  walk_constant(&induction->walk, path->number, 2ULL * CEILING), conditions);
    return (Symbolic){.term = path->number};
}

static bool is_doomed(Induction *induction, WalkedPath *path, Claim claim, Term depth) {
    Proof *proof = (Proof *)induction;
    SymbolicWalk *walk = &induction->walk;
    Term most = term_binary(walk->terms, OP_ADD, path->number, walk_constant(walk, depth, RISE)),
         conditions[DEEP_CONDITIONS];
    list_too_deep(proof, path, depth, true, most, conditions);
    claim.kind = proof->exit.least;
    return walk_implies_all(walk, conditions, DEEP_CONDITIONS) && claim_holds(induction, claim);
}

/* The path goes on only where the exit would be taken. */
static WalkStep step_at_exit(Proof *proof, WalkedPath *path) {
    SymbolicWalk *walk = &proof->induction.walk;
    const Instruction *source = &proof->exit.source;
    WalkStep step = step_locals(&proof->induction, path, source);
    if (source->opcode == DO_LOAD && step != STEP_TAKEN)
        return step == STEP_USUAL ? STEP_FAILS : step;
    Term conditions[DEEP_CONDITIONS];
    path->number = walk_term(walk, path, source->opcode == DO_LOAD ? source->result : source->a,
                             source->width);
    list_too_deep(proof, path, path->number, proof->exit.margin,
                  walk_constant(walk, path->number, DEEPEST), conditions);
    return step_of(walk_holds_again_if(walk, path, conditions, DEEP_CONDITIONS));
}

/* The latch is what a number from an array is compared with. */
static bool survey(Proof *proof, WalkedPath *path, const Instruction *instruction, uint32_t at) {
    SymbolicWalk *walk = &proof->induction.walk;
    unsigned width = proof->induction.width;
    if (instruction->opcode == DO_STORE && instruction->width == width && instruction->b >= 0) {
        proof->exit.at = at;
        term_visit_variables(walk->terms, walk_term(walk, path, instruction->b, width),
                             note_stored_variable, proof);
    }
    if (instruction != proof->test)
        return true;
    Operand sides[] = {instruction->a, instruction->b};
    for (unsigned i = 0; i < 2 && proof->latch == NO_REGISTER; i++) {
        if (comes_from_array(proof, walk_term(walk, path, sides[i], width))) {
            proof->depth = sides[i];
            proof->latch = sides[!i];
        }
    }
    return proof->latch != NO_REGISTER;
}

static WalkStep step(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction) {
    Proof *proof = (Proof *)walk;
    Induction *induction = &proof->induction;
    WalkStep step = induction_arrive(induction, path, instruction);
    if (step != STEP_USUAL)
        return step;
    if (path->depth == 1) {
        uint32_t at = (uint32_t)(instruction - induction->function->code);
        if (induction->is_surveying && !survey(proof, path, instruction, at))
            return STEP_FAILS;
        if (!induction->is_surveying && at == proof->exit.at && !path->number)
            return step_at_exit(proof, path);
    }
    return step_locals(induction, path, instruction);
}

static bool is_where_not_null(const Function *function, uint32_t at) {
    for (const Instruction *test = function->code; test < function->code + function->length; test++)
        if (test->opcode == DO_BRANCH_EQ && test->width == 64 && test->b < 0 &&
            !function->constants[~test->b] && test->targets[false] == at)
            return true;
    return false;
}

/* A node that is as deep as a leaf may be too deep, and then its link need not even be chosen. */
static bool propose_exit(Proof *proof, uint32_t at) {
    const Function *function = proof->induction.function;
    const Instruction *load = proof->test - 1;
    Exit *exit = &proof->exit;
    *exit = (Exit){at, {DO_MOVE, proof->test->width, .a = proof->depth}, false, 0};
    if (proof->stores_depth[at]) {
        exit->source.a = function->code[at].b;
        exit->margin = true;
    } else if (load->opcode == DO_LOAD && load->result == proof->depth &&
               load->width == proof->test->width) {
        const Variable *local = variable_in_register(function, load->a);
        exit->source = local && local->is_in_memory ? *load : exit->source;
    }
    exit->source.result = (Operand)function->register_count;
    return exit->margin || (proof->induction.is_inside[at] && is_where_not_null(function, at));
}

/* An unset latch is below 0 or 1. */
static bool exit_is_sound(Proof *proof) {
    for (proof->exit.least = 0; proof->exit.least < 2; proof->exit.least++)
        if (induction_holds(&proof->induction))
            return true;
    return false;
}

static void add_exit(const Proof *proof, Function *function, uint32_t at, Arena *arena) {
    enum { LENGTH = 5 };
    const Exit *exit = &proof->exit;
    Operand depth = exit->source.result, latch = proof->latch,
            least = function_add_constant(function, (uint64_t)exit->least, arena),
            deepest = function_add_constant(function, DEEPEST, arena);
    uint8_t width = proof->test->width;
    Instruction code[LENGTH] = {
        {DO_BRANCH_SLT, width, 0, NO_RESULT, latch, least, .targets = {1, LENGTH}},
        exit->source,
        {DO_BRANCH_SLT, width, 0, NO_RESULT, latch, depth, .targets = {LENGTH, 3}},
        {DO_BRANCH_SLT, width, 0, NO_RESULT, deepest, depth, .targets = {4, LENGTH}},
        {.opcode = DO_REJECT, .result = NO_RESULT}};
    if (!exit->margin)
        code[2] =
            (Instruction){DO_BRANCH_SLT, width, 0, NO_RESULT, depth, latch, .targets = {3, LENGTH}};
    TRACE("an exit for deep entries in %s, line %u", function->name, function->locations[at].line);
    function->register_count = (uint32_t)depth + 1;
    function_insert(function, at, code, LENGTH, arena);
}

/* A store that repeats the one before it needs none. Nor can an exit read a register that is yet to
 * be assigned. */
static uint64_t add_exits(Proof *proof, Function *function, Arena *arena) {
    const Function *old = proof->induction.function;
    uint64_t count = 0;
    Operand checked = NO_REGISTER;
    LiveRegisters *live = NULL;
    for (uint32_t at = 0; at < old->length; at++) {
        const Instruction *instruction = &old->code[at];
        if (opcode_is_branch(instruction->opcode) || instruction->opcode == DO_JUMP ||
            instruction_assigns(instruction, checked))
            checked = NO_REGISTER;
        if (!propose_exit(proof, at) || proof->exit.source.a == checked)
            continue;
        const bool *is_live = live_registers_at(&live, old, at);
        if (!is_live[proof->latch] || !is_live[proof->exit.source.a] || !exit_is_sound(proof))
            continue;
        add_exit(proof, function, at + function->length - old->length, arena);
        checked = proof->exit.source.a;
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
        Proof proof = {{.function = &old,
                        .width = test->width,
                        .holder = NO_REGISTER,
                        .make_bad = make_bad,
                        .is_doomed = is_doomed},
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
