/* The marks on functions, which clang lists in one global of each module. */
#include "frontend/translation.h"

#include <string.h>

static LLVMValueRef first_symbol(LLVMValueRef constant) {
    while (LLVMIsAConstantExpr(constant))
        constant = LLVMGetOperand(constant, 0);
    return constant;
}

static void read_mark(Translation *translation, LLVMValueRef annotation) {
    static const char *const names[] = {
        [CALL_START] = "lh_init", [CALL_STEP] = "lh_step", [CALL_TEARDOWN] = "lh_done"};
    LLVMValueRef symbol = first_symbol(LLVMGetOperand(annotation, 0));
    LLVMValueRef text = LLVMGetInitializer(first_symbol(LLVMGetOperand(annotation, 1)));
    const MapValue *index =
        LLVMIsAFunction(symbol) ? map_find(&translation->indices, symbol) : NULL;
    if (!index || !LLVMIsAConstantDataSequential(text))
        return;
    size_t length;
    for (unsigned role = 0; role < COUNT_OF(names); role++)
        if (names[role] && strcmp(LLVMGetAsString(text, &length), names[role]) == 0)
            translation->program->functions.items[index->number].roles |= 1U << role;
}

void marks_collect(Translation *translation) {
    FOR_EACH (module, translation->modules) {
        LLVMValueRef list = LLVMGetNamedGlobal(*module, "llvm.global.annotations");
        LLVMValueRef annotations = list ? LLVMGetInitializer(list) : NULL;
        for (int i = 0; annotations && i < LLVMGetNumOperands(annotations); i++)
            read_mark(translation, LLVMGetOperand(annotations, (unsigned)i));
    }
}
