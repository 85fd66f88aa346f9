#include "frontend/lower.h"

#include <fnmatch.h>
#include <string.h>

void lowering_init(Lowering *lowering, Translation *translation) {
    *lowering = (Lowering){.translation = translation, .result_pair = NO_RESULT};
    code_init(&lowering->code);
}

void lowering_free(Lowering *lowering) {
    code_free(&lowering->code);
    STACK_FREE(lowering->values);
    map_free(&lowering->value_numbers);
    map_free(&lowering->phi_inputs);
    map_free(&lowering->promoted);
    map_free(&lowering->labels);
    map_free(&lowering->scopes);
}

Operand unsupported(Lowering *lowering, const char *construct) {
    const char *text = arena_adopt(&lowering->translation->program->arena, xstrdup(construct));
    code_emit(&lowering->code,
              (Instruction){DO_UNSUPPORTED, .result = NO_RESULT, .construct = text});
    return code_register(&lowering->code, false);
}

Operand unsupported_type(Lowering *lowering, LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        return unsupported(lowering, "this operation on an integer of more than 64 bits");
    case LLVMVectorTypeKind:
        return unsupported(lowering, "this operation on a vector");
    case LLVMStructTypeKind:
    case LLVMArrayTypeKind:
        return unsupported(lowering, "a value of this many parts");
    default:
        return unsupported(lowering, is_long_double(type) ? "this operation on a long double"
                                                          : "floating point of 16 or 128 bits");
    }
}

unsigned scalar_width(LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        return LLVMGetIntTypeWidth(type) <= 64 ? LLVMGetIntTypeWidth(type) : 0;
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
    case LLVMPointerTypeKind:
        return 64;
    default:
        return 0;
    }
}

unsigned stored_width(unsigned width) {
    return (width + 7) / 8 * 8;
}

uint64_t type_size(const Lowering *lowering, LLVMTypeRef type) {
    return LLVMTypeIsSized(type) ? LLVMABISizeOfType(lowering->translation->layout, type) : 0;
}

static bool add_parts(const Lowering *lowering, LLVMTypeRef type, unsigned offset,
                      Partition *into) {
    LLVMTargetDataRef layout = lowering->translation->layout;
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMStructTypeKind) {
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            if (!add_parts(lowering, LLVMStructGetTypeAtIndex(type, i),
                           offset + (unsigned)LLVMOffsetOfElement(layout, type, i), into))
                return false;
        return true;
    }
    /* A vector's bits can be moved, which is how two floats of a struct are passed. */
    if (!scalar_width(type) && kind != LLVMIntegerTypeKind && kind != LLVMVectorTypeKind &&
        !is_long_double(type))
        return kind == LLVMVoidTypeKind;
    unsigned width = (unsigned)LLVMSizeOfTypeInBits(layout, type);
    for (unsigned done = 0; done < width; done += 64) {
        if (into->count == MAX_PARTS)
            return false;
        into->parts[into->count].offset = offset + done / 8;
        into->parts[into->count++].width = width - done < 64 ? width - done : 64;
    }
    return true;
}

Partition partition(Lowering *lowering, LLVMTypeRef type) {
    Partition result = {0};
    if (add_parts(lowering, type, 0, &result))
        return result;
    unsupported_type(lowering, type);
    return (Partition){.count = 1, .parts = {{.width = 64}}};
}

static uint64_t float_bits(LLVMValueRef constant) {
    LLVMBool is_rounded;
    union {
        double wide;
        float narrow;
        uint64_t wide_bits;
        uint32_t narrow_bits;
    } number = {.wide = LLVMConstRealGetDouble(constant, &is_rounded)};
    if (scalar_width(LLVMTypeOf(constant)) == 64)
        return number.wide_bits;
    number.narrow = (float)number.wide;
    return number.narrow_bits;
}

/* Whether the linker would define it, as a border of a section. */
static bool is_section_border(LLVMValueRef symbol) {
    static const char *const patterns[] = {"__start_*", "__stop_*", "__*_array_start",
                                           "__*_array_end"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], value_name(symbol), 0) == 0)
            return true;
    return false;
}

/* A weak symbol that nothing defines is null. */
static Operand linked_address(Lowering *lowering, LLVMValueRef symbol) {
    LLVMValueRef definition = symbol_definition(lowering->translation, symbol);
    if (LLVMIsDeclaration(definition) && is_section_border(definition))
        return unsupported(lowering,
                           "the borders of a section, as with __start_ and __stop_ symbols");
    bool is_absent = LLVMGetLinkage(definition) == LLVMExternalWeakLinkage &&
                     !builtin_named(value_name(definition));
    return code_constant(&lowering->code,
                         is_absent ? 0 : symbol_address(lowering->translation, symbol));
}

