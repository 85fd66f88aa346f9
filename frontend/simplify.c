/* Removes the copies, jumps and unused values that a plain lowering leaves. It never removes a
 * load, a possible fault or an assignment to a variable, and never copies a branch. */
#include "frontend/code.h"

/* Bounds the search for the uses of one copy, which keeps the pass linear. */
enum { MAX_PROPAGATION_STEPS = 256 };

static Step *step_at(Code *code, StepId id) {
    return &code->steps.items[id];
}

static uint32_t *uses_of(Code *code, Operand operand) {
    return &code->registers.items[operand].uses;
}

/* Follows jumps, shortening them on the way. An empty loop is left as one jump to itself. */
static StepId landing(Code *code, StepId id) {
    for (;;) {
        Step *step = step_at(code, id);
        if (step->instruction.opcode != DO_JUMP || step->next[1] == id)
            return id;
        const Step *following = step_at(code, step->next[1]);
        if (following->instruction.opcode == DO_JUMP)
            step->next[1] = following->next[1];
        id = step->next[1];
    }
}

static void skip_jumps(Code *code) {
    code_survey(code);
    FOR_EACH (step, code->steps)
        for (unsigned i = step_first_exit(step); step->predecessors && i < 2; i++)
            step->next[i] = landing(code, step->next[i]);
    code_survey(code);
}

static bool is_pure(unsigned opcode) {
    return opcode < OPERATOR_COUNT ? opcode < OP_UDIV || opcode > OP_SREM
                                   : opcode >= DO_MOVE && opcode <= DO_INDEX;
}

/* Backwards, since a value's last use comes after the steps that it is made from. */
static void remove_unused(Code *code) {
    for (size_t id = code->steps.count; id-- > 0;) {
        Instruction *instruction = &code->steps.items[id].instruction;
        if (!code_is_temporary(code, instruction->result) || *uses_of(code, instruction->result))
            continue;
        if (instruction->opcode == DO_CALL) {
            instruction->result = NO_RESULT;
            instruction->detail = instruction->width = 0;
        } else if (is_pure(instruction->opcode) || instruction->opcode == DO_ALLOCATE) {
            for (unsigned i = 0; i < instruction_operand_count(instruction); i++)
                if (!is_constant(*code_operand(code, instruction, i)))
                    --*uses_of(code, *code_operand(code, instruction, i));
            step_remove(&code->steps.items[id]);
        }
    }
    skip_jumps(code);
}

static unsigned replace_uses(Code *code, Instruction *instruction, Operand old, Operand new) {
    unsigned count = 0;
    for (unsigned i = 0; i < instruction_operand_count(instruction); i++) {
        Operand *operand = code_operand(code, instruction, i);
        if (*operand == old) {
            *operand = new;
            count++;
        }
    }
    return count;
}

static bool sets_temporary_to_constant(const Code *code, const Instruction *instruction) {
    return instruction->opcode == DO_MOVE && is_constant(instruction->a) &&
           code_is_temporary(code, instruction->result);
}

/* Where a constant flows straight into its only use, does that step's work on the spot. So each
 * way through an && or a || goes on to its own outcome, with no second test. Every copy that is
 * passed stays, in a new step after this one, until it is known that nothing reads it. */
