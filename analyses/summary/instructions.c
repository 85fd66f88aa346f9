/* What each instruction does to a state. Faults are not modelled: arithmetic wraps, and every
 * access is taken to be valid. */
#include "analyses/summary/heap.h"
#include "analyses/summary/pass.h"
#include "machine/program/fault.h"

const Variable *register_variable(const Pass *pass, int32_t index) {
    size_t variable = (size_t)pass->slot_of[index] - SLOT_VARIABLES;
    return variable < pass->function->variable_count ? &pass->function->variables[variable] : NULL;
}

void write_register(Pass *pass, State state, int32_t index, Term value) {
    uint32_t slot = pass->slot_of[index];
    const Variable *variable = register_variable(pass, index);
    if (variable && !variable->is_in_memory) {
        const Type *type = variable->type;
        value = value_resize(&pass->values, value, register_width(type));
        const Type **holder = holder_type(&pass->values.symbols, value);
        if (type->kind == TYPE_POINTER && (!*holder || (*holder)->target->kind == TYPE_VOID))
            *holder = type;
    }
    *(slot == NOT_IN_STATE ? &pass->temporaries[index] : &state[slot]) = value;
}

/* A new symbol for what a register gets: its variable's address, or bits that nothing wrote. */
static Term register_symbol(Pass *pass, int32_t index, SymbolKind kind, unsigned width) {
    Symbols *symbols = &pass->values.symbols;
    Symbol symbol = {.kind = kind, .width = width};
    const Variable *variable = register_variable(pass, index);
    const char *name = "temporary";
    if (variable) {
        name = pass->variable_names[variable - pass->function->variables];
        symbol.subject = variable->name;
        symbol.type = variable->type;
        symbol.line = variable->location.line;
    }
    if (kind == SYMBOL_UNSET)
        symbol.name = symbols_claim_name(symbols, xformat("%s_unset", name));
    else if (variable &&
             (size_t)(variable - pass->function->variables) >= pass->function->parameter_count)
        symbol.name = name;
    else
        symbol.name = symbols_claim_name(symbols, xformat("%s_local", name));
    return symbol_apply(symbols, symbol_new(symbols, symbol), NULL, 0);
}

/* A width of 0 takes the operand as it is. */
Term read_operand(Pass *pass, State state, Operand operand, unsigned width) {
    unsigned full = width ? width : 64;
    if (operand < 0)
        return term_constant(pass->values.symbols.terms, full,
                             pass->function->constants[~operand] & width_mask(full));
    uint32_t slot = pass->slot_of[operand];
    Term value = slot == NOT_IN_STATE ? pass->temporaries[operand] : state[slot];
    if (!value)
        value = register_symbol(pass, operand, SYMBOL_UNSET, full);
    return value_resize(&pass->values, value, width);
}

static Term apply_operator(Values *values, const void *context, Term a, Term b) {
    Operator op = *(const Operator *)context;
    if (width_of(&values->symbols, a) == 1 && (op == OP_AND || op == OP_OR))
        return (op == OP_AND ? proposition_and : proposition_or)(values->propositions, a, b);
    return term_binary(values->symbols.terms, op, a, b);
}

static Term operate(Pass *pass, State state, const Instruction *instruction, Operator op) {
    Term a = read_operand(pass, state, instruction->a, instruction->width);
    Term b = read_operand(pass, state, instruction->b, instruction->width);
    return value_map(&pass->values, state[SLOT_CONDITION], apply_operator, &op, a, b);
}

static Term apply_instruction(Values *values, const void *context, Term a, Term b) {
    const Instruction *instruction = context;
    Symbols *symbols = &values->symbols;
    if (instruction->opcode == DO_SEXT)
        return term_extend(symbols->terms, a, instruction->width, true);
    if (instruction->opcode == DO_INDEX)
        return address_index(values, a, b, instruction->offset);
    Symbol symbol = {.kind = SYMBOL_FLOAT,
                     .width = (unsigned)instruction->offset,
                     .detail = instruction->detail};
    return symbol_apply(symbols, symbol_shared(symbols, symbol), (Term[]){a, b}, 2);
}

static Term map_instruction(Pass *pass, State state, const Instruction *instruction,
                            unsigned a_width, unsigned b_width) {
    Term a = read_operand(pass, state, instruction->a, a_width);
    Term b = b_width ? read_operand(pass, state, instruction->b, b_width) : 0;
    return value_map(&pass->values, state[SLOT_CONDITION], apply_instruction, instruction, a, b);
}

static Term accessed_address(Pass *pass, State state, const Instruction *instruction) {
    Term base = read_operand(pass, state, instruction->a, ADDRESS_WIDTH);
    Term offset =
        term_constant(pass->values.symbols.terms, ADDRESS_WIDTH, (uint64_t)instruction->offset);
    return value_map(&pass->values, state[SLOT_CONDITION], apply_operator, &(Operator){OP_ADD},
                     base, offset);
}

