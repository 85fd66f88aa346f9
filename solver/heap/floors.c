/* Say that a recursion demands `n->height == 1 + max(height(n->left), height(n->right))`. Each
 * height is then at least 1, but no single run shows it: below a node of height 0, a search builds
 * every tree that there is room for. So such a *floor* is proved once, by induction over the calls.
 *
 * Each path through the function is followed on terms. What is loaded by way of the argument is a
 * variable, the same one for the same place, and anything else that is not plain arithmetic is a
 * new one. Calls of the function itself are taken to have the floor. Arithmetic wraps, so the claim
 * has a ceiling too: a node's number exceeds the sum of its children's by at most RISE, and so is
 * at most RISE for each call. */
#include "solver/heap/floors.h"

#include "machine/program/bounds.h"
#include "machine/program/calls.h"
#include "solver/path/path_solver.h"
#include "support/tuning.h"

enum {
    RISE = 4,
    CEILING = RISE * MAX_COUNTED_STEPS,
    MAX_CALLS = 4, /* That are followed within each other. */
    MAX_REGISTERS = 96,
    MAX_FORKS = 48, /* On one path. */
};

typedef struct {
    Term term; /* 0 if nothing is known. */
    Term node; /* Or 0: it is `offset` past this pointer, which may lead into the input. */
    int64_t offset;
} Symbolic;

typedef struct {
    const Function *function;
    const Instruction *pc;
    uint32_t base;
} Call;

typedef struct {
    Call calls[MAX_CALLS];
    unsigned depth, forks;
    Term children; /* The sum of their numbers so far. */
    Symbolic registers[MAX_REGISTERS];
} State;

typedef struct {
    Term node, variable;
    int64_t offset;
    unsigned width;
} Load;

typedef struct {
    const Program *program;
    const Function *function;
    Outcomes failures;
    Terms *terms;
    PathSolver *path;
    PathStatistics statistics;
    STACK(Load) loads;
    uint64_t steps;
    Term node;         /* The argument. */
    Floor floor;       /* With no width, the paths are only followed, to see what they load. */
    bool is_inductive; /* Inner calls are taken to have the floor. */
} Proof;

static Term anything(Proof *proof, unsigned width) {
    return term_variable(proof->terms, width, NULL, 0);
}

static Term resized(Terms *terms, Term term, unsigned width, bool is_signed) {
    unsigned own = term_node(terms, term)->width;
    if (own == width)
        return term;
    return own < width ? term_extend(terms, term, width, is_signed)
                       : term_extract(terms, term, 0, width);
}

static Symbolic *register_of(State *state, Operand home) {
    return &state->registers[state->calls[state->depth - 1].base + (uint32_t)home];
}

static Symbolic operand_of(Proof *proof, State *state, Operand operand) {
    if (operand >= 0)
        return *register_of(state, operand);
    uint64_t bits = state->calls[state->depth - 1].function->constants[~operand];
    return (Symbolic){.term = is_address(bits) ? 0 : term_constant(proof->terms, 64, bits)};
}

static Term term_of(Proof *proof, State *state, Operand operand, unsigned width) {
    Term term = operand_of(proof, state, operand).term;
    return term ? resized(proof->terms, term, width, false) : anything(proof, width);
}

static Term loaded(Proof *proof, Term node, int64_t offset, unsigned width) {
    FOR_EACH (load, proof->loads)
        if (load->node == node && load->offset == offset && load->width == width)
            return load->variable;
    PUSH(proof->loads, (Load){node, anything(proof, width), offset, width});
    return TOP(proof->loads).variable;
}

Term floor_condition(Terms *terms, const Floor *floor, Term value) {
    return term_not(terms, term_binary(terms, floor->is_signed ? OP_SLT : OP_ULT, value,
                                       term_constant(terms, floor->width, floor->least)));
}

