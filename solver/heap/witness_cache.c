#include "solver/heap/witness_cache.h"

static void free_owned(WitnessCache *cache, size_t first) {
    while (cache->owned.count > first)
        free(POP(cache->owned));
}

static void start_over(WitnessCache *cache, bool is_complete) {
    const Input *input = cache->input;
    free_owned(cache, 0);
    cache->matches.count = cache->levels.count = cache->readings.count = 0;
    STACK_RESERVE(cache->matches, 1); /* Levels point into it even while it is empty. */
    PUSH(cache->levels, (Level){.log_size = input->root_size,
                                .met_count = input->root_met_count,
                                .is_complete = is_complete,
                                .read_slot = NO_SLOT});
}

void witness_cache_init(WitnessCache *cache, const HeapContext *context, const Input *input,
                        bool is_exact) {
    *cache = (WitnessCache){.input = input, .is_exact = is_exact};
    witness_check_init(&cache->check, context, input);
    start_over(cache, false);
}

void witness_cache_forget(WitnessCache *cache) {
    start_over(cache, false);
}

void witness_cache_free(WitnessCache *cache) {
    witness_check_free(&cache->check);
    arena_free(&cache->owned);
    STACK_FREE(cache->levels);
    STACK_FREE(cache->matches);
    STACK_FREE(cache->readings);
}

void witness_cache_add(WitnessCache *cache, Witness *witness) {
    arena_adopt(&cache->owned, witness);
    Match *match = match_new(witness, cache->input, TOP(cache->levels).met_count);
    PUSH(cache->matches, arena_adopt(&cache->owned, match));
}

void witness_cache_adopt_index(WitnessCache *cache, Witness **witnesses, size_t count) {
    start_over(cache, true);
    for (size_t i = 0; i < count; i++)
        witness_cache_add(cache, witnesses[i]);
}

/* A pass over an index waits mostly for memory: for a match, then its witness, then the slot's
 * value or, for NO_SLOT, the conditions. */
static inline __attribute__((always_inline)) void
prefetch_after(const Input *input, Match *const *match, Match *const *end, uint32_t slot) {
    enum { AHEAD = 4, LINE = 64, WITNESS_LINES = 4 };
    if (end - match <= 3 * AHEAD)
        return;
    for (size_t at = 0; at < sizeof(Match) + input->met.count * sizeof(uint16_t) + LINE; at += LINE)
        __builtin_prefetch((const char *)match[3 * AHEAD] + at);
    for (size_t line = 0; line < WITNESS_LINES; line++)
        __builtin_prefetch((const char *)match[2 * AHEAD]->witness + line * LINE);
    const Witness *next = match[AHEAD]->witness;
    if (slot == NO_SLOT)
        __builtin_prefetch(next->literals);
    else
        __builtin_prefetch(
            witness_place(next, input->layout, match_slot(match[AHEAD], input, slot)));
}

/* The input's name for where the witness points a link, when it had met so many objects. */
static Address translate(const Input *input, size_t met_count, const Match *match, Address value) {
    const Layout *layout = input->layout;
    uint32_t counterpart = layout_object_at(layout, value);
    if (counterpart == NO_OBJECT)
        return value;
    size_t position = match_position(match, met_count, counterpart);
    if (position < met_count)
        return layout_move(layout, value, input->met.items[position]);
    uint32_t shape = layout->objects.items[counterpart].shape_index,
             first = layout->first_object[shape], fresh = first + input->met_count[shape];
    while (fresh > first && input->position[fresh - 1] >= met_count)
        fresh--;
    return layout_move(layout, value, fresh);
}

/* Stands for the value of a link that a witness leaves open. A marker can have these bits too. */
static const Address OPEN_LINK = UINT64_MAX;

static Address proposal_of(const Input *input, size_t met_count, const Match *match,
                           uint32_t slot) {
    Value value = match_value(match, input, slot);
    return value.kind == VALUE_LINK ? OPEN_LINK : translate(input, met_count, match, value.bits);
}

static bool is_left_open(const Input *input, const Match *match, uint32_t slot, Address proposal) {
    return proposal == OPEN_LINK && match_value(match, input, slot).kind == VALUE_LINK;
}

static void ask_about(WitnessCache *cache, uint32_t slot, Term condition) {
    Level *level = &TOP(cache->levels);
    if (level->read_slot != slot || level->read_condition != condition)
        cache->readings.count = level->first_reading;
    level->read_slot = slot;
    level->read_condition = condition;
    STACK_RESERVE(cache->readings, level->first_reading + witness_cache_size(cache));
}

static void read_match(WitnessCache *cache, const Level *level, size_t index, size_t end) {
    Match **matches = cache->matches.items;
    prefetch_after(cache->input, matches + index, matches + end, level->read_slot);
    cache->readings.items[cache->readings.count++] =
        level->read_condition
            ? witness_check_by_form(&cache->check, matches[index], level->read_condition)
            : proposal_of(cache->input, level->met_count, matches[index], level->read_slot);
}

