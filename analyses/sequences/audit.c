/* The heap solver lists what the invariants accept, fewest objects first, as shapes with conditions
 * on their scalars. Each state that has such a shape covers some of those scalars' values: its own
 * conditions, projected onto them. Whatever values no state covers are a structure that nothing
 * builds. Where a projection is left with hidden variables, values are tested one at a time. */
#include "analyses/sequences/audit.h"

#include "analyses/sequences/breadth_first.h"
#include "analyses/sequences/overlay.h"
#include "machine/input/canonical.h"
#include "support/stop.h"

/* How many shapes are laid over the states in one pass, and how many values of one are tested. */
enum { BATCH = 4096, MAX_TESTS = 1024 };

typedef struct {
    Example *input; /* With terms for scalars. */
    TermList scalars;
    TermList uncovered;       /* Its conditions, and that no exact projection holds. */
    STACK(TermList) builders; /* The projections that have hidden variables. */
    bool is_covered;
} Candidate;

typedef struct {
    StateSearch states;
    Pattern pattern;
    Search *structures;
    PathSolver *path;
    STACK(Candidate) batch;
    Example *unbuilt;
    bool is_unsure;  /* Of what some state covers. */
    bool is_partial; /* Some structure was not settled. */
} Audit;

static Term conjunction_of(Terms *terms, const TermList *conditions) {
    Term all = term_constant(terms, 1, 1);
    FOR_EACH (condition, *conditions)
        all = term_binary(terms, OP_AND, all, *condition);
    return all;
}

static bool implies_all(Audit *audit, const TermList *premises, const TermList *conditions) {
    bool does = try_conditions(audit->path, premises) == ANSWER_YES;
    FOR_EACH (condition, *conditions)
        does =
            does && path_check(audit->path, term_not(audit->states.terms, *condition)) == ANSWER_NO;
    path_undo(audit->path, 0);
    return does;
}

static void cover_by_state(Audit *audit, Candidate *candidate) {
    Caller *caller = &audit->states.caller;
    Terms *terms = audit->states.terms;
    Projection cover = {0};
    audit->pattern.input = candidate->input;
    if (candidate->is_covered || !overlay(caller, &audit->pattern, &cover.conditions)) {
        projection_free(&cover);
        return;
    }
    PathMark mark = path_mark(caller->path);
    Answer answer = try_conditions(caller->path, &cover.conditions);
    path_undo(caller->path, mark);
    audit->is_unsure |= answer == ANSWER_UNKNOWN;
    if (answer == ANSWER_YES) {
        settled_conditions(caller->machine, &cover.conditions);
        project(&cover, terms, &candidate->scalars);
        if (cover.hidden.count) {
            PUSH(candidate->builders, cover.conditions);
            cover.conditions = (TermList){0};
        } else {
            candidate->is_covered = implies_all(audit, &candidate->uncovered, &cover.conditions);
            Term is_outside = term_not(terms, conjunction_of(terms, &cover.conditions));
            PUSH(candidate->uncovered, is_outside);
        }
    }
    projection_free(&cover);
}

/* Gives each scalar a small value, and appends that it has it. With `writes`, the input gets it. */
static bool fix_scalars(Audit *audit, const Candidate *candidate, TermList *values, bool writes) {
    Terms *terms = audit->states.terms;
    FOR_EACH (object, candidate->input->objects) {
        for (size_t f = 0; f < object->shape->field_count; f++) {
            const Field *field = &object->shape->fields[f];
            if (field->is_link)
                continue;
            Term scalar = (Term)object->values[f];
            uint64_t value = term_node(terms, scalar)->value;
            if (term_node(terms, scalar)->kind == TERM_VARIABLE &&
                path_fix_smallest(audit->path, scalar, field->type->is_signed, &value) !=
                    ANSWER_YES)
                return false;
            Term has_value = term_has_value(terms, scalar, value);
            PUSH(*values, has_value);
            object->values[f] = writes ? value : scalar;
        }
    }
    return true;
}

