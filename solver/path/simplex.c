/* The dual simplex method with Bland's rule, in integers that share one denominator.
 * Each row of the tableau gives a quantity that must not be negative, as a constant (column 0) plus
 * multiples of the quantities in the other columns, which are at zero. At first those are the
 * variables' distances from their lower bounds, labelled by the variables' places. A distance is
 * counted in the variable's own steps, so that aligned sizes stay aligned without splitting. */
#include "solver/path/search.h"

#include "solver/path/sums.h"
#include "support/tuning.h"

enum { MOST_VARIABLES = 160, MOST_STEP = 1 << 21 };

typedef struct {
    Store *store;
    size_t width, height;
    Wide denominator;
    int32_t steps[MOST_VARIABLES]; /* By place. */
} Tableau;

/* All members differ by multiples of it. */
static int32_t step_of(const ValueSet *set) {
    Wide step = 1;
    FOR_EACH (stride, set->strides)
        if (stride->length == 1 && stride->period <= MOST_STEP && stride->window.low <= set->low &&
            set->high <= stride->window.high)
            step = MAX(step, stride->period);
    return (int32_t)step;
}

static Wide *row_of(const Tableau *tableau, size_t row) {
    return &tableau->store->tableau.items[row * tableau->width];
}

static size_t *column_label(const Tableau *tableau, size_t column) {
    return &tableau->store->labels.items[column - 1];
}

static size_t *row_label(const Tableau *tableau, size_t row) {
    return &tableau->store->labels.items[tableau->width - 1 + row];
}

/* constant + addends <= 0 */
static void add_row(Tableau *tableau, Wide constant, const Addend *addends, size_t count) {
    Store *store = tableau->store;
    STACK_RESERVE(store->tableau, (tableau->height + 1) * tableau->width);
    size_t label = store->labels.count;
    PUSH(store->labels, label);
    Wide *row = row_of(tableau, tableau->height++);
    for (size_t i = 1; i < tableau->width; i++)
        row[i] = 0;
    row[0] = -constant;
    Wide common = 0;
    for (size_t i = 0; i < count; i++) {
        size_t place = addends[i].variable->place;
        row[0] -= addends[i].factor * addends[i].variable->set.low;
        row[place + 1] = -(Wide)addends[i].factor * tableau->steps[place];
        common = wide_gcd(wide_abs(row[place + 1]), common);
    }
    for (size_t i = 0; common > 1 && i < tableau->width; i++)
        row[i] = floor_div(row[i], common);
}

static void add_division_rows(Tableau *tableau, IntVariable *quotient) {
    if (quotient->division.divisor > INT64_MAX)
        return;
    int64_t divisor = (int64_t)quotient->division.divisor;
    Wide below = quotient->division.truncates && quotient->set.low <= 0 ? divisor - 1 : 0;
    add_row(tableau, quotient->dividend_offset - (divisor - 1),
            (Addend[]){{quotient->dividend, 1}, {quotient, -divisor}}, 2);
    add_row(tableau, -quotient->dividend_offset - below,
            (Addend[]){{quotient->dividend, -1}, {quotient, divisor}}, 2);
}

static void add_rows_of_variable(Tableau *tableau, IntVariable *variable) {
    add_row(tableau, -variable->set.high, &(Addend){variable, 1}, 1);
    FOR_EACH (edge, variable->edges) {
        if (edge->kind == CONSTRAINT_BELOW)
            add_row(tableau, edge->offset, (Addend[]){{variable, 1}, {edge->other, -1}}, 2);
        else if (edge->kind == CONSTRAINT_DIVIDEND)
            add_division_rows(tableau, variable);
    }
    FOR_EACH (watch, variable->watches) {
        if (watch->kind != CONSTRAINT_ROW)
            continue;
        const Sum *row = &tableau->store->rows.items[watch->index];
        if (row->addends[0].variable == variable && sum_range(row).high > 0)
            add_row(tableau, row->constant, row->addends, row->count);
    }
}

/* (a * b - c * d) / divisor, which is exact; false on overflow. */
static bool cross(Wide *a, Wide b, Wide c, Wide d, Wide divisor) {
    Wide left, right;
    if (__builtin_mul_overflow(*a, b, &left) || __builtin_mul_overflow(c, d, &right) ||
        __builtin_sub_overflow(left, right, a))
        return false;
    if (divisor != 1)
        *a /= divisor;
    return -WIDE_INFINITY < *a && *a < WIDE_INFINITY;
}

