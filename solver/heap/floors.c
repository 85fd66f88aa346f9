/* Say that a recursion demands `n->height == 1 + max(height(n->left), height(n->right))`. Each
 * height is then at least 1, but no single run shows it: below a node of height 0, a search builds
 * every tree that there is room for. So such a *floor* is proved once, by induction over the calls.
 *
 * What is loaded by way of the argument is a variable, the same one for the same place. Calls of
 * the function itself are taken to have the floor. Arithmetic wraps, so the claim has a ceiling
 * too: a node's number exceeds the sum of its children's by at most RISE, and so is at most RISE
 * for each call. */
#include "solver/heap/floors.h"

#include "machine/program/calls.h"
#include "solver/heap/loop_floors.h"
#include "solver/heap/node_loads.h"

/* A path's `number` is the sum of the children's numbers so far. */
typedef struct {
    SymbolicWalk walk;
    const Function *function;
    Outcomes failures;
    NodeLoads loads;
    Term node;         /* The argument. */
    Floor floor;       /* With no width, the paths are only followed, to see what they load. */
    bool is_inductive; /* Inner calls are taken to have the floor. */
} Proof;

Term floor_condition(Terms *terms, const Floor *floor, Term value) {
    return term_not(terms, term_binary(terms, floor->is_signed ? OP_SLT : OP_ULT, value,
                                       term_constant(terms, floor->width, floor->least)));
}

static Term number_of(Proof *proof, Symbolic pointer) {
    return node_load(&proof->walk, &proof->loads, pointer.base,
                     pointer.offset + proof->floor.offset, proof->floor.width);
}

static Term equals(SymbolicWalk *walk, Term term, uint64_t value) {
    return term_binary(walk->terms, OP_EQ, term, walk_constant(walk, term, value));
}

/* The condition that a result, if there is one, is among the failures. */
static Term is_failure(Proof *proof, Term result) {
    static const uint64_t values[] = {0, 1, UINT64_MAX};
    Terms *terms = proof->walk.terms;
    Term any = term_constant(terms, 1, 0);
    for (unsigned i = 0; result && i < (term_node(terms, result)->width > 1 ? 3U : 2U); i++)
        if (proof->failures >> i & 1)
            any = term_binary(terms, OP_OR, any, equals(&proof->walk, result, values[i]));
    return any;
}

static bool holds_at_end(Proof *proof, WalkedPath *path, const Instruction *end) {
    SymbolicWalk *walk = &proof->walk;
    Term result = end->detail == 1 ? walk_term(walk, path, end->a, end->width) : 0;
    if (!proof->floor.width ||
        path_try(walk->solver, term_not(walk->terms, is_failure(proof, result))) == ANSWER_NO)
        return true;
    Term number = number_of(proof, (Symbolic){.base = proof->node});
    Term most =
        term_binary(walk->terms, OP_ADD, path->number, term_constant(walk->terms, 64, RISE));
    return walk_implies(walk, floor_condition(walk->terms, &proof->floor, number)) &&
           (!proof->is_inductive ||
            walk_implies(
                walk,
                walk_at_most(walk, walk_resized(walk, number, 64, proof->floor.is_signed), most)));
}

/* After a call of the function itself: it has failed, its node is null, or that has the floor. */
static bool holds_after_recursion(Proof *proof, WalkedPath *path, const Instruction *call,
                                  Symbolic child) {
    SymbolicWalk *walk = &proof->walk;
    Terms *terms = walk->terms;
    Term result = call->detail == 1 && call->width ? walk_anything(walk, call->width) : 0;
    if (!result && proof->failures)
        return false;
    walk_set_result(path, call, (Symbolic){.term = result});
    Term fails = is_failure(proof, result), passes = term_not(terms, fails),
         is_null = equals(walk, child.term, 0);
    if (!walk_holds_if(walk, path, &fails, 1) ||
        !walk_holds_if(walk, path, (Term[]){passes, is_null}, 2))
        return false;
    Term number = number_of(proof, child),
         wide = walk_resized(walk, number, 64, proof->floor.is_signed);
    path->number = term_binary(terms, OP_ADD, path->number, wide);
    Term facts[] = {passes, term_not(terms, is_null), floor_condition(terms, &proof->floor, number),
                    walk_at_most(walk, wide, term_constant(terms, 64, CEILING))};
    return walk_holds_if(walk, path, facts, COUNT_OF(facts));
}

