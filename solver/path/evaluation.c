/* Evaluating a term takes nanoseconds, whatever its operators. So where the variables have few
 * values between them, all are tried, which decides the question. Elsewhere a local search looks
 * for a model: it takes a broken literal, tries many values for one of its variables, and keeps the
 * one that breaks the fewest literals. A key that hashes to a given bucket is found at once that
 * way. A yes is an assignment that was evaluated, and a search that fails proves nothing. */
#include "solver/path/evaluation.h"

#include "support/stop.h"
#include "support/tuning.h"

static const VariableSet ALL = ~(VariableSet)0;

static uint64_t bits_of_number(const IntVariable *variable, Wide number) {
    return (uint64_t)number & width_mask(variable->width);
}

static Wide count_points(const Lanes *lanes, VariableSet variables) {
    Wide count = 1;
    FOR_EACH_MEMBER (i, lanes, variables)
        count = MIN(count * (lanes->variables[i]->set.high - lanes->variables[i]->set.low + 1),
                    power_of_two(40));
    return count;
}

static bool is_in_sets(const Lanes *lanes, const uint64_t values[]) {
    for (size_t i = 0; i < lanes->variable_count; i++)
        if (!value_set_contains(&lanes->variables[i]->set,
                                variable_reading(lanes->variables[i], values[i])))
            return false;
    return true;
}

/* Whether some assignment satisfies the literals that speak only of these variables. */
static Answer try_all(Lanes *lanes, VariableSet variables, uint64_t values[]) {
    size_t period = 1, periods[MAX_LANE_VARIABLES];
    FOR_EACH_MEMBER (i, lanes, variables) {
        periods[i] = period;
        period *= (size_t)count_points(lanes, variable_set(i));
    }
    for (size_t first = 0; first < period; first += LANES) {
        FOR_EACH_MEMBER (i, lanes, variables) {
            const IntVariable *variable = lanes->variables[i];
            size_t count = (size_t)(variable->set.high - variable->set.low) + 1;
            size_t digit = first / periods[i] % count, left = periods[i] - first % periods[i];
            uint64_t *input = lanes_input(lanes, i);
            for (size_t lane = 0; lane < LANES; lane++) {
                input[lane] = bits_of_number(variable, variable->set.low + digit);
                if (--left == 0) {
                    left = periods[i];
                    digit = digit + 1 == count ? 0 : digit + 1;
                }
            }
        }
        uint32_t broken[LANES];
        lanes_evaluate(lanes, variables | ~lanes->unpinned, broken);
        for (size_t lane = 0; lane < LANES; lane++) {
            if (broken[lane])
                continue;
            lanes_read(lanes, lane, values);
            if (is_in_sets(lanes, values))
                return ANSWER_YES;
        }
        if (stop_reason)
            return ANSWER_UNKNOWN;
    }
    return ANSWER_NO;
}

typedef struct {
    Lanes *lanes;
    uint64_t *values;
    uint64_t random; /* It starts the same for each question, so that runs repeat. */
} Climb;

static uint64_t draw(Climb *climb) {
    climb->random = climb->random * 6364136223846793005U + 1442695040888963407U;
    uint64_t bits = (climb->random ^ climb->random >> 32) * 0x9e3779b97f4a7c15;
    return bits ^ bits >> 29;
}

static uint64_t draw_of_any_size(Climb *climb) {
    uint64_t bits = draw(climb);
    return bits >> draw(climb) % 64;
}

/* A member of the variable's set at or after `number`, going round. */
static uint64_t member_from(const IntVariable *variable, Wide number) {
    const ValueSet *set = &variable->set;
    if (number < set->low || number > set->high)
        number = set->low + floor_mod(number - set->low, set->high - set->low + 1);
    number = value_set_seek(set, number, UPWARD);
    return bits_of_number(variable, number <= set->high ? number : set->low);
}

static uint64_t draw_value(Climb *climb, size_t index, size_t lane) {
    const IntVariable *variable = climb->lanes->variables[index];
    uint64_t bits = climb->values[index];
    if (lane % 4 == 0)
        bits = draw(climb);
    else if (lane % 4 == 1)
        bits = draw_of_any_size(climb);
    else if (lane % 16 == 2)
        bits = climb->values[draw(climb) % climb->lanes->variable_count];
    else if (lane % 4 == 2)
        bits ^= draw_of_any_size(climb) << draw(climb) % variable->width;
    else
        bits += (lane & 4 ? 1 : UINT64_MAX) * (draw_of_any_size(climb) >> 48);
    return member_from(variable, variable_reading(variable, bits & width_mask(variable->width)));
}

