/* Lists the structs whose members each function names. After a cast, as in container_of, LLVM's
 * name for the struct is the only trace of it. */
#include "frontend/translation.h"

#include <string.h>

typedef STACK(const Type *) TypeList;

/* LLVM's name is "struct.TAG", with a suffix if several files have that tag. */
static void add_records(const Program *program, const char *name, TypeList *records) {
    const char *tag = name ? strchr(name, '.') : NULL;
    size_t length = tag ? strcspn(++tag, ".") : 0;
    FOR_EACH (type, program->types)
        if (tag && (*type)->name && strncmp((*type)->name, tag, length) == 0 &&
            !(*type)->name[length])
            PUSH(*records, *type);
}

static void list_records(Program *program, LLVMValueRef source, Function *function) {
    TypeList records = {0};
    Map seen = {0};
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(source); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            LLVMTypeRef type =
                LLVMIsAGetElementPtrInst(at) ? LLVMGetGEPSourceElementType(at) : NULL;
            if (type && LLVMGetTypeKind(type) == LLVMStructTypeKind &&
                !map_at(&seen, type)->number++)
                add_records(program, LLVMGetStructName(type), &records);
        }
    }
    map_free(&seen);
    function->records = arena_adopt(&program->arena, records.items);
    function->record_count = records.count;
}

void records_list(Translation *translation) {
    for (size_t i = 0; i < translation->functions.count; i++)
        if (translation->program->functions.items[i].code)
            list_records(translation->program, translation->functions.items[i],
                         &translation->program->functions.items[i]);
}
