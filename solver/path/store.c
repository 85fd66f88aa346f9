#include "solver/path/store.h"

#include <assert.h>

void store_init(Store *store, Terms *terms, bool relates_variables) {
    *store = (Store){.terms = terms, .relates_variables = relates_variables};
    /* A first guess: int is signed; sizes and addresses are not. */
    store->starts_signed[32] = true;
}

static void free_variables(IntVariableList *variables) {
    FOR_EACH (each, *variables) {
        IntVariable *variable = *each;
        if (!variable)
            continue;
        STACK_FREE(variable->set.holes);
        STACK_FREE(variable->set.strides);
        STACK_FREE(variable->edges);
        STACK_FREE(variable->watches);
        free(variable);
    }
    STACK_FREE(*variables);
}

void store_free(Store *store) {
    free(store->byte_sets);
    free_variables(&store->by_number);
    free_variables(&store->quotients);
    free(store->facts.by_term);
    STACK_FREE(store->trail);
    STACK_FREE(store->moves);
    STACK_FREE(store->rows);
    STACK_FREE(store->residuals);
    STACK_FREE(store->residual_variables);
    STACK_FREE(store->picks);
    STACK_FREE(store->picked_truths);
    STACK_FREE(store->narrowed);
    STACK_FREE(store->touched);
    STACK_FREE(store->queue);
    STACK_FREE(store->gathered);
    STACK_FREE(store->unpinned);
    STACK_FREE(store->tableau);
    STACK_FREE(store->labels);
}

/* Adds, above the set's members, those of `range` that read as a number in `part`. */
static void append_range(ValueSet *set, Range range, Wide shift, Interval part) {
    Wide first = range.low + shift, last = range.high + shift;
    if (first < part.low)
        first += ceiling_div(part.low - first, range.step) * range.step;
    if (last > part.high)
        last -= ceiling_div(last - part.high, range.step) * range.step;
    if (first > last)
        return;
    if (set->low > set->high)
        set->low = first;
    else if (set->high + 1 < first)
        PUSH(set->holes, (Interval){set->high + 1, first - 1});
    set->high = last;
    if (range.step > 1 && first < last)
        PUSH(set->strides, (Stride){{first, last}, first, range.step, 1});
}

static void load_domain(const Terms *terms, const IntVariable *variable, ValueSet *set) {
    const TermVariable *domain = &terms->variables.items[term_node(terms, variable->term)->value];
    Interval whole = type_range(variable->width, variable->is_signed);
    set->low = 1;
    set->high = 0;
    set->holes.count = set->strides.count = 0;
    for (size_t i = 0; i < domain->range_count; i++)
        append_range(set, domain->ranges[i], -power_of_two(variable->width), whole);
    for (size_t i = 0; i < domain->range_count; i++)
        append_range(set, domain->ranges[i], 0, whole);
}

IntVariable *store_add_variable(Store *store, Term term) {
    const TermNode *node = term_node(store->terms, term);
    while (store->by_number.count <= node->value)
        PUSH(store->by_number, NULL);
    IntVariable *variable = xcalloc(1, sizeof *variable);
    variable->term = term;
    variable->width = node->width;
    variable->is_signed = store->starts_signed[node->width];
    variable->is_signedness_settled = node->signed_least >= 0;
    variable->box.chosen = (Interval){-WIDE_INFINITY, WIDE_INFINITY};
    load_domain(store->terms, variable, &variable->set);
    variable->value = variable_reading(variable, node->least);
    return store->by_number.items[node->value] = variable;
}

IntVariable *store_add_quotient(Store *store, Interval range, Wide value) {
    if (store->quotient_count == store->quotients.count)
        PUSH(store->quotients, xcalloc(1, sizeof(IntVariable)));
    remember_count(store, &store->quotient_count);
    IntVariable *variable = store->quotients.items[store->quotient_count++];
    variable->set.low = range.low;
    variable->set.high = range.high;
    variable->value = value;
    variable->dividend = NULL;
    return variable;
}

bool store_bounds_by_strides_alone(const Store *store, const IntVariable *variable) {
    ValueSet domain = {0}, unbounded = variable->set;
    load_domain(store->terms, variable, &domain);
    STACK_FREE(domain.holes);
    STACK_FREE(domain.strides);
    unbounded.low = domain.low;
    unbounded.high = domain.high;
    return value_set_seek_past_gaps(&unbounded, domain.low, UPWARD) == variable->set.low &&
           value_set_seek_past_gaps(&unbounded, domain.high, DOWNWARD) == variable->set.high;
}

bool store_constrains(const Store *store, const IntVariable *variable) {
    ValueSet domain = {0};
    load_domain(store->terms, variable, &domain);
    bool is_narrowed = domain.low != variable->set.low || domain.high != variable->set.high ||
                       domain.holes.count != variable->set.holes.count ||
                       domain.strides.count != variable->set.strides.count;
    STACK_FREE(domain.holes);
    STACK_FREE(domain.strides);
    return is_narrowed || variable->edges.count || variable->watches.count ||
           variable->representative;
}

void store_flip_signedness(Store *store, IntVariable *variable) {
    assert(!store_constrains(store, variable));
    variable->is_signed = !variable->is_signed;
    variable->value = variable_reading(variable, variable_bits(variable));
    load_domain(store->terms, variable, &variable->set);
}

