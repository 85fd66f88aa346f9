#include "solver/path/search.h"

#include "solver/path/lowering.h"
#include "support/stop.h"

enum {
    MOST_CASES_PER_QUERY = 4096,
    MOST_NESTED_CASES = 512,
    /* So many assignments of a residual's variables are simply tried. */
    FEW_ASSIGNMENTS = 32,

};

/* A broken guard, and for a row where to split. */
typedef struct {
    Cell *cell;
    Tie guard;
    Wide threshold;
} Breach;

static Answer mend_from(Store *store, size_t move, int depth);

static bool guard_holds(Store *store, const Cell *cell, const Tie *guard) {
    if (guard->kind == TIE_DIFFERS)
        return cell->value + guard->offset != guard->other->value;
    if (guard->kind == TIE_ROW)
        return sum_value(&store->rows.items[guard->index]) <= 0;
    const Residual *residual = &store->residuals.items[guard->index];
    return residual->cases_posted || store_satisfies(store, residual->literal);
}

bool moved_guards_hold(Store *store) {
    FOR_EACH (move, store->moves)
        FOR_EACH (guard, move->cell->guards)
            if (!guard_holds(store, move->cell, guard))
                return false;
    return true;
}

static bool collides(const Cell *cell, Wide value) {
    FOR_EACH (guard, cell->guards)
        if (value + guard->offset == guard->other->value)
            return true;
    return false;
}

static bool step_aside(Store *store, Cell *cell, Interval room, Wide from, Direction direction) {
    for (Wide value = from; room.low <= value && value <= room.high; value += direction) {
        value = value_set_seek(&cell->set, value, direction);
        if (value < room.low || value > room.high)
            break;
        if (!collides(cell, value)) {
            move_cell(store, cell, value);
            return true;
        }
    }
    return false;
}

/* Moves one cell alone to a value that differs from all that it should, if there is room. */
static bool sidestep(Store *store, Cell *cell) {
    Interval room = {cell->set.low, cell->set.high};
    FOR_EACH (link, cell->links) {
        if (link->kind == TIE_BELOW)
            room.high = MIN(room.high, link->other->value - link->offset);
        else if (link->kind == TIE_ABOVE)
            room.low = MAX(room.low, link->other->value - link->offset);
        else
            return false;
    }
    Wide highest_taken = cell->value;
    FOR_EACH (guard, cell->guards) {
        if (guard->kind != TIE_DIFFERS)
            return false;
        highest_taken = MAX(highest_taken, guard->other->value - guard->offset);
    }
    return step_aside(store, cell, room, highest_taken + 1, UPWARD) ||
           step_aside(store, cell, room, cell->value - 1, DOWNWARD) ||
           step_aside(store, cell, room, cell->value + 1, UPWARD);
}

static bool post_residual(Store *store, Literal literal) {
    if (store_count_assignments(store, literal.term, FEW_ASSIGNMENTS) > FEW_ASSIGNMENTS)
        return post_literal(store, literal);
    return pick_unpinned(store) && (store_satisfies(store, literal) || halt(store, HALT_CONFLICT));
}

static bool post_case(Store *store, const Breach *breach) {
    const Tie *guard = &breach->guard;
    if (guard->kind == TIE_RESIDUAL) {
        Residual *residual = &store->residuals.items[guard->index];
        remember_count(store, &residual->cases_posted);
        residual->cases_posted++;
        return post_residual(store, residual->literal);
    }
    bool is_above;
    if (!pick_side(store, false, &is_above))
        return false;
    if (guard->kind == TIE_ROW)
        return is_above ? post_at_least(store, breach->cell, breach->threshold + 1)
                        : post_at_most(store, breach->cell, breach->threshold);
    return is_above ? post_below(store, guard->other, 1 - guard->offset, breach->cell)
                    : post_below(store, breach->cell, guard->offset + 1, guard->other);
}

/* Counts the picks from `first` on like an odometer. */
static bool advance_picks(Store *store, size_t first) {
    for (; store->picks.count > first; store->picks.count--)
        if (++TOP(store->picks).tried < TOP(store->picks).count)
            return true;
    return false;
}

static Answer try_cases(Store *store, const Breach *breach, size_t move, int depth) {
    Checkpoint start = store_checkpoint(store);
    size_t first_pick = store->picks.count;
    Answer answer;
    do {
        store->next_pick = first_pick;
        if (--store->cases_left < 0 || stop_reason) {
            answer = ANSWER_UNKNOWN;
        } else if (post_case(store, breach) && post_pinned_differences(store)) {
            answer = mend_from(store, move, depth + 1);
        } else {
            answer = store->halt == HALT_CONFLICT ? ANSWER_NO : ANSWER_UNKNOWN;
        }
        if (answer == ANSWER_NO)
            store_roll_back(store, start);
    } while (answer == ANSWER_NO && advance_picks(store, first_pick));
    store_undo(store, start.trail);
    store->picks.count = first_pick;
    return answer;
}

static Answer mend_breach(Store *store, Breach breach, size_t move, int depth) {
    if (depth > MOST_NESTED_CASES)
        return ANSWER_UNKNOWN;
    use_layer(store, breach.guard.kind == TIE_DIFFERS ? LAYER_ORDER : LAYER_CASES);
    /* Most searches end within a split or two, sooner than counting would. */
    if (breach.guard.kind == TIE_DIFFERS && depth > 1 && has_too_few_holes(store, breach.cell))
        return ANSWER_NO;
    if (breach.guard.kind == TIE_ROW) {
        CellNote split;
        Relaxation relaxation = solve_relaxation(store, breach.cell, &split);
        if (relaxation == RELAXATION_SOLVED)
            return mend_from(store, move, depth + 1);
        if (relaxation != RELAXATION_SPLIT)
            return relaxation == RELAXATION_EMPTY ? ANSWER_NO : ANSWER_UNKNOWN;
        breach.cell = split.cell;
        breach.threshold = split.number;
    }
    return try_cases(store, &breach, move, depth);
}

/* The guards of the cells that moved before `move` are known to hold. */
static Answer mend_from(Store *store, size_t move, int depth) {
    for (; move < store->moves.count; move++) {
        Cell *cell = store->moves.items[move].cell;
        FOR_EACH (guard, cell->guards) {
            if (guard_holds(store, cell, guard))
                continue;
            use_layer(store, LAYER_ORDER);
            if (guard->kind != TIE_DIFFERS ||
                !(sidestep(store, cell) || sidestep(store, guard->other)))
                return mend_breach(store, (Breach){cell, *guard, 0}, move, depth);
        }
    }
    return ANSWER_YES;
}

Answer search_model(Store *store) {
    size_t first = 0;
    while (first < store->moves.count && !store->moves.items[first].cell->guards.count)
        first++;
    if (first == store->moves.count)
        return ANSWER_YES;
    store->cases_left = MOST_CASES_PER_QUERY;
    store->skipped_cases = false;
    store->may_split = true;
    Answer answer = mend_from(store, first, 0);
    store->may_split = false;
    return answer == ANSWER_NO && store->skipped_cases ? ANSWER_UNKNOWN : answer;
}
