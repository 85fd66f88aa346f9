/* Does any instruction on operands of any kind. */
#include "machine/run/internal.h"
#include "machine/run/merging.h"

void machine_branch(Machine *machine, bool side) {
    Frame *frame = machine_frame(machine);
    assert(opcode_is_branch(frame->pc->opcode));
    const Instruction *code = frame->function->code;
    ptrdiff_t at = frame->pc - code;
    frame->routine->covered[at] |= side ? COVERED_TRUE : COVERED_FALSE;
    frame->routine->steps[at].jumps[side] = jump_distance(at, frame->pc->targets[side]);
    frame->pc = code + frame->pc->targets[side];
    machine->state.costs.branches++;
    machine->state.costs.instructions++;
}

void machine_branch_on_condition(Machine *machine, bool value) {
    assert(machine->event.kind == EVENT_CONDITION && machine->event.role == ROLE_BRANCH);
    machine->state.costs.symbolic_branches++;
    machine_branch(machine, value != machine->event.is_negated);
}

static __attribute__((noinline)) bool execute_branch(Machine *machine,
                                                     const Instruction *instruction) {
    Value a = machine_operand(machine, instruction->a),
          b = machine_operand(machine, instruction->b);
    if (instruction->width == 64 && (a.kind == VALUE_TERM || b.kind == VALUE_TERM))
        reveal_compared(machine, &a, &b);
    if (a.kind == VALUE_HAVOC && !a.bits && b.kind != VALUE_LINK) /* Most stops of a lookahead. */
        return raise_event(machine, EVENT_HAVOC);
    Value test;
    if (!apply_operator(machine, branch_operator(instruction->opcode), instruction->width, a, b,
                        &test) ||
        (test.kind > VALUE_TERM && !require_defined(machine, &test, 1)))
        return false;
    bool side = test.bits != 0;
    if (test.kind == VALUE_TERM && instruction->opcode == DO_BRANCH_EQ &&
        b.kind == VALUE_CONCRETE && merge_sides(machine, (Term)test.bits, a))
        return true;
    if (test.kind == VALUE_TERM && !decide(machine, (Term)test.bits, ROLE_BRANCH, &side))
        return false;
    machine->state.costs.symbolic_branches += a.kind == VALUE_TERM || b.kind == VALUE_TERM;
    machine_branch(machine, side);
    return true;
}

bool allocate_local(Machine *machine, Value size, unsigned alignment_bits, Address *address) {
    if (!allocate_object(machine, OBJECT_STACK, size, alignment_bits, address))
        return false;
    Frame *frame = machine_frame(machine);
    TOP(machine->memory.objects).previous_local = frame->last_local;
    frame->last_local = address_object(*address);
    return true;
}

static __attribute__((noinline)) bool execute_allocate(Machine *machine,
                                                       const Instruction *instruction) {
    Value size = machine_operand(machine, instruction->a);
    Address address;
    if (!require_size(machine, &size) ||
        !allocate_local(machine, size, instruction->detail, &address))
        return false;
    set_result(machine, instruction, concrete(address));
    return true;
}

void end_local(Machine *machine, Address local) {
    uint32_t number = address_object(local);
    if (number < machine->memory.objects.count &&
        machine->memory.objects.items[number].kind == OBJECT_STACK)
        memory_end(&machine->memory, number);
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

static bool execute_check(Machine *machine, const Instruction *instruction) {
    FaultKind fault = instruction->detail;
    const char *message = instruction->construct ? instruction->construct : check_message(fault);
    if (fault == FAULT_OVERFLOW && wraps_on_overflow(machine))
        return true;
    if (fault == FAULT_OUT_OF_BOUNDS && !instruction->construct && machine_judges_input(machine))
        return check_index_of_invariant(machine, instruction, message);
    return check_that(machine, machine_operand(machine, instruction->a), fault, message);
}

static bool execute_straight(Machine *machine, const Instruction *instruction) {
    switch (instruction->opcode) {
    case DO_MOVE:
        set_result(machine, instruction, machine_operand(machine, instruction->a));
        return true;
    case DO_UNSET:
        execute_unset(machine, instruction);
        return true;
    case DO_LOAD:
        return execute_load(machine, instruction);
    case DO_STORE:
        return execute_store(machine, instruction);
    case DO_FLOAT:
        return execute_float(machine, instruction);
    case DO_ALLOCATE:
        return execute_allocate(machine, instruction);
    case DO_END_LOCAL: {
        Value local = machine_operand(machine, instruction->a);
        if (local.kind == VALUE_CONCRETE)
            end_local(machine, local.bits);
        return true;
    }
    case DO_CHECK:
        return execute_check(machine, instruction);
    case DO_REJECT:
        return raise_event(machine, EVENT_DROPPED);
    case DO_UNSUPPORTED:
        return raise_unsupported(machine, "unsupported construct:", instruction->construct);
    default:
        return execute_arithmetic(machine, instruction);
    }
}

bool execute(Machine *machine, const Instruction *instruction) {
    if (opcode_is_branch(instruction->opcode))
        return execute_branch(machine, instruction);
    if (instruction->opcode == DO_JUMP) {
        Frame *frame = machine_frame(machine);
        frame->pc = frame->function->code + instruction->targets[1];
    } else if (instruction->opcode == DO_CALL) {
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
