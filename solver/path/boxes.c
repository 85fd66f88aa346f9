/* A comparison x < y is admitted by shrinking the two boxes until every x lies below every y. Boxes
 * only shrink, so whatever held throughout them still does, and any point in them is a model. */
#include "solver/path/boxes.h"

typedef struct {
    Store *store;
    bool is_watched;
} WatchSearch;

static void look_for_watches(void *context, Term term) {
    WatchSearch *search = context;
    Store *store = search->store;
    search->is_watched |= store_variable(store, term_node(store->terms, term))->watches.count > 0;
}

bool boxes_matter(Store *store, Term term) {
    WatchSearch search = {store, false};
    term_visit_variables(store->terms, term, look_for_watches, &search);
    return search.is_watched;
}

static void assign_interval(Store *store, Interval *place, Interval interval) {
    if (place->low != interval.low)
        assign_number(store, &place->low, interval.low);
    if (place->high != interval.high)
        assign_number(store, &place->high, interval.high);
}

/* Ends the choice between two boxes that an earlier comparison left open. */
static void commit(Store *store, IntVariable *variable, bool takes_spare) {
    IntVariable *pair[] = {variable, variable->box.partner};
    for (size_t i = 0; pair[1] && i < COUNT_OF(pair); i++) {
        if (takes_spare)
            assign_interval(store, &pair[i]->box.chosen, pair[i]->box.spare);
        assign_variable(store, &pair[i]->box.partner, NULL);
    }
}

static Interval box_of(const IntVariable *variable) {
    return (Interval){MAX(variable->box.chosen.low, variable->set.low),
                      MIN(variable->box.chosen.high, variable->set.high)};
}

/* Cuts two boxes so that x + offset <= y throughout. */
static bool cut(Store *store, PathMode mode, IntVariable *x, Wide offset, IntVariable *y) {
    Interval a = box_of(x), b = box_of(y);
    if (a.low + offset > b.high)
        return false;
    Interval overlap = {MAX(a.low + offset, b.low), MIN(a.high + offset, b.high)};
    if (overlap.low < overlap.high) {
        Wide at = mode == PATH_MODE_O2 ? floor_div(overlap.low + overlap.high, 2) : overlap.high;
        if (mode == PATH_MODE_O1) {
            assign_interval(store, &x->box.spare, (Interval){a.low, overlap.low - offset});
            assign_interval(store, &y->box.spare, (Interval){overlap.low, b.high});
            assign_variable(store, &x->box.partner, y);
            assign_variable(store, &y->box.partner, x);
        }
        overlap = (Interval){at, at};
    }
    assign_interval(store, &x->box.chosen, (Interval){a.low, overlap.high - offset});
    assign_interval(store, &y->box.chosen, (Interval){overlap.low, b.high});
    return true;
}

static bool cut_difference(Store *store, PathMode mode, const Difference *difference) {
    IntVariable *x = difference->x, *y = difference->y;
    Interval interval = difference->interval;
    if (!difference->is_inside)
        return cut(store, mode, x, 1 - interval.low, y) ||
               cut(store, mode, y, interval.high + 1, x);
    /* A spare box from one cut would know nothing of the other. */
    if (interval.low > x->set.low - y->set.high && interval.high < x->set.high - y->set.low)
        mode = PATH_MODE_O2;
    return cut(store, mode, x, -interval.high, y) && cut(store, mode, y, interval.low, x);
}

static bool enter_box(Store *store, IntVariable *variable) {
    Interval box = box_of(variable);
    if (box.low <= variable->value && variable->value <= box.high)
        return true;
    Wide member = box.low <= box.high ? value_set_seek(&variable->set, box.low, UPWARD) : box.low;
    if (member > box.high)
        return false;
    move_variable(store, variable, member);
    return true;
}

static bool enter_boxes(Store *store) {
    FOR_EACH (variable, store->residual_variables)
        if (!enter_box(store, *variable))
            return false;
    return true;
}

bool boxes_admit(Store *store, PathMode mode, const Difference *difference) {
    if (!difference) {
        FOR_EACH (variable, store->residual_variables)
            if (!enter_box(store, *variable))
                commit(store, *variable, true);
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
    FOR_EACH (each, store->residual_variables) {
        IntVariable *variable = *each;
        commit(store, variable, false);
        assign_interval(store, &variable->box.chosen, (Interval){variable->value, variable->value});
    }
}
