/* The instruction loop. It does the common cases, where operands are concrete, and hands every
 * other to execute(), which does any instruction on any operands. */
#include "machine/internal.h"

void machine_branch(Machine *machine, bool side) {
    Frame *frame = machine_frame(machine);
    const Instruction *code = frame->function->code;
    frame->covered[frame->pc - code] |= side ? COVERED_TRUE : COVERED_FALSE;
    frame->pc = code + frame->pc->targets[side];
    machine->state.costs.branches++;
    machine->state.costs.instructions++;
}

static bool execute_branch(Machine *machine, const Instruction *instruction) {
    Value a = machine_operand(machine, instruction->a),
          b = machine_operand(machine, instruction->b);
    Value test;
    if (!apply_operator(machine, branch_operator(instruction->opcode), instruction->width, a, b,
                        &test) ||
        (test.kind > VALUE_TERM && !require_defined(machine, &test, 1)))
        return false;
    bool side = test.bits != 0;
    if (test.kind == VALUE_TERM && !decide(machine, (Term)test.bits, ROLE_BRANCH, &side))
        return false;
    machine->state.costs.symbolic_branches += a.kind == VALUE_TERM || b.kind == VALUE_TERM;
    machine_branch(machine, side);
    return true;
}

static bool execute_allocate(Machine *machine, const Instruction *instruction) {
    Value size = machine_operand(machine, instruction->a);
    Address address;
    if (!require_concrete(machine, &size, 64) ||
        !allocate_object(machine, OBJECT_STACK, size.bits, &address))
        return false;
    Frame *frame = machine_frame(machine);
    TOP(machine->memory.objects).previous_local = frame->last_local;
    frame->last_local = address_object(address);
    set_result(machine, instruction, concrete(address));
    return true;
}

static void execute_end_local(Machine *machine, const Instruction *instruction) {
    Value local = machine_operand(machine, instruction->a);
    uint32_t number = address_object(local.bits);
    /* The entry's locals are roots of the leak check, so their bytes stay. */
    if (local.kind == VALUE_CONCRETE && number < machine->memory.objects.count &&
        machine->memory.objects.items[number].kind == OBJECT_STACK)
        memory_end(&machine->memory, number, machine->state.depth == 1);
}

static const char *check_message(FaultKind fault) {
    switch (fault) {
    case FAULT_OVERFLOW:
        return "signed overflow or a shift out of range";
    case FAULT_DIVISION_BY_ZERO:
        return "division by zero";
    case FAULT_OUT_OF_BOUNDS:
        return "index outside the array";
    default:
        return "the program traps";
    }
}

static bool execute_straight(Machine *machine, const Instruction *instruction) {
    switch (instruction->opcode) {
    case DO_LOAD:
        return execute_load(machine, instruction);
    case DO_STORE:
        return execute_store(machine, instruction);
    case DO_FLOAT:
        return execute_float(machine, instruction);
    case DO_ALLOCATE:
        return execute_allocate(machine, instruction);
    case DO_END_LOCAL:
        execute_end_local(machine, instruction);
        return true;
    case DO_CHECK:
        return check_that(machine, machine_operand(machine, instruction->a), instruction->detail,
                          check_message(instruction->detail));
    case DO_UNSUPPORTED:
        return raise_unsupported(machine, "unsupported construct:", instruction->construct);
    default:
        return execute_arithmetic(machine, instruction);
    }
}

static bool execute(Machine *machine, const Instruction *instruction) {
    if (opcode_is_branch(instruction->opcode))
        return execute_branch(machine, instruction);
    if (instruction->opcode == DO_CALL) {
        if (!enter_call(machine, instruction))
            return false;
    } else if (instruction->opcode == DO_RETURN) {
        if (!leave_call(machine, instruction))
            return false;
    } else {
        if (!execute_straight(machine, instruction))
            return false;
        machine_frame(machine)->pc++;
    }
    machine->state.costs.instructions++;
    return true;
}

#define QUICK static inline __attribute__((always_inline))

/* The current call, in locals that the compiler can keep in registers. */
typedef struct {
    const Instruction *pc, *code;
    Value *registers;
    const Value *constants;
    uint8_t *covered;
} Cursor;

QUICK const Value *operand(const Cursor *cursor, Operand index) {
    return (index < 0 ? cursor->constants : cursor->registers) + index;
}

