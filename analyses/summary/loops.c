/* A loop's body runs once, with a new symbol for each slot that the loop writes. That gives the
 * slots' next values, and the states in which the loop is left. In those, each symbol then becomes
 * a function of the number of whole iterations and of what its next value depends on. */
#include "analyses/summary/pass.h"

/* A slot that one iteration hands to the next. */
typedef struct {
    size_t slot;
    Symbol *symbol;
    Term entry;
} Carried;

typedef struct {
    Pass *pass;
    uint32_t line;
    STACK(Carried) carried;
    TermList heads; /* Their symbols, ascending. All older terms are constant in the loop. */
    Term first_term;
} Body;

static bool *written_slots(const Pass *pass, const Loop *loop) {
    bool *is_written = xcalloc(pass->slot_count, sizeof *is_written);
    FOR_EACH (at, loop->members) {
        const Instruction *instruction = &pass->function->code[*at];
        bool is_call = instruction->opcode == DO_CALL;
        int32_t count = is_call ? instruction->detail : 1;
        for (int32_t i = 0; instruction->result != NO_RESULT && i < count; i++)
            is_written[pass->slot_of[instruction->result + i]] = true;
        if (instruction->opcode == DO_STORE || (is_call && call_changes_heap(pass, instruction)))
            is_written[SLOT_HEAP] = true;
    }
    return is_written;
}

static void carry(Body *body, size_t slot, State state) {
    Pass *pass = body->pass;
    Symbols *symbols = &pass->values.symbols;
    Symbol symbol = {.kind = SYMBOL_ITERATION_VALUE,
                     .width = width_of(symbols, state[slot]),
                     .is_heap = slot == SLOT_HEAP,
                     .subject = slot == SLOT_HEAP ? "heap" : "temporary",
                     .line = body->line};
    if (slot - SLOT_VARIABLES < pass->function->variable_count) {
        const Variable *variable = &pass->function->variables[slot - SLOT_VARIABLES];
        symbol.subject = variable->name;
        symbol.type = variable->is_in_memory ? NULL : variable->type;
    }
    symbol.name = symbols_claim_name(symbols, xformat("%s_at%u", symbol.subject, body->line));
    Carried carried = {slot, symbol_new(symbols, symbol), state[slot]};
    state[slot] = symbol_apply(symbols, carried.symbol, NULL, 0);
    PUSH(body->carried, carried);
    PUSH(body->heads, state[slot]);
}

/* The heads and the older symbols that `root` depends on over any number of iterations. */
static TermList dependencies(Body *body, Term root) {
    Symbols *symbols = &body->pass->values.symbols;
    bool *is_followed = xcalloc(body->heads.count, sizeof *is_followed);
    TermList found = {0};
    PUSH(found, root);
    for (size_t followed = 1; followed;) {
        symbols_reach(symbols, &found, body->first_term);
        size_t reached = found.count, kept = 0;
        followed = 0;
        for (size_t i = 0; i < reached; i++) {
            Term term = found.items[i];
            size_t head = term_position(body->heads.items, body->heads.count, term);
            const Symbol *symbol = application_of(symbols, term).symbol;
            if (head < body->heads.count || (symbol && term < body->first_term))
                found.items[kept++] = term;
            if (head < body->heads.count && !is_followed[head]) {
                is_followed[head] = true;
                PUSH(found, symbol->definition);
                followed++;
            }
        }
        for (size_t i = 0; i < followed; i++)
            found.items[kept + i] = found.items[reached + i];
        found.count = kept + followed;
    }
    free(is_followed);
    return found;
}

/* Applies a new symbol to `count`, unless that is 0, and to the entry values behind `root`. */
static Term apply_to_entry(Body *body, Symbol symbol, Term count, Term root) {
    Symbols *symbols = &body->pass->values.symbols;
    TermList inputs = dependencies(body, root), formals = {0}, arguments = {0};
    if (count) {
        PUSH(formals, 0);
        PUSH(arguments, count);
    }
    FOR_EACH (input, inputs) {
        size_t head = term_position(body->heads.items, body->heads.count, *input);
        PUSH(formals, *input);
        PUSH(arguments, head < body->heads.count ? body->carried.items[head].entry : *input);
    }
    symbol.formals = arena_adopt(&symbols->arena, formals.items);
    symbol.line = body->line;
    Term term =
        symbol_apply(symbols, symbol_new(symbols, symbol), arguments.items, arguments.count);
    STACK_FREE(inputs);
    STACK_FREE(arguments);
    return term;
}

