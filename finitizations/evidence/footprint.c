#include "finitizations/evidence/footprint.h"

#include "finitizations/evidence/usage.h"
#include "finitizations/language/functions.h"
#include "machine/program/code_walk.h"

static void add_type(Footprint *footprint, const Type *type) {
    while (type && type->kind == TYPE_POINTER)
        type = type->target;
    add_held_types(type, &footprint->types);
}

static void add_function(Footprint *footprint, const Function *function) {
    for (size_t i = 0; i < function->variable_count; i++)
        add_type(footprint, function->variables[i].type);
    for (size_t i = 0; i < function->record_count; i++)
        add_type(footprint, function->records[i]);
    add_type(footprint, function->type ? function->type->target : NULL);
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *step = &function->code[at];
        if ((step->opcode == OP_ADD || step->opcode == OP_SUB) && step->width == 64 && step->b < 0)
            PUSH(footprint->steps_back, step->opcode == OP_SUB ? function->constants[~step->b]
                                                               : -function->constants[~step->b]);
    }
}

/* The structures of an invariant are those that the entries would be checked on. With no entry, any
 * struct may be meant. */
static void add_users_of_invariant(const Finitization *finitization, Footprint *footprint,
                                   CodeWalk *walk) {
    bool has_entry = false;
    FOR_EACH (function, finitization->program->functions) {
        if (is_entry(finitization, function)) {
            code_walk_add(walk, function->address);
            has_entry = true;
        }
    }
    FOR_EACH (type, finitization->program->types)
        if (!has_entry)
            add_type(footprint, *type);
}

Footprint footprint_of(const Finitization *finitization, const Function *entry) {
    Footprint footprint = {0};
    CodeWalk walk = code_walk_new(finitization->program, FOLLOW_DATA);
    code_walk_add(&walk, entry->address);
    FOR_EACH (invariant, finitization->invariants)
        if (invariant_fits(*invariant, entry))
            code_walk_add(&walk, (*invariant)->address);
    FOR_EACH (invariant, finitization->invariants)
        if (*invariant == entry)
            add_users_of_invariant(finitization, &footprint, &walk);
    FOR_EACH (pool, finitization->pools)
        add_type(&footprint, pool->type);
    FOR_EACH (rule, finitization->rules) {
        add_type(&footprint, rule->access.head);
        add_type(&footprint, rule->element);
        FOR_EACH (option, rule->options) {
            add_type(&footprint, option->access.head);
            if (option->kind == OPTION_FUNCTION)
                code_walk_add(&walk, option->node->function->address);
        }
    }
    for (const Function *function; (function = code_walk_next(&walk));) {
        add_function(&footprint, function);

        footprint.may_read_padding |= set_has(finitization->punning, function);
    }
    FOR_EACH (global, finitization->program->globals)
        if (code_walk_has_met(&walk, global->address) && is_users_global(global))
            PUSH(footprint.globals, global);
    FOR_EACH (global, footprint.globals)
        add_type(&footprint, (*global)->type);
    code_walk_free(&walk);
    return footprint;
}

void footprint_free(Footprint *footprint) {
    set_free(&footprint->types);
    STACK_FREE(footprint->globals);
    STACK_FREE(footprint->steps_back);
}
