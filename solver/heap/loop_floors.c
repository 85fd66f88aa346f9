/* A loop that checks each node's height against its children's has a floor as a recursion has. A
 * node below the floor has a child below it, which the loop must come to. So a pointer is taken to
 * be bad, in the sense of induction.c, if its node is *low*, or if one of that node's links leads
 * to a low one.
 *
 * Arithmetic may wrap, so that a low node has a huge child instead. Then a *high* node counts as
 * bad too. Its number starts near twice the ceiling and falls by at most RISE in a round, so it
 * stays above the ceiling to the end of the run. */
#include "solver/heap/loop_floors.h"

#include "machine/program/calls.h"
#include "solver/heap/induction_locals.h"
#include "solver/heap/node_loads.h"

enum { LOW, HIGH }; /* A claim's `kind`. Its `via` is a link's offset, or: */
enum { ITSELF = -1 };

/* A path's `number` is that of its bad node if this is high, and else twice the ceiling. */
typedef struct {
    Induction induction;
    NodeLoads loads;
    Floor floor;
    uint32_t anchor;   /* The instruction at which the holder's node is to have the floor. */
    bool is_inductive; /* A path has handed its badness on to a child. */
} Proof;

static Term number_of(Proof *proof, Term node) {
    return node_load(&proof->induction.walk, &proof->loads, node, proof->floor.offset,
                     proof->floor.width);
}

static Term is_not_null(SymbolicWalk *walk, Term node) {
    return term_not(walk->terms,
                    term_binary(walk->terms, OP_EQ, node, walk_constant(walk, node, 0)));
}

static Symbolic make_bad(Induction *induction, WalkedPath *path, Claim claim,
                         Term conditions[MAX_BAD_CONDITIONS]) {
    Proof *proof = (Proof *)induction;
    SymbolicWalk *walk = &induction->walk;
    Symbolic entry = new_node(walk, &proof->loads);
    Term node = claim.via == ITSELF ? entry.term
                                    : node_load(walk, &proof->loads, entry.term, claim.via, 64),
         number = number_of(proof, node);
    conditions[0] = is_not_null(walk, entry.term);
    conditions[1] = is_not_null(walk, node);
    conditions[2] = claim.kind == LOW
                        ? term_not(walk->terms, floor_condition(walk->terms, &proof->floor, number))
                        : walk_at_most(walk, walk_constant(walk, number, CEILING), number);
    path->number = claim.kind == LOW ? walk_constant(walk, number, 2ULL * CEILING) : number;
    return entry;
}

static bool is_bad_node(Proof *proof, WalkedPath *path, Claim claim, Term node) {
    SymbolicWalk *walk = &proof->induction.walk;
    if (!walk_implies(walk, is_not_null(walk, node)))
        return false;
    Term number = number_of(proof, node),
         least = term_binary(walk->terms, OP_SUB, path->number, walk_constant(walk, number, RISE));
    PathMark mark = path_mark(walk->solver);
    Answer has_floor = path_try(walk->solver, floor_condition(walk->terms, &proof->floor, number));
    bool is_high = has_floor == ANSWER_YES && proof->floor.width >= 32 &&
                   walk_implies(walk, walk_at_most(walk, least, number));
    path_undo(walk->solver, mark);
    Claim high = claim;
    claim.kind = LOW;
    high.kind = HIGH;
    bool is_bad = (has_floor == ANSWER_NO || (is_high && claim_holds(&proof->induction, high))) &&
                  claim_holds(&proof->induction, claim);
    proof->is_inductive |= is_bad && load_that_gave(&proof->loads, node)->node;
    return is_bad;
}

static bool is_doomed(Induction *induction, WalkedPath *path, Claim claim, Term entry) {
    Proof *proof = (Proof *)induction;
    if (!load_that_gave(&proof->loads, entry) ||
        !walk_implies(&induction->walk, is_not_null(&induction->walk, entry)))
        return false;
    claim.via = ITSELF;
    if (is_bad_node(proof, path, claim, entry))
        return true;
    for (size_t i = 0; i < proof->loads.count; i++) {
        NodeLoad link = proof->loads.items[i];
        claim.via = (int32_t)link.offset;
        if (link.node == entry && link.width == 64 && link.offset >= 0 &&
            link.offset == claim.via && is_bad_node(proof, path, claim, link.variable))
            return true;
    }
    return false;
}

/* Where the holder may be about to have a node checked. */
static bool is_anchor(const Induction *induction, uint32_t at) {
    return induction->is_head[at] ||
           (induction->is_inside[at] &&
            instruction_assigns(&induction->function->code[at - 1], induction->holder));
}

static WalkStep step_at_anchor(Proof *proof, WalkedPath *path, uint32_t at) {
    Induction *induction = &proof->induction;
    Symbolic *held = &path->registers[induction->holder];
    if (induction->is_surveying && is_anchor(induction, at) &&
        !leads_into_input(&proof->loads, *held))
        *held = new_node(&induction->walk, &proof->loads);
    if (induction->is_surveying || at != proof->anchor || path->number)
        return STEP_USUAL;
    Term conditions[MAX_BAD_CONDITIONS] = {0};
    *held = make_bad(induction, path, (Claim){.kind = LOW, .via = ITSELF}, conditions);
    return step_of(walk_holds_again_if(&induction->walk, path, conditions, MAX_BAD_CONDITIONS));
}