static WalkStep step(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction) {
    Proof *proof = (Proof *)walk;
    if (instruction->opcode == DO_RETURN && path->depth == 1)
        return step_of(holds_at_end(proof, path, instruction));
    if (instruction->opcode == DO_LOAD)
        return step_node_load(walk, &proof->loads, path, instruction);
    if (!proof->is_inductive ||
        direct_callee(walk->program, walk_call(path)->function, instruction) != proof->function)
        return STEP_USUAL;
    Symbolic child = walk_argument(walk, path, instruction, (uint32_t)proof->floor.home);
    return leads_into_input(&proof->loads, child)
               ? step_of(holds_after_recursion(proof, path, instruction, child))
               : STEP_USUAL;
}

static bool holds(Proof *proof, bool is_inductive) {
    SymbolicWalk *walk = &proof->walk;
    WalkedPath path = walk_start(walk, proof->function, 0);
    path.number = term_constant(walk->terms, 64, 0);
    path.registers[proof->floor.home] = (Symbolic){.term = proof->node, .base = proof->node};
    proof->is_inductive = is_inductive;
    Term is_node = term_not(walk->terms, equals(walk, proof->node, 0));
    return walk_holds_if(walk, &path, &is_node, 1);
}

/* One that needs no induction is no use: the call itself soon demands it. */
static bool has_floor_at(Proof *proof, NodeLoad load) {
    for (unsigned turn = 0; floor_to_try(load, turn, &proof->floor); turn++)
        if (holds(proof, true))
            return !holds(proof, false);
    return false;
}

static bool has_floor_in(Proof *proof, Operand argument) {
    proof->floor = (Floor){.home = argument};
    if (!holds(proof, false))
        return false;
    for (size_t i = 0, count = proof->loads.count; i < count; i++)
        if (proof->loads.items[i].node == proof->node && has_floor_at(proof, proof->loads.items[i]))
            return true;
    return false;
}

static bool recurses_and_keeps(const Program *program, const Function *function, Operand argument) {
    bool recurses = false;
    for (const Instruction *at = function->code; at < function->code + function->length; at++) {
        if (instruction_assigns(at, argument))
            return false;
        recurses |= direct_callee(program, function, at) == function;
    }
    return recurses;
}

static Floor find_recursion_floor(const Program *program, const Function *function,
                                  Outcomes failures, uint64_t *work) {
    Floor floor = {0};
    if (!function->has_plain_parameters || function->register_count > MAX_WALKED_REGISTERS)
        return floor;
    for (Operand argument = 0; (size_t)argument < function->parameter_count && !floor.width;
         argument++) {
        if (function->variables[argument].type->kind != TYPE_POINTER ||
            !recurses_and_keeps(program, function, argument))
            continue;
        Proof proof = {.function = function, .failures = failures};
        walk_init(&proof.walk, program, step);
        proof.node = new_node(&proof.walk, &proof.loads).term;
        if (has_floor_in(&proof, argument))
            floor = proof.floor;
        STACK_FREE(proof.loads);
        *work += walk_free(&proof.walk);
    }
    return floor;
}

Floor find_floor(const Program *program, const Function *function, Outcomes failures, Arena *arena,
                 uint64_t *work) {
    Floor floor = find_recursion_floor(program, function, failures, work);
    return floor.width ? floor : find_loop_floor(program, function, arena, work);
}

bool links_avoid_globals(const Layout *layout) {
    const InputSpace *space = layout->space;
    FOR_EACH (shape, space->shapes) {
        for (const Field *field = shape->fields; field < shape->fields + shape->field_count;
             field++) {
            for (size_t t = 0; t < field->target_count; t++) {
                const Target *target = &field->targets[t];
                if (target->kind == TARGET_SHAPE
                        ? space->shapes.items[target->shape].global != NULL
                        : target->kind == TARGET_CONSTANT &&
                              program_global_at(layout->program, target->offset))
                    return false;
            }
        }
    }
    return true;
}
