/* Finds constructors and destructors, and lists them for harness/libc/life_cycle.c in the order in
 * which a linker would. */
#include "frontend/lower.h"

#include <string.h>

enum { BEFORE_ALL = -1, DEFAULT_PRIORITY = 65535 };

/* Adds the function that the constant is, or those that it holds. */
static void add_hooks(HookList *hooks, LLVMValueRef constant, long priority) {
    if (LLVMIsAGlobalValue(constant)) {
        PUSH(*hooks, (Hook){constant, priority});
        for (Hook *at = &TOP(*hooks); at > hooks->items && at[-1].priority > priority; at--) {
            at[0] = at[-1];
            at[-1] = (Hook){constant, priority};
        }
        return;
    }
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        add_hooks(hooks, LLVMGetOperand(constant, (unsigned)i), priority);
}

/* Each row is a priority and a function. */
static void add_attributed(HookList *hooks, LLVMModuleRef module, const char *name) {
    LLVMValueRef table = LLVMGetNamedGlobal(module, name);
    for (int i = 0; table && i < LLVMGetNumOperands(LLVMGetInitializer(table)); i++) {
        LLVMValueRef row = LLVMGetOperand(LLVMGetInitializer(table), (unsigned)i);
        add_hooks(hooks, LLVMGetOperand(row, 1), LLVMConstIntGetSExtValue(LLVMGetOperand(row, 0)));
    }
}

static void add_placed(Translation *translation, LLVMValueRef global) {
    static const struct {
        const char *name;
        bool is_final, counts_down;
        long priority;
    } sections[] = {{".preinit_array", false, false, BEFORE_ALL},
                    {".init_array", false, false, DEFAULT_PRIORITY},
                    {".fini_array", true, false, DEFAULT_PRIORITY},
                    {".ctors", false, true, DEFAULT_PRIORITY},
                    {".dtors", true, true, DEFAULT_PRIORITY}};
    const char *section = LLVMGetSection(global);
    for (size_t i = 0; section && LLVMGetInitializer(global) && i < COUNT_OF(sections); i++) {
        size_t length = strlen(sections[i].name);
        if (strncmp(section, sections[i].name, length) != 0)
            continue;
        long priority = sections[i].priority;
        if (section[length] == '.') {
            long number = strtol(section + length + 1, NULL, 10);
            priority = sections[i].counts_down ? DEFAULT_PRIORITY - number : number;
        }
        add_hooks(sections[i].is_final ? &translation->destructors : &translation->constructors,
                  LLVMGetInitializer(global), priority);
    }
}

void life_cycle_collect(Translation *translation) {
    bool has_handlers = false;
    for (size_t i = 0; i < translation->sources->file_count; i++) {
        LLVMModuleRef module = translation->modules.items[i];
        for (LLVMValueRef at = LLVMGetFirstGlobal(module); at; at = LLVMGetNextGlobal(at))
            add_placed(translation, at);
        add_attributed(&translation->constructors, module, "llvm.global_ctors");
        add_attributed(&translation->destructors, module, "llvm.global_dtors");
        has_handlers |= LLVMGetNamedFunction(module, "atexit") != NULL;
    }
    /* This comes before any use of exit, which the same part of the library defines. */
    if (translation->constructors.count)
        library_require(translation, "lh_start_program");
    if (translation->destructors.count || has_handlers)
        library_require(translation, "lh_finish_program");
    FOR_EACH (hook, translation->constructors)
        symbol_require(translation, hook->function);
    FOR_EACH (hook, translation->destructors)
        symbol_require(translation, hook->function);
}

static void fill_table(Translation *translation, const char *name, const HookList *hooks,
                       bool is_reversed) {
    Program *program = translation->program;
    Global *table = (Global *)program_global_at(program, address_named(translation, name));
    if (!table)
        return;
    Address *addresses = arena_new(&program->arena, hooks->count + 1, sizeof *addresses);
    for (size_t i = 0; i < hooks->count; i++)
        addresses[is_reversed ? hooks->count - 1 - i : i] =
            symbol_address(translation, hooks->items[i].function);
    table->bytes = (const uint8_t *)addresses;
    table->size = (hooks->count + 1) * sizeof *addresses;
    table->is_undefined = false;
}

void life_cycle_link(Translation *translation) {
    Program *program = translation->program;
    fill_table(translation, "lh_constructors", &translation->constructors, false);
    fill_table(translation, "lh_destructors", &translation->destructors, true);
    program->start = program_function_at(program, address_named(translation, "lh_start_program"));
    program->finish = program_function_at(program, address_named(translation, "lh_finish_program"));
}
