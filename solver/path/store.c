#include "solver/path/store.h"

void store_init(Store *store, Terms *terms, bool relates_cells) {
    *store = (Store){.terms = terms, .relates_cells = relates_cells};
    /* A first guess: int is signed; sizes and addresses are not. */
    store->starts_signed[32] = true;
}

static void free_cells(CellList *cells) {
    FOR_EACH (each, *cells) {
        Cell *cell = *each;
        if (!cell)
            continue;
        STACK_FREE(cell->set.holes);
        STACK_FREE(cell->set.strides);
        STACK_FREE(cell->links);
        STACK_FREE(cell->guards);
        free(cell);
    }
    STACK_FREE(*cells);
}

void store_free(Store *store) {
    free_cells(&store->by_variable);
    free_cells(&store->quotients);
    free(store->facts.by_term);
    STACK_FREE(store->trail);
    STACK_FREE(store->moves);
    STACK_FREE(store->rows);
    STACK_FREE(store->residuals);
    STACK_FREE(store->residual_cells);
    STACK_FREE(store->picks);
    STACK_FREE(store->newly_pinned);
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

static void load_domain(const Terms *terms, const Cell *cell, ValueSet *set) {
    const TermVariable *variable = &terms->variables.items[term_node(terms, cell->variable)->value];
    Interval whole = type_range(cell->width, cell->is_signed);
    set->low = 1;
    set->high = 0;
    set->holes.count = set->strides.count = 0;
    for (size_t i = 0; i < variable->range_count; i++)
        append_range(set, variable->ranges[i], -power_of_two(cell->width), whole);
    for (size_t i = 0; i < variable->range_count; i++)
        append_range(set, variable->ranges[i], 0, whole);
}

Cell *store_add_variable(Store *store, Term variable) {
    const TermNode *node = term_node(store->terms, variable);
    while (store->by_variable.count <= node->value)
        PUSH(store->by_variable, NULL);
    Cell *cell = xcalloc(1, sizeof *cell);
    cell->variable = variable;
    cell->width = node->width;
    cell->is_signed = store->starts_signed[node->width];
    cell->is_signedness_settled = node->signed_least >= 0;
    cell->box.chosen = (Interval){-WIDE_INFINITY, WIDE_INFINITY};
    load_domain(store->terms, cell, &cell->set);
    cell->value = cell_reading(cell, node->least);
    return store->by_variable.items[node->value] = cell;
}

Cell *store_add_quotient(Store *store, Interval range, Wide value) {
    if (store->quotient_count == store->quotients.count)
        PUSH(store->quotients, xcalloc(1, sizeof(Cell)));
    remember_count(store, &store->quotient_count);
    Cell *cell = store->quotients.items[store->quotient_count++];
    cell->set.low = range.low;
    cell->set.high = range.high;
    cell->value = value;
    cell->dividend = NULL;
    return cell;
}

bool store_constrains(const Store *store, const Cell *cell) {
    ValueSet domain = {0};
    load_domain(store->terms, cell, &domain);
    bool is_narrowed = domain.low != cell->set.low || domain.high != cell->set.high ||
                       domain.holes.count != cell->set.holes.count ||
                       domain.strides.count != cell->set.strides.count;
    STACK_FREE(domain.holes);
    STACK_FREE(domain.strides);
    return is_narrowed || cell->links.count || cell->guards.count || cell->twin;
}

void store_flip_signedness(Store *store, Cell *cell) {
    cell->is_signed = !cell->is_signed;
    cell->value = cell_reading(cell, cell_bits(cell));
    load_domain(store->terms, cell, &cell->set);
}

void store_undo(Store *store, size_t trail_height) {
    const Undo *bottom = store->trail.items;
    for (size_t i = store->trail.count; i-- > trail_height;) {
        const Undo *undo = &bottom[i];
        if (undo->kind == UNDO_NUMBER)
            *(Wide *)undo->place = undo->old.number;
        else if (undo->kind == UNDO_COUNT)
            *(size_t *)undo->place = undo->old.index;

        else if (undo->kind == UNDO_CELL)
            *(Cell **)undo->place = undo->old.cell;
        else
            value_set_remove_hole(undo->place, undo->old.index);
    }
    store->trail.count = trail_height;
}

void store_roll_back(Store *store, Checkpoint checkpoint) {
    store_undo(store, checkpoint.trail);
    while (store->moves.count > checkpoint.moves) {
        const CellNote *move = &POP(store->moves);
        move->cell->value = move->number;
    }
    store->newly_pinned.count = 0;
}

static void list_unpinned(void *context, Term variable) {
    Store *store = context;
    Cell *cell = store_cell(store, term_node(store->terms, variable));
    if (!is_pinned(cell))
        PUSH(store->unpinned, cell);
}

Wide store_count_assignments(Store *store, Term term, Wide limit) {
    store->unpinned.count = 0;
    term_visit_variables(store->terms, term, list_unpinned, store);
    Wide count = 1;
    for (size_t i = 0; i < store->unpinned.count && count <= limit; i++)
        count *= store->unpinned.items[i]->set.high - store->unpinned.items[i]->set.low + 1;
    return count;
}

static void guard_variable(void *context, Term variable) {
    Store *store = context;
    Cell *cell = store_cell(store, term_node(store->terms, variable));
    PUSH(store->residual_cells, cell);
    PUSH_UNDOABLY(store, cell->guards,
                  (Tie){.kind = TIE_RESIDUAL, .index = (uint32_t)store->residuals.count});
}

void store_add_residual(Store *store, Literal literal) {
    size_t first = store->residual_cells.count;
    remember_count(store, &store->residual_cells.count);
    term_visit_variables(store->terms, literal.term, guard_variable, store);
    PUSH_UNDOABLY(store, store->residuals, (Residual){literal, 0});
    if (!store_satisfies(store, literal))
        suspect_cell(store, store->residual_cells.items[first]);
}

static uint64_t model_value(void *context, Term variable) {
    Store *store = context;
    return cell_bits(store_cell(store, term_node(store->terms, variable)));
}

static inline uint64_t evaluate_operand(Store *store, const TermNode *node, Term term) {
    return node->kind == TERM_VARIABLE   ? cell_bits(store_cell(store, node))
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
        return cell_bits(store_cell(store, a)) >> node->value & width_mask(node->width);
    return term_evaluate(store->terms, term, model_value, store);
}

void store_derive_quotients(Store *store) {
    for (size_t i = 0; i < store->quotient_count; i++) {
        Cell *cell = store->quotients.items[i];
        cell->value = division_apply(cell->division, cell->dividend->value + cell->dividend_offset);
    }
}

static void gather_cell(Store *store, Cell *cell) {
    if (cell->stamp == store->stamp)
        return;
    cell->stamp = store->stamp;
    cell->place = store->gathered.count;
    PUSH(store->gathered, cell);
}

bool store_gather(Store *store, Cell *seed, TieKind guard_kind, size_t limit) {
    store->stamp++;
    store->gathered.count = 0;
    gather_cell(store, seed);
    for (size_t i = 0; i < store->gathered.count && store->gathered.count <= limit; i++) {
        const Cell *cell = store->gathered.items[i];
        FOR_EACH (link, cell->links)
            gather_cell(store, link->other);
        FOR_EACH (guard, cell->guards) {
            if (guard->kind != guard_kind)
                continue;
            if (guard_kind == TIE_DIFFERS) {
                gather_cell(store, guard->other);
                continue;
            }
            const Sum *row = &store->rows.items[guard->index];
            for (size_t j = 0; j < row->count; j++)
                gather_cell(store, row->addends[j].cell);
        }
    }
    return store->gathered.count <= limit;
}
