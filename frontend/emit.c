/* A temporary that code_compute made never changes, nor do the operands that it was made from. So
 * a later step can use those in its place, and the steps left unused are removed afterwards. */
#include "frontend/code.h"

/* The instruction that computes the operand, or else a jump. */
static Instruction origin(const Code *code, Operand operand) {
    if (is_constant(operand) || code->registers.items[operand].definition == NO_STEP)
        return (Instruction){.opcode = DO_JUMP};
    return code->steps.items[code->registers.items[operand].definition].instruction;
}

static bool equals(const Code *code, Operand operand, uint64_t bits) {
    return is_constant(operand) && code_bits(code, operand) == bits;
}

static bool is_bool_reading(Instruction instruction) {
    return instruction.opcode == DO_TRUNCATE && instruction.detail == 8 && instruction.width == 1;
}

static bool is_negation(const Code *code, Instruction instruction) {
    return instruction.opcode == OP_XOR && instruction.width == 1 && equals(code, instruction.b, 1);
}

/* A division may fault, and the order and the bits of addresses are the machine's to choose. */
static bool can_fold(Operator op, unsigned width, uint64_t a, uint64_t b) {
    if (op >= OP_UDIV && op <= OP_SREM && (b == 0 || b == width_mask(width)))
        return false;
    return op == OP_EQ || (!is_address(b) && (op == OP_ADD || op == OP_SUB || !is_address(a)));
}

bool code_fold(const Code *code, const Instruction *instruction, uint64_t *bits) {
    unsigned opcode = instruction->opcode, width = instruction->width;
    if (instruction_operand_count(instruction) == 0 || !is_constant(instruction->a))
        return false;
    uint64_t a = code_bits(code, instruction->a);
    if (opcode == DO_MOVE || opcode == DO_ZEXT || opcode == DO_SEXT || opcode == DO_TRUNCATE) {
        *bits = opcode == DO_SEXT ? (uint64_t)as_signed(a, instruction->detail) : a;
        *bits &= width_mask(width);
        return opcode == DO_MOVE || !is_address(a);
    }
    if ((opcode >= OPERATOR_COUNT && !opcode_is_branch(opcode)) || !is_constant(instruction->b))
        return false;
    Operator op = opcode_is_branch(opcode) ? branch_operator(opcode) : (Operator)opcode;
    uint64_t b = code_bits(code, instruction->b);
    *bits = operator_apply(op, width, a, b);
    return can_fold(op, width, a, b);
}

static Operand compute(Code *code, unsigned opcode, unsigned width, unsigned detail, Operand a,
                       Operand b) {
    Instruction instruction = {(uint8_t)opcode, (uint8_t)width, (uint8_t)detail, .a = a, .b = b};
    uint64_t bits;
    return code_fold(code, &instruction, &bits) ? code_constant(code, bits)
                                                : code_compute(code, instruction);
}

Operand emit_not(Code *code, Operand bit) {
    Instruction inner = origin(code, bit);
    return is_negation(code, inner) ? inner.a
                                    : compute(code, OP_XOR, 1, 0, bit, code_constant(code, 1));
}

/* Compares before widening. */
static Operand emit_equals_constant(Code *code, unsigned width, Operand a, uint64_t bits) {
    for (;;) {
        Instruction inner = origin(code, a);
        bool is_widened = inner.opcode == DO_ZEXT || inner.opcode == DO_SEXT;
        if (!is_widened || bits > width_mask(inner.detail) >> (inner.opcode == DO_SEXT))
            break;
        a = inner.a;
        width = inner.detail;
    }
    if (width == 1)
        return bits ? a : emit_not(code, a);
    return compute(code, OP_EQ, width, 0, a, code_constant(code, bits));
}

static bool is_neutral(const Code *code, Operator op, unsigned width, Operand operand) {
    if (op == OP_AND)
        return equals(code, operand, width_mask(width));
    return (op == OP_ADD || (op >= OP_OR && op <= OP_ASHR)) && equals(code, operand, 0);
}

/* A test of widened values needs no widening: as with two chars, or an index and its bound. */
static void narrow_test(const Code *code, Operator op, unsigned *width, Operand *a, Operand *b) {
    Instruction left = origin(code, *a), right = origin(code, *b);
    if (left.opcode != DO_ZEXT && left.opcode != DO_SEXT)
        return;
    bool is_alike = right.opcode == left.opcode && right.detail == left.detail;
    bool is_small = is_constant(*b) && code_bits(code, *b) <= width_mask(left.detail) >> 1;
    if ((!is_alike && !is_small) || left.detail == 1 || (op == OP_SLT && left.opcode == DO_ZEXT))
        return;
    *width = left.detail;
    *a = left.a;
    *b = is_alike ? right.a : *b;
}

Operand emit_binary(Code *code, Operator op, unsigned width, Operand a, Operand b) {
    bool is_swappable = op == OP_EQ || op == OP_AND || op == OP_OR || op == OP_XOR;
    if (is_swappable && is_constant(a) && !is_constant(b))
        return emit_binary(code, op, width, b, a);
    if (is_neutral(code, op, width, b))
        return a;
    if (op == OP_XOR && width == 1 && is_constant(b))
        return emit_not(code, a);
    if (op == OP_EQ && is_constant(b))
        return emit_equals_constant(code, width, a, code_bits(code, b));
    if (op >= OP_EQ && op <= OP_SLT)
        narrow_test(code, op, &width, &a, &b);
    return compute(code, op, width, 0, a, b);
}

