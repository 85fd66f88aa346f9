#include "analyses/summary/legend.h"

/* A kind with no name is plain C once it is printed. */
static const struct {
    const char *name, *meaning;
} kinds[SYMBOL_KIND_COUNT] = {
    [SYMBOL_PARAMETER] = {"parameter", "an argument, as it was passed"},
    [SYMBOL_HEAP] = {"heap",
                     "all memory at the call; a plain read such as p->next is a select in it"},
    [SYMBOL_LOCAL] = {"local", "an object on the stack, which is part of the heap"},
    [SYMBOL_UNSET] = {"unset", "whatever the variable held before it was first assigned"},
    [SYMBOL_SELECT] = {"select", "the value at the address in that heap"},
    [SYMBOL_STORE] = {"store", "the heap with the value written at the address"},
    [SYMBOL_CALL] = {"call", "what the function returns"},
    [SYMBOL_CALL_HEAP] = {"call-heap", "the heap that the function leaves"},
    [SYMBOL_ITERATION_VALUE] =
        {"iteration-value",
         "its value at the start of an iteration; the definition is that for the next"},
    [SYMBOL_ITERATION_COUNT] =
        {"iteration-count",
         "how many whole iterations run from these entry values; the definition holds in each"},
    [SYMBOL_LOOP_VALUE] = {"loop-value",
                           "its value after that many whole iterations from these entry values"},
};

static const char *keep(Summary *summary, const char *text) {
    return text ? arena_adopt(&summary->arena, xstrdup(text)) : NULL;
}

static const char *parameter_name(Printer *printer, Application application, size_t index) {
    static const char *const of_memory[] = {"heap", "address", "value"};
    const Symbol *symbol = application.symbol;
    if (symbol->formals)
        return symbol->formals[index] ? print_operand(printer, symbol->formals[index]) : "turns";
    if (symbol->kind == SYMBOL_SELECT || symbol->kind == SYMBOL_STORE)
        return of_memory[index];
    if (symbol->takes_heap && index + 1 == application.count)
        return "heap";
    if (!symbol->subject && index == 0)
        return "function";
    if (symbol->signature && symbol->signature->members[index].name)
        return symbol->signature->members[index].name;
    return arena_adopt(printer->arena, xformat("argument%zu", index + (symbol->subject != NULL)));
}

static void list_symbol(Summary *summary, Printer *printer, Application application) {
    const Symbol *symbol = application.symbol;
    const char **parameters = arena_new(&summary->arena, application.count, sizeof *parameters);
    for (size_t i = 0; i < application.count; i++)
        parameters[i] = parameter_name(printer, application, i);
    bool is_select = symbol->kind == SYMBOL_SELECT;
    SummarySymbol entry = {.name = keep(summary, is_select ? "select" : symbol->name),
                           .kind = kinds[symbol->kind].name,
                           .type = sort_spelling(plain_sort(symbol), symbol->width),
                           .meaning = kinds[symbol->kind].meaning,
                           .subject = symbol->subject,
                           .line = symbol->line,
                           .parameters = parameters,
                           .parameter_count = application.count};
    if (is_select)
        entry.type = "typeof(*address)";
    else if (symbol->type && symbol->type->spelling)
        entry.type = symbol->type->spelling;
    if (symbol->definition)
        entry.definition = print_term(printer, symbol->definition, symbol->type);
    PUSH(summary->symbols, entry);
}

void list_symbols(Summary *summary, Printer *printer) {
    bool *is_listed = xcalloc(symbols_of(printer)->symbol_count, sizeof *is_listed);
    bool has_select = false;
    for (size_t i = 0; i < vocabulary_of(printer)->applications.count; i++) {
        Application application =
            application_of(symbols_of(printer), vocabulary_of(printer)->applications.items[i]);
        const Symbol *symbol = application.symbol;
        bool *was_listed = symbol->kind == SYMBOL_SELECT ? &has_select : &is_listed[symbol->number];
        if (kinds[symbol->kind].name && !*was_listed)
            list_symbol(summary, printer, application);
        *was_listed = true;
    }
    free(is_listed);
    FOR_EACH (abbreviation, printer->abbreviations)
        PUSH(summary->symbols, (SummarySymbol){.name = abbreviation->name,
                                               .kind = "abbreviation",
                                               .type = abbreviation->type,
                                               .meaning = "short for its definition",
                                               .definition = abbreviation->text});
}
