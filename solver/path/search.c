/* Watches are not propagated, only checked against the model. When it breaks one, say x != y, a
 * single variable steps aside if it has room. If not, the watch is split into cases (x < y, x > y),
 * each of which is posted, mended in turn and undone. The cases cover the watch, so a conflict in
 * all of them is a proof. A split that tried only a sample turns that no into an unknown. */
#include "solver/path/search.h"

#include "solver/path/lowering.h"
#include "solver/path/wraps.h"
#include "support/stop.h"
#include "support/ticks.h"
#include "support/tuning.h"

enum { MOST_FUTILITY = 8, MANY_CASES = 16 /* Past these, a stall is put down to solving. */ };

/* A broken watch, and for a row where to split. */
typedef struct {
    IntVariable *variable;
    Constraint watch;
    Wide threshold;
} Breach;

static Answer mend_from(Store *store, size_t move, int depth);

static bool watch_holds(Store *store, const IntVariable *variable, const Constraint *watch) {
    if (watch->kind == CONSTRAINT_DIFFERS)
        return variable->value + watch->offset != watch->other->value;
    if (watch->kind == CONSTRAINT_ROW)
        return sum_value(&store->rows.items[watch->index]) <= 0;
    const Residual *residual = &store->residuals.items[watch->index];
    return residual->is_covered || store_satisfies(store, residual->literal);
}

bool moved_watches_hold(Store *store) {
    FOR_EACH (move, store->moves)
        FOR_EACH (watch, move->variable->watches)
            if (!watch_holds(store, move->variable, watch))
                return false;
    return true;
}

static bool collides(const IntVariable *variable, Wide value) {
    FOR_EACH (watch, variable->watches)
        if (value + watch->offset == watch->other->value)
            return true;
    return false;
}

static bool step_aside(Store *store, IntVariable *variable, Interval room, Wide from,
                       Direction direction) {
    for (Wide value = from; room.low <= value && value <= room.high; value += direction) {
        value = value_set_seek(&variable->set, value, direction);
        if (value < room.low || value > room.high)
            break;
        if (!collides(variable, value)) {
            move_variable(store, variable, value);
            return true;
        }
    }
    return false;
}

/* Moves one variable alone to a value that differs from all that it should, if there is room. */
static bool sidestep(Store *store, IntVariable *variable) {
    Interval room = {variable->set.low, variable->set.high};
    FOR_EACH (edge, variable->edges) {
        if (edge->kind == CONSTRAINT_BELOW)
            room.high = MIN(room.high, edge->other->value - edge->offset);
        else if (edge->kind == CONSTRAINT_ABOVE)
            room.low = MAX(room.low, edge->other->value - edge->offset);
        else
            return false;
    }
    Wide highest_taken = variable->value;
    FOR_EACH (watch, variable->watches) {
        if (watch->kind != CONSTRAINT_DIFFERS)
            return false;
        highest_taken = MAX(highest_taken, watch->other->value - watch->offset);
    }
    return step_aside(store, variable, room, highest_taken + 1, UPWARD) ||
           step_aside(store, variable, room, variable->value - 1, DOWNWARD) ||
           step_aside(store, variable, room, variable->value + 1, UPWARD);
}

/* With all its variables but one pinned, a literal such as `h == l + 1` may need no cases after
 * all. The facts are no help, as one of them is the literal. Returns false on a conflict. */
static bool post_again(Store *store, Residual *residual) {
    Term term = residual->literal.term;
    if (residual->is_covered || !store->relates_variables ||
        term_node(store->terms, term)->size > 2 * tuning.small_term)
        return true;
    store_count_assignments(store, term, 0);
    if (store->unpinned.count > 1)
        return true;
    Checkpoint start = store_checkpoint(store);
    bool may_split = store->may_split, keeps_signedness = store->keeps_signedness;
    size_t usable_facts = store->usable_facts;
    store->may_split = false;
    store->keeps_signedness = true;
    store->usable_facts = 0;
    bool is_posted = post_literal(store, residual->literal);
    store->may_split = may_split;
    store->keeps_signedness = keeps_signedness;
    store->usable_facts = usable_facts;
    if (is_posted) {
        store_cover_residual(store, residual);
    } else if (store->halt == HALT_CONFLICT) {
        return false;
    } else if (store->halt == HALT_GAVE_UP) {
        store_roll_back(store, start);
    }
    store->halt = HALT_NONE;
    return true;
}

bool post_consequences(Store *store) {
    uint64_t visits_left = tuning.row_visits;
    while (store->narrowed.count) {
        IntVariable *variable = POP(store->narrowed);
        FOR_EACH (watch, variable->watches) {
            if (watch->kind == CONSTRAINT_RESIDUAL &&
                store->residuals.items[watch->index].too_many_wide)
                PUSH(store->touched, watch->index);
            if (watch->kind == CONSTRAINT_DIFFERS && is_pinned(variable)) {
                use_layer(store, LAYER_ORDER);
                if (!post_differs(store, variable, watch->offset, watch->other))
                    return false;
            } else if (watch->kind == CONSTRAINT_RESIDUAL && is_pinned(variable)) {
                if (!post_again(store, &store->residuals.items[watch->index]))
                    return false;
            } else if (watch->kind == CONSTRAINT_ROW && visits_left) {
                visits_left--;
                if (!revisit_row(store, &store->rows.items[watch->index], is_pinned(variable)))
                    return false;
            }
        }
    }
    return !store->touched.count || post_forced_wraps(store);
}