Operand emit_with(Code *code, Operator op, unsigned width, Operand a, uint64_t constant) {
    return emit_binary(code, op, width, a, code_constant(code, constant & width_mask(width)));
}

Operand emit_resize(Code *code, Operand a, unsigned from, unsigned to, bool is_signed) {
    if (from == to)
        return a;
    Instruction inner = origin(code, a);
    if (inner.opcode == DO_ZEXT || (inner.opcode == DO_SEXT && (is_signed || to < from)))
        return emit_resize(code, inner.a, inner.detail, to, inner.opcode == DO_SEXT);
    if (is_bool_reading(inner) && !is_signed)
        return emit_resize(code, inner.a, 8, to, false);
    return compute(code, to < from ? DO_TRUNCATE : is_signed ? DO_SEXT : DO_ZEXT, to, from, a, 0);
}

Operand emit_float(Code *code, FloatOperator op, unsigned from, unsigned to, Operand a, Operand b) {
    return code_compute(
        code, (Instruction){DO_FLOAT, (uint8_t)from, (uint8_t)op, .a = a, .b = b, .offset = to});
}

static bool is_near(int64_t offset) {
    return offset > -MAX_OBJECT_SIZE && offset < MAX_OBJECT_SIZE;
}

/* Splits off the constant that was added to an address. */
static int64_t take_offset(const Code *code, Operand *address) {
    Instruction inner = origin(code, *address);
    if (inner.opcode != OP_ADD || !is_constant(inner.b) ||
        !is_near((int64_t)code_bits(code, inner.b)))
        return 0;
    *address = inner.a;
    return (int64_t)code_bits(code, inner.b);
}

Operand emit_offset(Code *code, Operand address, int64_t offset) {
    if (offset == 0)
        return address;
    if (!is_near(offset)) /* A plain sum could land in another object. */
        return code_compute(code,
                            (Instruction){DO_INDEX, 64, .a = address,
                                          .b = code_constant(code, (uint64_t)offset), .offset = 1});
    offset += take_offset(code, &address);
    return emit_with(code, OP_ADD, 64, address, (uint64_t)offset);
}

Operand emit_index(Code *code, Operand address, Operand index, unsigned width, int64_t scale) {
    int64_t offset;
    if (is_constant(index) &&
        !__builtin_mul_overflow(as_signed(code_bits(code, index), width), scale, &offset))
        return emit_offset(code, address, offset);
    Instruction inner = origin(code, index);
    if (inner.opcode == DO_SEXT) {
        index = inner.a;
        width = inner.detail;
    }
    /* The constant goes last, where a load or a store takes it for free. */
    offset = take_offset(code, &address);
    Instruction instruction = {DO_INDEX, (uint8_t)width, .a = address, .b = index, .offset = scale};
    return emit_offset(code, code_compute(code, instruction), offset);
}

Operand emit_load(Code *code, Operand address, unsigned width) {
    int64_t offset = take_offset(code, &address);
    return code_compute(code,
                        (Instruction){DO_LOAD, (uint8_t)width, .a = address, .offset = offset});
}

void emit_store(Code *code, Operand address, unsigned width, Operand value) {
    int64_t offset = take_offset(code, &address);
    code_emit(code, (Instruction){DO_STORE, (uint8_t)width, .result = NO_RESULT, .a = address,
                                  .b = value, .offset = offset});
}

void emit_move(Code *code, Operand destination, Operand source, unsigned width) {
    code_emit(code, (Instruction){DO_MOVE, (uint8_t)width, .result = destination, .a = source});
}

Operand emit_copy(Code *code, Operand source, unsigned width) {
    return code_compute(code, (Instruction){DO_MOVE, (uint8_t)width, .a = source});
}

void emit_explained_check(Code *code, Operand bit, FaultKind kind, const char *message) {
    if (!equals(code, bit, 1))
        code_emit(code, (Instruction){DO_CHECK, 1, (uint8_t)kind, NO_RESULT, .a = bit,
                                      .construct = message});
}

void emit_check(Code *code, Operand bit, FaultKind kind) {
    emit_explained_check(code, bit, kind, NULL);
}

void emit_branch(Code *code, Operand bit, StepId if_true, StepId if_false) {
    if (is_constant(bit)) {
        code_jump(code, code_bits(code, bit) ? if_true : if_false);
        return;
    }
    Instruction test = origin(code, bit);
    if (is_negation(code, test)) {
        emit_branch(code, test.a, if_false, if_true);
        return;
    }
    bool is_comparison = test.opcode >= OP_EQ && test.opcode <= OP_SLT;
    if (!is_comparison) {
        bool is_byte = is_bool_reading(test);
        test = (Instruction){OP_EQ, is_byte ? 8 : 1, .a = is_byte ? test.a : bit,
                             .b = code_constant(code, 0)};
    }
    test.opcode = (uint8_t)(DO_BRANCH_EQ + (test.opcode - OP_EQ));
    test.result = NO_RESULT;
    StepId branch = code_emit(code, test);
    code->steps.items[branch].next[is_comparison] = if_true;
    code->steps.items[branch].next[!is_comparison] = if_false;
}

void emit_call(Code *code, Instruction call, const Operand arguments[], size_t count) {
    call.opcode = DO_CALL;
    call.call.first = (uint32_t)code->arguments.count;
    call.call.count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        PUSH(code->arguments, arguments[i]);
    code_emit(code, call);
}
