/* Answers each query by the cheapest means that can: the table of earlier answers, the witnesses
 * that still fit, and only then a search. While searches run, the index gets turns too. */
#include "solver/heap/heap_solver.h"

#include "machine/input/canonical.h"
#include "solver/heap/address_uses.h"
#include "solver/heap/conjunction.h"
#include "solver/heap/index.h"
#include "solver/heap/race.h"
#include "solver/heap/self_check.h"
#include "solver/heap/witness_cache.h"
#include "support/diagnostics.h"
#include "support/stop.h"
#include "support/tuning.h"

struct HeapSolver {
    const HeapContext *context;
    Input *input;
    SolveMode mode;
    bool is_trivial; /* Every partial input has a valid completion. */
    Search *search;
    WitnessCache witnesses;
    Race *race;     /* Until it is over, it has the index's turns. */
    uint64_t raced; /* The work that it has been given. */
    Index index;
    uint64_t next_slice; /* The search's work at which the index gets its turn. */
    bool has_new_index;
    uint64_t last_wanted; /* The serial up to which the index has been told of the bindings. */
    Memo by_decisions, by_form;
    ObjectList order;
    STACK(Answer) answers;
    STACK(Fingerprint) forms;
};

/* One more decision to ask about: a link's value, a term's, or nothing. */
typedef struct {
    uint32_t slot;
    Term term;
} Subject;

static bool accepts_anything(const HeapContext *context, const Input *input) {
    const Layout *layout = context->layout;
    const Shape *arguments = &layout->space->shapes.items[0];
    bool is_free = conjunction_is_empty(context->conjunction) && !layout->has_guards;
    for (size_t s = 1; s < layout->space->shapes.count; s++)
        is_free &= !layout->has_demanding_link[s];
    for (uint32_t slot = 0; slot < arguments->field_count; slot++) {
        bool is_own = slot == 0 && context->is_driven;
        for (size_t at = 0; at < input->root_size; at++)
            is_own |= input->log.items[at].kind == RECORD_BIND && input->log.items[at].slot == slot;
        is_free &= is_own || !arguments->fields[slot].is_link ||
                   !link_is_demanding(&arguments->fields[slot]);
    }
    return is_free;
}

HeapSolver *heap_solver_new(const HeapContext *context, Input *input, SolveMode mode) {
    HeapSolver *solver = xcalloc(1, sizeof *solver);
    *solver = (HeapSolver){
        .context = context,
        .input = input,
        .mode = mode,
        .is_trivial = accepts_anything(context, input),
        .search = search_new(context, input, PURPOSE_QUERY),
        /* A division into parts has had its race. */
        .race = mode == SOLVE_EXACTLY && !context->part
                    ? race_new(context, input->max_pool_objects, 1)
                    : NULL,
        .next_slice = tuning.index_slice,
    };
    index_init(&solver->index, context, input->max_pool_objects, mode == SOLVE_EXACTLY);
    witness_cache_init(&solver->witnesses, context, input, mode == SOLVE_EXACTLY);
    return solver;
}

void heap_solver_free(HeapSolver *solver) {
    if (!solver)
        return;
    search_free(solver->search);
    witness_cache_free(&solver->witnesses);
    race_free(solver->race);
    index_free(&solver->index);
    memo_free(&solver->by_decisions);
    memo_free(&solver->by_form);
    STACK_FREE(solver->order);
    STACK_FREE(solver->answers);
    STACK_FREE(solver->forms);
    free(solver);
}

void heap_solver_share(HeapSolver *solver) {
    if (solver)
        index_share(&solver->index);
}

bool heap_solver_asked_scope(const HeapSolver *solver) {
    return solver && (search_asked_scope(solver->search) || solver->index.asked_scope);
}

static void decide(Input *input, Subject subject, uint64_t value) {
    if (subject.term)
        input_assume_value(input, subject.term, value);
    else if (subject.slot != NO_SLOT)
        input_bind(input, subject.slot, value);
}

/* Lets the race, and then the index, go on until the two have had `work`. */
static void give_turn(HeapSolver *solver, uint64_t work) {
    if (!solver->race) {
        solver->has_new_index = index_advance(&solver->index, work - solver->raced);
    } else if (race_advance(solver->race, solver->raced = work)) {
        race_free(solver->race);
        solver->race = NULL;
    }
}

/* Searches for about `work` more, giving the index its turns. Pauses at once if that is finished.
 */