static Answer has_builder(Audit *audit, const Candidate *candidate) {
    Answer answer = ANSWER_NO;
    PathMark mark = path_mark(audit->path);
    for (size_t i = 0; i < candidate->builders.count && answer == ANSWER_NO; i++) {
        answer = try_conditions(audit->path, &candidate->builders.items[i]);
        path_undo(audit->path, mark);
    }
    return answer;
}

/* Whether the candidate has values that no state gives it. If so, its input now has them. */
static Answer find_unbuilt_values(Audit *audit, Candidate *candidate) {
    Terms *terms = audit->states.terms;
    TermList values = {0};
    Answer is_left = try_conditions(audit->path, &candidate->uncovered);
    for (unsigned tests = 0; is_left == ANSWER_YES; tests++) {
        PathMark mark = path_mark(audit->path);
        values.count = 0;
        Answer is_built = tests < MAX_TESTS && fix_scalars(audit, candidate, &values, false)
                              ? has_builder(audit, candidate)
                              : ANSWER_UNKNOWN;
        if (is_built == ANSWER_NO && fix_scalars(audit, candidate, &values, true))
            break;
        path_undo(audit->path, mark);
        is_left = is_built == ANSWER_YES
                      ? path_try(audit->path, term_not(terms, conjunction_of(terms, &values)))
                      : ANSWER_UNKNOWN;
    }
    path_undo(audit->path, 0);
    STACK_FREE(values);
    return is_left;
}

static void candidate_free(Candidate *candidate) {
    example_free(candidate->input);
    STACK_FREE(candidate->scalars);
    STACK_FREE(candidate->uncovered);
    FOR_EACH (builder, candidate->builders)
        STACK_FREE(*builder);
    STACK_FREE(candidate->builders);
}

static void settle_batch(Audit *audit) {
    for (uint32_t state = 0; audit->batch.count && state < audit->states.nodes.count &&
                             state_search_go_to(&audit->states, state);
         state++)
        FOR_EACH (candidate, audit->batch)
            cover_by_state(audit, candidate);
    FOR_EACH (candidate, audit->batch) {
        Answer answer = candidate->is_covered || audit->unbuilt ? ANSWER_NO
                        : stop_reason || audit->is_unsure       ? ANSWER_UNKNOWN
                                                          : find_unbuilt_values(audit, candidate);
        audit->is_partial |= answer == ANSWER_UNKNOWN;
        if (answer == ANSWER_YES) {
            audit->unbuilt = candidate->input;
            candidate->input = NULL;
        }
        candidate_free(candidate);
    }
    audit->batch.count = 0;
}

static void add_candidate(Audit *audit) {
    const Search *search = audit->structures;
    const Input *input = search->input;
    Candidate candidate = {.input = xcalloc(1, sizeof(Example))};
    *candidate.input =
        (Example){.space = input->layout->space, .pool_objects = input->pool_objects};
    ObjectList order = {0};
    canonical_order(input, &order);
    FOR_EACH (index, order) {
        const InputObject *object = &input->layout->objects.items[*index];
        uint64_t *values =
            arena_new(&candidate.input->arena, object->shape->field_count, sizeof *values);
        for (uint32_t f = 0; f < object->shape->field_count; f++) {
            Value value = input->values[object->first_slot + f];
            values[f] = value.kind == VALUE_CONCRETE ? value.bits : 0;
            if (value.kind == VALUE_TERM) {
                values[f] = term_settled(search->machine, (Term)value.bits);
                PUSH(candidate.scalars, (Term)values[f]);
            }
        }
        PUSH(candidate.input->objects, (ExampleObject){object->shape, object->address, 1, values});
    }
    STACK_FREE(order);
    settled_conditions(search->machine, &candidate.uncovered);
    audit->pattern.input = candidate.input;
    uint32_t most = audit->states.nodes.items[0].baseline + (uint32_t)audit->states.options->scope;
    if (pattern_blocks(&audit->pattern) > most)
        candidate_free(&candidate);
    else
        PUSH(audit->batch, candidate);
    if (audit->batch.count == BATCH)
        settle_batch(audit);
}