static bool post_residual(Store *store, Literal literal) {
    if (store_count_assignments(store, literal.term, tuning.few_assignments) >
        tuning.few_assignments)
        return post_literal(store, literal);
    return pick_unpinned(store) && (store_satisfies(store, literal) || halt(store, HALT_CONFLICT));
}

static bool post_case(Store *store, const Breach *breach) {
    const Constraint *watch = &breach->watch;
    if (watch->kind == CONSTRAINT_RESIDUAL) {
        Residual *residual = &store->residuals.items[watch->index];
        store_cover_residual(store, residual);
        return post_residual(store, residual->literal);
    }
    bool is_above;
    if (!pick_side(store, false, &is_above))
        return false;
    if (watch->kind == CONSTRAINT_ROW)
        return is_above ? post_at_least(store, breach->variable, breach->threshold + 1)
                        : post_at_most(store, breach->variable, breach->threshold);
    return is_above ? post_below(store, watch->other, 1 - watch->offset, breach->variable)
                    : post_below(store, breach->variable, watch->offset + 1, watch->other);
}

/* Lowering a large term once for each case soon costs more than a decision diagram. Where those do
 * not help, cases count for less, unless they have not helped either. */
static int cost_of_case(const Store *store, const Constraint *watch) {
    if (watch->kind != CONSTRAINT_RESIDUAL || !store->relates_variables)
        return 1;
    const TermNode *node =
        term_node(store->terms, store->residuals.items[watch->index].literal.term);
    if (!(node->traits & TRAIT_TWIDDLES) && node->size < UINT8_MAX)
        return 1;
    uint64_t cost = tuning.twiddling_cost * node->size / UINT8_MAX + tuning.twiddling_cost / 4;
    return 1 + (int)(store->is_slicer_slow ? cost >> (MOST_FUTILITY - store->futility) : cost);
}

static Answer try_cases(Store *store, const Breach *breach, size_t move, int depth) {
    Checkpoint start = store_checkpoint(store);
    size_t first_pick = store->picks.count;
    Answer answer;
    do {
        store->next_pick = first_pick;
        store->cases_left -= cost_of_case(store, &breach->watch);
        if (store->cases_left + MANY_CASES < (int)tuning.cases_per_query && !ticks.is_in_solver)
            ticks.is_in_solver = true;
        if (store->cases_left < 0 || stop_reason) {
            answer = ANSWER_UNKNOWN;
        } else if (post_case(store, breach) && post_consequences(store)) {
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
    if (depth > (int)tuning.nested_cases)
        return ANSWER_UNKNOWN;
    use_layer(store, breach.watch.kind == CONSTRAINT_DIFFERS ? LAYER_ORDER : LAYER_CASES);
    /* Most searches end within a split or two, sooner than counting would. */
    if (breach.watch.kind == CONSTRAINT_DIFFERS && depth > 1 &&
        has_too_few_holes(store, breach.variable))
        return ANSWER_NO;
    if (breach.watch.kind == CONSTRAINT_ROW) {
        VariableNote split;
        Relaxation relaxation = solve_relaxation(store, breach.variable, &split);
        if (relaxation == RELAXATION_SOLVED)
            return mend_from(store, move, depth + 1);
        if (relaxation != RELAXATION_SPLIT)
            return relaxation == RELAXATION_EMPTY ? ANSWER_NO : ANSWER_UNKNOWN;
        breach.variable = split.variable;
        breach.threshold = split.number;
    }
    return try_cases(store, &breach, move, depth);
}

/* The watches of the variables that moved before `move` are known to hold. */
static Answer mend_from(Store *store, size_t move, int depth) {
    for (; move < store->moves.count; move++) {
        IntVariable *variable = store->moves.items[move].variable;
        FOR_EACH (watch, variable->watches) {
            if (watch_holds(store, variable, watch))
                continue;
            use_layer(store, LAYER_ORDER);
            if (watch->kind != CONSTRAINT_DIFFERS ||
                !(sidestep(store, variable) || sidestep(store, watch->other)))
                return mend_breach(store, (Breach){variable, *watch, 0}, move, depth);
        }
    }
    return ANSWER_YES;
}

Answer search_model(Store *store) {
    size_t first = 0;
    while (first < store->moves.count && !store->moves.items[first].variable->watches.count)
        first++;
    if (first == store->moves.count)
        return ANSWER_YES;
    store->cases_left = (int)tuning.cases_per_query;
    store->skipped_cases = false;
    store->may_split = true;
    Answer answer = mend_from(store, first, 0);
    store->may_split = false;
    if (answer == ANSWER_UNKNOWN && store->is_slicer_slow)
        store->futility = MIN(store->futility + 2, MOST_FUTILITY);
    else if (answer != ANSWER_UNKNOWN && store->futility &&
             store->cases_left < (int)tuning.cases_per_query / 2)
        store->futility--;
    return answer == ANSWER_NO && store->skipped_cases ? ANSWER_UNKNOWN : answer;
}
