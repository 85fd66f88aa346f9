#include "machine/program/calls.h"
#include "analyses/summary/pass.h"
#include "machine/program/code_walk.h"

#include <string.h>

static bool reads_by_itself(const Program *program, const Function *function) {
    bool reads = !function->code && function_ending(function) == RETURNS;
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        reads |= instruction->opcode == DO_LOAD || instruction->opcode == DO_UNSUPPORTED ||
                 (instruction->opcode == DO_CALL && !direct_callee(program, function, instruction));
    }
    return reads;
}

/* False only if all the code that it can run is at hand and has no load. */
static bool may_read_memory(const Program *program, const Function *callee) {
    if (!callee)
        return true;
    CodeWalk walk = code_walk_new(program, FOLLOW_CALLS);
    code_walk_add(&walk, callee->address);
    bool may_read = false;
    for (const Function *function; !may_read && (function = code_walk_next(&walk));)
        may_read = reads_by_itself(program, function);
    code_walk_free(&walk);
    return may_read;
}

bool call_changes_heap(const Pass *pass, const Instruction *instruction) {
    const Function *callee = direct_callee(pass->program, pass->function, instruction);
    for (size_t i = 0; callee && i < pass->options->pure_count; i++)
        if (strcmp(pass->options->pure[i], callee->name) == 0)
            return false;
    return !callee || callee->builtin != BUILTIN_ASSUME;
}

/* A call through a pointer has the pointer first. */
static TermList read_arguments(Pass *pass, const Instruction *instruction, State state,
                               const Function *callee, const Type *signature) {
    TermList arguments = {0};
    if (!callee)
        PUSH(arguments, read_operand(pass, state, instruction->a, ADDRESS_WIDTH));
    for (uint32_t i = 0; i < instruction->call.count; i++) {
        Operand operand = pass->function->arguments[instruction->call.first + i];
        unsigned width = signature ? register_width(signature->members[i].type) : 0;
        Term value = read_operand(pass, state, operand, width);
        PUSH(arguments, value_given(&pass->values, value, state[SLOT_CONDITION]));
    }
    PUSH(arguments, state[SLOT_HEAP]);
    return arguments;
}

/* The callee's type, if its parameters are the call's operands one for one. */
static const Type *signature_of(const Function *callee, const Instruction *instruction) {
    const Type *type = callee ? callee->type : NULL;
    if (!type || type->member_count != instruction->call.count)
        return NULL;
    for (size_t i = 0; i < type->member_count; i++)
        if (!register_width(type->members[i].type))
            return NULL;
    return type;
}

static Term apply_call(Pass *pass, Symbol symbol, const char *suffix, const TermList *arguments) {
    Symbols *symbols = &pass->values.symbols;
    char *name = xformat("%s%s", symbol.subject ? symbol.subject : "call", suffix);
    symbol.name = symbol.subject && !*suffix ? symbol.subject : name;
    const Symbol *shared = symbol_shared(symbols, symbol);
    free(name);
    return symbol_apply(symbols, shared, arguments->items, arguments->count - !symbol.takes_heap);
}

bool execute_call(Pass *pass, const Instruction *instruction, State state) {
    const Function *callee = direct_callee(pass->program, pass->function, instruction);
    if (function_ending(callee) != RETURNS)
        return false;
    Symbol symbol = {.kind = SYMBOL_CALL,
                     .subject = callee ? callee->name : NULL,
                     .signature = signature_of(callee, instruction),
                     .takes_heap = may_read_memory(pass->program, callee)};
    TermList arguments = read_arguments(pass, instruction, state, callee, symbol.signature);
    if (callee && callee->builtin == BUILTIN_ASSUME) {
        Terms *terms = pass->values.symbols.terms;
        Term value = arguments.items[0];
        Term zero = term_constant(terms, width_of(&pass->values.symbols, value), 0);
        Term holds = term_not(terms, term_binary(terms, OP_EQ, value, zero));
        state[SLOT_CONDITION] =
            proposition_and(pass->values.propositions, state[SLOT_CONDITION], holds);
    }
    const Type *returned = callee && callee->type ? callee->type->target : NULL;
    symbol.type = register_width(returned) ? returned : NULL;
    for (int32_t i = 0; instruction->result != NO_RESULT && i < instruction->detail; i++) {
        symbol.detail = i;
        symbol.width = symbol.type ? register_width(symbol.type) : i ? 0 : instruction->width;
        symbol.width = symbol.width ? symbol.width : 64;
        write_register(pass, state, instruction->result + i,
                       apply_call(pass, symbol, i ? "_high" : "", &arguments));
    }
    if (call_changes_heap(pass, instruction)) {
        Symbol effect = {.kind = SYMBOL_CALL_HEAP,
                         .width = HEAP_WIDTH,
                         .is_heap = true,
                         .subject = symbol.subject,
                         .signature = symbol.signature,
                         .takes_heap = true};
        state[SLOT_HEAP] = apply_call(pass, effect, "_heap", &arguments);
    }
    STACK_FREE(arguments);
    return true;
}
