/* Integers of more than 64 bits: __int128, long runs of bit-fields, and what clang widens an
 * overflow builtin's operands to. They are worked on as whole 64-bit limbs, lowest first, with no
 * branch, so they may be symbolic. Only division is left to the machine, which needs it concrete.
 */
#include "frontend/lower.h"

#include <string.h>

Value lower_wide_constant(Lowering *lowering, LLVMValueRef constant) {
    char *printed = LLVMPrintValueToString(constant); /* The C API has no other way to read it. */
    const char *digits = strchr(printed, ' ') + 1;
    bool is_negative = *digits == '-';
    uint64_t limbs[MAX_PARTS] = {0};
    for (const char *at = digits + is_negative; *at; at++) {
        __int128 carry = is_negative ? '0' - *at : *at - '0';
        for (unsigned i = 0; i < MAX_PARTS; i++) {
            carry += (__int128)limbs[i] * 10;
            limbs[i] = (uint64_t)carry;
            carry >>= 64;
        }
    }
    LLVMDisposeMessage(printed);
    Partition layout = partition(lowering, LLVMTypeOf(constant));
    Value value = {0};
    for (unsigned i = 0; i < layout.count; i++)
        value.parts[i] =
            code_constant(&lowering->code, limbs[i] & width_mask(layout.parts[i].width));
    return value;
}

/* Twice as many as any value has, so that a shift finds the bits beyond the top. */
typedef struct {
    Operand limbs[2 * MAX_PARTS];
} Limbs;

static Limbs extend(Code *code, Value value, Partition layout, bool is_signed) {
    Limbs result;
    Operand top = 0;
    for (unsigned i = 0; i < layout.count; i++)
        top = result.limbs[i] =
            emit_resize(code, value.parts[i], layout.parts[i].width, 64, is_signed);
    Operand fill = is_signed ? emit_with(code, OP_ASHR, 64, top, 63) : code_constant(code, 0);
    for (unsigned i = layout.count; i < COUNT_OF(result.limbs); i++)
        result.limbs[i] = fill;
    return result;
}

static Limbs widen(Lowering *lowering, LLVMValueRef wide, bool is_signed) {
    Partition layout = partition(lowering, LLVMTypeOf(wide));
    return extend(&lowering->code, lowered(lowering, wide), layout, is_signed);
}

/* The 64 bits from `start` up, with zeros below bit 0. */
static Operand window(Code *code, const Limbs *value, int start) {
    if (start <= -64)
        return code_constant(code, 0);
    if (start < 0)
        return emit_with(code, OP_SHL, 64, value->limbs[0], (uint64_t)-start);
    unsigned limb = (unsigned)start / 64, shift = (unsigned)start % 64;
    Operand low = emit_with(code, OP_LSHR, 64, value->limbs[limb], shift);
    if (shift == 0)
        return low;
    return emit_binary(code, OP_OR, 64, low,
                       emit_with(code, OP_SHL, 64, value->limbs[limb + 1], 64 - shift));
}

static bool constant_shift(Lowering *lowering, LLVMValueRef operation, int *amount) {
    if (!LLVMIsAConstantInt(LLVMGetOperand(operation, 1)))
        return false;
    Operand low = lowered_operand(lowering, operation, 1);
    if (!is_constant(low) || code_bits(&lowering->code, low) >= UINT64_C(64) * MAX_PARTS)
        return false;
    *amount = (int)code_bits(&lowering->code, low);
    return true;
}

static Value narrow(Lowering *lowering, const Limbs *value, LLVMTypeRef type) {
    Partition layout = partition(lowering, type);
    Value result = {0};
    for (unsigned i = 0; i < layout.count; i++)
        result.parts[i] =
            emit_resize(&lowering->code, value->limbs[i], 64, layout.parts[i].width, false);
    return result;
}

static Operand is_below(Code *code, Operand a, Operand b) {
    return emit_resize(code, emit_binary(code, OP_ULT, 64, a, b), 1, 64, false);
}

/* Adds `term` to the limb at `at`, or subtracts it, and carries up to `count` limbs. */
static void carry_in(Code *code, Operator op, Limbs *sum, unsigned at, unsigned count,
                     Operand term) {
    for (; at < count; at++) {
        Operand old = sum->limbs[at];
        sum->limbs[at] = emit_binary(code, op, 64, old, term);
        if (at + 1 < count)
            term = is_below(code, op == OP_ADD ? sum->limbs[at] : old, term);
    }
}