static WalkStep step(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction) {
    Proof *proof = (Proof *)walk;
    WalkStep step = induction_arrive(&proof->induction, path, instruction);
    if (step == STEP_USUAL && path->depth == 1)
        step =
            step_at_anchor(proof, path, (uint32_t)(instruction - proof->induction.function->code));
    if (step == STEP_USUAL)
        step = step_locals(&proof->induction, path, instruction);
    if (instruction->opcode != DO_LOAD)
        return step;
    if (step == STEP_USUAL)
        return step_node_load(walk, &proof->loads, path, instruction);
    /* A local keeps only the term of a pointer. */
    Symbolic *result = &path->registers[walk_call(path)->base + (uint32_t)instruction->result];
    if (step == STEP_TAKEN && instruction->width == 64 &&
        load_that_gave(&proof->loads, result->term))
        result->base = result->term;
    return step;
}

static void mark_void(const Induction *induction, const bool *is_proved, uint32_t at,
                      bool *is_void) {
    uint32_t next[2];
    if (is_proved[at] || is_void[at])
        return;
    is_void[at] = true;
    for (unsigned i = function_successors(induction->function, at, next); i-- > 0;)
        mark_void(induction, is_proved, next[i], is_void);
}

/* What is proved at an anchor lasts until the holder is assigned again. A floor that needs no
 * induction is no use. */
static bool has_floor(Proof *proof, Arena *arena) {
    Induction *induction = &proof->induction;
    const Function *function = induction->function;
    bool *is_proved = arena_new(&induction->arena, function->length, sizeof(bool)),
         is_of_use = false;
    induction->assumed.count = induction->refuted.count = 0;
    for (proof->anchor = 0; proof->anchor < function->length; proof->anchor++) {
        proof->is_inductive = false;
        is_proved[proof->anchor] =
            is_anchor(induction, proof->anchor) && induction_holds(induction);
        is_of_use |= is_proved[proof->anchor] && proof->is_inductive;
    }
    if (!is_of_use)
        return false;
    bool *is_void = arena_new(arena, function->length, sizeof(bool));
    for (uint32_t at = 0; at < function->length; at++)
        if (!at || instruction_assigns(&function->code[at - 1], induction->holder))
            mark_void(induction, is_proved, at, is_void);
    proof->floor.is_void = is_void;
    return true;
}

static bool is_in_child(const NodeLoads *loads, NodeLoad load) {
    return load.node && load_that_gave(loads, load.node)->node;
}

/* Whether the survey has loaded the field from a node, and here first from a child. */
static bool may_have_floor(const NodeLoads *loads, size_t index) {
    NodeLoad load = loads->items[index];
    bool is_in_parent = false;
    for (size_t i = 0; i < loads->count; i++) {
        NodeLoad other = loads->items[i];
        if (other.node == load.variable)
            return false;
        if (!other.node || other.offset != load.offset || other.width != load.width)
            continue;
        if (i < index && is_in_child(loads, other))
            return false;
        is_in_parent |= !is_in_child(loads, other);
    }
    return is_in_parent && is_in_child(loads, load);
}

static bool has_floor_in_loop(Proof *proof, Arena *arena) {
    if (!induction_holds(&proof->induction))
        return false;
    for (size_t i = 0, count = proof->loads.count; i < count; i++) {
        proof->loads.count = count;
        if (!may_have_floor(&proof->loads, i))
            continue;
        for (unsigned turn = 0; floor_to_try(proof->loads.items[i], turn, &proof->floor); turn++)
            if (has_floor(proof, arena))
                return true;
    }
    return false;
}

/* Tries each loop that assigns the register. */
static Floor find_floor_of(const Program *program, const Function *function, Operand home,
                           Arena *arena, uint64_t *work) {
    Floor floor = {0};
    bool *is_done = xcalloc(function->length, sizeof *is_done);
    for (uint32_t at = 0; at < function->length && !floor.width; at++) {
        if (is_done[at] || !instruction_assigns(&function->code[at], home))
            continue;
        Proof proof = {{.function = function,
                        .width = 64,
                        .holder = home,
                        .make_bad = make_bad,
                        .is_doomed = is_doomed},
                       .floor.home = home};
        if (induction_init(&proof.induction, program, at, step) && has_floor_in_loop(&proof, arena))
            floor = proof.floor;
        for (uint32_t i = 0; i < function->length; i++)
            is_done[i] |= proof.induction.is_inside[i];
        STACK_FREE(proof.loads);
        *work += induction_free(&proof.induction);
    }
    free(is_done);
    return floor;
}

Floor find_loop_floor(const Program *program, const Function *function, Arena *arena,
                      uint64_t *work) {
    Floor floor = {0};
    for (const Variable *variable = function->variables;
         variable < function->variables + function->variable_count && !floor.width; variable++)
        if (variable->home >= 0 && !variable->is_in_memory && variable->type->kind == TYPE_POINTER)
            floor = find_floor_of(program, function, variable->home, arena, work);
    return floor;
}
