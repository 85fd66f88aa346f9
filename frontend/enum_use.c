/* Finds the enums that may hold other values than their enumerators. LLVM has no enums, so the C
 * type of each value is worked out again from the debug types of what it was loaded through. An
 * enum counts as computed with if a value of it reaches an arithmetic or bit operation, or if it is
 * given, or tested for, something that need not be an enumerator. */
#include "frontend/lower.h"
#include "frontend/metadata.h"

#include <string.h>

enum { MAX_DEPTH = 32 };

typedef struct {
    Translation *translation;
    Map variables; /* From a local's address to its type. */
    Map records;   /* From LLVM's name for a struct or union to its type. */
    Map visited;   /* The pairs of an enum and a place that its values were followed into. */
    const Type *followed;
    ValueList pending; /* Values of that enum. */
} Survey;

static const Type *place_type(Survey *survey, LLVMValueRef address, unsigned depth);

static bool is_record(const Type *type) {
    return type && (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION);
}

static const Type *target_of(const Type *type) {
    return type && type->kind == TYPE_POINTER ? type->target : NULL;
}

static bool is_enum(const Type *type) {
    return type && type->kind == TYPE_ENUM;
}

static void mark(const Type *type) {
    if (is_enum(type))
        ((Type *)type)->has_arithmetic = true;
}

static LLVMOpcode opcode_of(LLVMValueRef value) {
    return LLVMIsAInstruction(value)    ? LLVMGetInstructionOpcode(value)
           : LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value)
                                        : LLVMUserOp1;
}

/* The scalar that an access of this size at this bit finds, an enum rather than any other. */
static const Type *scalar_at(const Type *type, uint64_t bit, uint64_t bits) {
    for (; type && type->kind == TYPE_ARRAY; type = type->target)
        bit = type->target->size ? bit % (8 * type->target->size) : 0;
    if (!is_record(type))
        return type;
    const Type *found = NULL;
    for (size_t i = 0; i < type->member_count && !is_enum(found); i++) {
        const Member *member = &type->members[i];
        uint64_t start = member->bit_offset;
        if (member->bit_width ? start >= bit && start < bit + bits
                              : start <= bit && (bit < start + 8 * member->type->size ||
                                                 member->type->is_incomplete)) {
            const Type *inner = scalar_at(member->type, member->bit_width ? 0 : bit - start, bits);
            found = !found || is_enum(inner) ? inner : found;
        }
    }
    return found;
}

static const Type *accessed_type(Survey *survey, LLVMValueRef address, LLVMTypeRef as,
                                 unsigned depth) {
    return scalar_at(place_type(survey, address, depth), 0, scalar_width(as));
}

static const Type *value_type(Survey *survey, LLVMValueRef value, unsigned depth);

static const Type *callee_type(Survey *survey, LLVMValueRef call, unsigned depth) {
    Translation *translation = survey->translation;
    LLVMValueRef callee = without_casts(LLVMGetCalledValue(call));
    if (!LLVMIsAFunction(callee))
        return target_of(value_type(survey, callee, depth + 1));
    if (LLVMGetIntrinsicID(callee) || name_starts(callee, "__ubsan_handle_") ||
        is_library_primitive(callee))
        return NULL;
    return program_function_at(translation->program, symbol_address(translation, callee))->type;
}

static const Type *value_type(Survey *survey, LLVMValueRef value, unsigned depth) {
    if (depth > MAX_DEPTH)
        return NULL;
    if (LLVMIsALoadInst(value))
        return accessed_type(survey, LLVMGetOperand(value, 0), LLVMTypeOf(value), depth + 1);
    const Type *function = LLVMIsACallInst(value) ? callee_type(survey, value, depth) : NULL;
    return function && function->kind == TYPE_FUNCTION ? function->target : NULL;
}

static const Type *record_named(const Survey *survey, LLVMTypeRef type) {
    const char *name = LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMGetStructName(type) : NULL;
    const char *tag = name ? strchr(name, '.') : NULL;
    if (!tag)
        return NULL;
    char *key = xformat("%.*s", (int)strcspn(tag + 1, "."), tag + 1);
    const MapValue *known = map_find_text(&survey->records, key);
    free(key);
    return known ? known->pointer : NULL;
}

/* The outermost member that starts at this byte, or the first enum among such bit-fields. */
static const Type *member_at(const Type *record, uint64_t offset, uint64_t size) {
    for (size_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (!member->bit_width && member->bit_offset == 8 * offset && member->type->size == size &&
            record->kind == TYPE_STRUCT)
            return member->type;
    }
    return scalar_at(record, 8 * offset, 8 * size);
}

