/* Integer instructions on operands of any kind. */
#include "machine/program/calls.h"
#include "machine/run/bounded_havoc.h"
#include "machine/run/flags.h"
#include "machine/run/internal.h"
#include "machine/run/open_operands.h"

static bool link_equals(Machine *machine, uint32_t slot, Address address, Value *result) {
    Input *input = machine->options.input;
    if (input->layout->slots.items[slot].field->unsettled)
        return raise_link(machine, slot);
    if (input_admits(input, slot, address)) {
        machine->event.slot = slot;
        machine->event.address = address;
        return raise_event(machine, EVENT_LINK_EQUALS);
    }
    *result = concrete(false);
    return true;
}

static uint64_t written_ones(const Machine *machine, Bits bits, bool inverted) {
    const TermNode *node = term_node(machine->terms, bits.term);
    return node->kind == TERM_CONSTANT ? (inverted ? ~node->value : node->value) & ~bits.unset : 0;
}

/* Which bits of the result depend on unwritten ones. Exact for masks and shifts, as bit-fields
 * need. */
static uint64_t spread_unset(const Machine *machine, Operator op, unsigned width, Bits a, Bits b) {
    uint64_t either = a.unset | b.unset;
    const TermNode *amount = term_node(machine->terms, b.term);
    switch (op) {
    case OP_AND:
    case OP_OR:
        return either & ~written_ones(machine, a, op == OP_AND) &
               ~written_ones(machine, b, op == OP_AND);
    case OP_XOR:
        return either;
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
        return (either | (0 - either)) & width_mask(width);
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR:
        return b.unset || amount->kind != TERM_CONSTANT
                   ? width_mask(width)
                   : operator_apply(op, width, a.unset, amount->value);
    default:
        return operator_is_test(op) ? 1 : width_mask(width);
    }
}

static __attribute__((noinline)) bool apply_to_any(Machine *machine, Operator op, unsigned width,
                                                   Value a, Value b, Value *result) {

    if (!close_link(machine, &a) || !close_link(machine, &b))
        return false;
    if (a.kind == VALUE_HAVOC || b.kind == VALUE_HAVOC) {
        *result = is_bounded_havoc(a) || is_bounded_havoc(b)
                      ? apply_within_bounds(machine, op, width, a, b)
                      : havoc();
    } else if (a.kind != VALUE_CONCRETE || b.kind != VALUE_CONCRETE) {
        Bits x = bits_of(machine, a, width), y = bits_of(machine, b, width);
        uint64_t unset = x.unset | y.unset ? spread_unset(machine, op, width, x, y) : 0;
        *result =
            bits_value(machine, (Bits){term_binary(machine->terms, op, x.term, y.term), unset});
    } else if ((orders_addresses(op) || (op == OP_EQ && machine->memory.has_freed)) &&
               are_distinct_objects(a.bits, b.bits)) {
        return compare_addresses(machine, op, a.bits, b.bits, result);
    } else {
        *result = concrete(operator_apply(op, width, a.bits, b.bits));
    }
    return true;
}

bool apply_operator(Machine *machine, Operator op, unsigned width, Value a, Value b,
                    Value *result) {
    if (op == OP_EQ && a.kind == VALUE_LINK && b.kind == VALUE_CONCRETE)
        return link_equals(machine, (uint32_t)a.bits, b.bits, result);
    if (op == OP_EQ && b.kind == VALUE_LINK && a.kind == VALUE_CONCRETE)
        return link_equals(machine, (uint32_t)b.bits, a.bits, result);
    if ((a.kind | b.kind) != VALUE_TERM)
        return apply_to_any(machine, op, width, a, b, result);
    Term x = term_of(machine, a, width), y = term_of(machine, b, width);
    *result = term_value(machine, term_binary(machine->terms, op, x, y));
    return true;
}

static bool forbid(Machine *machine, Value condition, FaultKind fault, const char *message) {
    Value is_fine;
    return apply_operator(machine, OP_XOR, 1, condition, concrete(1), &is_fine) &&
           check_that(machine, is_fine, fault, message);
}

static bool check_overflow(Machine *machine, Operator test, unsigned width, Value a, Value b) {
    Value overflows;
    return wraps_on_overflow(machine) ||
           (apply_operator(machine, test, width, a, b, &overflows) &&
            forbid(machine, overflows, FAULT_OVERFLOW, "signed integer overflow"));
}

static bool check_division(Machine *machine, Operator op, unsigned width, Value a, Value b) {
    Value is_zero, is_minus_one, is_least, overflows;
    if (!apply_operator(machine, OP_EQ, width, b, concrete(0), &is_zero) ||
        !forbid(machine, is_zero, FAULT_DIVISION_BY_ZERO, "division by zero"))
        return false;
    if (op == OP_UDIV || op == OP_UREM || (b.kind == VALUE_CONCRETE && b.bits != width_mask(width)))
        return true;
    return apply_operator(machine, OP_EQ, width, b, concrete(width_mask(width)), &is_minus_one) &&
           apply_operator(machine, OP_EQ, width, a, concrete(1ULL << (width - 1)), &is_least) &&
           apply_operator(machine, OP_AND, 1, is_minus_one, is_least, &overflows) &&
           forbid(machine, overflows, FAULT_OVERFLOW, "signed integer overflow in a division");
}

