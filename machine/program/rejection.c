/* An outcome is doomed if every way on from it returns a doomed result or faults. The walk that
 * shows this follows the few constants that flags and error codes hold, and takes both sides of any
 * other branch. A way that comes back to the same state never ends, which rejects as well. */
#include "machine/program/rejection.h"

#include "machine/program/calls.h"

#include <string.h>

enum { MAX_KNOWN = 4, MAX_VISITS = 48, MAX_WALK = 600 };

typedef struct {
    uint32_t at, count;
    struct {
        int64_t home;
        uint64_t value;
    } known[MAX_KNOWN];
} State;

typedef struct {
    const Program *program;
    const Function *function;
    unsigned doomed_results, steps, visit_count;
    State visits[MAX_VISITS];
} Walk;

static bool value_of(const Walk *walk, const State *state, Operand operand, uint64_t *value) {
    if (operand < 0) {
        *value = walk->function->constants[~operand];
        return true;
    }
    for (uint32_t i = 0; i < state->count; i++) {
        if (state->known[i].home == operand) {
            *value = state->known[i].value;
            return true;
        }
    }
    return false;
}

static void drop_known(State *state, uint32_t index) {
    state->count--;
    memmove(&state->known[index], &state->known[index + 1],
            (state->count - index) * sizeof state->known[0]);
    memset(&state->known[state->count], 0, sizeof state->known[0]);
}

static void forget(State *state, int32_t home) {
    for (uint32_t i = 0; i < state->count; i++)
        if (state->known[i].home == home)
            drop_known(state, i);
}

static void learn(State *state, int32_t home, uint64_t value) {
    forget(state, home);
    if (state->count == MAX_KNOWN)
        return;
    state->known[state->count].home = home;
    state->known[state->count++].value = value;
}

static bool fold(const Walk *walk, const State *state, const Instruction *instruction,
                 uint64_t *result) {
    unsigned opcode = instruction->opcode;
    uint64_t a, b;
    if (!value_of(walk, state, instruction->a, &a))
        return false;
    if (opcode == DO_MOVE || opcode == DO_ZEXT || opcode == DO_TRUNCATE || opcode == DO_SEXT) {
        *result = opcode == DO_SEXT ? (uint64_t)as_signed(a, instruction->detail) : a;
        *result &= opcode == DO_MOVE ? UINT64_MAX : width_mask(instruction->width);
        return true;
    }
    bool is_logic = (opcode >= OP_AND && opcode <= OP_XOR) || (opcode >= OP_EQ && opcode <= OP_SLT);
    if (!is_logic || !value_of(walk, state, instruction->b, &b) || is_address(a))
        return false;
    *result = operator_apply(opcode, instruction->width, a, b);
    return true;
}

static bool is_doomed_result(const Walk *walk, const State *state, const Instruction *instruction) {
    uint64_t result;
    if (instruction->detail != 1 || !value_of(walk, state, instruction->a, &result))
        return false;
    unsigned kinds = result == 0 ? RESULT_ZERO : result == 1 ? RESULT_ONE : 0;
    if (instruction->width > 1 && result == width_mask(instruction->width))
        kinds = RESULT_MINUS_ONE;
    return kinds & walk->doomed_results;
}

static bool is_doomed(Walk *walk, State state);

static bool side_is_doomed(Walk *walk, State state, bool side) {
    const Instruction *branch = &walk->function->code[state.at];
    if (branch->opcode == DO_BRANCH_EQ && side && branch->a >= 0 && branch->b < 0)
        learn(&state, branch->a, walk->function->constants[~branch->b]);
    state.at = branch->targets[side];
    return is_doomed(walk, state);
}

static bool branch_is_doomed(Walk *walk, State state) {
    for (unsigned i = 0; i < walk->visit_count; i++)
        if (memcmp(&walk->visits[i], &state, sizeof state) == 0)
            return true;
    if (walk->visit_count == MAX_VISITS)
        return false;
    walk->visits[walk->visit_count++] = state;
    const Instruction *branch = &walk->function->code[state.at];
    uint64_t a, b;
    if (value_of(walk, &state, branch->a, &a) && value_of(walk, &state, branch->b, &b) &&
        !is_address(a))
        return side_is_doomed(walk, state,
                              operator_apply(branch_operator(branch->opcode), branch->width, a, b));
    return side_is_doomed(walk, state, false) && side_is_doomed(walk, state, true);
}

static bool is_doomed(Walk *walk, State state) {
    while (walk->steps++ < MAX_WALK) {
        const Instruction *instruction = &walk->function->code[state.at];
        if (opcode_is_branch(instruction->opcode))
            return branch_is_doomed(walk, state);
        if (instruction->opcode == DO_RETURN)
            return is_doomed_result(walk, &state, instruction);
        if (instruction->opcode >= DO_UNSUPPORTED)
            return instruction->opcode == DO_REJECT;
        if (function_ending(direct_callee(walk->program, walk->function, instruction)) ==
            ALWAYS_FAULTS)
            return true;
        uint64_t result;
        if (result_count(instruction) == 1 && fold(walk, &state, instruction, &result))
            learn(&state, instruction->result, result);
        else
            for (unsigned i = 0; i < result_count(instruction); i++)
                forget(&state, instruction->result + (int32_t)i);
        state.at = instruction->opcode == DO_JUMP ? instruction->targets[1] : state.at + 1;
    }
    return false;
}

static Outcomes doomed_outcomes(Walk *walk, uint32_t at) {
    const Instruction *instruction = &walk->function->code[at];
    bool is_branch = opcode_is_branch(instruction->opcode);
    bool is_call = instruction->opcode == DO_CALL && result_count(instruction) == 1;
    if (!is_branch && !is_call && instruction->opcode != OP_EQ)
        return 0;
    unsigned doomed = 0;
    for (unsigned outcome = 0; outcome < (is_call && instruction->width > 1 ? 3U : 2U); outcome++) {
        walk->steps = walk->visit_count = 0;
        State state = {.at = is_branch ? at : at + 1};
        if (!is_branch)
            learn(&state, instruction->result,
                  outcome < 2 ? outcome : width_mask(instruction->width));
        if (is_branch ? side_is_doomed(walk, state, outcome) : is_doomed(walk, state))
            doomed |= 1U << outcome;
    }
    return (Outcomes)doomed;
}

const Outcomes *find_doomed_outcomes(const Program *program, const Function *function,
                                     Outcomes doomed_results, Arena *arena) {
    Outcomes *doomed = arena_new(arena, function->length, sizeof *doomed);
    Walk walk = {.program = program, .function = function, .doomed_results = doomed_results};
    for (uint32_t at = 0; at < function->length; at++)
        doomed[at] = doomed_outcomes(&walk, at);
    return doomed;
}