/* A cast shows only in LLVM's name for the struct, so that counts where the pointer disagrees. */
static const Type *element_type(Survey *survey, LLVMValueRef address, unsigned depth) {
    LLVMTargetDataRef layout = survey->translation->layout;
    LLVMTypeRef shape = LLVMGetGEPSourceElementType(address);
    const Type *type = place_type(survey, LLVMGetOperand(address, 0), depth + 1);
    for (unsigned i = 2; i < (unsigned)LLVMGetNumOperands(address); i++) {
        if (LLVMGetTypeKind(shape) != LLVMStructTypeKind) {
            shape = LLVMGetElementType(shape);
            type = type && type->kind == TYPE_ARRAY ? type->target : type;
            continue;
        }
        const Type *named = record_named(survey, shape);
        if (named && !(type && type->name && strcmp(type->name, named->name) == 0))
            type = named;
        unsigned index = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(address, i));
        uint64_t offset = LLVMOffsetOfElement(layout, shape, index);
        shape = LLVMStructGetTypeAtIndex(shape, index);
        type = is_record(type) ? member_at(type, offset, LLVMABISizeOfType(layout, shape)) : NULL;
    }
    return type;
}

/* The type of what an address points to, or NULL if that is not known. */
static const Type *place_type(Survey *survey, LLVMValueRef address, unsigned depth) {
    Translation *translation = survey->translation;
    const MapValue *variable = map_find(&survey->variables, address);
    if (variable || depth > MAX_DEPTH)
        return variable ? variable->pointer : NULL;
    if (LLVMIsAGlobalVariable(address))
        return program_global_at(translation->program, symbol_address(translation, address))->type;
    switch (opcode_of(address)) {
    case LLVMGetElementPtr:
        return element_type(survey, address, depth);
    case LLVMBitCast:
    case LLVMPHI:
        return place_type(survey, LLVMGetOperand(address, 0), depth + 1);
    default:
        return target_of(value_type(survey, address, depth));
    }
}

static bool is_enumerator(const Type *type, LLVMValueRef constant) {
    unsigned width = scalar_width(LLVMTypeOf(constant));
    for (size_t i = 0; width && i < type->enumerator_count; i++)
        if (((uint64_t)type->enumerators[i].value & width_mask(width)) ==
            LLVMConstIntGetZExtValue(constant))
            return true;
    return false;
}

/* clang names the steps of a bit-field's access so. */
static bool is_bit_field_step(LLVMValueRef value) {
    return name_starts(value, "bf.") && !LLVMIsALoadInst(value);
}

static bool passes_value_on(LLVMValueRef value) {
    LLVMOpcode opcode = opcode_of(value);
    return opcode == LLVMZExt || opcode == LLVMSExt || opcode == LLVMTrunc || opcode == LLVMPHI ||
           opcode == LLVMSelect || is_bit_field_step(value);
}

/* Whether a value that is given to an enum may be no enumerator. What comes from a plain variable
 * is trusted, since code often keeps a colour in an int. */
static bool is_computed(const Type *type, LLVMValueRef value, unsigned depth) {
    LLVMOpcode opcode = opcode_of(value);
    if (LLVMIsAConstantInt(value))
        return !is_enumerator(type, value);
    if (is_bit_field_step(value))
        return false;
    if (!passes_value_on(value) || depth > MAX_DEPTH)
        return (opcode >= LLVMAdd && opcode <= LLVMXor) || opcode == LLVMExtractValue;
    for (unsigned i = opcode == LLVMSelect; i < (unsigned)LLVMGetNumOperands(value); i++)
        if (is_computed(type, LLVMGetOperand(value, i), depth + 1))
            return true;
    return false;
}

static void note_assignment(const Type *type, LLVMValueRef value) {
    if (is_enum(type) && is_computed(type, value, 0))
        mark(type);
}

static bool is_first_visit(Survey *survey, LLVMValueRef value) {
    const void *key[] = {survey->followed, value};
    return map_at_bytes(&survey->visited, key, sizeof key)->number++ == 0;
}

/* An enum that is put in a plain integer variable is followed through it. */
static void follow_variable(Survey *survey, LLVMValueRef address) {
    if (!LLVMIsAAllocaInst(address) || !is_first_visit(survey, address))
        return;
    for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use))
        if (LLVMIsALoadInst(LLVMGetUser(use)))
            PUSH(survey->pending, LLVMGetUser(use));
}

