#include "frontend/lower.h"
#include <string.h>

static const struct {
    LLVMOpcode opcode;
    Operator op;
} integer_operators[] = {
    {LLVMAdd, OP_ADD},   {LLVMSub, OP_SUB},   {LLVMMul, OP_MUL},   {LLVMUDiv, OP_UDIV},
    {LLVMSDiv, OP_SDIV}, {LLVMURem, OP_UREM}, {LLVMSRem, OP_SREM}, {LLVMAnd, OP_AND},
    {LLVMOr, OP_OR},     {LLVMXor, OP_XOR},   {LLVMShl, OP_SHL},   {LLVMLShr, OP_LSHR},
    {LLVMAShr, OP_ASHR},
};

static const struct {
    LLVMOpcode opcode;
    FloatOperator op;
} float_operators[] = {
    {LLVMFAdd, FLOAT_ADD},
    {LLVMFSub, FLOAT_SUB},
    {LLVMFMul, FLOAT_MUL},
    {LLVMFDiv, FLOAT_DIV},
    {LLVMFRem, FLOAT_REM},
    {LLVMFPExt, FLOAT_RESIZE},
    {LLVMFPTrunc, FLOAT_RESIZE},
    {LLVMSIToFP, FLOAT_FROM_SIGNED},
    {LLVMUIToFP, FLOAT_FROM_UNSIGNED},
    {LLVMFPToSI, FLOAT_TO_SIGNED},
    {LLVMFPToUI, FLOAT_TO_UNSIGNED},
};

bool integer_operator(LLVMOpcode opcode, Operator *op) {
    for (size_t i = 0; i < COUNT_OF(integer_operators); i++) {
        *op = integer_operators[i].op;
        if (integer_operators[i].opcode == opcode)
            return true;
    }
    return false;
}

bool float_operator(LLVMOpcode opcode, FloatOperator *op) {
    for (size_t i = 0; i < COUNT_OF(float_operators); i++) {
        *op = float_operators[i].op;
        if (float_operators[i].opcode == opcode)
            return true;
    }
    return false;
}

ComparisonForm comparison_form(LLVMIntPredicate predicate) {
    static const ComparisonForm forms[] = {
        [LLVMIntEQ] = {OP_EQ, false, false},   [LLVMIntNE] = {OP_EQ, false, true},
        [LLVMIntULT] = {OP_ULT, false, false}, [LLVMIntUGE] = {OP_ULT, false, true},
        [LLVMIntUGT] = {OP_ULT, true, false},  [LLVMIntULE] = {OP_ULT, true, true},
        [LLVMIntSLT] = {OP_SLT, false, false}, [LLVMIntSGE] = {OP_SLT, false, true},
        [LLVMIntSGT] = {OP_SLT, true, false},  [LLVMIntSLE] = {OP_SLT, true, true},
    };
    return forms[predicate];
}

static Operand compare_integers(Code *code, LLVMIntPredicate predicate, unsigned width, Operand a,
                                Operand b) {
    ComparisonForm form = comparison_form(predicate);
    Operand bit =
        emit_binary(code, form.op, width, form.is_mirrored ? b : a, form.is_mirrored ? a : b);
    return form.is_negated ? emit_not(code, bit) : bit;
}

static Operand test_floats(Lowering *lowering, FloatOperator op, unsigned width, Value a, Value b) {
    if (width <= 64)
        return emit_float(&lowering->code, op, width, 1, a.parts[0], b.parts[0]);
    return call_wide(lowering, (WideOperation){true, (uint8_t)op, (uint8_t)width, 1, false}, a, b)
        .parts[0];
}

