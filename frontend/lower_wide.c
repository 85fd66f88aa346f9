/* Integers of more than 64 bits, as far as clang needs them for a long run of bit-fields: masks,
 * constant shifts and changes of width. They are worked on as whole 64-bit limbs, lowest first. */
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

static Limbs widen(Lowering *lowering, LLVMValueRef wide, bool is_signed) {
    Code *code = &lowering->code;
    Partition layout = partition(lowering, LLVMTypeOf(wide));
    Value value = lowered(lowering, wide);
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

Value lower_wide_operation(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode) {
    Code *code = &lowering->code;
    LLVMTypeRef from = operand_type(operation, 0), to = LLVMTypeOf(operation);
    bool is_shift = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    bool is_mask = opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor;
    bool is_resize = opcode == LLVMTrunc || opcode == LLVMZExt || opcode == LLVMSExt;
    int amount = 0;
    if (LLVMGetTypeKind(from) != LLVMIntegerTypeKind ||
        !(is_mask || is_resize || (is_shift && constant_shift(lowering, operation, &amount))))
        return single(unsupported_type(lowering, scalar_width(from) ? to : from));
    Limbs a =
        widen(lowering, LLVMGetOperand(operation, 0), opcode == LLVMAShr || opcode == LLVMSExt);
    Limbs b = is_mask ? widen(lowering, LLVMGetOperand(operation, 1), false) : a;
    Operator mask = opcode == LLVMAnd ? OP_AND : opcode == LLVMOr ? OP_OR : OP_XOR;
    Partition layout = partition(lowering, to);
    Value result = {0};
    for (unsigned i = 0; i < layout.count; i++) {
        Operand limb = is_mask
                           ? emit_binary(code, mask, 64, a.limbs[i], b.limbs[i])
                           : window(code, &a, 64 * (int)i + (opcode == LLVMShl ? -amount : amount));
        result.parts[i] = emit_resize(code, limb, 64, layout.parts[i].width, false);
    }
    return result;
}