/* Each head's value at the start of the iteration in which the loop is left. */
static Term *final_values(Body *body, const Term *repeated) {
    Values *values = &body->pass->values;
    Term *finals = xcalloc(body->heads.count, sizeof *finals);
    for (size_t i = 0; i < body->heads.count; i++) {
        const Carried *carried = &body->carried.items[i];
        Term next = repeated
                        ? value_given(values, repeated[carried->slot], repeated[SLOT_CONDITION])
                        : body->heads.items[i];
        carried->symbol->definition = value_resize(values, next, carried->symbol->width);
        finals[i] = carried->entry;
    }
    if (!repeated)
        return finals;
    Symbol counter = {.kind = SYMBOL_ITERATION_COUNT,
                      .name =
                          symbols_claim_name(&values->symbols, xformat("turns_loop%u", body->line)),
                      .width = 64,
                      .definition = repeated[SLOT_CONDITION]};
    Term count = apply_to_entry(body, counter, 0, counter.definition);
    for (size_t i = 0; i < body->heads.count; i++) {
        Symbol symbol = *body->carried.items[i].symbol;
        if (symbol.definition == body->heads.items[i])
            continue;
        symbol.kind = SYMBOL_LOOP_VALUE;
        symbol.definition = 0;
        symbol.name =
            symbols_claim_name(&values->symbols, xformat("%s_loop%u", symbol.subject, body->line));
        finals[i] = apply_to_entry(body, symbol, count, body->heads.items[i]);
    }
    return finals;
}

static void leave_loop(Body *body, const Iteration *iteration, Term entry_condition,
                       size_t spellings) {
    Pass *pass = body->pass;
    Term *finals = final_values(body, iteration->repeated);
    propositions_forget(pass->values.propositions, spellings);
    FOR_EACH (edge, iteration->exits) {
        TermList slots = {edge->state, pass->slot_count, pass->slot_count};
        symbols_substitute(&pass->values.symbols, &slots, body->heads.items, finals,
                           body->heads.count);
        edge->state[SLOT_CONDITION] = proposition_and(pass->values.propositions, entry_condition,
                                                      edge->state[SLOT_CONDITION]);
        pass_follow(pass, *edge);
    }
    free(finals);
}

bool summarize_loop(Pass *pass, const Loop *loop, State entry) {
    Terms *terms = pass->values.symbols.terms;
    const Statement *statement = &pass->flow.statements->items[loop->statement];
    Body body = {.pass = pass, .line = statement->begin.line};
    if (statement->kind != STATEMENT_LOOP)
        body.line = pass->function->locations[loop->head].line;
    Term entry_condition = entry[SLOT_CONDITION];
    Iteration iteration = {.loop = loop, .context = entry_condition}, *outer = pass->iteration;
    if (outer)
        iteration.context =
            proposition_and(pass->values.propositions, outer->context, entry_condition);

    body.first_term = (Term)terms->nodes.count;
    bool *is_written = written_slots(pass, loop);
    for (size_t slot = SLOT_HEAP; slot < pass->slot_count; slot++)
        if (is_written[slot] && entry[slot])
            carry(&body, slot, entry);
    free(is_written);
    entry[SLOT_CONDITION] = term_constant(terms, 1, 1);

    size_t spellings = propositions_mark(pass->values.propositions);
    pass->iteration = &iteration;
    state_record(pass, loop->statement, pass->flow.statement_of[loop->head], entry);
    pass->arriving[loop->head] = entry;
    bool ok = pass_run_instructions(pass, &loop->members);
    pass->iteration = outer;
    if (ok)
        leave_loop(&body, &iteration, entry_condition, spellings);
    else
        FOR_EACH (edge, iteration.exits)
            free(edge->state);
    free(iteration.repeated);
    STACK_FREE(iteration.exits);
    STACK_FREE(body.carried);
    STACK_FREE(body.heads);
    return ok;
}
