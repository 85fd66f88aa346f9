/* Conditions are renamed to the witness's objects, since they are few and its own are many. */
#include "solver/heap/match.h"

typedef struct {
    const Input *input;
    const Match *match;
    uint64_t variables;
    bool has_pinned;
} Renaming;

static Term rename_variable(void *context, Term variable) {
    Renaming *renaming = context;
    const Layout *layout = renaming->input->layout;
    uint32_t slot = layout_variable_slot(layout, variable);
    Value value = slot == NO_SLOT ? (Value){variable, VALUE_TERM}
                                  : match_value(renaming->match, renaming->input, slot);
    if (value.kind == VALUE_CONCRETE) {
        renaming->has_pinned = true;
        return term_constant(layout->terms, term_node(layout->terms, variable)->width, value.bits);
    }
    renaming->variables |= variable_bit(layout->terms, (Term)value.bits);
    return (Term)value.bits;
}

void referee_init(Referee *referee, const HeapContext *context, const Input *input) {
    *referee = (Referee){
        .input = input,
        .path = path_solver_new(input->layout->terms, context->path_mode, context->path_statistics),
    };
    referee->empty = path_mark(referee->path);
}

void referee_free(Referee *referee) {
    path_solver_free(referee->path);
    memo_free(&referee->memo);
    STACK_FREE(referee->conditions);
}

Answer referee_glance(Referee *referee, const Match *match, Term condition) {
    const Witness *witness = match->witness;
    if (!witness->limits_scalars)
        return ANSWER_UNKNOWN;
    Terms *terms = referee->input->layout->terms;
    Renaming renaming = {referee->input, match, 0, false};
    Term renamed = term_substitute(terms, condition, rename_variable, &renaming);
    if (term_node(terms, renamed)->kind == TERM_CONSTANT)
        return term_node(terms, renamed)->value ? ANSWER_YES : ANSWER_NO;
    Term negation = term_not(terms, renamed);
    for (uint32_t i = 0; i < witness->literal_count; i++)
        if (witness->literals[i].condition == renamed || witness->literals[i].condition == negation)
            return witness->literals[i].condition == renamed ? ANSWER_YES : ANSWER_NO;
    return ANSWER_UNKNOWN;
}

/* Returns false if the condition is plainly false of the witness. */
static bool add_renamed(Referee *referee, Renaming *renaming, Term condition) {
    Terms *terms = referee->input->layout->terms;
    Term renamed = term_substitute(terms, condition, rename_variable, renaming);
    if (term_node(terms, renamed)->kind == TERM_CONSTANT)
        return term_node(terms, renamed)->value != 0;
    PUSH(referee->conditions, renamed);
    return true;
}

/* The witness's other conditions are satisfiable and have no bearing on these. */
static void add_connected_literals(Referee *referee, const Witness *witness, uint64_t variables) {
    const Literal *end = witness->literals + witness->literal_count;
    for (uint64_t before = 0; before != variables;) {
        before = variables;
        for (const Literal *literal = witness->literals; literal < end; literal++)
            variables |= literal->variables & variables ? literal->variables : 0;
    }
    for (const Literal *literal = witness->literals; literal < end; literal++)
        if (literal->variables & variables)
            PUSH(referee->conditions, literal->condition);
}

static Answer solve_conditions(Referee *referee) {
    Fingerprint key = {0};
    FOR_EACH (condition, referee->conditions)
        key = fingerprint_include(key, 0, *condition);
    Answer answer = memo_find(&referee->memo, key);
    if (answer != ANSWER_UNKNOWN)
        return answer;
    path_undo(referee->path, referee->empty);
    answer = ANSWER_YES;
    while (answer == ANSWER_YES && referee->conditions.count)
        answer = path_try(referee->path, POP(referee->conditions));
    memo_put(&referee->memo, key, answer);
    return answer;
}

Answer referee_judge(Referee *referee, const Match *match, Term extra) {
    if (!match->witness->limits_scalars)
        return ANSWER_YES;
    Renaming renaming = {referee->input, match, 0, false};
    referee->conditions.count = 0;
    if (extra && !add_renamed(referee, &renaming, extra))
        return ANSWER_NO;
    FOR_EACH (record, referee->input->log)
        if (record_is_condition(record) && !add_renamed(referee, &renaming, (Term)record->value))
            return ANSWER_NO;
    size_t own_count = referee->conditions.count;
    add_connected_literals(referee, match->witness, renaming.variables);
    if (!own_count || (referee->conditions.count == own_count && !renaming.has_pinned))
        return ANSWER_YES;
    return solve_conditions(referee);
}