static void follow_argument(Survey *survey, LLVMValueRef call, LLVMValueRef value) {
    LLVMValueRef callee = without_casts(LLVMGetCalledValue(call));
    if (!LLVMIsAFunction(callee))
        return;
    callee = symbol_definition(survey->translation, callee);
    for (unsigned i = 0; LLVMIsAFunction(callee) && i < LLVMCountParams(callee); i++)
        if (i < LLVMGetNumArgOperands(call) && LLVMGetOperand(call, i) == value)
            PUSH(survey->pending, LLVMGetParam(callee, i));
}

static void follow_result(Survey *survey, LLVMValueRef ret) {
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(ret));
    if (!is_first_visit(survey, function))
        return;
    for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
        if (LLVMIsACallInst(LLVMGetUser(use)) && LLVMGetCalledValue(LLVMGetUser(use)) == function)
            PUSH(survey->pending, LLVMGetUser(use));
}

/* Returns whether the user computes with the value. */
static bool follow_use(Survey *survey, LLVMValueRef user, LLVMValueRef value) {
    LLVMOpcode opcode = opcode_of(user);
    if (passes_value_on(user)) {
        if (is_first_visit(survey, user) && !name_starts(user, "bf.set"))
            PUSH(survey->pending, user);
    } else if (opcode == LLVMStore) {
        follow_variable(survey, LLVMGetOperand(user, 1));
    } else if (opcode == LLVMRet) {
        follow_result(survey, user);
    } else if (opcode == LLVMCall) {
        if (strstr(value_name(LLVMGetCalledValue(user)), ".with.overflow."))
            return true;
        follow_argument(survey, user, value);
    }
    return opcode >= LLVMAdd && opcode <= LLVMXor && !is_bit_field_step(user);
}

static void follow(Survey *survey, const Type *type, LLVMValueRef load) {
    survey->followed = type;
    PUSH(survey->pending, load);
    while (survey->pending.count && !type->has_arithmetic) {
        LLVMValueRef value = POP(survey->pending);
        for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
            if (follow_use(survey, LLVMGetUser(use), value))
                mark(type);
    }
    survey->pending.count = 0;
}

static void note_comparison(Survey *survey, LLVMValueRef comparison) {
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    LLVMValueRef other = LLVMGetOperand(comparison, 1);
    /* A test against zero is usually a test for truth. */
    if ((predicate == LLVMIntEQ || predicate == LLVMIntNE) && LLVMIsAConstantInt(other) &&
        !LLVMIsNull(other))
        note_assignment(value_type(survey, LLVMGetOperand(comparison, 0), 0), other);
}

static void note_call(Survey *survey, LLVMValueRef call) {
    const Type *function = callee_type(survey, call, 0);
    if (function && function->kind == TYPE_FUNCTION &&
        function->member_count == LLVMGetNumArgOperands(call))
        for (unsigned i = 0; i < function->member_count; i++)
            note_assignment(function->members[i].type, LLVMGetOperand(call, i));
}

static void note_instruction(Survey *survey, LLVMValueRef instruction) {
    LLVMValueRef address;
    LLVMMetadataRef variable = declared_variable(instruction, &address);
    if (variable) {
        map_at(&survey->variables, address)->pointer =
            type_from_node(survey->translation, node_type(survey->translation, variable));
    } else if (LLVMIsALoadInst(instruction)) {
        const Type *type = value_type(survey, instruction, 0);
        if (is_enum(type))
            follow(survey, type, instruction);
    } else if (LLVMIsAStoreInst(instruction)) {
        note_assignment(
            accessed_type(survey, LLVMGetOperand(instruction, 1), operand_type(instruction, 0), 0),
            LLVMGetOperand(instruction, 0));
    } else if (LLVMIsAAtomicRMWInst(instruction)) {
        mark(accessed_type(survey, LLVMGetOperand(instruction, 0), LLVMTypeOf(instruction), 0));
    } else if (LLVMIsAICmpInst(instruction)) {
        note_comparison(survey, instruction);
    } else if (LLVMIsACallInst(instruction)) {
        note_call(survey, instruction);
    }
}

void enums_classify(Translation *translation) {
    Survey survey = {.translation = translation};
    bool has_enums = false;
    FOR_EACH (type, translation->program->types) {
        has_enums |= is_enum(*type);
        if (is_record(*type) && (*type)->name)
            map_at_text(&survey.records, (*type)->name)->pointer = (Type *)*type;
    }
    for (size_t i = 0; has_enums && i < translation->functions.count; i++) {
        if (!translation->program->functions.items[i].code)
            continue;
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(translation->functions.items[i]);
             block; block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
                 at = LLVMGetNextInstruction(at))
                note_instruction(&survey, at);
    }
    map_free(&survey.variables);
    map_free(&survey.records);
    map_free(&survey.visited);
    STACK_FREE(survey.pending);
}