static SearchResult search_beside_index(HeapSolver *solver, uint64_t work) {
    /* An exact query costs more for each step, and repeats less, so the index is worth more. */
    uint64_t share =
        solver->mode == SOLVE_EXACTLY ? tuning.index_share_exact : tuning.index_share_shapes;
    uint64_t end = work == UINT64_MAX ? work : search_work(solver->search) + work;
    for (;;) {
        SearchResult result =
            search_next(solver->search, end < solver->next_slice ? end : solver->next_slice);
        if (result != SEARCH_PAUSED || end < solver->next_slice)
            return result;
        give_turn(solver, share * solver->next_slice);
        solver->next_slice += tuning.index_slice;
        if (solver->has_new_index)
            return result;
    }
}

/* A search that fails late, for a reason that has nothing to do with its early forks, tries every
 * combination of them. So when one takes long, a focused search gets a turn, each round being
 * longer. */
static SearchResult search_in_rounds(HeapSolver *solver) {
    Search *search = solver->search;
    const Input *input = solver->input;
    bool is_exact = solver->mode == SOLVE_EXACTLY;
    Record last = {.kind = RECORD_CONDITION};
    for (size_t at = input->log.count; at > input->root_size && last.kind != RECORD_BIND; at--)
        last = input->log.items[at - 1];
    bool tries_focus = last.kind == RECORD_BIND && uses(solver->context, TECHNIQUE_FOCUS);
    for (uint64_t work = tuning.focus_round;; work *= tuning.focus_growth) {
        search_start(search, is_exact);
        SearchResult result = search_beside_index(solver, tries_focus ? work : UINT64_MAX);
        if (result != SEARCH_PAUSED || solver->has_new_index)
            return result;
        search_stop(search);
        search_start(search, is_exact);
        search_focus(search, &last);
        TechniqueCount *count = count_of(solver->context, TECHNIQUE_FOCUS);
        uint64_t start = search_work(search);
        result = search_beside_index(solver, work);
        count->work += search_work(search) - start;
        count->gain += result == SEARCH_EXHAUSTED;
        if (result == SEARCH_EXHAUSTED || solver->has_new_index)
            return result;
        search_stop(search);
        tries_focus = result == SEARCH_PAUSED;
    }
}

/* Returns false, with no answer, if the witnesses should be asked again. */
static bool search_for(HeapSolver *solver, Subject subject, uint64_t value, Answer *answer) {
    Input *input = solver->input;
    size_t size = input->log.count;
    decide(input, subject, value);
    solver->has_new_index = false;
    SearchResult result = search_in_rounds(solver);
    if (result == SEARCH_FOUND && uses(solver->context, TECHNIQUE_WITNESSES) &&
        !names_matter(solver->context))
        witness_cache_add(&solver->witnesses,
                          witness_new(solver->search, solver->mode == SOLVE_EXACTLY, size, NULL));
    input_undo(input, size);
    if (solver->has_new_index) {
        witness_cache_adopt_index(&solver->witnesses, solver->index.listing.witnesses.items,
                                  solver->index.listing.witnesses.count);
        STACK_FREE(solver->index.listing.witnesses);
        return false;
    }
    *answer = answer_of_search(result);
    return true;
}

/* An index that passed over links of which a query now speaks is no longer complete. */
static void widen_index(HeapSolver *solver, Subject subject) {
    const Input *input = solver->input;
    bool is_stale = subject.slot != NO_SLOT && index_want(&solver->index, subject.slot);
    for (size_t at = input->log.count;
         at-- > 0 && input->log.items[at].serial > solver->last_wanted;)
        if (input->log.items[at].kind == RECORD_BIND)
            is_stale |= index_want(&solver->index, input->log.items[at].slot);
    solver->last_wanted = input->next_serial;
    if (is_stale)
        witness_cache_forget(&solver->witnesses);
}

static void ask_witnesses(HeapSolver *solver, Subject subject, const uint64_t *values,
                          size_t count) {
    WitnessCache *cache = &solver->witnesses;
    Terms *terms = solver->context->layout->terms;
    Answer *answers = solver->answers.items;
    witness_cache_catch_up(cache);
    if (!subject.term && subject.slot != NO_SLOT) {
        witness_cache_check_link(cache, subject.slot, values, count, answers);
    } else if (subject.term && count == 2 && term_node(terms, subject.term)->width == 1) {
        witness_cache_check_condition(cache, subject.term, answers);
    } else {
        for (size_t i = 0; i < count; i++)
            if (answers[i] == ANSWER_UNKNOWN)
                answers[i] = witness_cache_check(
                    cache, subject.term ? term_has_value(terms, subject.term, values[i]) : 0);
    }
}