static Term number_of(Proof *proof, Symbolic pointer) {
    return loaded(proof, pointer.node, pointer.offset + proof->floor.offset, proof->floor.width);
}

static Term widened(Proof *proof, Term number) {
    return resized(proof->terms, number, 64, proof->floor.is_signed);
}

static Term is_at_most(Proof *proof, Term wide, Term most) {
    return term_not(proof->terms, term_binary(proof->terms, OP_SLT, most, wide));
}

static Term equals(Proof *proof, Term term, uint64_t value) {
    unsigned width = term_node(proof->terms, term)->width;
    return term_binary(proof->terms, OP_EQ, term,
                       term_constant(proof->terms, width, value & width_mask(width)));
}

/* The condition that a result is one of the failures. */
static Term is_failure(Proof *proof, Term result) {
    static const uint64_t values[] = {0, 1, UINT64_MAX};
    Term any = term_constant(proof->terms, 1, 0);
    for (unsigned i = 0; i < (term_node(proof->terms, result)->width > 1 ? 3U : 2U); i++)
        if (proof->failures >> i & 1)
            any = term_binary(proof->terms, OP_OR, any, equals(proof, result, values[i]));
    return any;
}

static bool holds_from(Proof *proof, State *state);

/* Whether the claim holds on each path from here that meets the conditions. */
static bool holds_if(Proof *proof, State state, const Term *conditions, size_t count) {
    PathMark mark = path_mark(proof->path);
    Answer answer = ANSWER_YES;
    for (size_t i = 0; i < count && answer == ANSWER_YES; i++)
        answer = path_try(proof->path, conditions[i]);
    bool holds = answer == ANSWER_NO ||
                 (answer == ANSWER_YES && ++state.forks <= MAX_FORKS && holds_from(proof, &state));
    path_undo(proof->path, mark);
    return holds;
}

static bool holds_at_end(Proof *proof, State *state, const Instruction *end) {
    Terms *terms = proof->terms;
    if (!proof->floor.width)
        return true;
    if (end->detail == 1 &&
        path_try(proof->path, term_not(terms, is_failure(proof, term_of(proof, state, end->a,
                                                                        end->width)))) == ANSWER_NO)
        return true;
    Term number = number_of(proof, (Symbolic){.node = proof->node});
    Term most = term_binary(terms, OP_ADD, state->children, term_constant(terms, 64, RISE));
    return path_check(proof->path, term_not(terms, floor_condition(terms, &proof->floor,
                                                                   number))) == ANSWER_NO &&
           (!proof->is_inductive ||
            path_check(proof->path, term_not(terms, is_at_most(proof, widened(proof, number),
                                                               most))) == ANSWER_NO);
}

/* After a call of the function itself: it has failed, its node is null, or that has the floor. */
static bool holds_after_recursion(Proof *proof, State *state, Symbolic child, Term result) {
    Terms *terms = proof->terms;
    Term fails = result ? is_failure(proof, result) : term_constant(terms, 1, 0);
    Term passes = term_not(terms, fails), is_null = equals(proof, child.term, 0);
    if (!holds_if(proof, *state, &fails, 1) ||
        !holds_if(proof, *state, (Term[]){passes, is_null}, 2))
        return false;
    Term number = number_of(proof, child), wide = widened(proof, number);
    state->children = term_binary(terms, OP_ADD, state->children, wide);
    Term facts[] = {passes, term_not(terms, is_null), floor_condition(terms, &proof->floor, number),
                    is_at_most(proof, wide, term_constant(terms, 64, CEILING))};
    return holds_if(proof, *state, facts, COUNT_OF(facts));
}

static bool holds_after_branch(Proof *proof, State *state, const Instruction *branch) {
    Call *call = &state->calls[state->depth - 1];
    Term condition = term_binary(proof->terms, branch_operator(branch->opcode),
                                 term_of(proof, state, branch->a, branch->width),
                                 term_of(proof, state, branch->b, branch->width));
    Term sides[] = {term_not(proof->terms, condition), condition};
    for (unsigned side = 0; side < 2; side++) {
        call->pc = call->function->code + branch->targets[side];
        if (!holds_if(proof, *state, &sides[side], 1))
            return false;
    }
    return true;
}

