/* All that is known of loops with their own stack wants its top in a register, and the pushes and
 * pops in the loop itself. So where a local struct has an array, the helpers that are given the
 * struct are inlined, and each *counter* beside the array moves to a register. That changes nothing
 * if the struct's address goes nowhere else, and no other access can touch the counter's bytes.
 * Last, a branch on a helper's result becomes a branch on the helper's own comparison. */
#include "machine/program/stack_structs.h"

#include "machine/program/calls.h"
#include "machine/program/inlining.h"
#include "machine/program/live_registers.h"
#include "machine/program/rewriting.h"

enum { MAX_INLINED = 32, MAX_ELEMENTS = 1 << 20 };

typedef struct {
    const Program *program;
    const Function *function;
    const bool *is_target;
    Operand holder; /* Of the struct's address. */
    int64_t offset, size;
} Counter;

static bool is_apart(const Counter *counter, int64_t offset, int64_t size) {
    return offset + size <= counter->offset || offset >= counter->offset + counter->size;
}

static bool is_access_by(const Instruction *access, Operand pointer) {
    return access->a == pointer &&
           (access->opcode == DO_LOAD || (access->opcode == DO_STORE && access->b != pointer));
}

/* How many elements the index at `at` has just been checked against, or 0. */
static uint64_t checked_length(const Counter *counter, uint32_t at) {
    const Instruction *index = &counter->function->code[at], *check = index - 1, *test = index - 2;
    bool is_checked = at >= 2 && !counter->is_target[at] && !counter->is_target[at - 1] &&
                      check->opcode == DO_CHECK && test->opcode == OP_ULT &&
                      check->a == test->result && test->result != index->b && test->a == index->b &&
                      test->width == index->width && test->b < 0;
    return is_checked ? counter->function->constants[~test->b] : 0;
}

/* Whether the element's address is only accessed, in straight code, and away from the counter. */
static bool element_is_apart(const Counter *counter, uint32_t at) {
    const Function *function = counter->function;
    const Instruction *index = &function->code[at];
    uint64_t length = checked_length(counter, at);
    if (!length || length > MAX_ELEMENTS || index->offset <= 0 || index->offset > MAX_ELEMENTS)
        return false;
    int64_t last = ((int64_t)length - 1) * index->offset;
    const Instruction *use = index + 1;
    for (; use->opcode < DO_JUMP || use->opcode == DO_CALL; use++) {
        if (instruction_reads(function, use, index->result) &&
            !(is_access_by(use, index->result) &&
              is_apart(counter, use->offset, last + use->width / 8)))
            return false;
        if (instruction_assigns(use, index->result))
            return true;
    }
    LiveRegisters *live = NULL;
    bool is_live =
        live_registers_at(&live, function, (uint32_t)(use - function->code))[index->result];
    live_registers_free(live);
    return !is_live;
}

static bool is_of_counter(const Counter *counter, const Instruction *access) {
    return is_access_by(access, counter->holder) && access->offset == counter->offset &&
           access->width == 8 * counter->size;
}

/* As the initializer `{0}` does. */
static bool clears_counter(const Counter *counter, const Instruction *call) {
    const Function *function = counter->function,
                   *callee = direct_callee(counter->program, function, call);
    if (!callee || callee->builtin != BUILTIN_MEMSET || call->call.count != 3 || result_count(call))
        return false;
    const Operand *given = function->arguments + call->call.first;
    return given[0] == counter->holder && given[1] < 0 && !function->constants[~given[1]] &&
           given[2] < 0 &&
           function->constants[~given[2]] >= (uint64_t)(counter->offset + counter->size);
}

static bool is_private(const Counter *counter) {
    const Function *function = counter->function;
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *use = &function->code[at];
        const Function *callee = direct_callee(counter->program, function, use);
        bool is_known =
            use->opcode == DO_END_LOCAL || is_of_counter(counter, use) ||
            clears_counter(counter, use) ||
            (is_access_by(use, counter->holder) &&
             is_apart(counter, use->offset, use->width / 8)) ||
            (use->opcode == DO_INDEX && use->a == counter->holder && element_is_apart(counter, at));
        if ((callee && callee->builtin == BUILTIN_SETJMP) ||
            (instruction_reads(function, use, counter->holder) && !is_known))
            return false;
    }
    return true;
}