/* Fills in the unknown answers. */
static void solve(HeapSolver *solver, Subject subject, const uint64_t *values, size_t count) {
    widen_index(solver, subject);
    ask_witnesses(solver, subject, values, count);
    Answer *answers = solver->answers.items;
    TechniqueCount *cached = count_of(solver->context, TECHNIQUE_WITNESSES);
    if (witness_cache_is_complete(&solver->witnesses))
        cached = count_of(solver->context, TECHNIQUE_INDEX);
    cached->work += witness_cache_size(&solver->witnesses);
    for (size_t i = 0; i < count; i++)
        cached->gain += answers[i] != ANSWER_UNKNOWN && witness_cache_size(&solver->witnesses);
    for (size_t i = 0; i < count; i++)
        while (answers[i] == ANSWER_UNKNOWN && !search_for(solver, subject, values[i], &answers[i]))
            ask_witnesses(solver, subject, values, count);
}

static Fingerprint decisions_fingerprint(const Input *input) {
    Fingerprint print = {0};
    FOR_EACH (record, input->log)
        if (record->kind == RECORD_BIND)
            print = fingerprint_include(print, record->slot, record->value);
    return print;
}

/* The same decisions in any order are the same query, which is quick to see. Other repeats take the
 * canonical form. */
static void solve_cached(HeapSolver *solver, uint32_t slot, const uint64_t *values, size_t count) {
    Input *input = solver->input;
    Answer *answers = solver->answers.items;
    Fingerprint before = decisions_fingerprint(input);
    size_t misses = 0, unanswered = 0;
    STACK_RESERVE(solver->forms, count);
    for (size_t i = 0; i < count; i++) {
        answers[i] = memo_find(&solver->by_decisions, fingerprint_include(before, slot, values[i]));
        solver->forms.items[i] = (Fingerprint){0};
        if (answers[i] != ANSWER_UNKNOWN)
            continue;
        size_t size = input->log.count;
        input_bind(input, slot, values[i]);
        solver->forms.items[i] = canonical_fingerprint(input, NULL, &solver->order);
        input_undo(input, size);
        answers[i] = memo_find(&solver->by_form, solver->forms.items[i]);
        misses++;
        unanswered += answers[i] == ANSWER_UNKNOWN;
    }
    solver->context->statistics->cache_hits += count - unanswered;
    if (unanswered)
        solve(solver, (Subject){slot, 0}, values, count);
    for (size_t i = 0; misses && i < count; i++) {
        Fingerprint form = solver->forms.items[i];
        if (form.low | form.high && !names_matter(solver->context)) {
            memo_put(&solver->by_decisions, fingerprint_include(before, slot, values[i]),
                     answers[i]);
            memo_put(&solver->by_form, form, answers[i]);
        }
    }
}

static void review_answer(HeapSolver *solver, Subject subject, uint64_t value, Answer answer) {
    static const char *const words[] = {
        [ANSWER_NO] = "no", [ANSWER_YES] = "yes", [ANSWER_UNKNOWN] = "unknown"};
    const Layout *layout = solver->context->layout;
    if (diagnostics.trace && subject.slot != NO_SLOT) {
        char *link = layout_slot_name(layout, subject.slot),
             *target = layout_address_name(layout, value);
        trace_line("query %s = %s: %s", link, target, words[answer]);
        free(link);
        free(target);
    } else {
        TRACE("query %s: %s", subject.term ? "a scalar's value" : "the input", words[answer]);
    }
    if (!diagnostics.self_check)
        return;
    size_t size = solver->input->log.count;
    decide(solver->input, subject, value);
    self_check_answer(solver->search, solver->mode == SOLVE_EXACTLY, answer);
    input_undo(solver->input, size);
}

static void answer_all(HeapSolver *solver, Subject subject, const uint64_t *values, size_t count) {
    HeapStatistics *statistics = solver->context->statistics;
    Stopwatch stopwatch = stopwatch_start();
    statistics->queries += count;
    STACK_RESERVE(solver->answers, count + 1);
    for (size_t i = 0; i < count; i++)
        solver->answers.items[i] = ANSWER_UNKNOWN;
    if (solver->mode == SOLVE_SHAPES_CACHED && subject.slot != NO_SLOT)
        solve_cached(solver, subject.slot, values, count);
    else
        solve(solver, subject, values, count);
    statistics->seconds += stopwatch_seconds(stopwatch);
    for (size_t i = 0; (diagnostics.trace || diagnostics.self_check) && i < count; i++)
        review_answer(solver, subject, values[i], solver->answers.items[i]);
}