static Symbolic element_of(Proof *proof, State *state, const Instruction *index) {
    Symbolic array = operand_of(proof, state, index->a);
    const TermNode *at = term_node(proof->terms, term_of(proof, state, index->b, index->width));
    if (!array.node || at->kind != TERM_CONSTANT || at->value > INT8_MAX ||
        !fits_signed(index->offset, 16))
        return (Symbolic){0};
    return (Symbolic){anything(proof, 64), array.node,
                      array.offset + (int64_t)at->value * index->offset};
}

/* Products and bits could keep the solver busy, and are left unknown. */
static Symbolic result_of(Proof *proof, State *state, const Instruction *instruction) {
    Terms *terms = proof->terms;
    unsigned opcode = instruction->opcode, width = instruction->width;
    if (opcode == DO_CHECKED_ADD || opcode == DO_CHECKED_SUB)
        opcode = opcode == DO_CHECKED_ADD ? OP_ADD : OP_SUB;
    Symbolic a = instruction_operand_count(instruction) ? operand_of(proof, state, instruction->a)
                                                        : (Symbolic){0};
    switch (opcode) {
    case DO_MOVE:
        return a;
    case DO_INDEX:
        return element_of(proof, state, instruction);
    case DO_LOAD: {
        Term value = a.node ? loaded(proof, a.node, a.offset + instruction->offset, width)
                            : anything(proof, width);
        return (Symbolic){value, a.node && width == 64 ? value : 0, 0};
    }
    case DO_ZEXT:
    case DO_SEXT:
    case DO_TRUNCATE:
        return (Symbolic){
            .term = resized(terms, term_of(proof, state, instruction->a, instruction->detail),
                            width, opcode == DO_SEXT)};
    case OP_ADD:
    case OP_SUB:
    case OP_EQ:
    case OP_ULT:
    case OP_SLT: {
        Term b = term_of(proof, state, instruction->b, width);
        Term value = term_binary(terms, opcode, term_of(proof, state, instruction->a, width), b);
        const TermNode *distance = term_node(terms, b);
        bool is_member = opcode == OP_ADD && width == 64 && distance->kind == TERM_CONSTANT &&
                         distance->value <= INT16_MAX;
        return is_member ? (Symbolic){value, a.node, a.offset + (int64_t)distance->value}
                         : (Symbolic){.term = value};
    }
    default:
        return (Symbolic){0};
    }
}

/* Returns false if the call is not to be followed. */
static bool enter(Proof *proof, State *state, const Instruction *call, const Function *callee) {
    const Call *caller = &state->calls[state->depth - 1];
    uint32_t base = caller->base + caller->function->register_count;
    if (!callee || !callee->code || callee->builtin || state->depth == MAX_CALLS ||
        base + callee->register_count > MAX_REGISTERS)
        return false;
    for (unsigned i = 0; i < state->depth; i++)
        if (state->calls[i].function == callee)
            return false;
    for (uint32_t i = 0; i < callee->register_count; i++)
        state->registers[base + i] =
            i < call->call.count && i < callee->argument_count
                ? operand_of(proof, state, caller->function->arguments[call->call.first + i])
                : (Symbolic){0};
    state->calls[state->depth++] = (Call){callee, callee->code, base};
    return true;
}

static void set_results(State *state, const Instruction *instruction, Symbolic first) {
    for (unsigned i = 0; i < result_count(instruction); i++)
        *register_of(state, instruction->result + (int32_t)i) = i ? (Symbolic){0} : first;
}