typedef struct {
    Term heap;
    unsigned width;
} Load;

static Term apply_load(Values *values, const void *context, Term address, Term unused) {
    (void)unused;
    const Load *load = context;
    return heap_select(values, load->heap, address, load->width);
}

static Term result_of(Pass *pass, State state, const Instruction *instruction) {
    Values *values = &pass->values;
    Term known = state[SLOT_CONDITION];
    unsigned width = instruction->width;
    switch (instruction->opcode) {
    case DO_CHECKED_ADD:
    case DO_CHECKED_SUB:
    case DO_CHECKED_MUL:
        return operate(pass, state, instruction,
                       (Operator)(OP_ADD + (instruction->opcode - DO_CHECKED_ADD)));
    case DO_MOVE:
        return value_given(values, read_operand(pass, state, instruction->a, width), known);
    case DO_UNSET:
        return register_symbol(pass, instruction->result, SYMBOL_UNSET, width);
    case DO_ALLOCATE:
        return register_symbol(pass, instruction->result, SYMBOL_LOCAL, ADDRESS_WIDTH);
    case DO_ZEXT:
    case DO_TRUNCATE:
        return value_resize(values, read_operand(pass, state, instruction->a, instruction->detail),
                            width);
    case DO_SEXT:
        return map_instruction(pass, state, instruction, instruction->detail, 0);
    case DO_FLOAT:
        return map_instruction(pass, state, instruction, width, width);
    case DO_INDEX:
        return map_instruction(pass, state, instruction, ADDRESS_WIDTH, width);
    case DO_LOAD: {
        Load load = {state[SLOT_HEAP], width};
        Term address = accessed_address(pass, state, instruction);
        return value_given(values, value_map(values, known, apply_load, &load, address, 0), known);
    }
    default:
        return operate(pass, state, instruction, (Operator)instruction->opcode);
    }
}

static void branch(Pass *pass, uint32_t at, State state) {
    const Instruction *instruction = &pass->function->code[at];
    Term condition = operate(pass, state, instruction, branch_operator(instruction->opcode));
    Term known = state[SLOT_CONDITION];
    State otherwise = state_copy(pass, state);
    state[SLOT_CONDITION] = proposition_and(pass->values.propositions, known, condition);
    otherwise[SLOT_CONDITION] = proposition_and(pass->values.propositions, known,
                                                term_not(pass->values.symbols.terms, condition));
    pass_follow(pass, (Edge){at, instruction->targets[1], state});
    pass_follow(pass, (Edge){at, instruction->targets[0], otherwise});
}

static void store(Pass *pass, State state, const Instruction *instruction) {
    Term address = accessed_address(pass, state, instruction);
    Term value = read_operand(pass, state, instruction->b, instruction->width);
    state[SLOT_HEAP] = heap_store(&pass->values, state[SLOT_HEAP], address,
                                  value_given(&pass->values, value, state[SLOT_CONDITION]));
}

/* What the function cannot be summarized for if a path gets to this instruction, or NULL. */
static const char *obstacle(const Instruction *instruction) {
    if (instruction->opcode == DO_UNSUPPORTED)
        return instruction->construct;
    if (instruction->opcode == DO_RETURN && instruction->detail > 1)
        return "a result that takes two registers";
    return NULL;
}

bool execute_instruction(Pass *pass, uint32_t at, State state) {
    const Instruction *instruction = &pass->function->code[at];
    if (obstacle(instruction)) {
        free(state);
        return cannot_summarize(pass->error, pass->function->locations[at], obstacle(instruction));
    }
    uint32_t next = at + 1;
    switch (instruction->opcode) {
    case DO_BRANCH_EQ:
    case DO_BRANCH_ULT:
    case DO_BRANCH_SLT:
        branch(pass, at, state);
        return true;
    case DO_JUMP:
        next = instruction->targets[1];
        break;
    case DO_RETURN:
        if (instruction->detail)
            state[SLOT_RESULT] = read_operand(pass, state, instruction->a,
                                              register_width(pass->function->type->target));
        next = end_by_return(pass);
        break;
    case DO_CALL:
        if (!execute_call(pass, instruction, state))
            next = end_by_stop(pass);
        break;
    case DO_CHECK:
        if (instruction->detail != FAULT_OVERFLOW &&
            condition_is(pass->values.symbols.terms, read_operand(pass, state, instruction->a, 1),
                         false))
            next = end_by_stop(pass);
        break;
    case DO_STORE:
        store(pass, state, instruction);
        break;
    case DO_END_LOCAL:
        break;
    default:
        write_register(pass, state, instruction->result, result_of(pass, state, instruction));
    }
    pass_follow(pass, (Edge){at, next, state});
    return true;
}
