#include "solver/path/boxes.h"

typedef struct {
    Store *store;
    bool is_guarded;
} GuardSearch;

static void look_for_guards(void *context, Term variable) {
    GuardSearch *search = context;
    Store *store = search->store;
    search->is_guarded |= store_cell(store, term_node(store->terms, variable))->guards.count > 0;
}

bool boxes_matter(Store *store, Term term) {
    GuardSearch search = {store, false};
    term_visit_variables(store->terms, term, look_for_guards, &search);
    return search.is_guarded;
}

static void assign_interval(Store *store, Interval *place, Interval interval) {
    if (place->low != interval.low)
        assign_number(store, &place->low, interval.low);
    if (place->high != interval.high)
        assign_number(store, &place->high, interval.high);
}

/* Ends the choice between two boxes that an earlier comparison left open. */
static void commit(Store *store, Cell *cell, bool takes_spare) {
    Cell *pair[] = {cell, cell->box.partner};
    for (size_t i = 0; pair[1] && i < COUNT_OF(pair); i++) {
        if (takes_spare)
            assign_interval(store, &pair[i]->box.chosen, pair[i]->box.spare);
        assign_cell(store, &pair[i]->box.partner, NULL);
    }
}

static Interval box_of(const Cell *cell) {
    return (Interval){MAX(cell->box.chosen.low, cell->set.low),
                      MIN(cell->box.chosen.high, cell->set.high)};
}

/* Cuts two boxes so that x + offset <= y throughout. */
static bool cut(Store *store, PathMode mode, Cell *x, Wide offset, Cell *y) {
    Interval a = box_of(x), b = box_of(y);
    if (a.low + offset > b.high)
        return false;
    Interval overlap = {MAX(a.low + offset, b.low), MIN(a.high + offset, b.high)};
    if (overlap.low < overlap.high) {
        Wide at = mode == PATH_MODE_O2 ? floor_div(overlap.low + overlap.high, 2) : overlap.high;
        if (mode == PATH_MODE_O1) {
            assign_interval(store, &x->box.spare, (Interval){a.low, overlap.low - offset});
            assign_interval(store, &y->box.spare, (Interval){overlap.low, b.high});
            assign_cell(store, &x->box.partner, y);
            assign_cell(store, &y->box.partner, x);
        }
        overlap = (Interval){at, at};
    }
    assign_interval(store, &x->box.chosen, (Interval){a.low, overlap.high - offset});
    assign_interval(store, &y->box.chosen, (Interval){overlap.low, b.high});
    return true;
}

static bool cut_difference(Store *store, PathMode mode, const Difference *difference) {
    Cell *x = difference->x, *y = difference->y;
    Interval interval = difference->interval;
    if (!difference->is_inside)
        return cut(store, mode, x, 1 - interval.low, y) ||
               cut(store, mode, y, interval.high + 1, x);
    /* A spare box from one cut would know nothing of the other. */
    if (interval.low > x->set.low - y->set.high && interval.high < x->set.high - y->set.low)
        mode = PATH_MODE_O2;
    return cut(store, mode, x, -interval.high, y) && cut(store, mode, y, interval.low, x);
}

static bool enter_box(Store *store, Cell *cell) {
    Interval box = box_of(cell);
    if (box.low <= cell->value && cell->value <= box.high)
        return true;
    Wide member = box.low <= box.high ? value_set_seek(&cell->set, box.low, UPWARD) : box.low;
    if (member > box.high)
        return false;
    move_cell(store, cell, member);
    return true;
}

static bool enter_boxes(Store *store) {
    FOR_EACH (cell, store->residual_cells)
        if (!enter_box(store, *cell))
            return false;
    return true;
}

bool boxes_admit(Store *store, PathMode mode, const Difference *difference) {
    if (!difference) {
        FOR_EACH (cell, store->residual_cells)
            if (!enter_box(store, *cell))
                commit(store, *cell, true);
        return enter_boxes(store);
    }
    Checkpoint start = store_checkpoint(store);
    for (int spares = 0; spares < (mode == PATH_MODE_O1 ? 4 : 1); spares++) {
        commit(store, difference->x, spares & 1);
        commit(store, difference->y, spares & 2);
        if (cut_difference(store, mode, difference) && enter_boxes(store))
            return true;
        store_roll_back(store, start);
    }
    return false;
}

void boxes_collapse(Store *store) {
    FOR_EACH (each, store->residual_cells) {
        Cell *cell = *each;
        commit(store, cell, false);
        assign_interval(store, &cell->box.chosen, (Interval){cell->value, cell->value});
    }
}
