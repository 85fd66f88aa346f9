/* Conditions are renamed to the witness's objects, since they are few and its own are many. */
#include "solver/heap/match.h"
#include "support/tuning.h"

typedef struct {
    const Input *input;
    const Match *match;
    uint64_t variables;
    bool has_pinned;
    LastRenaming *notes; /* Or NULL. */
} Renaming;

static Term rename_variable(void *context, Term variable) {
    Renaming *renaming = context;
    const Layout *layout = renaming->input->layout;
    uint32_t slot = layout_variable_slot(layout, variable);
    Value value = slot == NO_SLOT ? (Value){variable, VALUE_TERM}
                                  : match_value(renaming->match, renaming->input, slot);
    LastRenaming *notes = renaming->notes;
    if (notes && slot != NO_SLOT && notes->count++ < FEW_VARIABLES) {
        notes->slots[notes->count - 1] = slot;
        notes->values[notes->count - 1] = value;
    }
    if (value.kind == VALUE_CONCRETE) {
        renaming->has_pinned = true;
        return term_constant(layout->terms, term_node(layout->terms, variable)->width, value.bits);
    }
    renaming->variables |= variable_bit(layout->terms, (Term)value.bits);
    return (Term)value.bits;
}

void witness_check_init(WitnessCheck *check, const HeapContext *context, const Input *input) {
    *check = (WitnessCheck){
        .input = input,
        .path = path_solver_new(input->layout->terms, context->path_mode, context->path_statistics),
    };
}

void witness_check_free(WitnessCheck *check) {
    path_solver_free(check->path);
    memo_free(&check->memo);
    memo_free(&check->culprits);
    STACK_FREE(check->conditions);
    STACK_FREE(check->posted);
}

static bool is_renamed_as_last(const WitnessCheck *check, const Match *match, Term condition) {
    const LastRenaming *last = &check->last;
    bool is_alike = last->condition == condition && last->count <= FEW_VARIABLES;
    for (uint32_t i = 0; is_alike && i < last->count; i++) {
        Value value = match_value(match, check->input, last->slots[i]);
        is_alike = value.kind == last->values[i].kind && value.bits == last->values[i].bits;
    }
    return is_alike;
}

/* The term that a condition gives one value, or 0. */
static Term fixed_term(const Terms *terms, Term condition) {
    const TermNode *node = term_node(terms, condition);
    bool fixes = node->kind == TERM_BINARY && node->op == OP_EQ &&
                 term_node(terms, node->b)->kind == TERM_CONSTANT;
    return fixes ? node->a : 0;
}

Answer witness_check_by_form(WitnessCheck *check, const Match *match, Term condition) {
    const Witness *witness = match->witness;
    if (!witness->limits_scalars)
        return ANSWER_UNKNOWN;
    Terms *terms = check->input->layout->terms;
    LastRenaming *last = &check->last;
    if (!is_renamed_as_last(check, match, condition)) {
        Renaming renaming = {.input = check->input, .match = match, .notes = last};
        last->condition = condition;
        last->count = 0;
        last->renamed = term_substitute(terms, condition, rename_variable, &renaming);
        last->negation = term_not(terms, last->renamed);
        last->fixed = fixed_term(terms, last->renamed);
    }
    if (term_node(terms, last->renamed)->kind == TERM_CONSTANT)
        return term_node(terms, last->renamed)->value ? ANSWER_YES : ANSWER_NO;
    /* A postcondition, too, mostly goes on where it found the last one. */
    uint32_t at = last->literal < witness->literal_count ? last->literal : 0;
    for (uint32_t left = witness->literal_count; left; left--) {
        Term literal = witness->literals[at].condition;
        if (literal == last->renamed || literal == last->negation ||
            (last->fixed && fixed_term(terms, literal) == last->fixed)) {
            last->literal = at;
            return literal == last->renamed ? ANSWER_YES : ANSWER_NO;
        }
        at = at + 1 < witness->literal_count ? at + 1 : 0;
    }
    return ANSWER_UNKNOWN;
}

/* Returns false if the condition is plainly false of the witness. */
static bool add_renamed(WitnessCheck *check, Renaming *renaming, Term condition) {
    Terms *terms = check->input->layout->terms;
    Term renamed = term_substitute(terms, condition, rename_variable, renaming);
    if (term_node(terms, renamed)->kind == TERM_CONSTANT)
        return term_node(terms, renamed)->value != 0;
    PUSH(check->conditions, renamed);
    return true;
}

/* The witness's other conditions are satisfiable and have no bearing on these. */
static void add_connected_literals(WitnessCheck *check, const Witness *witness,
                                   uint64_t variables) {
    if (!witness->literal_count)
        return;
    const Literal *end = witness->literals + witness->literal_count;
    for (uint64_t before = 0; before != variables;) {
        before = variables;
        for (const Literal *literal = witness->literals; literal < end; literal++)
            variables |= literal->variables & variables ? literal->variables : 0;
    }
    for (uint32_t i = witness->literal_count; i-- > 0;)
        if (witness->literals[i].variables & variables)
            PUSH(check->conditions, witness->literals[i].condition);
}