/* The code after a move reads its source instead, so that tests and sums name the counter. */
static void forward(Instruction *move, const bool *is_target) {
    for (Instruction *use = move + 1; !is_target[use - move]; use++) {
        unsigned count = use->opcode == DO_CALL ? 0 : instruction_operand_count(use);
        use->a = count > 0 && use->a == move->result ? move->a : use->a;
        use->b = count > 1 && use->b == move->result ? move->a : use->b;
        if (use->opcode >= DO_JUMP || instruction_assigns(use, move->result) ||
            instruction_assigns(use, move->a))
            return;
    }
}

static void move_to_register(const Counter *counter, Function *function, Arena *arena) {
    Operand home = (Operand)function->register_count++;
    uint8_t width = (uint8_t)(8 * counter->size);
    Instruction *code = arena_copy(arena, function->code, function->length, sizeof *code);
    function->code = code;
    for (uint32_t at = function->length; at-- > 0;) {
        if (is_of_counter(counter, &code[at]) && code[at].opcode == DO_STORE) {
            code[at] = (Instruction){DO_MOVE, width, .result = home, code[at].b};
        } else if (is_of_counter(counter, &code[at])) {
            code[at] = (Instruction){DO_MOVE, width, .result = code[at].result, home};
            forward(&code[at], counter->is_target + at);
        }
    }
    for (uint32_t at = function->length; at-- > 0;) {
        Instruction pair[] = {code[at], {DO_UNSET, width, .result = home}};
        bool clears = clears_counter(counter, &code[at]);
        if (clears)
            pair[1] = (Instruction){DO_MOVE, width, .result = home,
                                    function_add_constant(function, 0, arena)};
        if (clears || instruction_assigns(&code[at], counter->holder))
            function_replace(function, at, pair, NULL, COUNT_OF(pair), arena);
    }
}

/* A branch on what an inlined `is_empty` has returned makes that helper's comparison itself. */
static void branch_on_test(const Function *function, Instruction *branch, const bool *is_target) {
    if (branch->opcode != DO_BRANCH_EQ || branch->b >= 0 || function->constants[~branch->b])
        return;
    const Instruction *test = branch;
    for (Operand value = branch->a;
         test == branch || test->opcode == DO_MOVE || test->opcode == DO_ZEXT; value = test->a)
        if (test == function->code || is_target[test - function->code] ||
            !instruction_assigns(--test, value))
            return;
    bool applies = test->opcode >= OP_EQ && test->opcode <= OP_SLT;
    for (const Instruction *at = test; at < branch; at++)
        applies &= !instruction_assigns(at, test->a) && !instruction_assigns(at, test->b);
    if (applies)
        *branch = (Instruction){(uint8_t)(DO_BRANCH_EQ + (test->opcode - OP_EQ)),
                                test->width,
                                .result = NO_RESULT,
                                test->a,
                                test->b,
                                .targets = {branch->targets[1], branch->targets[0]}};
}

static bool has_array(const Type *type) {
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->member_count; i++)
        if (type->members[i].type->kind == TYPE_ARRAY)
            return true;
    return false;
}

static bool unpack(const Program *program, Function *function, const Variable *local,
                   Arena *arena) {
    const Instruction *source;
    if (!local->is_in_memory || !has_array(local->type) ||
        local->home < (Operand)function->argument_count ||
        count_definitions(function, local->home, &source) != 1 || source->opcode != DO_ALLOCATE)
        return false;
    for (uint32_t at = 0, inlined = 0; at < function->length && inlined < MAX_INLINED; at++)
        while (instruction_reads(function, &function->code[at], local->home) &&
               inlined < MAX_INLINED && inline_call(program, function, at, arena))
            inlined++;
    bool has_moved = false;
    for (const Member *member = local->type->members;
         member < local->type->members + local->type->member_count; member++) {
        Counter counter = {program,
                           function,
                           find_jump_targets(function, arena),
                           local->home,
                           (int64_t)member->bit_offset / 8,
                           (int64_t)member->type->size};
        if (member->type->kind != TYPE_INTEGER || (counter.size != 4 && counter.size != 8) ||
            !is_private(&counter))
            continue;
        move_to_register(&counter, function, arena);
        has_moved = true;
    }
    return has_moved;
}

bool unpack_stack_structs(const Program *program, Function *function, Arena *arena) {
    const Instruction *old = function->code;
    for (size_t i = 0; old && i < function->variable_count; i++) {
        Function copy = *function;
        if (unpack(program, &copy, &function->variables[i], arena))
            *function = copy;
    }
    if (function->code == old)
        return false;
    const bool *is_target = find_jump_targets(function, arena);
    Instruction *code = arena_copy(arena, function->code, function->length, sizeof *code);
    function->code = code;
    for (uint32_t at = 0; at < function->length; at++)
        branch_on_test(function, &code[at], is_target);
    return true;
}