static void thread_constant(Code *code, StepId id) {
    StepId last = id;
    for (unsigned budget = MAX_PROPAGATION_STEPS; budget; budget--) {
        Step move = *step_at(code, id);
        if (!sets_temporary_to_constant(code, &move.instruction))
            return;
        Step user = *step_at(code, landing(code, step_at(code, last)->next[1]));
        Instruction *use = &user.instruction;
        uint64_t bits = 0;
        if (use->opcode == DO_CALL ||
            !replace_uses(code, use, move.instruction.result, move.instruction.a))
            return;
        if (use->opcode == DO_RETURN) {
            step_at(code, id)->instruction = *use;
            return;
        }
        if (*uses_of(code, move.instruction.result) != 1 || !code_fold(code, use, &bits) ||
            !(opcode_is_branch(use->opcode) || code_is_temporary(code, use->result)))
            return;
        step_at(code, last)->next[1] = user.next[opcode_is_branch(use->opcode) ? bits : 1];
        if (opcode_is_branch(use->opcode))
            return;
        bool is_test = use->opcode < OPERATOR_COUNT && operator_is_test(use->opcode);
        Step *step = step_at(code, id);
        move.next[1] = step->next[1];
        step->instruction = (Instruction){DO_MOVE, is_test ? 1 : use->width, .result = use->result,
                                          .a = code_constant(code, bits)};
        step->location = user.location;
        step->next[1] = (StepId)code->steps.count;
        last = last == id ? step->next[1] : last;
        PUSH(code->steps, move);
    }
}

static void thread_constants(Code *code) {
    for (StepId id = 0, count = (StepId)code->steps.count; id < count; id++)
        thread_constant(code, id);
    code_survey(code);
    code_drop_unread(code);
    skip_jumps(code);
}

/* Makes the steps that can only follow a copy use its source, while neither side changes. */
static void propagate_copy(Code *code, const Step *copy) {
    Operand temporary = copy->instruction.result, source = copy->instruction.a;
    StepId pending[MAX_PROPAGATION_STEPS + 1] = {copy->next[1]};
    unsigned count = 1;
    for (unsigned budget = MAX_PROPAGATION_STEPS; budget && count && *uses_of(code, temporary);
         budget--) {
        Step *step = step_at(code, pending[--count]);
        if (step->predecessors != 1)
            continue;
        unsigned replaced = replace_uses(code, &step->instruction, temporary, source);
        *uses_of(code, temporary) -= replaced;
        if (!is_constant(source))
            *uses_of(code, source) += replaced;
        if (!instruction_assigns(&step->instruction, temporary) &&
            !instruction_assigns(&step->instruction, source))
            for (unsigned i = 2; i-- > step_first_exit(step);)
                pending[count++] = step->next[i];
    }
}

/* Computes straight into the register that the result is only copied to. */
static void absorb_copy(Code *code, Step *step) {
    Instruction *instruction = &step->instruction;
    while (code_is_temporary(code, instruction->result) &&
           *uses_of(code, instruction->result) == 1) {
        Step *copy = step_at(code, step->next[1]);
        if (copy->instruction.opcode != DO_MOVE || copy->instruction.a != instruction->result ||
            copy->predecessors != 1)
            return;
        instruction->result = copy->instruction.result;
        step->next[1] = copy->next[1];
        step_remove(copy);
    }
}

static void propagate_copies(Code *code) {
    FOR_EACH (step, code->steps)
        if (step->instruction.opcode == DO_MOVE &&
            code_is_temporary(code, step->instruction.result))
            propagate_copy(code, step);
    remove_unused(code);
}

/* A step that would jump to a return gets one of its own. */
static void separate_returns(Code *code) {
    for (StepId id = 0, count = (StepId)code->steps.count; id < count; id++) {
        if (!step_at(code, id)->predecessors || step_first_exit(step_at(code, id)) != 1)
            continue;
        Step *shared = step_at(code, step_at(code, id)->next[1]), own = *shared;
        if (own.instruction.opcode != DO_RETURN || shared->predecessors-- == 1)
            continue;
        step_at(code, id)->next[1] = (StepId)code->steps.count;
        PUSH(code->steps, own);
    }
    code_survey(code);
}

void code_simplify(Code *code) {
    code_survey(code);
    remove_unused(code);
    thread_constants(code);
    propagate_copies(code);
    separate_returns(code);
    propagate_copies(code);
    thread_constants(code);
    FOR_EACH (step, code->steps)
        absorb_copy(code, step);
    code_survey(code);
}