/* A proposal, or an Answer by form. The level's matches, up to `end`, must be read in order. */
static inline uint64_t reading_of(WitnessCache *cache, const Level *level, size_t index,
                                  size_t end) {
    size_t place = level->first_reading + index - level->first;
    if (place == cache->readings.count)
        read_match(cache, level, index, end);
    return cache->readings.items[place];
}

/* Asks about the condition or its negation. Returns the reading of a match that rules it out. */
static Answer ask_about_condition(WitnessCache *cache, Term condition) {
    const TermNode *node = term_node(cache->input->layout->terms, condition);
    bool is_negation = node->kind == TERM_NOT;
    ask_about(cache, NO_SLOT, is_negation ? node->a : condition);
    return is_negation ? ANSWER_YES : ANSWER_NO;
}

static void follow_open_link(WitnessCache *cache, Level *next, Match *match, const Record *record) {
    size_t first = cache->matches.count, met_count = TOP(cache->levels).met_count;
    uint32_t object = layout_object_at(cache->input->layout, record->value);
    bool is_unsure = false;
    if (object == NO_OBJECT || (match_open_link(match, cache->input, met_count, record->slot,
                                                object, &cache->matches, &is_unsure) &&
                                cache->matches.count == first)) {
        PUSH(cache->matches, match);
        return;
    }
    for (size_t i = first; i < cache->matches.count; i++)
        arena_adopt(&cache->owned, cache->matches.items[i]);
    next->is_complete &= !is_unsure;
}

/* Appends the matches that allow a binding. */
static void follow_binding(WitnessCache *cache, Level *next, const Record *record) {
    const Level *level = &TOP(cache->levels);
    const Input *input = cache->input;
    ask_about(cache, record->slot, 0);
    for (size_t i = level->first; i < next->start; i++) {
        Match *match = cache->matches.items[i];
        Address proposal = reading_of(cache, level, i, next->start);
        if (is_left_open(input, match, record->slot, proposal)) {
            follow_open_link(cache, next, match, record);
        } else if (proposal == record->value) {
            if (record->meets) {
                prefetch_after(input, cache->matches.items + i, cache->matches.items + next->start,
                               record->slot);
                match->counterparts[level->met_count] = (uint16_t)layout_object_at(
                    input->layout, match_value(match, input, record->slot).bits);
            }
            PUSH(cache->matches, match);
        }
    }
    next->met_count += record->meets;
}

/* Those that fail only on a closer look stay, and are found out when one is needed. */
static void follow_condition(WitnessCache *cache, const Level *next, Term condition) {
    const Level *level = &TOP(cache->levels);
    Answer against = ask_about_condition(cache, condition);
    for (size_t i = level->first; i < next->start; i++) {
        Match *match = cache->matches.items[i];
        if (reading_of(cache, level, i, next->start) != against &&
            !match_is_refuted(match, cache->input))
            PUSH(cache->matches, match);
    }
}

static void push_level(WitnessCache *cache, const Record *record) {
    const Level *level = &TOP(cache->levels);
    size_t count = witness_cache_size(cache);
    Level next = {.log_size = (size_t)(record - cache->input->log.items) + 1,
                  .serial = record->serial,
                  .met_count = level->met_count,
                  .first = cache->matches.count,
                  .start = cache->matches.count,
                  .first_owned = cache->owned.count,
                  .is_complete = level->is_complete,
                  .read_slot = NO_SLOT};
    if (record->kind == RECORD_BIND)
        follow_binding(cache, &next, record);
    else
        follow_condition(cache, &next, (Term)record->value);
    if (cache->matches.count == next.start + count && cache->owned.count == next.first_owned) {
        cache->matches.count = next.start;
        next.first = level->first;
        ask_about(cache, NO_SLOT, 0);
    }
    next.first_reading = cache->readings.count;
    PUSH(cache->levels, next);
}

void witness_cache_catch_up(WitnessCache *cache) {
    const Input *input = cache->input;
    while (cache->levels.count > 1) {
        const Level *level = &TOP(cache->levels);
        if (level->log_size <= input->log.count &&
            input->log.items[level->log_size - 1].serial == level->serial)
            break;
        cache->matches.count = level->start;
        cache->readings.count = level->first_reading;
        free_owned(cache, level->first_owned);
        cache->levels.count--;
    }
    for (size_t at = TOP(cache->levels).log_size; at < input->log.count; at++) {
        const Record *record = &input->log.items[at];
        if (record->kind == RECORD_BIND || (cache->is_exact && record->kind == RECORD_CONDITION))
            push_level(cache, record);
    }
}

Answer witness_cache_check(WitnessCache *cache, Term extra) {
    const Level *level = &TOP(cache->levels);
    Answer otherwise = level->is_complete ? ANSWER_NO : ANSWER_UNKNOWN;
    Answer against = extra ? ask_about_condition(cache, extra) : ANSWER_UNKNOWN;
    for (size_t i = level->first; i < cache->matches.count; i++) {
        Match *match = cache->matches.items[i];
        if ((extra && reading_of(cache, level, i, cache->matches.count) == against) ||
            match_is_refuted(match, cache->input))
            continue;
        Answer answer = witness_check_by_solving(&cache->check, match, extra);
        if (answer == ANSWER_YES)
            return answer;
        if (answer == ANSWER_UNKNOWN)
            otherwise = answer;
    }
    return otherwise;
}

