#include "analyses/summary/notation.h"

#include "support/text.h"

static Expression with_type(Expression expression, const Type *type) {
    if (register_width(type)) {
        expression.sort = sort_of_type(type);
        expression.type = type;
        expression.pointee = type->kind == TYPE_POINTER ? type->target : NULL;
    }
    return expression;
}

static Expression print_float_operation(Printer *printer, Application application) {
    static const char *const spellings[] = {"+", "-", "*", "/", "fmod", "==", "<", "isunordered"};
    FloatOperator op = (FloatOperator)application.symbol->detail;
    Sort from = op == FLOAT_FROM_SIGNED     ? SORT_SIGNED
                : op == FLOAT_FROM_UNSIGNED ? SORT_UNSIGNED
                                            : SORT_FLOAT;
    Expression a = operand_as(printer, application.arguments[0], from);
    if (op >= FLOAT_RESIZE) {
        Sort to = op == FLOAT_TO_SIGNED     ? SORT_SIGNED
                  : op == FLOAT_TO_UNSIGNED ? SORT_UNSIGNED
                                            : SORT_FLOAT;
        return compose(printer, LEVEL_PREFIX, to, "(%s)%s",
                       sort_spelling(to, application.symbol->width),
                       at_level(printer, a, LEVEL_PREFIX));
    }
    Expression b = operand_as(printer, application.arguments[1], SORT_FLOAT);
    Sort sort = op >= FLOAT_EQUAL ? SORT_UNSIGNED : SORT_FLOAT;
    if (op == FLOAT_REM || op == FLOAT_UNORDERED)
        return compose(printer, LEVEL_POSTFIX, sort, "%s(%s, %s)", spellings[op], a.text, b.text);
    Level level = op <= FLOAT_SUB ? LEVEL_SUM : op <= FLOAT_DIV ? LEVEL_PRODUCT : LEVEL_COMPARISON;
    return compose(printer, level, sort, "%s %s %s",
                   at_level(printer, a, level == LEVEL_PRODUCT ? level : LEVEL_SUM), spellings[op],
                   at_level(printer, b, level + 1));
}

/* In the initial heap, a select is just the C expression that reads it. */
static Expression print_select(Printer *printer, Application select) {
    Term heap = select.arguments[0], address = select.arguments[1];
    Expression place = print_place(printer, address, select.symbol->width);
    const Symbol *source = application_of(symbols_of(printer), heap).symbol;
    if (!source || source->kind != SYMBOL_HEAP) {
        const char *memory = operand(printer, heap).text;
        place.text = compose(printer, LEVEL_POSTFIX, place.sort, "select(%s, %s)", memory,
                             print_address(printer, address, select.symbol->width).text)
                         .text;
        place.level = LEVEL_POSTFIX;
    }
    return with_type(place, place.type);
}

static Expression print_store(Printer *printer, Application store) {
    Term address = store.arguments[1], value = store.arguments[2];
    unsigned width = width_of(symbols_of(printer), value);
    const char *heap = operand(printer, store.arguments[0]).text;
    const char *target = print_address(printer, address, width).text;
    const Type *type = print_place(printer, address, width).type;
    Expression stored =
        type ? operand_for(printer, value, type) : operand_as(printer, value, SORT_UNSIGNED);
    return compose(printer, LEVEL_POSTFIX, SORT_HEAP, "%s(%s, %s, %s)", store.symbol->name, heap,
                   target, stored.text);
}

static const Type *parameter_type(const Printer *printer, const Symbol *symbol, size_t index) {
    if (symbol->signature && index < symbol->signature->member_count)
        return symbol->signature->members[index].type;
    if (symbol->formals && symbol->formals[index]) {
        const Symbol *formal = application_of(symbols_of(printer), symbol->formals[index]).symbol;
        return formal->kind == SYMBOL_ITERATION_VALUE ? formal->type : NULL;
    }
    return NULL;
}

static Expression print_named(Printer *printer, Application application) {
    const Symbol *symbol = application.symbol;
    TextBuffer text;
    FILE *out = text_open(&text);
    fputs(symbol->name, out);
    bool is_function = application.count || symbol->kind == SYMBOL_CALL;
    fputs(is_function ? "(" : "", out);
    for (size_t i = 0; i < application.count; i++)
        fprintf(out, "%s%s", i ? ", " : "",
                operand_for(printer, application.arguments[i], parameter_type(printer, symbol, i))
                    .text);
    fputs(is_function ? ")" : "", out);
    Expression expression = {.text = arena_adopt(printer->arena, text_close(&text)),
                             .level = LEVEL_POSTFIX,
                             .sort = plain_sort(symbol),
                             .is_parameter = symbol->kind == SYMBOL_PARAMETER};
    return with_type(expression, symbol->type);
}

static Expression print_application(Printer *printer, Term term) {
    PUSH(vocabulary_of(printer)->applications, term);
    Application application = application_of(symbols_of(printer), term);
    switch (application.symbol->kind) {
    case SYMBOL_LOCAL:
    case SYMBOL_INDEX:
        return print_address(printer, term, 0);
    case SYMBOL_SELECT:
        return print_select(printer, application);
    case SYMBOL_STORE:
        return print_store(printer, application);
    case SYMBOL_FLOAT:
        return print_float_operation(printer, application);
    case SYMBOL_CALL: {
        Expression call = print_named(printer, application);
        if (!call.type && *holder_type(symbols_of(printer), term))
            call.sort = SORT_POINTER;
        return call;
    }
    default:
        return print_named(printer, application);
    }
}

static void list_arguments(Printer *printer, Term variable, TermList *arguments) {
    symbols_parts(symbols_of(printer), variable, arguments);
}

static Expression print_pointer(Printer *printer, Term address) {
    return print_address(printer, address, 0);
}

static bool is_static_address(Printer *printer, Term constant) {
    const TermNode *node = term_node(printer->terms, constant);
    return node->width == ADDRESS_WIDTH &&
           address_object(node->value) - 1 <
               program_object_count(vocabulary_of(printer)->program) - 1;
}

/* Heaps and what loops give recur in many places, so they are named however short they are. */
static char *recurring_name(Printer *printer, Term term) {
    Application application = application_of(symbols_of(printer), term);
    const Symbol *symbol = application.symbol;
    if (symbol && symbol->kind == SYMBOL_ITERATION_COUNT && application.count)
        return xformat("turns%u", symbol->line);
    if (symbol && symbol->kind == SYMBOL_LOOP_VALUE)
        return xformat("%s_end%u", symbol->subject, symbol->line);
    if (expression_of(printer, term)->sort == SORT_HEAP && (!symbol || application.count))
        return xformat("heap%zu", printer->abbreviations.count + 1);
    return NULL;
}

static const char *abbreviate(Printer *printer, Term term, char *plain) {
    char *wanted = recurring_name(printer, term);
    if (wanted)
        free(plain);
    else
        wanted = plain;
    return wanted ? arena_adopt(printer->arena,
                                xstrdup(symbols_claim_name(symbols_of(printer), wanted)))
                  : NULL;
}

const Notation summary_notation = {print_application, list_arguments, print_pointer,
                                   is_static_address, abbreviate};