static bool is_equation(const Lanes *lanes, size_t literal) {
    const TermNode *node = term_node(lanes->store->terms, lanes_root(lanes, literal)->term);
    WrappedInterval allowed = lanes->literals->items[literal].allowed;
    return node->kind == TERM_BINARY && node->op == OP_EQ && allowed.low == 1 && allowed.span == 0;
}

static bool is_single(VariableSet set) {
    return set && !(set & (set - 1));
}

/* With the variable, those that equations which hold in `lane` tie to it. */
static VariableSet equal_variables(const Lanes *lanes, size_t variable, size_t lane) {
    VariableSet group = variable_set(variable);
    for (VariableSet before = 0; before != group;) {
        before = group;
        for (size_t i = 0; i < lanes->roots.count; i++) {
            VariableSet pair = lanes_root(lanes, i)->variables;
            if (pair & group && is_single(pair & (pair - 1)) && is_equation(lanes, i) &&
                lanes_hold(lanes, i, lane))
                group |= pair;
        }
    }
    return group;
}

/* A variable of a literal that is broken in `lane`, or SIZE_MAX if that has none left. */
static size_t draw_culprit(Climb *climb, size_t lane) {
    const Lanes *lanes = climb->lanes;
    size_t literal = 0, culprit = SIZE_MAX;
    for (size_t i = 0, seen = 0; i < lanes->roots.count; i++)
        if (!lanes_hold(lanes, i, lane) && draw(climb) % ++seen == 0)
            literal = i;
    size_t seen = 0;
    FOR_EACH_MEMBER (i, lanes, lanes_root(lanes, literal)->variables & lanes->unpinned)
        if (draw(climb) % ++seen == 0)
            culprit = i;
    return culprit;
}

/* Lane 0 keeps the present values. All of the group flip the same bits, which keeps equations. */
static void vary(Climb *climb, size_t leader, VariableSet group) {
    Lanes *lanes = climb->lanes;
    for (size_t lane = 1; lane < LANES; lane++) {
        uint64_t flipped = draw_value(climb, leader, lane) ^ climb->values[leader];
        FOR_EACH_MEMBER (i, lanes, group) {
            const IntVariable *variable = lanes->variables[i];
            uint64_t bits = (climb->values[i] ^ flipped) & width_mask(variable->width);
            lanes_input(lanes, i)[lane] = member_from(variable, variable_reading(variable, bits));
        }
        lanes->work += 8;
    }
}

static uint32_t start_at(Climb *climb, const uint64_t values[]) {
    Lanes *lanes = climb->lanes;
    uint32_t broken[LANES];
    for (size_t i = 0; i < lanes->variable_count; i++)
        climb->values[i] =
            member_from(lanes->variables[i], variable_reading(lanes->variables[i], values[i]));
    lanes_spread(lanes, climb->values, ALL);
    lanes_evaluate(lanes, ALL, broken);
    return broken[0];
}

static bool climb_from(Climb *climb, const uint64_t start[], uint64_t work) {
    Lanes *lanes = climb->lanes;
    uint32_t broken[LANES] = {start_at(climb, start)};
    size_t best = 0;
    for (uint64_t end = lanes->work + work; broken[best] && lanes->work < end && !stop_reason;) {
        size_t culprit = draw_culprit(climb, best);
        if (culprit == SIZE_MAX)
            return false;
        VariableSet group =
            draw(climb) % 4 ? equal_variables(lanes, culprit, best) : variable_set(culprit);
        vary(climb, culprit, group);
        lanes_evaluate(lanes, ALL, broken);
        /* Now and then it leaves the present values even for worse ones. */
        best = draw(climb) % 16 == 0;
        for (size_t i = 0, first = draw(climb) % LANES; i < LANES; i++) {
            size_t lane = (first + i) % LANES;
            best = lane && broken[lane] <= broken[best] ? lane : best;
        }
        lanes_read(lanes, best, climb->values);
        lanes_spread(lanes, climb->values, group);
    }
    return !broken[best];
}

/* One side of an equation, and how to draw again the variables that gave it. */
typedef struct {
    uint64_t value, random;
} Sample;

static void draw_side(Climb *climb, VariableSet side, size_t lane) {
    FOR_EACH_MEMBER (i, climb->lanes, side)
        lanes_input(climb->lanes, i)[lane] = member_from(climb->lanes->variables[i], draw(climb));
}

static int compare_samples(const void *a, const void *b) {
    uint64_t x = ((const Sample *)a)->value, y = ((const Sample *)b)->value;
    return (x > y) - (x < y);
}

typedef STACK(Sample) SampleList;

