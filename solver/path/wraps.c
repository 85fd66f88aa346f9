/* Over unsigned numbers, `x + 1 <= 3 * (y + 1)` has a case for each way in which its sides wrap. So
 * it bounds nothing, and a search among many such conditions multiplies their cases. But once y is
 * small, often all cases but one end in a conflict. The cases cover the literal, so the one that is
 * left follows from it and is posted for good. That makes x small, and so on along a chain. */
#include "solver/path/wraps.h"

#include "solver/path/lowering.h"
#include "solver/path/search.h"
#include "support/tuning.h"

enum { MOST_WIDE = 1 }; /* With more wide variables, several cases are nearly always left. */

void watch_wraps(Store *store) {
    TOP(store->residuals).too_many_wide = MOST_WIDE + 1;
    remember_count(store, &store->wrapping_count);
    store->wrapping_count++;
    PUSH(store->touched, store->residuals.count - 1);
}

static size_t count_wide(Store *store, Term term) {
    size_t count = 0;
    store_count_assignments(store, term, 0);
    FOR_EACH (each, store->unpinned)
        count += ((*each)->set.high - (*each)->set.low) * tuning.narrow_share >=
                 power_of_two((*each)->width);
    return count;
}

/* Whether fewer of its variables are wide than at the last look. */
static bool is_due(Store *store, size_t index) {
    Residual *residual = &store->residuals.items[index];
    if (residual->is_covered)
        return false;
    size_t wide = count_wide(store, residual->literal.term);
    bool has_fewer = wide < residual->too_many_wide;
    for (; residual->too_many_wide > wide; residual->too_many_wide--)
        push_undo(store, UNDO_WIDE, NULL)->old.index = index;
    return has_fewer;
}

/* Posts the case that the picks from `first_pick` on stand for. */
static bool post_picked(Store *store, Residual *residual, size_t first_pick) {
    store->next_pick = first_pick;
    store->cases_left--;
    store_cover_residual(store, residual);
    return post_literal(store, residual->literal) && post_consequences(store);
}

/* How many cases end in no conflict, or more than 1 if that cannot be told. A case with a quotient
 * of its own could not outlast a search. */
static int count_open_cases(Store *store, Residual *residual) {
    Checkpoint start = store_checkpoint(store);
    size_t first_pick = store->picks.count, touched = store->touched.count,
           quotients = store->quotient_count;
    int open = 0;
    uint64_t tried = 0;
    do {
        bool is_posted = post_picked(store, residual, first_pick);
        bool is_unsure = ++tried > tuning.wrap_cases || store->skipped_cases ||
                         store->quotient_count != quotients ||
                         (!is_posted && store->halt != HALT_CONFLICT);
        open += is_unsure ? 2 : is_posted;
        store_roll_back(store, start);
        store->touched.count = touched;
    } while (open < 2 && advance_picks(store, first_pick));
    store->picks.count = first_pick;
    return open;
}

static bool post_only_case(Store *store, Residual *residual) {
    int open = count_open_cases(store, residual);
    if (open != 1)
        return open || halt(store, HALT_CONFLICT);
    Checkpoint start = store_checkpoint(store);
    size_t first_pick = store->picks.count;
    while (!post_picked(store, residual, first_pick)) {
        store_roll_back(store, start);
        if (!advance_picks(store, first_pick))
            break;
    }
    store->picks.count = first_pick;
    return true;
}

bool post_forced_wraps(Store *store) {
    if (store->is_trying_wraps)
        return true;
    bool may_split = store->may_split, skipped_cases = store->skipped_cases, is_fine = true;
    Halt reason = store->halt;
    store->is_trying_wraps = store->may_split = true;
    while (is_fine && store->touched.count) {
        size_t index = POP(store->touched);
        store->skipped_cases = false;
        is_fine = !is_due(store, index) || post_only_case(store, &store->residuals.items[index]);
    }
    store->touched.count = 0;
    store->is_trying_wraps = false;
    store->may_split = may_split;
    store->skipped_cases = skipped_cases;
    store->halt = is_fine ? reason : HALT_CONFLICT;
    return is_fine;
}