/* The reading of all matches, if they agree, are all valid completions, and it is not `vague`. */
static uint64_t agreed_reading(WitnessCache *cache, uint64_t vague) {
    const Level *level = &TOP(cache->levels);
    size_t end = cache->matches.count;
    if (!level->is_complete || level->first == end)
        return vague;
    uint64_t agreed = reading_of(cache, level, level->first, end);
    for (size_t i = level->first + 1; agreed != vague && i < end; i++)
        if (reading_of(cache, level, i, end) != agreed)
            return vague;
    return agreed;
}

Answer witness_cache_agreed_side(WitnessCache *cache, Term condition) {
    Answer against = ask_about_condition(cache, condition);
    uint64_t agreed = agreed_reading(cache, ANSWER_UNKNOWN);
    if (agreed == ANSWER_UNKNOWN)
        return ANSWER_UNKNOWN;
    return agreed == against ? ANSWER_NO : ANSWER_YES;
}

void witness_cache_check_condition(WitnessCache *cache, Term condition, Answer answers[2]) {
    const Level *level = &TOP(cache->levels);
    Answer against = ask_about_condition(cache, condition);
    uint64_t first = witness_cache_size(cache)
                         ? reading_of(cache, level, level->first, cache->matches.count)
                         : ANSWER_UNKNOWN;
    /* The side that a witness plainly takes is likely feasible, so the other is asked first. */
    bool likely = first != ANSWER_UNKNOWN && first != against;
    Term sides[2] = {term_not(cache->input->layout->terms, condition), condition};
    for (unsigned turn = 0; turn < 2; turn++) {
        bool side = turn ? likely : !likely;
        if (answers[side] == ANSWER_UNKNOWN)
            answers[side] =
                answers[!side] == ANSWER_NO ? ANSWER_YES : witness_cache_check(cache, sides[side]);
    }
}

typedef struct {
    const Address *values;
    size_t count;
    Answer *answers;
    bool is_complete;
} LinkQuery;

/* Answers yes for value `index` if the witness stands up to the conditions on scalars. */
static void answer_from_witness(WitnessCache *cache, LinkQuery *query, Match *match, size_t index) {
    if (query->answers[index] != ANSWER_UNKNOWN || match_is_refuted(match, cache->input))
        return;
    Answer answer = witness_check_by_solving(&cache->check, match, 0);
    if (answer == ANSWER_YES)
        query->answers[index] = answer;
    query->is_complete &= answer != ANSWER_UNKNOWN;
}

static void answer_for_open_link(WitnessCache *cache, LinkQuery *query, uint32_t slot,
                                 Match *match) {
    const Input *input = cache->input;
    for (size_t i = 0; i < query->count; i++) {
        uint32_t object = layout_object_at(input->layout, query->values[i]);
        /* The witness has not been held to the guard of a value that it did not take. */
        bool is_unsure = layout_guard(input->layout, slot, query->values[i]) != 0;
        if (query->answers[i] == ANSWER_UNKNOWN && !is_unsure &&
            (object == NO_OBJECT ||
             match_open_link(match, input, input->met.count, slot, object, NULL, &is_unsure)))
            answer_from_witness(cache, query, match, i);
        query->is_complete &= !is_unsure;
    }
}

/* If all the valid completions agree, there is no need to ask which of them are still alive. */
bool witness_cache_agreed_link(WitnessCache *cache, uint32_t slot, Address *value) {
    ask_about(cache, slot, 0);
    *value = agreed_reading(cache, OPEN_LINK);
    return *value != OPEN_LINK;
}

void witness_cache_check_link(WitnessCache *cache, uint32_t slot, const Address *values,
                              size_t count, Answer *answers) {
    const Input *input = cache->input;
    const Level *level = &TOP(cache->levels);
    LinkQuery query = {values, count, answers, level->is_complete};
    Match **matches = cache->matches.items + level->first;
    Address agreed;
    bool all_agree = witness_cache_agreed_link(cache, slot, &agreed);
    size_t match_count = all_agree ? 1 : cache->matches.count - level->first;
    for (size_t m = 0, index = 0; m < match_count; m++) {
        Address proposal = reading_of(cache, level, level->first + m, cache->matches.count);
        if (is_left_open(input, matches[m], slot, proposal)) {
            answer_for_open_link(cache, &query, slot, matches[m]);
            continue;
        }
        if (index == count || values[index] != proposal)
            for (index = 0; index < count && values[index] != proposal;)
                index++;
        if (index < count && all_agree)
            answers[index] = ANSWER_YES;
        else if (index < count)
            answer_from_witness(cache, &query, matches[m], index);
    }
    for (size_t i = 0; query.is_complete && i < count; i++)
        if (answers[i] == ANSWER_UNKNOWN)
            answers[i] = ANSWER_NO;
}
