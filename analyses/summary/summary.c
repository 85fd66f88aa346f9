/* Runs the pass, and turns its states into text. */
#include "analyses/summary/heap.h"
#include "analyses/summary/legend.h"
#include "analyses/summary/pass.h"
#include "machine/program/lookup.h"
#include "support/stop.h"

/* Past this many ways through its merges, a value is shown as one conditional expression. */
enum { MAX_SHOWN_CASES = 16, MAX_RESULT_CASES = 64 };

typedef struct {
    Pass *pass;
    Summary *summary;
    Printer printer;
    uint32_t *scope_of; /* For each variable, the statement to whose end it lives. */
} Writer;

static SummaryValue write_value(Writer *writer, const char *name, Term term, const Type *type,
                                Term known, size_t limit) {
    Cases cases = value_cases(&writer->pass->values, term, known, limit);
    SummaryCase *written = arena_new(&writer->summary->arena, cases.count, sizeof *written);
    for (size_t i = 0; i < cases.count; i++) {
        written[i].value = print_term(&writer->printer, cases.items[i].value, type);
        written[i].guard = print_term(&writer->printer, cases.items[i].guard, NULL);
    }
    SummaryValue value = {name, written, cases.count};
    STACK_FREE(cases);
    return value;
}

/* Over the initial heap, whose name is not "heap" if the program uses that. */
static SummaryValue write_heap(Writer *writer, const Term *state) {
    const char *name = print_term(&writer->printer, writer->pass->initial_heap, NULL);
    return write_value(writer, name, state[SLOT_HEAP], NULL, state[SLOT_CONDITION], 2);
}

static bool is_in_scope(const Writer *writer, size_t variable, uint32_t statement, bool is_after) {
    const StatementList *statements = writer->pass->flow.statements;
    uint32_t scope = writer->scope_of[variable];
    if (common_statement(statements, scope, statement) != scope || scope == statement)
        return false;
    Location declared = writer->pass->function->variables[variable].location;
    uint32_t declaration = statement_at(statements, declared);
    return declaration < statement || (is_after && declaration == statement);
}

/* 0 if it has none to show. */
static Term variable_value(Writer *writer, size_t index, const Term *state) {
    Values *values = &writer->pass->values;
    const Variable *variable = &writer->pass->function->variables[index];
    Term value = state[SLOT_VARIABLES + index];
    if (value && variable->is_in_memory) {
        if (!register_width(variable->type))
            return 0;
        value = heap_select(values, state[SLOT_HEAP], value, 8 * (unsigned)variable->type->size);
        Application read = application_of(&values->symbols, value);
        if (read.symbol && read.symbol->kind == SYMBOL_SELECT &&
            read.arguments[0] == writer->pass->initial_heap &&
            read.arguments[1] == state[SLOT_VARIABLES + index])
            return 0;
    }
    const Symbol *symbol = value ? application_of(&values->symbols, value).symbol : NULL;
    return symbol && symbol->kind == SYMBOL_UNSET && symbol->subject == variable->name ? 0 : value;
}

static SummaryState write_state(Writer *writer, uint32_t statement, const Term *state,
                                bool is_after) {
    if (!state)
        return (SummaryState){0};
    const Function *function = writer->pass->function;
    SummaryValue *values =
        arena_new(&writer->summary->arena, function->variable_count + 1, sizeof *values);
    SummaryState written = {print_term(&writer->printer, state[SLOT_CONDITION], NULL), values, 0};
    for (size_t i = 0; i < function->variable_count; i++) {
        const Variable *variable = &function->variables[i];
        Term value = variable->name && is_in_scope(writer, i, statement, is_after)
                         ? variable_value(writer, i, state)
                         : 0;
        if (value)
            values[written.value_count++] =
                write_value(writer, variable->name, value, variable->type, state[SLOT_CONDITION],
                            MAX_SHOWN_CASES);
    }
    values[written.value_count++] = write_heap(writer, state);
    return written;
}