static uint32_t first_open_link(const Input *input) {
    FOR_EACH (met, input->met) {
        const InputObject *object = &input->layout->objects.items[*met];
        for (uint32_t f = 0; f < object->shape->field_count; f++)
            if (input_is_open(input, object->first_slot + f) && !object->shape->fields[f].unsettled)
                return object->first_slot + f;
    }
    return NO_SLOT;
}

/* The invariants accept any value of a link that they left open. */
static void add_completions(Audit *audit) {
    Input *input = audit->structures->input;
    PathSolver *path = audit->structures->path;
    uint32_t slot = first_open_link(input);
    if (slot == NO_SLOT) {
        if (input->pool_objects == input->max_pool_objects)
            add_candidate(audit);
        return;
    }
    ValueList values = {0};
    input_alternatives(input, slot, false, &values);
    size_t size = input->log.count;
    PathMark mark = path_mark(path);
    for (size_t i = 0; i < values.count && !audit->unbuilt && !stop_reason; i++) {
        Term guard = input_bind(input, slot, values.items[i]);
        Answer answer = guard ? path_try(path, guard) : ANSWER_YES;
        audit->is_partial |= answer == ANSWER_UNKNOWN;
        if (answer == ANSWER_YES)
            add_completions(audit);
        input_undo(input, size);
        path_undo(path, mark);
    }
    STACK_FREE(values);
}

static void audit_size(Audit *audit, const HeapContext *context, uint32_t pool_objects) {
    Input *input = input_new(context->layout, pool_objects, false);
    audit->structures = search_new(context, input, PURPOSE_EXAMPLE);
    search_start(audit->structures, true);
    SearchResult result;
    while ((result = search_next(audit->structures, UINT64_MAX)) == SEARCH_FOUND && !audit->unbuilt)
        add_completions(audit);
    audit->is_partial |= result == SEARCH_UNKNOWN;
    settle_batch(audit);
    search_free(audit->structures);
    input_free(input);
}

static void audit_all_sizes(Audit *audit, const InputSpace *space) {
    const StateSearch *states = &audit->states;
    Findings *findings = states->results.findings;
    Arena arena = {0};
    Layout *layout = layout_new(states->library->program, space, states->terms);
    HeapContext context = findings_context(findings, layout, &states->options->settings, &arena);
    audit->path = path_solver_new(states->terms, context.path_mode, &findings->counters.path);
    uint64_t most = input_space_room(space);
    for (uint32_t size = 0; size <= most && !audit->unbuilt && !stop_reason; size++)
        audit_size(audit, &context, size);
    path_solver_free(audit->path);
    layout_free(layout);
    arena_free(&arena);
    STACK_FREE(audit->batch);
}

bool audit_prepare(const Library *library, const Finitization *finitization, SequenceResult *result,
                   Error *error) {
    const Function *root = finitization_structure_root(finitization, NULL, error);
    InputSpace *space = root ? finitization_space(finitization, root, library->space->scope,
                                                  result->check.terms, error)
                             : NULL;
    result->audited = space;
    if (space && (input_space_is_empty(space) || !pattern_for(&(Pattern){0}, library, space)))
        error_set(error,
                  "--audit needs an invariant that takes the structure; `%s` has no such input",
                  root->name);
    return !error->message;
}

void audit_invariants(const Library *library, const SequenceOptions *options,
                      SequenceResult *result) {
    const InputSpace *space = result->audited;
    SequenceOptions own = *options;
    own.scope = space->scope;
    Findings findings = {0};
    Audit audit = {.states = {&own, library, result->check.terms,
                              .results = {&findings, .program = library->program},
                              .only_builds = true}};
    state_search_run(&audit.states);
    result->audit_is_closed = audit.states.is_closed;
    pattern_for(&audit.pattern, library, space);
    audit.pattern.is_symbolic = true;
    if (!stop_reason && !findings.gaps.count)
        audit_all_sizes(&audit, space);
    result->unbuilt = audit.unbuilt;
    if (audit.unbuilt)
        result->audit = BUILD_NONE;
    else if (!stop_reason && !findings.gaps.count && !audit.is_partial)
        result->audit = BUILD_FOUND;
    state_search_free(&audit.states);
    findings_free(&findings);
}