static Value lower_constant(Lowering *lowering, LLVMValueRef constant) {
    Code *code = &lowering->code;
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsAConstantExpr(constant))
        return lower_operation(lowering, constant, LLVMGetConstOpcode(constant));
    if (LLVMIsAGlobalValue(constant) && !LLVMIsAGlobalIFunc(constant))
        return single(linked_address(lowering, constant));
    if (LLVMIsABlockAddress(constant)) {
        LLVMBasicBlockRef block = LLVMValueAsBasicBlock(LLVMGetOperand(constant, 1));
        return single(code_constant(code, block_address(lowering->translation, block)));
    }
    if (LLVMIsAConstantInt(constant))
        return scalar_width(type) ? single(code_constant(code, LLVMConstIntGetZExtValue(constant)))
                                  : lower_wide_constant(lowering, constant);
    if (LLVMIsAConstantFP(constant) && scalar_width(type))
        return single(code_constant(code, float_bits(constant)));
    if (LLVMIsAConstantFP(constant) && is_long_double(type))
        return lower_long_double_constant(lowering, constant);
    if (is_vector(type) && !LLVMIsNull(constant) && !LLVMIsUndef(constant))
        return lower_vector_constant(lowering, constant);
    /* Poison is what a folded fault leaves, after the check that reports it. */
    if (!LLVMIsNull(constant) && !LLVMIsUndef(constant))
        return single(LLVMIsAGlobalIFunc(constant) ? unsupported(lowering, "an ifunc")
                                                   : unsupported_type(lowering, type));
    Value zeros;
    Operand zero = code_constant(code, 0);
    for (unsigned i = 0; i < MAX_PARTS; i++)
        zeros.parts[i] = zero;
    return zeros;
}

static void remember(Lowering *lowering, Map *table, LLVMValueRef key, Value value) {
    map_at(table, key)->number = lowering->values.count;
    PUSH(lowering->values, value);
}

Value registers_for(Lowering *lowering, Map *table, LLVMValueRef value) {
    const MapValue *known = map_find(table, value);
    if (known)
        return lowering->values.items[known->number];
    Value registers = {0};
    for (unsigned i = 0, count = partition(lowering, LLVMTypeOf(value)).count; i < count; i++)
        registers.parts[i] = code_register(&lowering->code, false);
    remember(lowering, table, value, registers);
    return registers;
}

Value lowered(Lowering *lowering, LLVMValueRef value) {
    return LLVMIsAConstant(value) ? lower_constant(lowering, value)
                                  : registers_for(lowering, &lowering->value_numbers, value);
}

Operand lowered_operand(Lowering *lowering, LLVMValueRef user, unsigned index) {
    return lowered(lowering, LLVMGetOperand(user, index)).parts[0];
}

void define(Lowering *lowering, LLVMValueRef instruction, Value value) {
    if (!map_find(&lowering->value_numbers, instruction)) {
        remember(lowering, &lowering->value_numbers, instruction, value);
        return;
    }
    /* A block that comes earlier uses it. */
    Value expected = lowered(lowering, instruction);
    Partition layout = partition(lowering, LLVMTypeOf(instruction));
    for (unsigned i = 0; i < layout.count; i++)
        emit_move(&lowering->code, expected.parts[i], value.parts[i], layout.parts[i].width);
}

Value load_value(Lowering *lowering, Operand address, LLVMTypeRef type) {
    Code *code = &lowering->code;
    Partition layout = partition(lowering, type);
    Value value = {0};
    for (unsigned i = 0; i < layout.count; i++) {
        unsigned width = layout.parts[i].width, stored = stored_width(width);
        Operand bytes = emit_load(code, emit_offset(code, address, layout.parts[i].offset), stored);
        value.parts[i] = emit_resize(code, bytes, stored, width, false);
    }
    return value;
}

void store_value(Lowering *lowering, Operand address, LLVMTypeRef type, Value value) {
    Code *code = &lowering->code;
    Partition layout = partition(lowering, type);
    for (unsigned i = 0; i < layout.count; i++) {
        unsigned width = layout.parts[i].width, stored = stored_width(width);
        Operand bytes = emit_resize(code, value.parts[i], width, stored, false);
        emit_store(code, emit_offset(code, address, layout.parts[i].offset), stored, bytes);
    }
}