static bool pivot(Tableau *tableau, size_t leaving, size_t column) {
    Wide *source = row_of(tableau, leaving), element = source[column];
    for (size_t i = 0; i < tableau->height; i++) {
        Wide *row = row_of(tableau, i);
        if (i == leaving || (row[column] == 0 && element == tableau->denominator))
            continue;
        for (size_t j = 0; j < tableau->width; j++)
            if (j != column &&
                !cross(&row[j], element, row[column], source[j], tableau->denominator))
                return false;
    }
    for (size_t j = 0; j < tableau->width; j++)
        source[j] = -source[j];
    source[column] = tableau->denominator;
    tableau->denominator = element;
    size_t label = *row_label(tableau, leaving);
    *row_label(tableau, leaving) = *column_label(tableau, column);
    *column_label(tableau, column) = label;
    return true;
}

static Relaxation make_feasible(Tableau *tableau) {
    for (uint64_t round = 0; round < tuning.simplex_pivots; round++) {
        size_t leaving = SIZE_MAX, column = 0;
        for (size_t i = 0; i < tableau->height; i++)
            if (row_of(tableau, i)[0] < 0 &&
                (leaving == SIZE_MAX || *row_label(tableau, i) < *row_label(tableau, leaving)))
                leaving = i;
        if (leaving == SIZE_MAX)
            return RELAXATION_SOLVED;
        for (size_t j = 1; j < tableau->width; j++)
            if (row_of(tableau, leaving)[j] > 0 &&
                (column == 0 || *column_label(tableau, j) < *column_label(tableau, column)))
                column = j;
        if (column == 0)
            return RELAXATION_EMPTY;
        if (!pivot(tableau, leaving, column))
            break;
    }
    return RELAXATION_TOO_BIG;
}

/* Reads the solution, rounded down. Returns a variable that it does not suit, if there is one.
 * Fractional ones take turns. Otherwise x and y in `x + y == z` could pass the fraction of z back
 * and forth, moving by 1 at each split. */
static IntVariable *read_point(const Tableau *tableau, Wide point[]) {
    const IntVariableList *variables = &tableau->store->gathered;
    for (size_t i = 0; i < variables->count; i++)
        point[i] = variables->items[i]->set.low;
    IntVariable *fractional = NULL;
    for (size_t i = 0; i < tableau->height; i++) {
        size_t place = *row_label(tableau, i);
        if (place >= variables->count)
            continue;
        point[place] +=
            tableau->steps[place] * floor_div(row_of(tableau, i)[0], tableau->denominator);
        if (floor_mod(row_of(tableau, i)[0], tableau->denominator) != 0 &&
            (!fractional || variables->items[place]->split_at < fractional->split_at))
            fractional = variables->items[place];
    }
    if (fractional)
        return fractional;
    FOR_EACH (each, *variables) {
        IntVariable *variable = *each;
        if (!value_set_contains(&variable->set, point[variable->place]))
            return variable;
        if (variable->dividend &&
            point[variable->place] !=
                division_apply(variable->division,
                               point[variable->dividend->place] + variable->dividend_offset))
            return variable;
    }
    return NULL;
}

Relaxation solve_relaxation(Store *store, IntVariable *seed, VariableNote *split) {
    if (!store_gather(store, seed, CONSTRAINT_ROW, MOST_VARIABLES))
        return RELAXATION_TOO_BIG;
    Tableau tableau = {.store = store, .width = store->gathered.count + 1, .denominator = 1};
    store->labels.count = 0;
    for (size_t i = 0; i < store->gathered.count; i++) {
        PUSH(store->labels, i);
        tableau.steps[i] = step_of(&store->gathered.items[i]->set);
    }
    FOR_EACH (variable, store->gathered)
        add_rows_of_variable(&tableau, *variable);
    Relaxation result =
        tableau.height > tuning.simplex_rows ? RELAXATION_TOO_BIG : make_feasible(&tableau);
    if (result != RELAXATION_SOLVED)
        return result;
    Wide point[MOST_VARIABLES];
    IntVariable *unsuited = read_point(&tableau, point);
    if (unsuited) {
        unsuited->split_at = store->stamp;
        *split = (VariableNote){MIN(point[unsuited->place], unsuited->set.high - 1), unsuited};
        return RELAXATION_SPLIT;
    }
    FOR_EACH (variable, store->gathered)
        if ((*variable)->value != point[(*variable)->place])
            move_variable(store, *variable, point[(*variable)->place]);
    return RELAXATION_SOLVED;
}