/* A predicate is the set of outcomes that make it true, one bit for each of the four. */
Operand compare_floats(Lowering *lowering, unsigned outcomes, unsigned width, Value a, Value b) {
    Code *code = &lowering->code;
    static const FloatOperator tests[] = {FLOAT_EQUAL, FLOAT_LESS, FLOAT_LESS, FLOAT_UNORDERED};
    if (__builtin_popcount(outcomes) > 2)
        return emit_not(code,
                        compare_floats(lowering, outcomes ^ LLVMRealPredicateTrue, width, a, b));
    Operand bit = code_constant(code, 0);
    for (unsigned i = 0; i < COUNT_OF(tests); i++) {
        bool is_greater = 1U << i == LLVMRealOGT;
        if (outcomes >> i & 1)
            bit = emit_binary(
                code, OP_OR, 1,
                test_floats(lowering, tests[i], width, is_greater ? b : a, is_greater ? a : b),
                bit);
    }
    return bit;
}

Operand lower_address(Lowering *lowering, LLVMValueRef address, unsigned count) {
    Code *code = &lowering->code;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    Operand result = lowered_operand(lowering, address, 0);
    for (unsigned i = 1; i < count; i++) {
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            unsigned member = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(address, i));
            uint64_t offset = LLVMOffsetOfElement(lowering->translation->layout, type, member);
            result = emit_offset(code, result, (int64_t)offset);
            type = LLVMStructGetTypeAtIndex(type, member);
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        unsigned width = scalar_width(operand_type(address, i));
        if (!width)
            return unsupported_type(lowering, operand_type(address, i));
        result = emit_index(code, result, lowered_operand(lowering, address, i), width,
                            (int64_t)type_size(lowering, type));
    }
    return result;
}

/* C does not evaluate the argument of __builtin_constant_p, though clang emits it. */
static bool is_only_tested_for_constant(LLVMValueRef value) {
    LLVMUseRef use = LLVMGetFirstUse(value);
    LLVMValueRef user = use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
    if (user && LLVMIsACastInst(user))
        return is_only_tested_for_constant(user);
    return user && LLVMIsACallInst(user) &&
           name_starts(LLVMGetCalledValue(user), "llvm.is.constant");
}

static Value lower_load(Lowering *lowering, LLVMValueRef load) {
    if (scalar_width(LLVMTypeOf(load)) && is_only_tested_for_constant(load))
        return single(code_constant(&lowering->code, 0));
    Code *code = &lowering->code;
    LLVMValueRef address = LLVMGetOperand(load, 0);
    const MapValue *home = map_find(&lowering->promoted, address);
    uint64_t bits;
    if (va_list_constant(address, &bits))
        return single(code_constant(code, bits));
    if (!home)
        return load_value(lowering, lowered_operand(lowering, load, 0), LLVMTypeOf(load));
    unsigned width = scalar_width(LLVMTypeOf(load)), stored = stored_width(width);
    return single(
        emit_resize(code, emit_copy(code, (Operand)home->number, stored), stored, width, false));
}

static void lower_store(Lowering *lowering, LLVMValueRef store) {
    Code *code = &lowering->code;
    const MapValue *home = map_find(&lowering->promoted, LLVMGetOperand(store, 1));
    Value value = lowered(lowering, LLVMGetOperand(store, 0));
    unsigned width = scalar_width(operand_type(store, 0)), stored = stored_width(width);
    if (!home) {
        store_value(lowering, lowered_operand(lowering, store, 1), operand_type(store, 0), value);
        return;
    }
    Operand bytes = emit_resize(code, value.parts[0], width, stored, false);
    if (bytes != (Operand)home->number) /* A parameter arrives in its home. */
        emit_move(code, (Operand)home->number, bytes, stored);
}

static Value lower_member(Lowering *lowering, LLVMValueRef operation, bool is_insertion) {
    LLVMTypeRef type = operand_type(operation, 0);
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind || LLVMGetNumIndices(operation) != 1)
        return single(unsupported_type(lowering, type));
    Value whole = lowered(lowering, LLVMGetOperand(operation, 0));
    Value member = is_insertion ? lowered(lowering, LLVMGetOperand(operation, 1)) : whole;
    unsigned first = 0, count = 0;
    for (unsigned i = 0; i <= *LLVMGetIndices(operation); i++) {
        first += count;
        count = partition(lowering, LLVMStructGetTypeAtIndex(type, i)).count;
    }
    for (unsigned i = 0; i < count && first + i < MAX_PARTS; i++) {
        if (is_insertion)
            whole.parts[first + i] = member.parts[i];
        else
            member.parts[i] = whole.parts[first + i];
    }
    return is_insertion ? whole : member;
}

