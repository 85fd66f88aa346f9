#include "solver/heap/symbolic_walk.h"

#include "machine/program/bounds.h"
#include "machine/program/calls.h"
#include "support/tuning.h"

enum { MAX_FORKS = 48 /* On one path. */, WORK_PER_STEP = 32 };

static_assert(CEILING == RISE * MAX_COUNTED_STEPS, "a number can rise for a whole run");

void walk_init(SymbolicWalk *walk, const Program *program,
               WalkStep (*step)(SymbolicWalk *, WalkedPath *, const Instruction *)) {
    *walk = (SymbolicWalk){program, step, .terms = terms_new()};
    walk->solver = path_solver_new(walk->terms, PATH_MODE_DEFAULT, &walk->statistics);
}

uint64_t walk_free(SymbolicWalk *walk) {
    path_solver_free(walk->solver);
    terms_free(walk->terms);
    return WORK_PER_STEP * walk->steps;
}

Term walk_anything(SymbolicWalk *walk, unsigned width) {
    return term_variable(walk->terms, width, NULL, 0);
}

Term walk_resized(SymbolicWalk *walk, Term term, unsigned width, bool is_signed) {
    unsigned own = term_node(walk->terms, term)->width;
    if (own == width)
        return term;
    return own < width ? term_extend(walk->terms, term, width, is_signed)
                       : term_extract(walk->terms, term, 0, width);
}

Term walk_constant(SymbolicWalk *walk, Term like, uint64_t value) {
    unsigned width = term_node(walk->terms, like)->width;
    return term_constant(walk->terms, width, value & width_mask(width));
}

Term walk_at_most(SymbolicWalk *walk, Term term, Term most) {
    return term_not(walk->terms, term_binary(walk->terms, OP_SLT, most, term));
}

bool walk_implies(SymbolicWalk *walk, Term condition) {
    return path_check(walk->solver, term_not(walk->terms, condition)) == ANSWER_NO;
}

bool walk_implies_all(SymbolicWalk *walk, const Term *conditions, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!walk_implies(walk, conditions[i]))
            return false;
    return true;
}

WalkedPath walk_start(SymbolicWalk *walk, const Function *function, uint32_t at) {
    assert(function->register_count <= MAX_WALKED_REGISTERS);
    WalkedPath path = {.calls = {{function, function->code + at, 0}}, .depth = 1};
    /* A variable that is as wide as its uses keeps the conditions on it simple. */
    for (const Variable *variable = function->variables;
         variable < function->variables + function->variable_count; variable++)
        if (variable->home >= 0 && !variable->is_in_memory && variable->type->size == 4)
            path.registers[variable->home].term = walk_anything(walk, 32);
    for (uint32_t i = 0; i < function->register_count; i++)
        if (!path.registers[i].term)
            path.registers[i].term = walk_anything(walk, 64);
    return path;
}

Symbolic walk_operand(SymbolicWalk *walk, WalkedPath *path, Operand operand) {
    if (operand >= 0)
        return path->registers[walk_call(path)->base + (uint32_t)operand];
    uint64_t bits = walk_call(path)->function->constants[~operand];
    return (Symbolic){.term = is_address(bits) ? 0 : term_constant(walk->terms, 64, bits)};
}

Symbolic walk_argument(SymbolicWalk *walk, WalkedPath *path, const Instruction *call,
                       uint32_t index) {
    return index < call->call.count
               ? walk_operand(walk, path,
                              walk_call(path)->function->arguments[call->call.first + index])
               : (Symbolic){0};
}

Term walk_term(SymbolicWalk *walk, WalkedPath *path, Operand operand, unsigned width) {
    Term term = walk_operand(walk, path, operand).term;
    return term ? walk_resized(walk, term, width, false) : walk_anything(walk, width);
}

void walk_set_result(WalkedPath *path, const Instruction *instruction, Symbolic result) {
    for (unsigned i = 0; i < result_count(instruction); i++)
        path->registers[walk_call(path)->base + (uint32_t)instruction->result + i] =
            i ? (Symbolic){0} : result;
}

static Symbolic moved(Symbolic pointer, Term term, int64_t distance) {
    if (!pointer.base || !fits_signed(pointer.offset + distance, 24))
        return (Symbolic){.term = term};
    pointer.term = term;
    pointer.offset += (int32_t)distance;
    return pointer;
}

static Symbolic element_of(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction) {
    Symbolic array = walk_operand(walk, path, instruction->a);
    Term index = walk_term(walk, path, instruction->b, instruction->width);
    TermNode node = *term_node(walk->terms, index);
    if (!array.base || instruction->offset <= 0 || !fits_signed(instruction->offset, 16))
        return (Symbolic){0};
    Term address = walk_anything(walk, 64);
    if (node.kind == TERM_CONSTANT && node.value <= INT8_MAX)
        return moved(array, address, (int64_t)node.value * instruction->offset);
    return array.index
               ? (Symbolic){0}
               : (Symbolic){address, array.base, index, (int32_t)instruction->offset, array.offset};
}