void store_undo(Store *store, size_t trail_height) {
    assert(trail_height <= store->trail.count);
    const Undo *bottom = store->trail.items;
    for (size_t i = store->trail.count; i-- > trail_height;) {
        const Undo *undo = &bottom[i];
        if (undo->kind == UNDO_NUMBER)
            *(Wide *)undo->place = undo->old.number;
        else if (undo->kind == UNDO_COUNT)
            *(size_t *)undo->place = undo->old.index;
        else if (undo->kind == UNDO_COVER)
            store->residuals.items[undo->old.index].is_covered = false;
        else if (undo->kind == UNDO_WIDE)
            store->residuals.items[undo->old.index].too_many_wide++;
        else if (undo->kind == UNDO_VARIABLE)
            *(IntVariable **)undo->place = undo->old.variable;
        else
            value_set_remove_hole(undo->place, undo->old.index);
    }
    store->trail.count = trail_height;
}

void store_roll_back(Store *store, Checkpoint checkpoint) {
    store_undo(store, checkpoint.trail);
    while (store->moves.count > checkpoint.moves) {
        const VariableNote *move = &POP(store->moves);
        move->variable->value = move->number;
    }
    store->narrowed.count = 0;
}

static void list_unpinned(void *context, Term term) {
    Store *store = context;
    IntVariable *variable = store_variable(store, term_node(store->terms, term));
    if (!is_pinned(variable))
        PUSH(store->unpinned, variable);
}

Wide store_count_assignments(Store *store, Term term, Wide limit) {
    store->unpinned.count = 0;
    term_visit_variables(store->terms, term, list_unpinned, store);
    Wide count = 1;
    for (size_t i = 0; i < store->unpinned.count && count <= limit; i++)
        count *= store->unpinned.items[i]->set.high - store->unpinned.items[i]->set.low + 1;
    return count;
}

static void watch_variable(void *context, Term term) {
    Store *store = context;
    IntVariable *variable = store_variable(store, term_node(store->terms, term));
    PUSH(store->residual_variables, variable);
    PUSH_UNDOABLY(
        store, variable->watches,
        (Constraint){.kind = CONSTRAINT_RESIDUAL, .index = (uint32_t)store->residuals.count});
}

void store_add_residual(Store *store, Literal literal) {
    size_t first = store->residual_variables.count;
    remember_count(store, &store->residual_variables.count);
    term_visit_variables(store->terms, literal.term, watch_variable, store);
    PUSH_UNDOABLY(store, store->residuals, (Residual){.literal = literal});
    if (!store_satisfies(store, literal))
        suspect_variable(store, store->residual_variables.items[first]);
}

static uint64_t value_in_model(void *context, Term term) {
    Store *store = context;
    return variable_bits(store_variable(store, term_node(store->terms, term)));
}

static inline uint64_t evaluate_operand(Store *store, const TermNode *node, Term term) {
    return node->kind == TERM_VARIABLE   ? variable_bits(store_variable(store, node))
           : node->kind == TERM_CONSTANT ? node->value
                                         : store_evaluate(store, term);
}

/* The commonest shapes are spared the general walk and its callback. */
uint64_t store_evaluate(Store *store, Term term) {
    const TermNode *node = term_node(store->terms, term), *a = term_node(store->terms, node->a);
    if (node->kind == TERM_BINARY && node->size <= 32)
        return operator_apply(node->op, a->width, evaluate_operand(store, a, node->a),
                              evaluate_operand(store, term_node(store->terms, node->b), node->b));
    if (node->kind == TERM_EXTRACT && a->kind == TERM_VARIABLE)
        return variable_bits(store_variable(store, a)) >> node->value & width_mask(node->width);
    return term_evaluate(store->terms, term, value_in_model, store);
}

void store_derive_quotients(Store *store) {
    for (size_t i = 0; i < store->quotient_count; i++) {
        IntVariable *variable = store->quotients.items[i];
        variable->value = division_apply(variable->division,
                                         variable->dividend->value + variable->dividend_offset);
    }
}

static void gather_variable(Store *store, IntVariable *variable) {
    if (variable->stamp == store->stamp)
        return;
    variable->stamp = store->stamp;
    variable->place = store->gathered.count;
    PUSH(store->gathered, variable);
}

bool store_gather(Store *store, IntVariable *seed, ConstraintKind watch_kind, size_t limit) {
    store->stamp++;
    store->gathered.count = 0;
    gather_variable(store, seed);
    for (size_t i = 0; i < store->gathered.count && store->gathered.count <= limit; i++) {
        const IntVariable *variable = store->gathered.items[i];
        FOR_EACH (edge, variable->edges)
            gather_variable(store, edge->other);
        FOR_EACH (watch, variable->watches) {
            if (watch->kind != watch_kind)
                continue;
            if (watch_kind == CONSTRAINT_DIFFERS) {
                gather_variable(store, watch->other);
                continue;
            }
            const Sum *row = &store->rows.items[watch->index];
            for (size_t j = 0; j < row->count; j++)
                gather_variable(store, row->addends[j].variable);
        }
    }
    return store->gathered.count <= limit;
}