Operand blend(Code *code, Operand bit, unsigned width, Operand a, Operand b) {
    Operand mask = emit_resize(code, bit, 1, width, true);
    Operand change = emit_binary(code, OP_AND, width, emit_binary(code, OP_XOR, width, a, b), mask);
    return emit_binary(code, OP_XOR, width, b, change);
}

static Operand atomic_update(Lowering *lowering, LLVMAtomicRMWBinOp kind, unsigned width,
                             Operand old, Operand given) {
    Code *code = &lowering->code;
    static const Operator operators[] = {
        [LLVMAtomicRMWBinOpAdd] = OP_ADD,  [LLVMAtomicRMWBinOpSub] = OP_SUB,
        [LLVMAtomicRMWBinOpAnd] = OP_AND,  [LLVMAtomicRMWBinOpNand] = OP_AND,
        [LLVMAtomicRMWBinOpOr] = OP_OR,    [LLVMAtomicRMWBinOpXor] = OP_XOR,
        [LLVMAtomicRMWBinOpMax] = OP_SLT,  [LLVMAtomicRMWBinOpMin] = OP_SLT,
        [LLVMAtomicRMWBinOpUMax] = OP_ULT, [LLVMAtomicRMWBinOpUMin] = OP_ULT,
    };
    if (kind == LLVMAtomicRMWBinOpXchg)
        return given;
    if (kind >= COUNT_OF(operators))
        return unsupported(lowering, "atomic floating-point arithmetic");
    Operand result = emit_binary(code, operators[kind], width, old, given);
    if (kind == LLVMAtomicRMWBinOpMax || kind == LLVMAtomicRMWBinOpUMax)
        return blend(code, result, width, given, old);
    if (kind == LLVMAtomicRMWBinOpMin || kind == LLVMAtomicRMWBinOpUMin)
        return blend(code, result, width, old, given);
    return kind == LLVMAtomicRMWBinOpNand ? emit_with(code, OP_XOR, width, result, UINT64_MAX)
                                          : result;
}

/* With one thread, an atomic operation is a load and a store. */
static Value lower_atomic(Lowering *lowering, LLVMValueRef operation, bool compares) {
    Code *code = &lowering->code;
    LLVMTypeRef type = operand_type(operation, 1);
    unsigned width = scalar_width(type);
    if (!width)
        return single(unsupported_type(lowering, type));
    Operand address = lowered_operand(lowering, operation, 0);
    Operand given = lowered_operand(lowering, operation, 1), old = emit_load(code, address, width);
    if (!compares) {
        emit_store(code, address, width,
                   atomic_update(lowering, LLVMGetAtomicRMWBinOp(operation), width, old, given));
        return single(old);
    }
    Operand is_equal = emit_binary(code, OP_EQ, width, old, given);
    Value desired = lowered(lowering, LLVMGetOperand(operation, 2));
    store_value(lowering, address, type,
                lower_choice(lowering, is_equal, type, desired, single(old)));
    return (Value){{old, is_equal}};
}

/* Whether an attribute of the function that holds the instruction has this text in its value. */
static bool is_compiled_with(LLVMValueRef instruction, const char *attribute, const char *text) {
    LLVMAttributeRef found = LLVMGetStringAttributeAtIndex(
        LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)),
        (LLVMAttributeIndex)LLVMAttributeFunctionIndex, attribute, (unsigned)strlen(attribute));
    unsigned length = 0;
    const char *value = found ? LLVMGetStringAttributeValue(found, &length) : "";
    return memmem(value, length, text, strlen(text)) != NULL;
}

