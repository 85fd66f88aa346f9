/* GNU C's vectors, one lane at a time. Their registers hold the lanes packed, as memory does. */
#include "frontend/lower.h"

enum { MAX_LANES = 64 };

typedef struct {
    unsigned count, width;
    Operand items[MAX_LANES];
} Lanes;

/* With no operands yet. Its count is 0 if registers cannot hold such a vector. */
static Lanes lanes_for(LLVMTypeRef type) {
    unsigned count = LLVMGetVectorSize(type), width = scalar_width(LLVMGetElementType(type));
    bool fits = width && 64 % width == 0 && count <= MAX_LANES && count * width <= 64 * MAX_PARTS;
    return (Lanes){.count = fits ? count : 0, .width = width};
}

static Lanes unpack(Lowering *lowering, LLVMValueRef vector) {
    Code *code = &lowering->code;
    Lanes lanes = lanes_for(LLVMTypeOf(vector));
    Partition layout = partition(lowering, LLVMTypeOf(vector));
    Value value = lowered(lowering, vector);
    for (unsigned i = 0; i < lanes.count; i++) {
        unsigned part = i * lanes.width / 64, whole = layout.parts[part].width;
        Operand lane = emit_with(code, OP_LSHR, whole, value.parts[part], i * lanes.width % 64);
        lane = emit_with(code, OP_AND, whole, lane, width_mask(lanes.width));
        lanes.items[i] = emit_resize(code, lane, whole, lanes.width, false);
    }
    return lanes;
}

static Value pack(Lowering *lowering, const Lanes *lanes, LLVMTypeRef type) {
    Code *code = &lowering->code;
    if (!lanes->count)
        return single(unsupported_type(lowering, type));
    Partition layout = partition(lowering, type);
    Value value = {0};
    for (unsigned i = 0; i < lanes->count; i++) {
        unsigned part = i * lanes->width / 64, shift = i * lanes->width % 64,
                 whole = layout.parts[part].width;
        Operand lane =
            emit_with(code, OP_SHL, whole,
                      emit_resize(code, lanes->items[i], lanes->width, whole, false), shift);
        /* emit_binary would not fold bits that look like an address, and a global needs them
         * folded. */
        if (shift && is_constant(lane) && is_constant(value.parts[part]))
            lane = code_constant(code, code_bits(code, value.parts[part]) | code_bits(code, lane));
        else if (shift)
            lane = emit_binary(code, OP_OR, whole, value.parts[part], lane);
        value.parts[part] = lane;
    }
    return value;
}

Value lower_vector_constant(Lowering *lowering, LLVMValueRef constant) {
    Lanes lanes = lanes_for(LLVMTypeOf(constant));
    for (unsigned i = 0; i < lanes.count; i++)
        lanes.items[i] = lowered(lowering, element_of(constant, i)).parts[0];
    return pack(lowering, &lanes, LLVMTypeOf(constant));
}

/* Reads the lane that the operation's last operand names or, given a `value`, replaces it. */
static Operand visit_lane(Lowering *lowering, LLVMValueRef operation, Lanes *lanes,
                          const Operand *value) {
    Code *code = &lowering->code;
    unsigned last = (unsigned)LLVMGetNumOperands(operation) - 1;
    Operand index = emit_resize(code, lowered_operand(lowering, operation, last),
                                scalar_width(operand_type(operation, last)), 64, false);
    emit_explained_check(code, emit_with(code, OP_ULT, 64, index, lanes->count),
                         FAULT_OUT_OF_BOUNDS, "index outside the vector");
    Operand found = code_constant(code, 0);
    for (unsigned i = 0; i < lanes->count; i++) {
        Operand is_meant = emit_with(code, OP_EQ, 64, index, i);
        Operand *changed = value ? &lanes->items[i] : &found,
                given = value ? *value : lanes->items[i];
        if (!is_constant(is_meant))
            *changed = blend(code, is_meant, lanes->width, given, *changed);
        else if (code_bits(code, is_meant))
            *changed = given;
    }
    return found;
}

Value lower_vector_operation(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode) {
    LLVMTypeRef type = LLVMTypeOf(operation);
    Lanes a = unpack(lowering, LLVMGetOperand(operation, 0));
    if (!a.count || (opcode == LLVMShuffleVector && !LLVMIsAInstruction(operation)))
        return single(unsupported_type(lowering, operand_type(operation, 0)));
    if (opcode == LLVMExtractElement)
        return single(visit_lane(lowering, operation, &a, NULL));
    if (opcode == LLVMInsertElement) {
        visit_lane(lowering, operation, &a, &(Operand){lowered_operand(lowering, operation, 1)});
        return pack(lowering, &a, type);
    }
    Lanes b =
        LLVMGetNumOperands(operation) > 1 ? unpack(lowering, LLVMGetOperand(operation, 1)) : a;
    Lanes result = lanes_for(type);
    for (unsigned i = 0; i < result.count; i++) {
        if (opcode != LLVMShuffleVector) {
            result.items[i] = lower_on_scalars(lowering, operation, opcode, a.width, result.width,
                                               a.items[i], b.items[i]);
            continue;
        }
        int chosen = LLVMGetMaskValue(operation, i); /* Negative if any lane will do. */
        unsigned from = chosen < 0 ? 0 : (unsigned)chosen;
        result.items[i] = from < a.count ? a.items[from] : b.items[from - a.count];
    }
    return pack(lowering, &result, type);
}