QUICK bool finish(Cursor *cursor, Value result) {
    cursor->registers[cursor->pc->result] = result;
    cursor->pc++;
    return true;
}

QUICK bool concrete_operands(const Cursor *cursor, Operator op, uint64_t *a, uint64_t *b) {
    const Value *x = operand(cursor, cursor->pc->a), *y = operand(cursor, cursor->pc->b);
    *a = x->bits;
    *b = y->bits;
    bool orders = op == OP_ULT || op == OP_SLT || op == OP_SUB;
    return !(x->kind | y->kind) && !(orders && are_distinct_objects(*a, *b));
}

QUICK bool quick_binary(Cursor *cursor, Operator op) {
    uint64_t a, b;
    unsigned width = cursor->pc->width;
    if (!concrete_operands(cursor, op, &a, &b) ||
        (op >= OP_UDIV && op <= OP_SREM && as_signed(b, width) <= 0))
        return false;
    return finish(cursor, concrete(operator_apply(op, width, a, b)));
}

QUICK bool quick_checked(Cursor *cursor, Operator op, Operator test) {
    uint64_t a, b;
    unsigned width = cursor->pc->width;
    return concrete_operands(cursor, op, &a, &b) && !operator_apply(test, width, a, b) &&
           finish(cursor, concrete(operator_apply(op, width, a, b)));
}

QUICK bool quick_resize(Cursor *cursor, bool is_signed) {
    const Value *a = operand(cursor, cursor->pc->a);
    uint64_t bits = is_signed ? (uint64_t)as_signed(a->bits, cursor->pc->detail) : a->bits;
    return !a->kind && finish(cursor, concrete(bits & width_mask(cursor->pc->width)));
}

QUICK bool quick_index(Cursor *cursor) {
    uint64_t base, index;
    const Instruction *pc = cursor->pc;
    return concrete_operands(cursor, OP_ADD, &base, &index) &&
           finish(cursor,
                  concrete(base + (uint64_t)as_signed(index, pc->width) * (uint64_t)pc->offset));
}

QUICK bool quick_locate(const Memory *memory, const Cursor *cursor, bool is_write, uint32_t *at) {
    const Instruction *pc = cursor->pc;
    const Value *pointer = operand(cursor, pc->a);
    return !pointer->kind && memory_locate(memory, pointer->bits + (uint64_t)pc->offset,
                                           pc->width / 8U, is_write, at);
}

QUICK bool quick_load(const Machine *machine, Cursor *cursor) {
    const Memory *memory = &machine->memory;
    const MachineOptions *options = &machine->options;
    uint32_t at;
    if (!quick_locate(memory, cursor, false, &at))
        return false;
    unsigned width = cursor->pc->width;
    uint64_t tags = read_word(memory->tags + at) & width_mask(width);
    if (!tags)
        return finish(cursor, concrete(read_word(memory->bytes + at) & width_mask(width)));
    if (tags == whole_tags(TAG_LINK, 8)) {
        Value link = options->input->values[memory->refs[at]];
        return (!link.kind || (options->reads == READS_DEFER && !options->logs_reads)) &&
               finish(cursor, link);
    }
    if (tags != whole_tags(TAG_TERM, width / 8))
        return false;
    const Fact *fact = facts_find(options->facts, memory->refs[at]);
    if (fact)
        return finish(cursor, concrete(fact->value));
    return options->reads != READS_STOP && !options->logs_reads &&
           finish(cursor, (Value){memory->refs[at], VALUE_TERM});
}

QUICK bool quick_store(Memory *memory, Cursor *cursor) {
    const Value *value = operand(cursor, cursor->pc->b);
    uint32_t at;
    if (value->kind || !quick_locate(memory, cursor, true, &at))
        return false;
    unsigned width = cursor->pc->width;
    memory_write(memory, at, width / 8, value->bits & width_mask(width), 0);
    cursor->pc++;
    return true;
}

QUICK bool quick_check(Cursor *cursor) {
    const Value *is_fine = operand(cursor, cursor->pc->a);
    if (is_fine->kind || !is_fine->bits)
        return false;
    cursor->pc++;
    return true;
}

