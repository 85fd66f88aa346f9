#include "solver/heap/survivors.h"

static void free_owned(Survivors *survivors, size_t first) {
    while (survivors->owned.count > first)
        free(POP(survivors->owned));
}

static void start_over(Survivors *survivors, bool is_complete) {
    const Input *input = survivors->input;
    free_owned(survivors, 0);
    survivors->matches.count = survivors->levels.count = 0;
    STACK_RESERVE(survivors->matches, 1); /* Levels point into it even while it is empty. */
    PUSH(survivors->levels, (Level){.log_size = input->root_size,
                                    .met_count = input->root_met_count,
                                    .is_complete = is_complete});
}

void survivors_init(Survivors *survivors, const HeapContext *context, const Input *input,
                    bool is_exact) {
    *survivors = (Survivors){.input = input, .is_exact = is_exact};
    referee_init(&survivors->referee, context, input);
    start_over(survivors, false);
}

void survivors_forget(Survivors *survivors) {
    start_over(survivors, false);
}

void survivors_free(Survivors *survivors) {
    referee_free(&survivors->referee);
    arena_free(&survivors->owned);
    STACK_FREE(survivors->levels);
    STACK_FREE(survivors->matches);
    STACK_FREE(survivors->proposals);
}

void survivors_add(Survivors *survivors, Witness *witness) {
    arena_adopt(&survivors->owned, witness);
    Match *match = match_new(witness, survivors->input, TOP(survivors->levels).met_count);
    PUSH(survivors->matches, arena_adopt(&survivors->owned, match));
}

void survivors_adopt_index(Survivors *survivors, Witness **witnesses, size_t count) {
    start_over(survivors, true);
    for (size_t i = 0; i < count; i++)
        survivors_add(survivors, witnesses[i]);
}

static void follow_open_link(Survivors *survivors, Match *match, uint32_t object,
                             size_t met_count) {
    size_t first = survivors->matches.count;
    bool is_unsure = false;
    if (object == NO_OBJECT || (match_open_link(match, survivors->input, met_count, object,
                                                &survivors->matches, &is_unsure) &&
                                survivors->matches.count == first)) {
        PUSH(survivors->matches, match);
        return;
    }
    for (size_t i = first; i < survivors->matches.count; i++)
        arena_adopt(&survivors->owned, survivors->matches.items[i]);
    TOP(survivors->levels).is_complete &= !is_unsure;
}

/* Keeps those of the matches from `first` to `end` that allow a binding. */
static void follow_binding(Survivors *survivors, const Record *record, size_t first, size_t end) {
    const Input *input = survivors->input;
    const Layout *layout = input->layout;
    size_t met_count = TOP(survivors->levels).met_count;
    uint32_t object = layout_object_at(layout, record->value);
    for (size_t i = first; i < end; i++) {
        Match *match = survivors->matches.items[i];
        Value value = match_value(match, input, record->slot);
        if (value.kind == VALUE_LINK) {
            follow_open_link(survivors, match, object, met_count);
            continue;
        }
        Address wanted = record->value;
        if (record->meets) {
            uint32_t counterpart = layout_object_at(layout, value.bits);
            if (counterpart == NO_OBJECT ||
                layout->objects.items[counterpart].shape != layout->objects.items[object].shape ||
                match_position(match, met_count, counterpart) < met_count)
                continue;
            match->counterparts[met_count] = (uint16_t)counterpart;
        }
        if (object != NO_OBJECT)
            wanted = layout_move(layout, wanted, match->counterparts[input->position[object]]);
        if (value.bits == wanted)
            PUSH(survivors->matches, match);
    }
    TOP(survivors->levels).met_count += record->meets;
}

static void push_level(Survivors *survivors, const Record *record) {
    Level level = TOP(survivors->levels);
    size_t first = level.first, end = survivors->matches.count;
    level.log_size = (size_t)(record - survivors->input->log.items) + 1;
    level.serial = record->serial;
    level.first = end;
    level.first_owned = survivors->owned.count;
    PUSH(survivors->levels, level);
    if (record->kind == RECORD_BIND) {
        follow_binding(survivors, record, first, end);
        return;
    }
    /* Those that fail only on a closer look stay, and are found out when one is needed. */
    for (size_t i = first; i < end; i++) {
        Match *match = survivors->matches.items[i];
        if (referee_glance(&survivors->referee, match, (Term)record->value) != ANSWER_NO)
            PUSH(survivors->matches, match);
    }
}

void survivors_catch_up(Survivors *survivors) {
    const Input *input = survivors->input;
    while (survivors->levels.count > 1) {
        const Level *level = &TOP(survivors->levels);
        if (level->log_size <= input->log.count &&
            input->log.items[level->log_size - 1].serial == level->serial)
            break;
        survivors->matches.count = level->first;
        free_owned(survivors, level->first_owned);
        survivors->levels.count--;
    }
    for (size_t at = TOP(survivors->levels).log_size; at < input->log.count; at++) {
        const Record *record = &input->log.items[at];
        if (record->kind == RECORD_BIND ||
            (survivors->is_exact && record->kind == RECORD_CONDITION))
            push_level(survivors, record);
    }
}