static Operand high_product(Code *code, Operand a, Operand b) {
    Operand x[] = {emit_with(code, OP_AND, 64, a, UINT32_MAX), emit_with(code, OP_LSHR, 64, a, 32)};
    Operand y[] = {emit_with(code, OP_AND, 64, b, UINT32_MAX), emit_with(code, OP_LSHR, 64, b, 32)};
    Operand lowest = emit_with(code, OP_LSHR, 64, emit_binary(code, OP_MUL, 64, x[0], y[0]), 32);
    Operand first =
        emit_binary(code, OP_ADD, 64, emit_binary(code, OP_MUL, 64, x[1], y[0]), lowest);
    Operand second = emit_binary(code, OP_ADD, 64, emit_binary(code, OP_MUL, 64, x[0], y[1]),
                                 emit_with(code, OP_AND, 64, first, UINT32_MAX));
    Operand carried = emit_binary(code, OP_ADD, 64, emit_with(code, OP_LSHR, 64, first, 32),
                                  emit_with(code, OP_LSHR, 64, second, 32));
    return emit_binary(code, OP_ADD, 64, emit_binary(code, OP_MUL, 64, x[1], y[1]), carried);
}

static bool is_zero(const Code *code, Operand limb) {
    return is_constant(limb) && code_bits(code, limb) == 0;
}

/* The lowest `count` limbs of a sum, a difference or a product. */
static Limbs calculate(Code *code, Operator op, const Limbs *a, const Limbs *b, unsigned count) {
    Limbs result = *a;
    for (unsigned i = 0; i < count; i++) {
        if (op == OP_MUL)
            result.limbs[i] = code_constant(code, 0);
        else
            carry_in(code, op, &result, i, count, b->limbs[i]);
    }
    for (unsigned i = 0; op == OP_MUL && i < count; i++) {
        for (unsigned k = 0; i + k < count; k++) {
            if (is_zero(code, a->limbs[i]) || is_zero(code, b->limbs[k]))
                continue;
            carry_in(code, OP_ADD, &result, i + k, count,
                     emit_binary(code, OP_MUL, 64, a->limbs[i], b->limbs[k]));
            if (i + k + 1 < count)
                carry_in(code, OP_ADD, &result, i + k + 1, count,
                         high_product(code, a->limbs[i], b->limbs[k]));
        }
    }
    return result;
}

static Operand compare(Code *code, Operator op, const Limbs *a, const Limbs *b, unsigned count) {
    Operand holds = code_constant(code, op == OP_EQ);
    for (unsigned i = 0; i < count; i++) {
        holds = emit_binary(code, OP_AND, 1, emit_binary(code, OP_EQ, 64, a->limbs[i], b->limbs[i]),
                            holds);
        if (op != OP_EQ)
            holds = emit_binary(
                code, OP_OR, 1,
                emit_binary(code, i + 1 < count ? OP_ULT : op, 64, a->limbs[i], b->limbs[i]),
                holds);
    }
    return holds;
}

static Limbs shift(Code *code, Operator op, const Limbs *value, int amount, unsigned count) {
    Limbs result = *value;
    for (unsigned i = 0; i < count; i++)
        result.limbs[i] = window(code, value, 64 * (int)i + (op == OP_SHL ? -amount : amount));
    return result;
}

/* One optional shift for each bit of the amount. */
static Limbs shift_by(Code *code, Operator op, Limbs value, Operand amount, unsigned count) {
    for (unsigned bit = 0; 1U << bit < 64 * count; bit++) {
        Limbs shifted = shift(code, op, &value, 1 << bit, count);
        Operand is_clear =
            emit_with(code, OP_EQ, 64, emit_with(code, OP_AND, 64, amount, 1U << bit), 0);
        for (unsigned i = 0; i < count; i++)
            value.limbs[i] = blend(code, is_clear, 64, value.limbs[i], shifted.limbs[i]);
    }
    return value;
}

Value wide_halves(Lowering *lowering, LLVMValueRef integer, bool is_signed) {
    Limbs limbs = widen(lowering, integer, is_signed);
    return (Value){{limbs.limbs[0], limbs.limbs[1]}};
}

