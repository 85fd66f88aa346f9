/* Splitting alone takes factorial time to see that n variables cannot differ within n - 1 values.
 * This finds variables that must differ pairwise and tries to match each with a value of its own.
 */
#include "solver/path/search.h"

enum { MOST_VARIABLES = 64, MOST_VALUES = 128 };

typedef uint64_t VariableMask;

typedef struct {
    IntVariable *const *variables;
    size_t count;
    Wide base;               /* Values are counted from here. */
    int holder[MOST_VALUES]; /* The variable matched with each value, plus one. */
    bool is_visited[MOST_VALUES];
} Matching;

static VariableMask bit(size_t index) {
    return (VariableMask)1 << index;
}

static VariableMask union_of(const VariableMask sets[], VariableMask chosen) {
    VariableMask all = 0;
    for (; chosen; chosen &= chosen - 1)
        all |= sets[__builtin_ctzll(chosen)];
    return all;
}

/* For each variable, the variables that must have another value. */
static void find_rivals(const IntVariableList *variables, VariableMask rivals[]) {
    VariableMask at_least[MOST_VARIABLES], greater[MOST_VARIABLES] = {0},
                                           unequal[MOST_VARIABLES] = {0};
    VariableMask equal[MOST_VARIABLES] = {0};
    size_t count = variables->count;
    for (size_t i = 0; i < count; i++) {
        at_least[i] = bit(i);
        FOR_EACH (edge, variables->items[i]->edges)
            if (edge->kind == CONSTRAINT_BELOW && edge->offset >= 0) {
                at_least[i] |= bit(edge->other->place);
                greater[i] |= edge->offset > 0 ? bit(edge->other->place) : 0;
            }
        FOR_EACH (watch, variables->items[i]->watches)
            if (watch->kind == CONSTRAINT_DIFFERS && watch->offset == 0)
                unequal[i] |= bit(watch->other->place);
    }
    for (size_t via = 0; via < count; via++)
        for (size_t i = 0; i < count; i++)
            at_least[i] |= at_least[i] & bit(via) ? at_least[via] : 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            equal[i] |= (at_least[i] & bit(j)) && (at_least[j] & bit(i)) ? bit(j) : 0;
    for (size_t i = 0; i < count; i++)
        rivals[i] = union_of(at_least, union_of(greater, at_least[i])) |
                    union_of(equal, union_of(unequal, equal[i]));
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            rivals[j] |= rivals[i] & bit(j) ? bit(i) : 0;
}

static bool find_value(Matching *matching, int index) {
    const ValueSet *set = &matching->variables[index]->set;
    for (Wide value = set->low; value <= set->high; value++) {
        int place = (int)(value - matching->base);
        if (matching->is_visited[place] || !value_set_contains(set, value))
            continue;
        matching->is_visited[place] = true;
        if (!matching->holder[place] || find_value(matching, matching->holder[place] - 1)) {
            matching->holder[place] = index + 1;
            return true;
        }
    }
    return false;
}

/* The candidate with the most rivals among the others. */
static int most_contested(const VariableMask rivals[], VariableMask candidates) {
    int best = 0, best_count = -1;
    for (VariableMask rest = candidates; rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest), count = __builtin_popcountll(rivals[index] & candidates);
        if (count > best_count) {
            best = index;
            best_count = count;
        }
    }
    return best;
}

bool has_too_few_holes(Store *store, IntVariable *seed) {
    if (seed->set.high - seed->set.low >= MOST_VARIABLES ||
        !store_gather(store, seed, CONSTRAINT_DIFFERS, MOST_VARIABLES))
        return false;
    Matching matching = {.variables = store->gathered.items,
                         .count = store->gathered.count,
                         .base = (seed->set.low + seed->set.high - MOST_VALUES) / 2};
    VariableMask rivals[MOST_VARIABLES], candidates = 0;
    find_rivals(&store->gathered, rivals);
    for (size_t i = 0; i < matching.count; i++) {
        const ValueSet *set = &matching.variables[i]->set;
        if (set->low >= matching.base && set->high < matching.base + MOST_VALUES)
            candidates |= bit(i);
    }
    while (candidates) {
        int index = most_contested(rivals, candidates);
        candidates &= rivals[index] & ~bit((size_t)index);
        for (int i = 0; i < MOST_VALUES; i++)
            matching.is_visited[i] = false;
        if (!find_value(&matching, index))
            return true;
    }
    return false;
}
