#include "analyses/summary/pass.h"

State state_copy(const Pass *pass, const Term *state) {
    return xmemdup(state, pass->slot_count, sizeof *state);
}

/* Where both conditions hold, `into` keeps its values. */
static void merge_slots(Pass *pass, State into, const Term *other, size_t count) {
    Propositions *propositions = pass->values.propositions;
    Term either = proposition_or(propositions, into[SLOT_CONDITION], other[SLOT_CONDITION]);
    Term keeps = proposition_given(propositions, into[SLOT_CONDITION], either);
    into[SLOT_CONDITION] = either;
    for (size_t slot = SLOT_CONDITION + 1; slot < count; slot++)
        into[slot] = value_choose(&pass->values, keeps, into[slot], other[slot]);
}

void state_merge(Pass *pass, State *into, State state) {
    if (!*into) {
        *into = state;
        return;
    }
    merge_slots(pass, *into, state, pass->slot_count);
    free(state);
}

/* Control can leave a statement and come back within one pass through it. Then the first entry and
 * the last exit count. */
static void record(Pass *pass, State *recorded, const Term *state, bool is_exit) {
    size_t count = SLOT_VARIABLES + pass->function->variable_count;
    State kept = xmemdup(state, count, sizeof *state), other = *recorded;
    if (pass->iteration)
        kept[SLOT_CONDITION] = proposition_and(pass->values.propositions, pass->iteration->context,
                                               state[SLOT_CONDITION]);
    if (other && !is_exit) {
        other = kept;
        kept = *recorded;
    }
    if (other)
        merge_slots(pass, kept, other, count);
    free(other);
    *recorded = kept;
}

void state_record(Pass *pass, uint32_t from, uint32_t to, const Term *state) {
    const Statement *statements = pass->flow.statements->items;
    uint32_t common = common_statement(pass->flow.statements, from, to);
    StatementKind jump = statements[from].kind;
    for (uint32_t left = from; left != common; left = statements[left].parent) {
        StatementKind kind = statements[left].kind;
        if (jump == STATEMENT_BREAK && (kind == STATEMENT_LOOP || kind == STATEMENT_SWITCH))
            jump = STATEMENT_PLAIN;
        if (kind != STATEMENT_BLOCK && (left == from || jump < STATEMENT_BREAK))
            record(pass, &pass->statements[left].after, state, true);
    }
    for (uint32_t entered = to; entered != common; entered = statements[entered].parent)
        if (statements[entered].kind != STATEMENT_BLOCK)
            record(pass, &pass->statements[entered].before, state, false);
}