Value call_wide(Lowering *lowering, WideOperation operation, Value a, Value b) {
    Code *code = &lowering->code;
    Value result = {0};
    for (unsigned half = 0; 64 * half < operation.to; half++) {
        uint64_t bytes = 0;
        operation.gives_high_half = half;
        memcpy(&bytes, &operation, sizeof operation);
        Instruction call = {.width = 64,
                            .detail = 1,
                            .result = code_register(code, false),
                            .a = code_constant(code, lowering->translation->wide)};
        emit_call(
            code, call,
            (Operand[]){code_constant(code, bytes), a.parts[0], a.parts[1], b.parts[0], b.parts[1]},
            5);
        unsigned left = operation.to - 64 * half;
        result.parts[half] = emit_resize(code, call.result, 64, left < 64 ? left : 64, false);
    }
    return result;
}

static Value lower_comparison(Lowering *lowering, LLVMValueRef operation, unsigned count) {
    ComparisonForm form = comparison_form(LLVMGetICmpPredicate(operation));
    Limbs a = widen(lowering, LLVMGetOperand(operation, form.is_mirrored), form.op == OP_SLT);
    Limbs b = widen(lowering, LLVMGetOperand(operation, !form.is_mirrored), form.op == OP_SLT);
    Operand bit = compare(&lowering->code, form.op, &a, &b, count);
    return single(form.is_negated ? emit_not(&lowering->code, bit) : bit);
}

static Value lower_binary(Lowering *lowering, LLVMValueRef operation, Operator op, unsigned count) {
    Code *code = &lowering->code;
    LLVMTypeRef type = LLVMTypeOf(operation);
    bool is_signed = op == OP_ASHR || op == OP_SDIV || op == OP_SREM;
    Limbs a = widen(lowering, LLVMGetOperand(operation, 0), is_signed);
    Limbs b = widen(lowering, LLVMGetOperand(operation, 1), is_signed);
    int amount;
    if (op >= OP_UDIV && op <= OP_SREM) {
        if (LLVMGetIntTypeWidth(type) != 128)
            return single(unsupported_type(lowering, type));
        return call_wide(lowering, (WideOperation){false, (uint8_t)op, 128, 128, false},
                         (Value){{a.limbs[0], a.limbs[1]}}, (Value){{b.limbs[0], b.limbs[1]}});
    }
    if (op <= OP_MUL)
        a = calculate(code, op, &a, &b, count);
    else if (operator_is_shift(op))
        a = constant_shift(lowering, operation, &amount) ? shift(code, op, &a, amount, count)
                                                         : shift_by(code, op, a, b.limbs[0], count);
    else
        for (unsigned i = 0; i < count; i++)
            a.limbs[i] = emit_binary(code, op, 64, a.limbs[i], b.limbs[i]);
    return narrow(lowering, &a, type);
}

Value lower_wide_operation(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode) {
    LLVMTypeRef from = operand_type(operation, 0), to = LLVMTypeOf(operation);
    FloatOperator float_op;
    Operator op;

    if (float_operator(opcode, &float_op) || opcode == LLVMFCmp || opcode == LLVMFNeg)
        return lower_wide_float(lowering, operation, opcode);
    if (opcode == LLVMICmp)
        return lower_comparison(lowering, operation, partition(lowering, from).count);
    if (integer_operator(opcode, &op))
        return lower_binary(lowering, operation, op, partition(lowering, from).count);
    if (opcode != LLVMTrunc && opcode != LLVMZExt && opcode != LLVMSExt && opcode != LLVMPtrToInt &&
        opcode != LLVMIntToPtr)
        return single(unsupported_type(lowering, scalar_width(from) ? to : from));
    Limbs value = widen(lowering, LLVMGetOperand(operation, 0), opcode == LLVMSExt);
    return narrow(lowering, &value, to);
}

/* It overflows if the exact result is not what its low part extends to. */
Value lower_wide_with_overflow(Lowering *lowering, LLVMValueRef call, Operator op, bool is_signed) {
    LLVMTypeRef type = operand_type(call, 0);
    Partition layout = partition(lowering, type);
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || layout.count == MAX_PARTS)
        return single(unsupported_type(lowering, type));
    unsigned count = op == OP_MUL ? 2 * layout.count : layout.count + 1;
    Limbs a = widen(lowering, LLVMGetOperand(call, 0), is_signed),
          b = widen(lowering, LLVMGetOperand(call, 1), is_signed);
    Limbs exact = calculate(&lowering->code, op, &a, &b, count);
    Value result = narrow(lowering, &exact, type);
    Limbs kept = extend(&lowering->code, result, layout, is_signed);
    result.parts[layout.count] =
        emit_not(&lowering->code, compare(&lowering->code, OP_EQ, &exact, &kept, count));
    return result;
}
