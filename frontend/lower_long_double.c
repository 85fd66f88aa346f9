/* A long double is two registers: its 64 bits of significand, and its sign and exponent. The
 * machine does its arithmetic, and converts between floats and 128-bit integers. */
#include "frontend/lower.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONG_DOUBLE_BITS = 80, SIGN = 0x8000 };

Value lower_long_double_constant(Lowering *lowering, LLVMValueRef constant) {
    char *printed = LLVMPrintValueToString(constant); /* The C API would round it to a double. */
    uint64_t top = 0, significand = 0;
    bool is_read = sscanf(printed, "x86_fp80 0xK%4" SCNx64 "%16" SCNx64, &top, &significand) == 2;
    LLVMDisposeMessage(printed);
    if (!is_read)
        return single(unsupported_type(lowering, LLVMTypeOf(constant)));
    return (Value){
        {code_constant(&lowering->code, significand), code_constant(&lowering->code, top)}};
}

/* 0 for a type that the machine lacks. */
static uint8_t width_of(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMIntegerTypeKind)
        return LLVMGetIntTypeWidth(type) <= 128 ? (uint8_t)LLVMGetIntTypeWidth(type) : 0;
    return is_long_double(type) ? LONG_DOUBLE_BITS : (uint8_t)scalar_width(type);
}

static Value halves(Lowering *lowering, LLVMValueRef number, bool is_signed) {
    return is_long_double(LLVMTypeOf(number)) ? lowered(lowering, number)
                                              : wide_halves(lowering, number, is_signed);
}

Value lower_wide_float(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode) {
    LLVMTypeRef from = operand_type(operation, 0), to = LLVMTypeOf(operation);
    if (!width_of(from) || !width_of(to))
        return single(unsupported_type(lowering, width_of(from) ? to : from));
    require_exact_floats(lowering, operation);
    Value a = halves(lowering, LLVMGetOperand(operation, 0), opcode == LLVMSIToFP);
    Value b = LLVMGetNumOperands(operation) > 1
                  ? halves(lowering, LLVMGetOperand(operation, 1), false)
                  : a;
    FloatOperator op;
    if (float_operator(opcode, &op))
        return call_wide(lowering,
                         (WideOperation){true, (uint8_t)op, width_of(from), width_of(to), false}, a,
                         b);
    if (opcode == LLVMFCmp)
        return single(
            compare_floats(lowering, LLVMGetFCmpPredicate(operation), LONG_DOUBLE_BITS, a, b));
    a.parts[1] = emit_with(&lowering->code, OP_XOR, 16, a.parts[1], SIGN);
    return a;
}

static Value calculate(Lowering *lowering, FloatOperator op, Value a, Value b) {
    return call_wide(lowering,
                     (WideOperation){true, (uint8_t)op, LONG_DOUBLE_BITS, LONG_DOUBLE_BITS, false},
                     a, b);
}

Value lower_long_double_intrinsic(Lowering *lowering, LLVMValueRef call, const char *name) {
    Code *code = &lowering->code;
    Value a = lowered(lowering, LLVMGetOperand(call, 0));
    if (strcmp(name, "fmuladd.f80") == 0) {
        Value product =
            calculate(lowering, FLOAT_MUL, a, lowered(lowering, LLVMGetOperand(call, 1)));
        return calculate(lowering, FLOAT_ADD, product, lowered(lowering, LLVMGetOperand(call, 2)));
    }
    bool copies_sign = strcmp(name, "copysign.f80") == 0;
    if (!copies_sign && strcmp(name, "fabs.f80") != 0)
        return single(unsupported_type(lowering, operand_type(call, 0)));
    a.parts[1] = emit_with(code, OP_AND, 16, a.parts[1], SIGN - 1);
    if (copies_sign) {
        Operand sign =
            emit_with(code, OP_AND, 16, lowered(lowering, LLVMGetOperand(call, 1)).parts[1], SIGN);
        a.parts[1] = emit_binary(code, OP_OR, 16, a.parts[1], sign);
    }
    return a;
}
