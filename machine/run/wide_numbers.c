/* Concrete long doubles and 128-bit integers, by the host's arithmetic. */
#include "machine/run/builtins.h"

#include <float.h>
#include <math.h>

typedef union {
    unsigned __int128 bits;
    long double as_80;
    double as_64;
    float as_32;
} Number;

static long double decode(Number number, unsigned width) {
    return width == 32 ? number.as_32 : width == 64 ? number.as_64 : number.as_80;
}

/* A macro, so that an integer is rounded only once. */
#define ENCODE(value, width)                                                                       \
    ((width) == 32   ? (Number){.as_32 = (float)(value)}                                           \
     : (width) == 64 ? (Number){.as_64 = (double)(value)}                                          \
                     : (Number){.as_80 = (long double)(value)})

static bool divide(Machine *machine, Operator op, Number a, Number b, Number *result) {
    __int128 x = (__int128)a.bits, y = (__int128)b.bits;
    bool is_quotient = op == OP_UDIV || op == OP_SDIV;
    if (!y)
        return raise_fault(machine, FAULT_DIVISION_BY_ZERO, "division by zero");
    if (op == OP_UDIV || op == OP_UREM)
        result->bits = is_quotient ? a.bits / b.bits : a.bits % b.bits;
    else if (y == -1)
        result->bits = is_quotient ? 0 - a.bits : 0;
    else
        result->bits = (unsigned __int128)(is_quotient ? x / y : x % y);
    bool overflows = (op == OP_SDIV || op == OP_SREM) && y == -1 && x && a.bits == 0 - a.bits;
    return !overflows || wraps_on_overflow(machine) ||
           raise_fault(machine, FAULT_OVERFLOW, "signed integer overflow in a division");
}

static bool to_integer(Machine *machine, long double number, unsigned to, bool is_signed,
                       Number *result) {
    if (!require_fitting(machine, number, to, is_signed))
        return false;
    result->bits =
        is_signed ? (unsigned __int128)(__int128)number : (unsigned __int128)truncl(number);
    return true;
}

static bool calculate(Machine *machine, WideOperation operation, Number a, Number b,
                      Number *result) {
    long double x = decode(a, operation.from), y = decode(b, operation.from);
    switch ((FloatOperator)operation.op) {
    case FLOAT_ADD:
        result->as_80 = x + y;
        break;
    case FLOAT_SUB:
        result->as_80 = x - y;
        break;
    case FLOAT_MUL:
        result->as_80 = x * y;
        break;
    case FLOAT_DIV:
        result->as_80 = x / y;
        break;
    case FLOAT_REM:
        result->as_80 = fmodl(x, y);
        break;
    case FLOAT_EQUAL:
        result->bits = x == y;
        break;
    case FLOAT_LESS:
        result->bits = x < y;
        break;
    case FLOAT_UNORDERED:
        result->bits = isnan(x) || isnan(y);
        break;
    case FLOAT_RESIZE:
        *result = ENCODE(x, operation.to);
        break;
    case FLOAT_FROM_SIGNED:
        *result = ENCODE((__int128)a.bits, operation.to);
        break;
    case FLOAT_FROM_UNSIGNED:
        *result = ENCODE(a.bits, operation.to);
        break;
    default:
        return to_integer(machine, x, operation.to, operation.op == FLOAT_TO_SIGNED, result);
    }
    return true;
}

bool do_wide(Call *call) {
    Machine *machine = call->machine;
    WideOperation operation;
    memcpy(&operation, &call->arguments[0].bits, sizeof operation);
    bool takes_floats = operation.is_float && operation.op != FLOAT_FROM_SIGNED &&
                        operation.op != FLOAT_FROM_UNSIGNED;
    if (operation.is_float && LDBL_MANT_DIG != 64)
        return raise_unsupported(machine, "long double needs lazyheap to run on x86-64", NULL);
    Number operands[2] = {{0}, {0}}, result = {0};
    for (unsigned i = 0; i < 4; i++) {
        Value *half = &call->arguments[1 + i];
        if (operation.is_float && half->kind == VALUE_UNSET) {
            call->result = (Value){0, VALUE_UNSET};
            return true;
        }
        if (takes_floats && half->kind == VALUE_TERM)
            return raise_unsupported(machine, "arithmetic on a symbolic float is not supported",
                                     NULL);
        if (!require_concrete(machine, half, 64))
            return false;
        operands[i / 2].bits |= (unsigned __int128)half->bits << 64 * (i % 2);
    }
    if (operation.is_float ? !calculate(machine, operation, operands[0], operands[1], &result)
                           : !divide(machine, operation.op, operands[0], operands[1], &result))
        return false;
    call->result = concrete((uint64_t)(result.bits >> 64 * operation.gives_high_half));
    return true;
}