void require_exact_floats(Lowering *lowering, LLVMValueRef operation) {
    static const char *const liberties[] = {"unsafe-fp-math", "no-nans-fp-math", "no-infs-fp-math",
                                            "no-signed-zeros-fp-math"};
    if (!LLVMIsAInstruction(operation))
        return;
    for (size_t i = 0; i < COUNT_OF(liberties); i++)
        if (is_compiled_with(operation, liberties[i], "true"))
            unsupported(lowering, "floating point under -ffast-math");
    if (LLVMIsACallInst(operation) && is_compiled_with(operation, "target-features", "+fma"))
        unsupported(lowering, "a multiply-add that -mfma may fuse; pass -ffp-contract=off");
}

Operand lower_on_scalars(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode,
                         unsigned from, unsigned to, Operand a, Operand b) {
    Code *code = &lowering->code;
    Operator op;
    if (integer_operator(opcode, &op))
        return emit_binary(code, op, from, a, b);
    if (opcode == LLVMFCmp || (opcode >= LLVMFAdd && opcode <= LLVMFRem &&
                               LLVMGetTypeKind(LLVMTypeOf(operation)) != LLVMIntegerTypeKind))
        require_exact_floats(lowering, operation);
    FloatOperator float_op;
    if (float_operator(opcode, &float_op))
        return emit_float(code, float_op, from, to, a, b);
    switch (opcode) {
    case LLVMICmp:
        return compare_integers(code, LLVMGetICmpPredicate(operation), from, a, b);
    case LLVMFCmp:
        return compare_floats(lowering, LLVMGetFCmpPredicate(operation), from, single(a),
                              single(b));
    case LLVMFNeg:
        return emit_with(code, OP_XOR, from, a, UINT64_C(1) << (from - 1));
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
        return emit_resize(code, a, from, to, opcode == LLVMSExt);
    default:
        return unsupported(lowering, "an operation that this compiler extension needs");
    }
}

static Operand lower_scalar(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode) {
    Operand a = lowered_operand(lowering, operation, 0);
    Operand b = LLVMGetNumOperands(operation) > 1 ? lowered_operand(lowering, operation, 1) : a;
    return lower_on_scalars(lowering, operation, opcode, scalar_width(operand_type(operation, 0)),
                            scalar_width(LLVMTypeOf(operation)), a, b);
}

static Value lower_select(Lowering *lowering, LLVMValueRef select) {
    if (!scalar_width(operand_type(select, 0)))
        return single(unsupported_type(lowering, operand_type(select, 0)));
    Operand bit = lowered_operand(lowering, select, 0);
    Value if_true = lowered(lowering, LLVMGetOperand(select, 1));
    Value if_false = lowered(lowering, LLVMGetOperand(select, 2));
    return lower_choice(lowering, bit, LLVMTypeOf(select), if_true, if_false);
}

static Value lower_cast(Lowering *lowering, LLVMValueRef cast) {
    partition(lowering, LLVMTypeOf(cast)); /* Refuses a type that no register can hold. */
    return lowered(lowering, LLVMGetOperand(cast, 0));
}

Value lower_operation(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode) {
    switch (opcode) {
    case LLVMLoad:
        return lower_load(lowering, operation);
    case LLVMStore:
        lower_store(lowering, operation);
        return (Value){0};
    case LLVMFence:
        return (Value){0};
    case LLVMGetElementPtr:
        return single(lower_address(lowering, operation, (unsigned)LLVMGetNumOperands(operation)));
    case LLVMBitCast:
    case LLVMFreeze:
        return lower_cast(lowering, operation);
    case LLVMPHI:
        return lower_phi(lowering, operation);
    case LLVMSelect:
        return lower_select(lowering, operation);
    case LLVMExtractValue:
    case LLVMInsertValue:
        return lower_member(lowering, operation, opcode == LLVMInsertValue);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return lower_atomic(lowering, operation, opcode == LLVMAtomicCmpXchg);
    default:
        if (LLVMGetNumOperands(operation) == 0)
            return single(unsupported(lowering, "exception handling"));
        if (is_vector(operand_type(operation, 0)))
            return lower_vector_operation(lowering, operation, opcode);
        if (!scalar_width(operand_type(operation, 0)) || !scalar_width(LLVMTypeOf(operation)))
            return lower_wide_operation(lowering, operation, opcode);
        return single(lower_scalar(lowering, operation, opcode));
    }
}