Answer survivors_check(Survivors *survivors, Term extra) {
    const Level *level = &TOP(survivors->levels);
    Answer otherwise = level->is_complete ? ANSWER_NO : ANSWER_UNKNOWN;
    for (size_t i = level->first; i < survivors->matches.count; i++) {
        const Match *match = survivors->matches.items[i];
        if (extra && referee_glance(&survivors->referee, match, extra) == ANSWER_NO)
            continue;
        Answer answer = referee_judge(&survivors->referee, match, extra);
        if (answer == ANSWER_YES)
            return answer;
        if (answer == ANSWER_UNKNOWN)
            otherwise = answer;
    }
    return otherwise;
}

void survivors_check_condition(Survivors *survivors, Term condition, Answer answers[2]) {
    const Level *level = &TOP(survivors->levels);
    /* The side that a witness plainly takes is likely feasible, so the other is asked first. */
    bool likely = level->first < survivors->matches.count &&
                  referee_glance(&survivors->referee, survivors->matches.items[level->first],
                                 condition) == ANSWER_YES;
    Term sides[2] = {term_not(survivors->input->layout->terms, condition), condition};
    for (unsigned turn = 0; turn < 2; turn++) {
        bool side = turn ? likely : !likely;
        if (answers[side] == ANSWER_UNKNOWN)
            answers[side] =
                answers[!side] == ANSWER_NO ? ANSWER_YES : survivors_check(survivors, sides[side]);
    }
}

/* The input's name for where the witness points a link. */
static Address translate(const Input *input, const Match *match, Address value) {
    const Layout *layout = input->layout;
    uint32_t counterpart = layout_object_at(layout, value);
    if (counterpart == NO_OBJECT)
        return value;
    size_t position = match_position(match, input->met.count, counterpart);
    uint32_t shape = layout->objects.items[counterpart].shape_index;
    return layout_move(layout, value,
                       position < input->met.count
                           ? input->met.items[position]
                           : layout->first_object[shape] + input->met_count[shape]);
}

typedef struct {
    const Address *values;
    size_t count;
    Answer *answers;
    bool is_complete;
} LinkQuery;

/* Answers yes for value `index` if the witness stands up to the conditions on scalars. */
static void vouch(Survivors *survivors, LinkQuery *query, const Match *match, size_t index) {
    if (query->answers[index] != ANSWER_UNKNOWN)
        return;
    Answer answer = referee_judge(&survivors->referee, match, 0);
    if (answer == ANSWER_YES)
        query->answers[index] = answer;
    query->is_complete &= answer != ANSWER_UNKNOWN;
}

static void vouch_for_open_link(Survivors *survivors, LinkQuery *query, const Match *match) {
    const Input *input = survivors->input;
    for (size_t i = 0; i < query->count; i++) {
        uint32_t object = layout_object_at(input->layout, query->values[i]);
        bool is_unsure = false;
        if (query->answers[i] == ANSWER_UNKNOWN &&
            (object == NO_OBJECT ||
             match_open_link(match, input, input->met.count, object, NULL, &is_unsure)))
            vouch(survivors, query, match, i);
        query->is_complete &= !is_unsure;
    }
}

void survivors_check_link(Survivors *survivors, uint32_t slot, const Address *values, size_t count,
                          Answer *answers) {
    const Input *input = survivors->input;
    const Level *level = &TOP(survivors->levels);
    LinkQuery query = {values, count, answers, level->is_complete};
    Match **matches = survivors->matches.items + level->first;
    size_t match_count = survivors->matches.count - level->first;
    ValueList *proposals = &survivors->proposals;
    STACK_RESERVE(*proposals, match_count + 1);
    /* If all the valid completions agree, there is no need to ask which of them are still alive. */
    bool all_agree = query.is_complete && match_count > 0;
    for (size_t m = 0; m < match_count; m++) {
        Value value = match_value(matches[m], input, slot);
        proposals->items[m] =
            value.kind == VALUE_LINK ? UINT64_MAX : translate(input, matches[m], value.bits);
        all_agree &= value.kind != VALUE_LINK && proposals->items[m] == proposals->items[0];
    }
    for (size_t m = 0, index = 0; m < (all_agree ? 1 : match_count); m++) {
        if (proposals->items[m] == UINT64_MAX) {
            vouch_for_open_link(survivors, &query, matches[m]);
            continue;
        }
        if (index == count || values[index] != proposals->items[m])
            for (index = 0; index < count && values[index] != proposals->items[m];)
                index++;
        if (index < count && all_agree)
            answers[index] = ANSWER_YES;
        else if (index < count)
            vouch(survivors, &query, matches[m], index);
    }
    for (size_t i = 0; query.is_complete && i < count; i++)
        if (answers[i] == ANSWER_UNKNOWN)
            answers[i] = ANSWER_NO;
}