static void write_statements(Writer *writer) {
    const Pass *pass = writer->pass;
    const StatementList *statements = pass->flow.statements;
    for (size_t i = 0; i < pass->function->variable_count; i++) {
        uint32_t declaration = statement_at(statements, pass->function->variables[i].location);
        const Statement *statement = &statements->items[declaration];
        writer->scope_of[i] = statement->kind == STATEMENT_LOOP ? declaration : statement->parent;
    }
    bool *has_code = xcalloc(statements->count, sizeof *has_code);
    FOR_EACH (at, pass->flow.order)
        has_code[pass->flow.statement_of[*at]] = true;
    for (uint32_t i = 0; i < statements->count && !stop_reason; i++) {
        const Statement *statement = &statements->items[i];
        if (statement->kind == STATEMENT_BLOCK || (!has_code[i] && !pass->statements[i].before))
            continue;
        SummaryStatement written = {.begin = statement->begin, .end = statement->end};
        written.before = write_state(writer, i, pass->statements[i].before, false);
        written.after = write_state(writer, i, pass->statements[i].after, true);
        PUSH(writer->summary->statements, written);
    }
    free(has_code);
}

static void write_result(Writer *writer, const Term *state) {
    Values *values = &writer->pass->values;
    Term known = state[SLOT_CONDITION];
    writer->summary->result =
        write_value(writer, "result", state[SLOT_RESULT], writer->pass->function->type->target,
                    known, MAX_RESULT_CASES);
    Cases cases = value_cases(values, state[SLOT_RESULT], known, MAX_RESULT_CASES);
    TermList used = {0};
    FOR_EACH (each, cases) {
        PUSH(used, each->value);
        PUSH(used, each->guard);
    }
    symbols_reach(&values->symbols, &used, 0);
    FOR_EACH (term, used) {
        const Symbol *symbol = application_of(&values->symbols, *term).symbol;
        if (symbol && (symbol->kind == SYMBOL_PARAMETER || symbol->kind == SYMBOL_HEAP))
            PUSH(writer->summary->result_inputs, print_term(&writer->printer, *term, NULL));
    }
    STACK_FREE(used);
    STACK_FREE(cases);
}

static Summary *write_summary(Pass *pass) {
    Summary *summary = xcalloc(1, sizeof *summary);
    summary->function = pass->function;
    summary->last_line = pass->flow.statements->items[0].end.line;
    Vocabulary vocabulary = {.program = pass->program, .symbols = &pass->values.symbols};
    Writer writer = {
        .pass = pass,
        .summary = summary,
        .printer = {.terms = vocabulary.symbols->terms,
                    .notation = &summary_notation,
                    .context = &vocabulary,
                    .function = pass->function,
                    .arena = &summary->arena},
        .scope_of = arena_new(&summary->arena, pass->function->variable_count, sizeof(uint32_t))};
    write_statements(&writer);
    const Term *returned = pass->arriving[end_by_return(pass)];
    const Term *stopped = pass->arriving[end_by_stop(pass)];
    summary->returns_if =
        returned ? print_term(&writer.printer, returned[SLOT_CONDITION], NULL) : "false";
    summary->stops_if = stopped ? print_term(&writer.printer, stopped[SLOT_CONDITION], NULL) : NULL;
    if (returned && returned[SLOT_RESULT])
        write_result(&writer, returned);
    if (returned)
        summary->heap = write_heap(&writer, returned);
    list_symbols(summary, &writer.printer);
    printer_free(&writer.printer);
    STACK_FREE(vocabulary.applications);
    return summary;
}

static Summary *summarize_in(const Program *program, const Sources *sources,
                             const SummaryOptions *options, Error *error) {
    const Function *function = function_with_body(program, options->function, error);
    if (!function)
        return NULL;
    for (size_t i = 0; i < options->pure_count; i++)
        if (!function_named(program, options->pure[i], error))
            return NULL;
    StatementList statements = {0};
    Pass pass = {.program = program, .function = function, .options = options, .error = error};
    Summary *summary = NULL;
    if (frontend_statements(sources, function, &statements, error) &&
        flow_analyze(&pass.flow, function, &statements, error) && pass_run(&pass))
        summary = write_summary(&pass);
    if (summary && stop_reason) {
        summary_free(summary);
        summary = NULL;
        summary_stopped(error);
    }
    pass_free(&pass);
    STACK_FREE(statements);
    return summary;
}

Summary *summarize(const Sources *sources, const SummaryOptions *options, Error *error) {
    Sources with_jumps = *sources;
    with_jumps.keeps_jumps = true;
    Program *program = frontend_compile(&with_jumps, error);
    Summary *summary = program ? summarize_in(program, sources, options, error) : NULL;
    if (summary)
        summary->program = program;
    else
        program_free(program);
    return summary;
}

void summary_free(Summary *summary) {
    if (!summary)
        return;
    STACK_FREE(summary->statements);
    STACK_FREE(summary->result_inputs);
    STACK_FREE(summary->symbols);
    arena_free(&summary->arena);
    program_free(summary->program);
    free(summary);
}