static bool resize(Machine *machine, Value *value, unsigned from, unsigned to, bool is_signed) {
    if (!close_link(machine, value))
        return false;
    if (is_bounded_havoc(*value)) {
        *value = resize_within_bounds(machine, *value, from, to, is_signed);
        return true;
    }
    if (value->kind == VALUE_HAVOC || from == to)
        return true;
    if (value->kind == VALUE_CONCRETE) {
        value->bits =
            (is_signed ? (uint64_t)as_signed(value->bits, from) : value->bits) & width_mask(to);
        return true;
    }
    Bits bits = bits_of(machine, *value, from);
    bits.term = to < from ? term_extract(machine->terms, bits.term, 0, to)
                          : term_extend(machine->terms, bits.term, to, is_signed);
    bits.unset = (is_signed ? (uint64_t)as_signed(bits.unset, from) : bits.unset) & width_mask(to);
    *value = bits_value(machine, bits);
    return true;
}

/* Whether the next thing done with the address that it computes is an access. */
static bool is_only_followed(const Machine *machine, const Instruction *instruction) {
    const Function *function = machine_frame(machine)->function;
    Operand address = instruction->result;
    for (const Instruction *next = instruction + 1; next->opcode < DO_JUMP; next++) {
        if ((next->opcode == DO_LOAD || next->opcode == DO_STORE) && next->a == address)
            return true;
        if (instruction_reads(function, next, address) || instruction_assigns(next, address))
            return false;
    }
    return false;
}

static bool is_within_object(const Machine *machine, Address address) {
    uint32_t object = object_pointed_at(machine, address);
    return object && (uint64_t)address_offset(address) < machine->memory.objects.items[object].size;
}

static bool index_address(Machine *machine, const Instruction *instruction, Value base, Value index,
                          Value *result) {
    if (index.kind == VALUE_TERM && base.kind == VALUE_CONCRETE && base.bits == 0 &&
        is_only_followed(machine, instruction)) {
        *result = base; /* Any element of a null array is a null dereference. */
        return true;
    }
    if (is_bounded_havoc(index) && base.kind == VALUE_CONCRETE) {
        *result = element_within_bounds(machine, base.bits, index, instruction->width,
                                        instruction->offset);
        return true;
    }
    Value distance;
    if (!resize(machine, &index, instruction->width, 64, true) ||
        !apply_operator(machine, OP_MUL, 64, index, concrete((uint64_t)instruction->offset),
                        &distance) ||
        !apply_operator(machine, OP_ADD, 64, base, distance, result))
        return false;
    /* An index that is far too large must not land in a neighbour, unless it is their distance. */
    if (result->kind != VALUE_CONCRETE || !are_distinct_objects(base.bits, result->bits) ||
        machine->state.knows_distance)
        return true;
    if (machine_judges_input(machine) && is_within_object(machine, result->bits))
        return raise_unsupported(machine,
                                 "an invariant goes from one object to another by an offset", NULL);
    result->bits = address_past_object(address_object(base.bits));
    return true;
}

static bool compute(Machine *machine, const Instruction *instruction, Value *result) {
    unsigned opcode = instruction->opcode, width = instruction->width;
    Value a = machine_operand(machine, instruction->a);
    if (opcode == DO_ZEXT || opcode == DO_SEXT || opcode == DO_TRUNCATE) {
        if (opcode == DO_TRUNCATE && instruction->detail == 64) {
            if (!close_link(machine, &a))
                return false;
            reveal_low_bits(machine, &a, width);
        }
        *result = a;
        return resize(machine, result, instruction->detail, width, opcode == DO_SEXT);
    }
    Value b = machine_operand(machine, instruction->b);
    if (opcode == DO_INDEX)
        return index_address(machine, instruction, a, b, result);
    bool is_checked = opcode >= DO_CHECKED_ADD;
    Operator op = is_checked ? OP_ADD + (opcode - DO_CHECKED_ADD) : opcode;
    if (op >= OP_MUL && op <= OP_ASHR && !fix_small_operands(machine, op, &a, &b))
        return false;
    if (machine->options.has_one_outcome && (op == OP_AND || op == OP_OR || op == OP_ADD))
        settle_flags(machine, &a, &b);
    if (width == 64) {
        if (op != OP_EQ && (!close_link(machine, &a) || !close_link(machine, &b)))
            return false;
        if ((op == OP_AND || op == OP_UREM || op == OP_SREM) && !is_aligned_as_declared(machine, a))
            return raise_unsupported(
                machine, "the address of an object that is aligned beyond 4096 bytes is tested",
                NULL);
        reveal_operands(machine, &op, &a, &b);
    }
    if (is_checked && !check_overflow(machine, OP_ADD_OVERFLOWS + op, width, a, b))
        return false;
    if (op >= OP_UDIV && op <= OP_SREM && !check_division(machine, op, width, a, b))
        return false;
    /* Past a shift that is too long, the processor goes on with the low bits of the count. */
    if (operator_is_shift(op) && wraps_on_overflow(machine) && width >= 32 &&
        !apply_operator(machine, OP_AND, width, b, concrete(width - 1), &b))
        return false;
    return apply_operator(machine, op, width, a, b, result);
}

bool execute_arithmetic(Machine *machine, const Instruction *instruction) {
    Value result;
    if (!compute(machine, instruction, &result))
        return false;
    set_result(machine, instruction, result);
    return true;
}