static bool filter(HeapSolver *solver, Subject subject, ValueList *values, size_t first) {
    size_t count = values->count - first;
    if (count < 2 || solver->is_trivial)
        return true;
    answer_all(solver, subject, values->items + first, count);
    values->count = first;
    bool is_sure = true;
    for (size_t i = 0; i < count; i++) {
        if (solver->answers.items[i] == ANSWER_YES)
            values->items[values->count++] = values->items[first + i];
        is_sure &= solver->answers.items[i] != ANSWER_UNKNOWN;
    }
    return is_sure;
}

bool heap_filter_link(HeapSolver *solver, uint32_t slot, ValueList *values, size_t first) {
    assert(input_is_open(solver->input, slot));
    return filter(solver, (Subject){slot, 0}, values, first);
}

bool heap_filter_term(HeapSolver *solver, Term term, ValueList *values, size_t first) {
    return filter(solver, (Subject){NO_SLOT, term}, values, first);
}

Answer heap_plain_side(HeapSolver *solver, Term condition) {
    assert(solver->mode == SOLVE_EXACTLY);
    witness_cache_catch_up(&solver->witnesses);
    Answer side = witness_cache_agreed_side(&solver->witnesses, condition);
    if (side == ANSWER_UNKNOWN)
        return side;
    solver->context->statistics->queries++;
    count_of(solver->context, TECHNIQUE_INDEX)->gain++;
    if (diagnostics.trace || diagnostics.self_check)
        review_answer(solver, (Subject){NO_SLOT, condition}, side == ANSWER_NO, ANSWER_NO);
    return side;
}

bool heap_plain_link(HeapSolver *solver, uint32_t slot, Address *value) {
    assert(solver->mode == SOLVE_EXACTLY);
    /* heap_filter_link finds the same, and reviews each alternative. */
    if (diagnostics.trace || diagnostics.self_check)
        return false;
    witness_cache_catch_up(&solver->witnesses);
    bool is_plain = witness_cache_agreed_link(&solver->witnesses, slot, value);
    solver->context->statistics->queries += is_plain;
    count_of(solver->context, TECHNIQUE_INDEX)->gain += is_plain;
    return is_plain;
}

static int compare_values(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

/* Unlike heap_check, it can be asked when the input's conditions contradict each other. A witness
 * takes them as satisfiable, so only a no counts. */
static bool is_surely_exhausted(HeapSolver *solver) {
    Subject whole = {NO_SLOT, 0};
    STACK_RESERVE(solver->answers, 1);
    solver->answers.items[0] = ANSWER_UNKNOWN;
    solve(solver, whole, &(uint64_t){0}, 1);
    if (solver->answers.items[0] != ANSWER_NO)
        return false;
    review_answer(solver, whole, 0, ANSWER_NO);
    return true;
}

bool heap_term_values(HeapSolver *solver, Term term, size_t limit, ValueList *values) {
    Input *input = solver->input;
    Terms *terms = input->layout->terms;
    size_t size = input->log.count, first = values->count;
    SearchResult result = SEARCH_FOUND;
    /* Each round looks for a completion that gives the term some value not yet listed. */
    while (result == SEARCH_FOUND && values->count - first <= limit) {
        size_t listed = values->count;
        /* That there is none is the dear answer, and the index may have it. */
        if (listed > first && !solver->is_trivial && is_surely_exhausted(solver)) {
            result = SEARCH_EXHAUSTED;
            break;
        }
        search_start(solver->search, true);
        result = search_next(solver->search, UINT64_MAX);
        if (result == SEARCH_FOUND &&
            path_values(solver->search->path, term, limit, values) == ANSWER_UNKNOWN)
            result = SEARCH_UNKNOWN;
        search_stop(solver->search);
        for (size_t i = listed; result == SEARCH_FOUND && i < values->count; i++)
            input_assume(input, term_not(terms, term_has_value(terms, term, values->items[i])));
    }
    input_undo(input, size);
    if (values->count > first)
        qsort(values->items + first, values->count - first, sizeof *values->items, compare_values);
    return result == SEARCH_EXHAUSTED;
}

Answer heap_check(HeapSolver *solver) {
    if (solver->is_trivial)
        return ANSWER_YES;
    answer_all(solver, (Subject){NO_SLOT, 0}, &(uint64_t){0}, 1);
    return solver->answers.items[0];
}

Answer heap_check_pools_used(HeapSolver *solver) {
    search_start(solver->search, solver->mode == SOLVE_EXACTLY);
    solver->search->wants_pool_object = true;
    SearchResult result = search_next(solver->search, UINT64_MAX);
    search_stop(solver->search);
    return answer_of_search(result);
}