QUICK bool quick_branch(Machine *machine, Cursor *cursor, Operator op) {
    uint64_t a, b;
    const Instruction *pc = cursor->pc;
    if (!concrete_operands(cursor, op, &a, &b))
        return false;
    machine->state.costs.branches++;
    /* Two arms rather than an indexed jump, so that the processor predicts the program's branch. */
    if (operator_apply(op, pc->width, a, b)) {
        cursor->covered[pc - cursor->code] |= COVERED_TRUE;
        cursor->pc = cursor->code + pc->targets[1];
        __asm__("");
    } else {
        cursor->covered[pc - cursor->code] |= COVERED_FALSE;
        cursor->pc = cursor->code + pc->targets[0];
    }
    return true;
}

/* Runs until an instruction needs execute(), or returns false at a jump past `pause_at`. */
QUICK bool run_quickly(Machine *machine, Cursor *cursor, uint64_t *count, uint64_t pause_at) {
#define STRAIGHT(opcode, attempt)                                                                  \
    case opcode:                                                                                   \
        if (!(attempt))                                                                            \
            return true;                                                                           \
        ++*count;                                                                                  \
        continue
#define BINARY(op) STRAIGHT(op, quick_binary(cursor, op))
#define JUMPING(opcode, attempt)                                                                   \
    case opcode:                                                                                   \
        if (!(attempt))                                                                            \
            return true;                                                                           \
        if (++*count > pause_at)                                                                   \
            return false;                                                                          \
        continue

    for (;;) {
        switch (cursor->pc->opcode) {
            BINARY(OP_ADD);
            BINARY(OP_SUB);
            BINARY(OP_MUL);
            BINARY(OP_UDIV);
            BINARY(OP_SDIV);
            BINARY(OP_UREM);
            BINARY(OP_SREM);
            BINARY(OP_AND);
            BINARY(OP_OR);
            BINARY(OP_XOR);
            BINARY(OP_SHL);
            BINARY(OP_LSHR);
            BINARY(OP_ASHR);
            BINARY(OP_EQ);
            BINARY(OP_ULT);
            BINARY(OP_SLT);
            STRAIGHT(DO_CHECKED_ADD, quick_checked(cursor, OP_ADD, OP_ADD_OVERFLOWS));
            STRAIGHT(DO_CHECKED_SUB, quick_checked(cursor, OP_SUB, OP_SUB_OVERFLOWS));
            STRAIGHT(DO_CHECKED_MUL, quick_checked(cursor, OP_MUL, OP_MUL_OVERFLOWS));
            STRAIGHT(DO_MOVE, finish(cursor, *operand(cursor, cursor->pc->a)));
            STRAIGHT(
                DO_UNSET,
                finish(cursor, machine->program->is_cstar ? concrete(0) : (Value){0, VALUE_UNSET}));
            STRAIGHT(DO_ZEXT, quick_resize(cursor, false));
            STRAIGHT(DO_SEXT, quick_resize(cursor, true));
            STRAIGHT(DO_TRUNCATE, quick_resize(cursor, false));
            STRAIGHT(DO_INDEX, quick_index(cursor));
            STRAIGHT(DO_LOAD, quick_load(machine, cursor));
            STRAIGHT(DO_STORE, quick_store(&machine->memory, cursor));
            STRAIGHT(DO_CHECK, quick_check(cursor));
            JUMPING(DO_JUMP, cursor->pc = cursor->code + cursor->pc->targets[1]);
            JUMPING(DO_BRANCH_EQ, quick_branch(machine, cursor, OP_EQ));
            JUMPING(DO_BRANCH_ULT, quick_branch(machine, cursor, OP_ULT));
            JUMPING(DO_BRANCH_SLT, quick_branch(machine, cursor, OP_SLT));
        default:
            return true;
        }
    }
}

EventKind interpret(Machine *machine, uint64_t pause_at) {
    for (;;) {
        Frame *frame = machine_frame(machine);
        Cursor cursor = {frame->pc, frame->function->code, machine_registers(machine),
                         frame->constants, frame->covered};
        uint64_t count = machine->state.costs.instructions;
        bool goes_on = run_quickly(machine, &cursor, &count, pause_at);
        machine->state.costs.instructions = count;
        frame->pc = cursor.pc;
        if (goes_on && !execute(machine, cursor.pc))
            return machine->event.kind;
        if (!goes_on ||
            (cursor.pc->opcode >= DO_JUMP && machine->state.costs.instructions > pause_at))
            return machine->event.kind = EVENT_PAUSED;
    }
}
