/* Conditions on one variable narrow its set. The others tie variables into groups, whose counts
 * multiply. A small group is enumerated. A large one is estimated by splitting: a population of
 * inputs meets the conditions one by one, and the shares that survive multiply. */
#include "analyses/sampling/counting.h"

#include "analyses/sampling/input_sets.h"
#include "support/random.h"
#include "support/stop.h"

#include <math.h>
#include <string.h>

enum { MAX_ENUMERATED = 1 << 20, POPULATION = 200, MOVES = 3 };

typedef STACK(uint32_t) Indices;

typedef struct {
    Term term;
    Term narrowing; /* The conjunction of the conditions on it alone. */
    const InputSet *set;
    uint32_t leader; /* An earlier input of its group, or itself. */
    Indices ties;
} Scalar;

typedef struct {
    Term condition;
    Indices inputs;
    uint32_t last; /* The highest of them. */
    bool is_met;   /* By the whole population. */
} Tie;

struct InputCounter {
    Terms *terms;
    InputSets *sets;
    Random random;
    STACK(Scalar) inputs;
    STACK(Tie) ties;
    Indices input_of; /* By variable: 1 + its index, or 0. */
    uint64_t *values; /* By input: those being tried. */
};

InputCounter *input_counter_new(Terms *terms, uint64_t seed) {
    InputCounter *counter = xcalloc(1, sizeof *counter);
    *counter = (InputCounter){
        .terms = terms, .sets = input_sets_new(terms), .random = random_from_seed(~seed)};
    return counter;
}

void input_counter_free(InputCounter *counter) {
    if (!counter)
        return;
    input_sets_free(counter->sets);
    STACK_FREE(counter->inputs);
    STACK_FREE(counter->ties);
    STACK_FREE(counter->input_of);
    free(counter);
}

static uint32_t input_index(InputCounter *counter, Term variable) {
    uint64_t number = term_node(counter->terms, variable)->value;
    while (counter->input_of.count <= number)
        PUSH(counter->input_of, 0);
    if (!counter->input_of.items[number]) {
        uint32_t index = (uint32_t)counter->inputs.count;
        PUSH(counter->inputs, (Scalar){.term = variable,
                                       .narrowing = term_constant(counter->terms, 1, 1),
                                       .leader = index});
        counter->input_of.items[number] = index + 1;
    }
    return counter->input_of.items[number] - 1;
}

static uint32_t group_of(InputCounter *counter, uint32_t index) {
    Scalar *inputs = counter->inputs.items;
    while (inputs[index].leader != index)
        index = inputs[index].leader = inputs[inputs[index].leader].leader;
    return index;
}

static void add_to_tie(void *context, Term variable) {
    InputCounter *counter = context;
    uint32_t index = input_index(counter, variable);
    PUSH(TOP(counter->ties).inputs, index);
}

static void add_condition(InputCounter *counter, Term condition, bool may_narrow) {
    PUSH(counter->ties, (Tie){.condition = condition});
    term_visit_variables(counter->terms, condition, add_to_tie, counter);
    Tie *tie = &TOP(counter->ties);
    if (tie->inputs.count <= may_narrow) {
        FOR_EACH (index, tie->inputs) {
            Scalar *input = &counter->inputs.items[*index];
            input->narrowing = term_binary(counter->terms, OP_AND, input->narrowing, condition);
        }
        STACK_FREE(tie->inputs);
        counter->ties.count--;
        return;
    }
    FOR_EACH (index, tie->inputs) {
        uint32_t a = group_of(counter, *index), b = group_of(counter, tie->inputs.items[0]);
        counter->inputs.items[a > b ? a : b].leader = a > b ? b : a;
        PUSH(counter->inputs.items[*index].ties, (uint32_t)counter->ties.count - 1);
        tie->last = *index > tie->last ? *index : tie->last;
    }
}

static uint64_t tried_value(void *context, Term variable) {
    const InputCounter *counter = context;
    return counter->values[counter->input_of.items[term_node(counter->terms, variable)->value] - 1];
}

static bool holds(InputCounter *counter, const Tie *tie) {
    return term_evaluate(counter->terms, tie->condition, tried_value, counter);
}

static double enumerate(InputCounter *counter, const Indices *group, size_t done) {
    if (done == group->count)
        return 1;
    uint32_t index = group->items[done];
    const Scalar *input = &counter->inputs.items[index];
    double count = 0;
    FOR_EACH (range, input->set->ranges) {
        for (uint64_t i = 0; i <= range_steps(*range); i++) {
            counter->values[index] = range->low + i * range->step;
            bool is_accepted = true;
            FOR_EACH (each, input->ties) {
                const Tie *tie = &counter->ties.items[*each];
                is_accepted = is_accepted && (tie->last != index || holds(counter, tie));
            }
            count += is_accepted ? enumerate(counter, group, done + 1) : 0;
        }
    }
    return count;
}