/* Values of a term, ascending, where the literals hold that speak only of its variables. */
static SampleList sample_side(Climb *climb, const LaneStep *side) {
    SampleList samples = {0};
    for (uint64_t drawn = 0; drawn < tuning.collision_samples && !stop_reason; drawn += LANES) {
        uint64_t randoms[LANES];
        uint32_t broken[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            randoms[lane] = climb->random;
            draw_side(climb, side->variables, lane);
        }
        lanes_evaluate(climb->lanes, side->variables, broken);
        for (size_t lane = 0; lane < LANES; lane++)
            if (!broken[lane])
                PUSH(samples, (Sample){side->values[lane], randoms[lane]});
    }
    if (samples.count)
        qsort(samples.items, samples.count, sizeof(Sample), compare_samples);
    return samples;
}

/* Two whole hashes of 32 bits are equal once in 2^32 tries. But among 2^17 values of each there are
 * 2^34 pairs, and sorting finds the equal ones. */
static bool collide(Climb *climb, const uint64_t start[], size_t equation) {
    Lanes *lanes = climb->lanes;
    const LaneStep *sides[] = {&lanes->steps.items[lanes_root(lanes, equation)->a],
                               &lanes->steps.items[lanes_root(lanes, equation)->b]};
    const TermNode *node = term_node(lanes->store->terms, sides[0]->term);
    if (!(node->traits & TRAIT_HASHES) || node->most - node->least > UINT32_MAX ||
        !sides[1]->variables || sides[0]->variables & sides[1]->variables)
        return false;
    SampleList left = sample_side(climb, sides[0]), right = sample_side(climb, sides[1]);
    bool is_found = false;
    uint64_t tries = tuning.collision_tries;
    for (size_t i = 0, j = 0; i < left.count && j < right.count && tries && !is_found;) {
        if (left.items[i].value != right.items[j].value) {
            ++*(left.items[i].value < right.items[j].value ? &i : &j);
            continue;
        }
        uint64_t values[MAX_LANE_VARIABLES];
        lanes_spread(lanes, start, ALL);
        climb->random = left.items[i++].random;
        draw_side(climb, sides[0]->variables, 0);
        climb->random = right.items[j++].random;
        draw_side(climb, sides[1]->variables, 0);
        lanes_read(lanes, 0, values);
        /* The other variables must fit themselves to these. */
        VariableSet unpinned = lanes->unpinned;
        lanes->unpinned &= ~lanes_root(lanes, equation)->variables;
        is_found = climb_from(climb, values, tuning.hash_search_work / tuning.collision_tries);
        lanes->unpinned = unpinned;
        tries--;
    }
    STACK_FREE(left);
    STACK_FREE(right);
    return is_found;
}

static bool has_hashes(const Lanes *lanes) {
    FOR_EACH (literal, *lanes->literals)
        if (term_node(lanes->store->terms, literal->term)->traits & TRAIT_HASHES)
            return true;
    return false;
}

static bool search_hashes(Climb *climb, const uint64_t model[], const uint64_t guess[],
                          Effort effort) {
    if (climb_from(climb, guess, tuning.hash_search_work / 2) ||
        climb_from(climb, model, tuning.hash_search_work / 2))
        return true;
    for (size_t i = 0; effort == EFFORT_ANY && i < climb->lanes->roots.count; i++)
        if (is_equation(climb->lanes, i) && collide(climb, guess, i))
            return true;
    return false;
}

static Answer try_all_within(Lanes *lanes, const uint64_t model[], uint64_t work,
                             uint64_t values[]) {
    Wide limit = work / (lanes->steps.count + lanes->roots.count);
    lanes_spread(lanes, model, ALL);
    if (count_points(lanes, lanes->unpinned) <= limit)
        return try_all(lanes, lanes->unpinned, values);
    /* The question's own variables may leave it no chance, whatever the others are. */
    VariableSet own = lanes_root(lanes, lanes->roots.count - 1)->variables & lanes->unpinned;
    return count_points(lanes, own) <= limit && try_all(lanes, own, values) == ANSWER_NO
               ? ANSWER_NO
               : ANSWER_UNKNOWN;
}

Answer evaluation_check(Lanes *lanes, const uint64_t guess[], Effort effort, uint64_t values[]) {
    uint64_t model[MAX_LANE_VARIABLES];
    lanes_read(lanes, 0, model);
    guess = guess ? guess : model;
    Climb climb = {lanes, values, 0};
    if (climb_from(&climb, model, tuning.search_work) ||
        (guess != model && climb_from(&climb, guess, tuning.search_work)))
        return ANSWER_YES;
    if (effort == EFFORT_BRIEF)
        return ANSWER_UNKNOWN;
    Answer answer = try_all_within(
        lanes, model, lanes->is_nonlinear ? tuning.nonlinear_trial_work : tuning.trial_work,
        values);
    return answer == ANSWER_UNKNOWN && has_hashes(lanes) &&
                   search_hashes(&climb, model, guess, effort)
               ? ANSWER_YES
               : answer;
}
