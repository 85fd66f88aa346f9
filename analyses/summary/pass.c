#include "analyses/summary/pass.h"

#include "support/stop.h"

/* The states of all statements together, in values. */
enum { MAX_RECORDED_VALUES = 20000000 };

static void note_use(Pass *pass, const uint32_t *written_in, uint32_t run, Operand operand) {
    if (operand >= 0 && (uint32_t)operand < pass->function->register_count &&
        written_in[operand] != run && pass->slot_of[operand] == NOT_IN_STATE)
        pass->slot_of[operand] = (uint32_t)pass->slot_count++;
}

static void assign_slots(Pass *pass) {
    const Function *function = pass->function;
    for (size_t i = 0; i < function->variable_count; i++)
        if (function->variables[i].home >= 0)
            pass->slot_of[function->variables[i].home] = (uint32_t)(SLOT_VARIABLES + i);
    pass->slot_count = SLOT_VARIABLES + function->variable_count;
    uint32_t *written_in = xcalloc(function->register_count + 2, sizeof *written_in);
    uint32_t run = 1;
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        run += pass->flow.predecessors[at] != 1;
        note_use(pass, written_in, run, instruction->a);
        note_use(pass, written_in, run, instruction->b);
        bool is_call = instruction->opcode == DO_CALL;
        for (uint32_t i = 0; is_call && i < instruction->call.count; i++)
            note_use(pass, written_in, run, function->arguments[instruction->call.first + i]);
        if (instruction->result != NO_RESULT)
            written_in[instruction->result] = run;
        run += instruction->opcode >= DO_JUMP && !is_call;
    }
    free(written_in);
}

/* The program's own names are taken first, so that no symbol that is made up hides one. */
static void claim_names(Pass *pass) {
    Symbols *symbols = &pass->values.symbols;
    const Function *function = pass->function;
    for (size_t i = 0; i < function->variable_count; i++) {
        const char *name = function->variables[i].name;
        pass->variable_names[i] = symbols_claim_name(symbols, xstrdup(name ? name : "unnamed"));
    }
    FOR_EACH (other, pass->program->functions)
        symbols_claim_name(symbols, xstrdup(other->name));
    FOR_EACH (global, pass->program->globals)
        if (global->name)
            symbols_claim_name(symbols, xstrdup(global->name));
}

static Term new_constant_symbol(Pass *pass, Symbol symbol) {
    Symbols *symbols = &pass->values.symbols;
    return symbol_apply(symbols, symbol_new(symbols, symbol), NULL, 0);
}

static State initial_state(Pass *pass) {
    const Function *function = pass->function;
    Symbols *symbols = &pass->values.symbols;
    State state = xcalloc(pass->slot_count, sizeof *state);
    state[SLOT_CONDITION] = term_constant(symbols->terms, 1, 1);
    for (uint32_t i = 0; i < function->argument_count; i++) {
        Symbol symbol = {.kind = SYMBOL_PARAMETER, .width = 64, .line = function->location.line};
        if (function->has_plain_parameters && i < function->parameter_count) {
            symbol.name = pass->variable_names[i];
            symbol.subject = function->variables[i].name;
            symbol.type = function->variables[i].type;
            symbol.width = register_width(symbol.type);
        } else {
            symbol.name = symbols_claim_name(symbols, xformat("argument_word%u", i + 1));
        }
        write_register(pass, state, (int32_t)i, new_constant_symbol(pass, symbol));
    }
    Symbol heap = {.kind = SYMBOL_HEAP, .width = HEAP_WIDTH, .is_heap = true};
    heap.name = symbols_claim_name(symbols, xstrdup("heap"));
    state[SLOT_HEAP] = pass->initial_heap = new_constant_symbol(pass, heap);
    return state;
}

static const Loop *loop_headed_by(const Pass *pass, uint32_t at) {
    const Loop *loop = at < pass->function->length ? pass->flow.loop_of[at] : NULL;
    return loop && loop->head == at ? loop : NULL;
}

/* The statements inside a loop are entered by its iteration, and not by the way to its head. */
static uint32_t statement_on_arrival(const Pass *pass, uint32_t at) {
    const Loop *loop = loop_headed_by(pass, at);
    if (loop)
        return loop->statement;
    return at < pass->function->length ? pass->flow.statement_of[at] : 0;
}

void pass_follow(Pass *pass, Edge edge) {
    Iteration *iteration = pass->iteration;
    if (condition_is(pass->values.symbols.terms, edge.state[SLOT_CONDITION], false)) {
        free(edge.state);
    } else if (iteration && !loop_holds(&pass->flow, iteration->loop, edge.to)) {
        PUSH(iteration->exits, edge);
    } else {
        if (edge.to != end_by_stop(pass))
            state_record(pass, pass->flow.statement_of[edge.from],
                         statement_on_arrival(pass, edge.to), edge.state);
        bool repeats = iteration && edge.to == iteration->loop->head;
        state_merge(pass, repeats ? &iteration->repeated : &pass->arriving[edge.to], edge.state);
    }
}

bool summary_stopped(Error *error) {
    error->is_incomplete = true;
    return error_set(error, "the summary is incomplete: %s", stop_description());
}

bool pass_run_instructions(Pass *pass, const InstructionOrder *order) {
    FOR_EACH (at, *order) {
        State state = pass->arriving[*at];
        if (!state)
            continue;
        if (stop_reason)
            return summary_stopped(pass->error);
        pass->arriving[*at] = NULL;
        const Loop *loop = loop_headed_by(pass, *at);
        bool starts_loop = loop && (!pass->iteration || pass->iteration->loop != loop);
        if (!(starts_loop ? summarize_loop(pass, loop, state)
                          : execute_instruction(pass, *at, state)))
            return false;
    }
    return true;
}

bool pass_run(Pass *pass) {
    const Function *function = pass->function;
    symbols_init(&pass->values.symbols);
    pass->values.propositions = propositions_new(pass->values.symbols.terms);
    Arena *arena = &pass->values.symbols.arena;
    size_t statement_count = pass->flow.statements->count;
    pass->variable_names = arena_new(arena, function->variable_count, sizeof(char *));
    pass->slot_of = arena_new(arena, function->register_count, sizeof(uint32_t));
    pass->temporaries = arena_new(arena, function->register_count, sizeof(Term));
    pass->arriving = arena_new(arena, end_by_stop(pass) + 1, sizeof(State));
    pass->statements = arena_new(arena, statement_count, sizeof(StatementStates));
    if (statement_count * function->variable_count > MAX_RECORDED_VALUES)
        return cannot_summarize(pass->error, function->location,
                                "a function whose statements times variables exceed 20 million");
    claim_names(pass);
    assign_slots(pass);
    pass->arriving[0] = initial_state(pass);
    state_record(pass, 0, statement_on_arrival(pass, 0), pass->arriving[0]);
    return pass_run_instructions(pass, &pass->flow.order);
}

void pass_free(Pass *pass) {
    if (pass->values.propositions) {
        for (uint32_t at = 0; at <= end_by_stop(pass); at++)
            free(pass->arriving[at]);
        for (size_t i = 0; i < pass->flow.statements->count; i++) {
            free(pass->statements[i].before);
            free(pass->statements[i].after);
        }
        propositions_free(pass->values.propositions);
        symbols_free(&pass->values.symbols);
    }
    flow_free(&pass->flow);
}