static uint64_t random_member(Random *random, const InputSet *set) {
    double point = random_fraction(random) * set->size;
    const Range *range = set->ranges.items;
    while (range < &TOP(set->ranges) && (point -= (double)range_steps(*range) + 1) >= 0)
        range++;
    uint64_t bits = random_bits(random), size = range_steps(*range) + 1;
    return range->low + (size ? bits % size : bits) * range->step;
}

/* A step that keeps the population uniform over the inputs that meet the ties so far. */
static void move_input(InputCounter *counter, uint32_t index) {
    const Scalar *input = &counter->inputs.items[index];
    uint64_t before = counter->values[index];
    counter->values[index] = random_member(&counter->random, input->set);
    FOR_EACH (each, input->ties) {
        const Tie *tie = &counter->ties.items[*each];
        if (tie->is_met && !holds(counter, tie)) {
            counter->values[index] = before;
            return;
        }
    }
}

/* If none survives, the tie is taken for an equation that settles its widest input. */
static double surviving_share(InputCounter *counter, Tie *tie, uint64_t *population) {
    size_t size = counter->inputs.count;
    uint32_t survivors = 0;
    double widest = POPULATION;
    for (size_t member = 0; member < POPULATION; member++) {
        counter->values = population + member * size;
        for (size_t move = 0; move < MOVES * tie->inputs.count; move++)
            move_input(counter, tie->inputs.items[move % tie->inputs.count]);
        if (holds(counter, tie))
            memmove(population + survivors++ * size, counter->values, size * sizeof *population);
    }
    tie->is_met = survivors > 0;
    for (size_t member = survivors; survivors && member < POPULATION; member++)
        memcpy(population + member * size,
               population + random_below(&counter->random, survivors) * size,
               size * sizeof *population);
    FOR_EACH (index, tie->inputs)
        widest = fmax(widest, counter->inputs.items[*index].set->size);
    return survivors ? (double)survivors / POPULATION : 1 / widest;
}

static double estimate(InputCounter *counter, const Indices *group, double combinations) {
    size_t size = counter->inputs.count;
    uint64_t *population = xcalloc(POPULATION * size, sizeof *population);
    for (size_t member = 0; member < POPULATION; member++)
        FOR_EACH (index, *group)
            population[member * size + *index] =
                random_member(&counter->random, counter->inputs.items[*index].set);
    FOR_EACH (tie, counter->ties)
        if (group_of(counter, tie->last) == group->items[0] && !stop_reason)
            combinations *= surviving_share(counter, tie, population);
    free(population);
    return fmax(round(combinations), 1);
}

static InputCount count_group(InputCounter *counter, const Indices *group) {
    double combinations = 1;
    FOR_EACH (index, *group)
        combinations *= counter->inputs.items[*index].set->size;
    if (!counter->inputs.items[group->items[0]].ties.count || combinations == 0)
        return (InputCount){combinations, true};
    if (combinations > MAX_ENUMERATED)
        return (InputCount){estimate(counter, group, combinations), false};
    counter->values = xcalloc(counter->inputs.count, sizeof *counter->values);
    InputCount count = {enumerate(counter, group, 0), true};
    free(counter->values);
    return count;
}

static void find_sets(InputCounter *counter) {
    for (size_t i = 0; i < counter->inputs.count; i++) {
        Scalar *input = &counter->inputs.items[i];
        input->set = input_set(counter->sets, input->term, input->narrowing);
        if (!input->set) {
            input->set = input_set(counter->sets, input->term, term_constant(counter->terms, 1, 1));
            add_condition(counter, input->narrowing, false);
        }
    }
}

static void forget_path(InputCounter *counter) {
    FOR_EACH (input, counter->inputs) {
        counter->input_of.items[term_node(counter->terms, input->term)->value] = 0;
        STACK_FREE(input->ties);
    }
    FOR_EACH (tie, counter->ties)
        STACK_FREE(tie->inputs);
    counter->inputs.count = counter->ties.count = 0;
}

InputCount count_inputs(InputCounter *counter, const TermList *conditions,
                        const TermList *variables) {
    FOR_EACH (variable, *variables)
        if (term_node(counter->terms, *variable)->kind == TERM_VARIABLE)
            input_index(counter, *variable);
    FOR_EACH (condition, *conditions)
        add_condition(counter, *condition, true);
    find_sets(counter);
    Indices *groups = xcalloc(counter->inputs.count, sizeof *groups);
    for (uint32_t i = 0; i < counter->inputs.count; i++)
        PUSH(groups[group_of(counter, i)], i);
    InputCount total = {1, true};
    for (size_t i = 0; i < counter->inputs.count; i++) {
        if (groups[i].count && !stop_reason) {
            InputCount count = count_group(counter, &groups[i]);
            total = (InputCount){total.inputs * count.inputs, total.is_exact && count.is_exact};
        }
        STACK_FREE(groups[i]);
    }
    free(groups);
    forget_path(counter);
    return total;
}