/* Products and bits could keep the solver busy, and are left unknown. */
static Symbolic result_of(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction) {
    unsigned opcode = instruction->opcode, width = instruction->width;
    if (opcode == DO_CHECKED_ADD || opcode == DO_CHECKED_SUB)
        opcode = opcode == DO_CHECKED_ADD ? OP_ADD : OP_SUB;
    switch (opcode) {
    case DO_MOVE:
        return walk_operand(walk, path, instruction->a);
    case DO_INDEX:
        return element_of(walk, path, instruction);
    case DO_LOAD:
        return (Symbolic){.term = walk_anything(walk, width)};
    case DO_ZEXT:
    case DO_SEXT:
    case DO_TRUNCATE:
        return (Symbolic){
            .term = walk_resized(walk, walk_term(walk, path, instruction->a, instruction->detail),
                                 width, opcode == DO_SEXT)};
    case OP_ADD:
    case OP_SUB:
    case OP_EQ:
    case OP_ULT:
    case OP_SLT: {
        Term b = walk_term(walk, path, instruction->b, width);
        Term value =
            term_binary(walk->terms, opcode, walk_term(walk, path, instruction->a, width), b);
        TermNode distance = *term_node(walk->terms, b);
        bool is_member = opcode == OP_ADD && width == 64 && distance.kind == TERM_CONSTANT &&
                         distance.value <= INT16_MAX;
        return is_member
                   ? moved(walk_operand(walk, path, instruction->a), value, (int64_t)distance.value)
                   : (Symbolic){.term = value};
    }
    default:
        return (Symbolic){0};
    }
}

static uint32_t next_base(const WalkedPath *path) {
    const WalkedCall *caller = &path->calls[path->depth - 1];
    return caller->base + caller->function->register_count;
}

bool walk_can_enter(const WalkedPath *path, const Function *callee) {
    if (!callee || !callee->code || callee->builtin || path->depth == MAX_WALKED_CALLS ||
        next_base(path) + callee->register_count > MAX_WALKED_REGISTERS)
        return false;
    for (unsigned i = 0; i < path->depth; i++)
        if (path->calls[i].function == callee)
            return false;
    return true;
}

static void enter(SymbolicWalk *walk, WalkedPath *path, const Instruction *call,
                  const Function *callee) {
    uint32_t base = next_base(path);
    for (uint32_t i = 0; i < callee->register_count; i++)
        path->registers[base + i] =
            i < callee->argument_count ? walk_argument(walk, path, call, i) : (Symbolic){0};
    path->calls[path->depth++] = (WalkedCall){callee, callee->code, base};
}

static bool holds_after_branch(SymbolicWalk *walk, WalkedPath *path, const Instruction *branch) {
    Term condition = term_binary(walk->terms, branch_operator(branch->opcode),
                                 walk_term(walk, path, branch->a, branch->width),
                                 walk_term(walk, path, branch->b, branch->width));
    Term sides[] = {term_not(walk->terms, condition), condition};
    for (unsigned side = 0; side < 2; side++) {
        walk_call(path)->pc = walk_call(path)->function->code + branch->targets[side];
        if (!walk_holds_if(walk, path, &sides[side], 1))
            return false;
    }
    return true;
}

static void take_usual_step(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction,
                            const Function *callee) {
    if (instruction->opcode == DO_JUMP) {
        walk_call(path)->pc = walk_call(path)->function->code + instruction->targets[1];
    } else if (instruction->opcode == DO_RETURN) {
        Symbolic result =
            instruction->detail ? walk_operand(walk, path, instruction->a) : (Symbolic){0};
        assert(path->depth > 1);
        path->depth--;
        walk_set_result(path, walk_call(path)->pc - 1, result);
    } else if (walk_can_enter(path, callee)) {
        enter(walk, path, instruction, callee);
    } else {
        walk_set_result(path, instruction, result_of(walk, path, instruction));
    }
}

static bool holds_from(SymbolicWalk *walk, WalkedPath *path) {
    while (walk->steps++ < tuning.induction_steps && !walk->statistics.decided[LAYER_Z3]) {
        const Instruction *instruction = walk_call(path)->pc++;
        const Function *callee =
            direct_callee(walk->program, walk_call(path)->function, instruction);
        if (instruction->opcode == DO_REJECT || function_ending(callee) == ALWAYS_FAULTS)
            return true;
        if (instruction->opcode == DO_UNSUPPORTED)
            return false;
        path->length++;
        WalkStep step = walk->step(walk, path, instruction);
        if (step == STEP_HOLDS || step == STEP_FAILS)
            return step == STEP_HOLDS;
        if (step == STEP_USUAL && opcode_is_branch(instruction->opcode))
            return holds_after_branch(walk, path, instruction);
        if (step == STEP_USUAL)
            take_usual_step(walk, path, instruction, callee);
    }
    return false;
}

bool walk_holds_if(SymbolicWalk *walk, const WalkedPath *path, const Term *conditions,
                   size_t count) {
    PathMark mark = path_mark(walk->solver);
    Answer answer = ANSWER_YES;
    for (size_t i = 0; i < count && answer == ANSWER_YES; i++)
        answer = conditions[i] ? path_try(walk->solver, conditions[i]) : answer;
    WalkedPath fork = *path;
    bool holds = answer == ANSWER_NO ||
                 (answer == ANSWER_YES && ++fork.forks <= MAX_FORKS && holds_from(walk, &fork));
    path_undo(walk->solver, mark);
    return holds;
}

bool walk_holds_again_if(SymbolicWalk *walk, const WalkedPath *path, const Term *conditions,
                         size_t count) {
    WalkedPath before = *path;
    walk_call(&before)->pc--;
    before.length--;
    return walk_holds_if(walk, &before, conditions, count);
}
