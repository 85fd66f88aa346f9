#include "report/analyses/summary.h"

static json_t *cases_json(const SummaryValue *value) {
    json_t *cases = json_array();
    for (size_t i = 0; i < value->case_count; i++)
        json_array_append_new(cases, json_pack("{so so}", "value", json_text(value->cases[i].value),
                                               "guard", json_text(value->cases[i].guard)));
    return cases;
}

static json_t *state_json(const SummaryState *state) {
    if (!state->condition)
        return json_null();
    json_t *variables = json_object();
    for (size_t i = 0; i + 1 < state->value_count; i++)
        json_object_set_new(variables, state->values[i].name, cases_json(&state->values[i]));
    return json_pack("{so so so}", "condition", json_text(state->condition), "variables", variables,
                     "heap", cases_json(&state->values[state->value_count - 1]));
}

static json_t *statement_json(const SummaryStatement *statement) {
    return json_pack("{si si si si so so}", "line", statement->begin.line, "column",
                     statement->begin.column, "end_line", statement->end.line, "end_column",
                     statement->end.column, "before", state_json(&statement->before), "after",
                     state_json(&statement->after));
}

static json_t *texts_json(const char *const *texts, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_text(texts[i]));
    return array;
}

static json_t *symbol_json(const SummarySymbol *symbol) {
    return json_pack("{so ss so so ss so* so* so*}", "name", json_text(symbol->name), "kind",
                     symbol->kind, "type", json_text(symbol->type), "parameters",
                     texts_json(symbol->parameters, symbol->parameter_count), "meaning",
                     symbol->meaning, "subject",
                     symbol->subject ? json_text(symbol->subject) : NULL, "line",
                     symbol->line ? json_integer(symbol->line) : NULL, "definition",
                     symbol->definition ? json_text(symbol->definition) : NULL);
}

json_t *summary_json(const Summary *summary) {
    json_t *statements = json_array(), *symbols = json_array();
    FOR_EACH (statement, summary->statements)
        json_array_append_new(statements, statement_json(statement));
    FOR_EACH (symbol, summary->symbols)
        json_array_append_new(symbols, symbol_json(symbol));
    char *result = summary->result.case_count ? summary_value_text(&summary->result) : NULL;
    json_t *document = json_pack(
        "{so so so so so so so so so}", "function", json_text(summary->function->name), "result",
        json_take_text(result), "result_cases", cases_json(&summary->result), "result_inputs",
        texts_json(summary->result_inputs.items, summary->result_inputs.count), "heap",
        cases_json(&summary->heap), "returns_if", json_text(summary->returns_if), "stops_if",
        json_text(summary->stops_if), "statements", statements, "symbols", symbols);
    json_object_set_new(document, "assumes", json_text(SUMMARY_ASSUMES));
    return json_set_location(document, summary->function->location);
}