/* Leaves the first `count` conditions in the path solver, as far as they hold. They are taken from
 * the top: the witness's own first, and all in the order of their making. So two calls differ as
 * late as they can. */
static Answer post_conditions(WitnessCheck *check, size_t count) {
    const Term *conditions = check->conditions.items;
    size_t kept = 0;
    for (; kept < check->posted.count && count &&
           check->posted.items[kept].condition == conditions[count - 1];
         kept++)
        count--;
    if (kept < check->posted.count)
        path_undo(check->path, check->posted.items[kept].before);
    check->posted.count = kept;
    Answer answer = ANSWER_YES;
    while (answer == ANSWER_YES && count) {
        PUSH(check->posted, (Posted){conditions[--count], path_mark(check->path)});
        answer = path_try(check->path, TOP(check->posted).condition);
    }
    if (answer != ANSWER_YES)
        path_undo(check->path, POP(check->posted).before);
    return answer;
}

/* Many witnesses fail for one literal that they share, such as the bucket of the key that was
 * looked for. `own` stands for the first `own_count` conditions, which are the input's. */
static void note_culprits(WitnessCheck *check, Fingerprint own, size_t own_count) {
    if (is_resting(&check->blaming))
        return;
    note_outcome(&check->blaming, check->has_met_culprit);
    check->has_met_culprit = false;
    if (post_conditions(check, own_count) != ANSWER_YES)
        return;
    for (size_t i = own_count; i < check->conditions.count; i++)
        if (path_check(check->path, check->conditions.items[i]) == ANSWER_NO)
            memo_put(&check->culprits, fingerprint_include(own, 0, check->conditions.items[i]),
                     ANSWER_NO);
}

static Answer solve_conditions(WitnessCheck *check, size_t own_count) {
    const Term *conditions = check->conditions.items;
    Fingerprint own = {0};
    for (size_t i = 0; i < own_count; i++)
        own = fingerprint_include(own, 0, conditions[i]);
    Fingerprint key = own;
    for (size_t i = own_count; i < check->conditions.count; i++) {
        if (check->culprits.count &&
            memo_find(&check->culprits, fingerprint_include(own, 0, conditions[i])) == ANSWER_NO) {
            check->has_met_culprit = true;
            return ANSWER_NO;
        }
        key = fingerprint_include(key, 0, conditions[i]);
    }
    Answer answer = memo_find(&check->memo, key);
    if (answer != ANSWER_UNKNOWN)
        return answer;
    answer = post_conditions(check, check->conditions.count);
    memo_put(&check->memo, key, answer);
    if (answer == ANSWER_NO)
        note_culprits(check, own, own_count);
    return answer;
}

/* With the conditions among the log's first `size` records. */
static Answer solve_up_to(WitnessCheck *check, const Match *match, size_t size, Term extra) {
    Renaming renaming = {.input = check->input, .match = match};
    check->conditions.count = 0;
    if (extra && !add_renamed(check, &renaming, extra))
        return ANSWER_NO;
    const Record *records = check->input->log.items;
    for (size_t at = size; at-- > 0;)
        if (record_is_condition(&records[at]) &&
            !add_renamed(check, &renaming, (Term)records[at].value))
            return ANSWER_NO;
    size_t own_count = check->conditions.count;
    add_connected_literals(check, match->witness, renaming.variables);
    if (!own_count || (check->conditions.count == own_count && !renaming.has_pinned))
        return ANSWER_YES;
    return solve_conditions(check, own_count);
}

/* Finds the earliest decision that rules the witness out, if any does. No query below that decision
 * need solve it again. */
static void find_refutation(WitnessCheck *check, Match *match) {
    const Input *input = check->input;
    size_t fits = 0, refuted = input->log.count;
    if (solve_up_to(check, match, refuted, 0) != ANSWER_NO)
        return;
    while (refuted - fits > 1) {
        size_t middle = (fits + refuted) / 2;
        *(solve_up_to(check, match, middle, 0) == ANSWER_NO ? &refuted : &fits) = middle;
    }
    match->refuted_size = (uint32_t)refuted;
    match->refuted_serial = input->log.items[refuted - 1].serial;
}

Answer witness_check_by_solving(WitnessCheck *check, Match *match, Term extra) {
    if (!match->witness->limits_scalars)
        return ANSWER_YES;
    Answer answer = solve_up_to(check, match, check->input->log.count, extra);
    if (answer == ANSWER_NO && ++match->misses >= tuning.witness_misses) {
        match->misses = 0;
        find_refutation(check, match);
    }
    return answer;
}