static bool holds_from(Proof *proof, State *state) {
    while (proof->steps++ < tuning.floor_steps && !proof->statistics.decided[LAYER_Z3]) {
        Call *call = &state->calls[state->depth - 1];
        const Instruction *instruction = call->pc++;
        const Function *callee = direct_callee(proof->program, call->function, instruction);
        if (instruction->opcode == DO_REJECT || function_ending(callee) == ALWAYS_FAULTS)
            return true;
        if (instruction->opcode == DO_UNSUPPORTED)
            return false;
        if (opcode_is_branch(instruction->opcode))
            return holds_after_branch(proof, state, instruction);
        if (instruction->opcode == DO_JUMP) {
            call->pc = call->function->code + instruction->targets[1];
        } else if (instruction->opcode == DO_RETURN) {
            if (state->depth == 1)
                return holds_at_end(proof, state, instruction);
            Symbolic result =
                instruction->detail ? operand_of(proof, state, instruction->a) : (Symbolic){0};
            state->depth--;
            set_results(state, call[-1].pc - 1, result);
        } else if (instruction->opcode != DO_CALL) {
            set_results(state, instruction, result_of(proof, state, instruction));
        } else if (!enter(proof, state, instruction, callee)) {
            uint32_t argument = (uint32_t)proof->floor.argument;
            Symbolic child =
                callee == proof->function && argument < instruction->call.count
                    ? operand_of(proof, state,
                                 call->function->arguments[instruction->call.first + argument])
                    : (Symbolic){0};
            Term result = result_count(instruction) == 1 && instruction->width
                              ? anything(proof, instruction->width)
                              : 0;
            set_results(state, instruction, (Symbolic){.term = result});
            if (proof->is_inductive && child.node && (result || !proof->failures))
                return holds_after_recursion(proof, state, child, result);
        }
    }
    return false;
}

static bool holds(Proof *proof, bool is_inductive) {
    const Function *function = proof->function;
    State state = {.calls = {{function, function->code, 0}},
                   .depth = 1,
                   .children = term_constant(proof->terms, 64, 0)};
    for (uint32_t i = 0; i < function->argument_count; i++)
        state.registers[i].term = anything(proof, 64);
    state.registers[proof->floor.argument] = (Symbolic){proof->node, proof->node, 0};
    proof->is_inductive = is_inductive;
    Term is_node = term_not(proof->terms, equals(proof, proof->node, 0));
    return holds_if(proof, state, &is_node, 1);
}

/* One that needs no induction is no use: the call itself soon demands it. */
static bool has_floor_at(Proof *proof, Load load) {
    for (unsigned variant = 0; variant < (load.width < 32 ? 4U : 2U); variant++) {
        proof->floor =
            (Floor){proof->floor.argument, load.offset, load.width, variant < 2, !(variant & 1)};
        if (holds(proof, true))
            return !holds(proof, false);
    }
    return false;
}

static bool has_floor_in(Proof *proof, Operand argument) {
    proof->floor = (Floor){.argument = argument};
    proof->loads.count = 0;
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

Floor find_floor(const Program *program, const Function *function, Outcomes failures,
                 uint64_t *work) {
    Floor floor = {0};
    if (!function->has_plain_parameters || function->register_count > MAX_REGISTERS)
        return floor;
    for (Operand argument = 0; (size_t)argument < function->parameter_count && !floor.width;
         argument++) {
        if (function->variables[argument].type->kind != TYPE_POINTER ||
            !recurses_and_keeps(program, function, argument))
            continue;
        Proof proof = {program, function, failures, .terms = terms_new()};
        proof.path = path_solver_new(proof.terms, PATH_MODE_DEFAULT, &proof.statistics);
        proof.node = anything(&proof, 64);
        if (has_floor_in(&proof, argument))
            floor = proof.floor;
        *work += 32 * proof.steps;
        STACK_FREE(proof.loads);
        path_solver_free(proof.path);
        terms_free(proof.terms);
    }
    return floor;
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
