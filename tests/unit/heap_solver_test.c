/* The heap solver against the plain algorithm and brute force, on random walks over partial inputs,
 * in every mode and with each technique off in turn. */
#include "finitizations/finitization.h"
#include "lazyinit/findings.h"
#include "machine/input/input.h"
#include "solver/heap/heap_solver.h"
#include "support/files.h"
#include "support/process.h"
#include "tests/support/plain_solver.h"
#include "tests/support/random_invariants.h"
#include "tests/support/random_terms.h"
#include "tests/support/suite.h"

#include <dlfcn.h>
#include <string.h>

#define FOLDER SOURCE_DIR "/tests/programs/heap_solver"

enum { BRUTE_FORCE_SCOPE = 2, WALK_STEPS = 40, DEEPEST_WALK = 32, INVARIANTS_PER_FILE = 40 };

typedef struct {
    const char *name;
    NativeInvariant native;
    VectorList valid; /* At BRUTE_FORCE_SCOPE. */
    const Layout *layout;
    TermSource random;
    unsigned yes, no;

    Settings settings;
    SolveMode mode;
    Findings findings;
    Input *input;
    HeapSolver *solver;
    PartialHeap partial; /* The same as `input`. */
} Trial;

static int place_of(const Layout *layout, uint32_t slot) {
    const InputObject *holder = &layout->objects.items[layout->slots.items[slot].holder];
    int field = (int)(slot - holder->first_slot);
    if (holder->shape_index == 0)
        return AT_LIMIT;
    if (strcmp(holder->shape->name, "root") == 0)
        return AT_FIRST + field;
    int node = (int)(layout->slots.items[slot].holder - layout->first_object[holder->shape_index]);
    return AT_NODES + NODE_FIELDS * node + field;
}

static short link_value(const Layout *layout, Address address) {
    if (!address)
        return 0;
    uint32_t object = layout_object_at(layout, address);
    return (short)(1 + object - layout->first_object[layout->objects.items[object].shape_index]);
}

static void expect(Trial *trial, PartialHeap partial, bool answer) {
    if (trial->mode != SOLVE_EXACTLY)
        partial.condition_count = 0;
    bool expected = plain_solve(&trial->native, &partial);
    if (trial->native.scope == BRUTE_FORCE_SCOPE &&
        expected != brute_force_solve(&trial->valid, &partial))
        ck_abort_msg("%s: the oracles disagree", trial->name);
    ++*(expected ? &trial->yes : &trial->no);
    if (answer == expected && trial->findings.gaps.count == 0)
        return;
    char fields[MOST_FIELDS + 1] = {0};
    for (int i = 0; i < AT_NODES + NODE_FIELDS * trial->native.scope; i++)
        fields[i] = (char)(partial.fixed.fields[i] == OPEN ? '.' : '0' + partial.fixed.fields[i]);
    ck_abort_msg("%s at scope %d, mode %d, disabled %#x: %s with %d conditions is %s, not %s",
                 trial->name, trial->native.scope, trial->mode, trial->settings.disabled, fields,
                 partial.condition_count, expected ? "satisfiable" : "unsatisfiable",
                 trial->findings.gaps.count ? trial->findings.gaps.items[0].message
                                            : "the reverse");
}

/* An open link or a scalar of an object that has been met, or NO_SLOT. */
static uint32_t draw_slot(Trial *trial, bool is_link) {
    uint32_t chosen = NO_SLOT, seen = 0;
    for (uint32_t slot = 0; slot < trial->layout->slots.count; slot++) {
        const Slot *candidate = &trial->layout->slots.items[slot];
        if (candidate->field && trial->input->position[candidate->holder] != NO_OBJECT &&
            (is_link ? input_is_open(trial->input, slot) : !candidate->field->is_link) &&
            draw_below(&trial->random, ++seen) == 0)
            chosen = slot;
    }
    return chosen;
}

static bool contains(const ValueList *values, uint64_t wanted) {
    FOR_EACH (value, *values)
        if (*value == wanted)
            return true;
    return false;
}

static void decide_link(Trial *trial, uint32_t slot) {
    ValueList offered = {0}, kept = {0};
    input_alternatives(trial->input, slot, false, &offered);
    input_alternatives(trial->input, slot, false, &kept);
    heap_filter_link(trial->solver, slot, &kept, 0);
    short *fixed = &trial->partial.fixed.fields[place_of(trial->layout, slot)];
    FOR_EACH (value, offered) {
        *fixed = link_value(trial->layout, *value);
        expect(trial, trial->partial, contains(&kept, *value));
        if (draw_below(&trial->random, 8) == 0) {
            size_t size = trial->input->log.count;
            input_bind(trial->input, slot, *value);
            expect(trial, trial->partial, heap_check(trial->solver) == ANSWER_YES);
            input_undo(trial->input, size);
        }
    }
    /* The last value is the fresh object, if there is one. */
    size_t taken = draw_below(&trial->random, kept.count + 1);
    Address address = kept.items[taken < kept.count ? taken : kept.count - 1];
    *fixed = link_value(trial->layout, address);
    input_bind(trial->input, slot, address);
    STACK_FREE(offered);
    STACK_FREE(kept);
}

static Term draw_comparison(Trial *trial, ScalarCondition *condition) {
    const Layout *layout = trial->layout;
    uint32_t slot = draw_slot(trial, false), other = draw_slot(trial, false);
    *condition = (ScalarCondition){.field = place_of(layout, slot),
                                   .other = place_of(layout, other),
                                   .is_other_constant = draw_below(&trial->random, 2),
                                   .is_equality = draw_below(&trial->random, 2)};
    Term right = layout->slots.items[other].variable;
    if (condition->is_other_constant) {
        condition->other = (int)draw_below(&trial->random, KEY_VALUES);
        right = term_constant(layout->terms, 32, (uint64_t)condition->other);
    }
    return term_binary(layout->terms, condition->is_equality ? OP_EQ : OP_SLT,
                       layout->slots.items[slot].variable, right);
}

static void decide_condition(Trial *trial) {
    PartialHeap sides[2] = {trial->partial, trial->partial};
    ScalarCondition condition;
    Term term = draw_comparison(trial, &condition);
    for (int side = 0; side < 2; side++) {
        condition.holds = side;
        sides[side].conditions[sides[side].condition_count++] = condition;
        if (!plain_solve(&(NativeInvariant){.scope = trial->native.scope}, &sides[side]))
            return;
    }
    ValueList kept = {0};
    PUSH(kept, 0);
    PUSH(kept, 1);
    if (trial->mode == SOLVE_EXACTLY) {
        heap_filter_term(trial->solver, term, &kept, 0);
        for (unsigned side = 0; side < 2; side++)
            expect(trial, sides[side], contains(&kept, side));
    }
    uint64_t side = kept.items[draw_below(&trial->random, kept.count)];
    input_assume_value(trial->input, term, side);
    trial->partial = sides[side];
    STACK_FREE(kept);
}

static void walk(Trial *trial) {
    struct {
        size_t size;
        PartialHeap partial;
    } before[DEEPEST_WALK];
    size_t depth = 0;
    for (unsigned step = 0; step < WALK_STEPS; step++) {
        uint32_t slot = draw_slot(trial, true);
        if (depth > 0 &&
            (slot == NO_SLOT || depth == DEEPEST_WALK || draw_below(&trial->random, 8) == 0)) {
            depth = draw_below(&trial->random, depth);
            input_undo(trial->input, before[depth].size);
            trial->partial = before[depth].partial;
            continue;
        }
        before[depth].size = trial->input->log.count;
        before[depth++].partial = trial->partial;
        if (draw_below(&trial->random, 4) == 0)
            decide_condition(trial);
        else
            decide_link(trial, slot);
    }
}

static void try_solver(Trial *trial, SolveMode mode, TechniqueSet disabled) {
    Arena arena = {0};
    trial->mode = mode;
    trial->settings.disabled = disabled;
    trial->findings = (Findings){0};
    HeapContext context =
        findings_context(&trial->findings, trial->layout, &trial->settings, &arena);
    trial->input = input_new(trial->layout, UINT32_MAX, false);
    trial->solver = heap_solver_new(&context, trial->input, mode);
    trial->partial = (PartialHeap){0};
    memset(&trial->partial.fixed, OPEN, sizeof trial->partial.fixed);
    bool has_inputs = heap_check(trial->solver) == ANSWER_YES;
    expect(trial, trial->partial, has_inputs);
    if (has_inputs)
        walk(trial);
    heap_solver_free(trial->solver);
    input_free(trial->input);
    findings_free(&trial->findings);
    arena_free(&arena);
}

static void try_scope(Trial *trial, const Program *program, const Finitization *rules, int scope) {
    Error error = {0};
    Terms *terms = terms_new();
    InputSpace *space =
        finitization_space(rules, program_function(program, "entry"), scope, terms, &error);
    ck_assert_msg(space, "%s", error.message);
    Layout *layout = layout_new(program, space, terms);
    trial->layout = layout;
    trial->native.scope = scope;
    if (scope == BRUTE_FORCE_SCOPE)
        brute_force_list(&trial->native, &trial->valid);
    for (SolveMode mode = SOLVE_SHAPES; mode <= SOLVE_EXACTLY; mode++) {
        try_solver(trial, mode, 0);
        if (mode == SOLVE_SHAPES_CACHED)
            continue;
        for (Technique technique = 0; technique < TECHNIQUE_COUNT; technique++)
            try_solver(trial, mode, 1U << technique);
        try_solver(trial, mode, (1U << TECHNIQUE_COUNT) - 1);
    }
    STACK_FREE(trial->valid);
    layout_free(layout);
    input_space_free(space);
    terms_free(terms);
}

static void *load_natively(const char *path) {
    const char *headers = FOLDER, *harness = SOURCE_DIR "/harness";
    const char *command[] = {"cc", "-w",    "-shared", "-fPIC", "-I",        headers,
                             "-I", harness, path,      "-o",    "native.so", NULL};
    ProcessResult result;
    Error error = {0};
    ck_assert_msg(process_run(command, NULL, &result, &error), "%s", error.message);
    ck_assert_msg(result.status == 0, "%.2000s", result.errors);
    process_result_free(&result);
    void *library = dlopen("./native.so", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    return library;
}

/* Tries every invariant of the file. Returns how many of them gave both answers. */
static unsigned try_file(const char *path, int highest_scope, uint64_t seed) {
    Error error = {0};
    Sources sources = {.files = &path,
                       .file_count = 1,
                       .flags = (const char *[]){"-I" FOLDER, "-w"},
                       .flag_count = 2};
    Program *program = frontend_compile(&sources, &error);
    ck_assert_msg(program, "%.2000s", error.message);
    void *library = load_natively(path);
    unsigned varied = 0;
    FOR_EACH (function, program->functions) {
        const char *name = function->name;
        if (strncmp(name, "invariant_", strlen("invariant_")) != 0)
            continue;
        FinitizationOptions options = {
            .fin_path = FOLDER "/heap.fin", .invariants = &name, .invariant_count = 1};
        Finitization *rules = finitization_load(program, &sources, &options, &error);
        ck_assert_msg(rules, "%s", error.message);
        char *label = xformat("%s: %s", path, name);
        Trial trial = {.name = label, .random = {.state = seed}};
        *(void **)&trial.native.invariant = dlsym(library, name);
        *(void **)&trial.native.start_run = dlsym(library, "start_native_run");
        for (int scope = BRUTE_FORCE_SCOPE; scope <= highest_scope; scope++)
            try_scope(&trial, program, rules, scope);
        varied += trial.yes > 0 && trial.no > 0;
        trial.native.start_run(NULL);
        free(label);
        finitization_free(rules);
    }
    dlclose(library);
    program_free(program);
    return varied;
}

/* Sanitizers make this test ten times slower. */
static int affordable_scope(int usual) {
    return getenv("LAZYHEAP_SANITIZED") ? usual - 1 : usual;
}

START_TEST(invariants_in_many_styles) {
    ck_assert_uint_eq(try_file(FOLDER "/styles.c", affordable_scope(4), (uint64_t)_i + 1), 17);
}

START_TEST(random_invariants_agree) {
    Error error = {0};
    char *text = random_invariants((uint64_t)_i + 1, INVARIANTS_PER_FILE);
    char *path = xformat("random_%d.c", _i);
    ck_assert(file_write(path, text, strlen(text), &error));
    ck_assert_uint_ge(try_file(path, affordable_scope(3), 1), INVARIANTS_PER_FILE / 8);
    free(path);
    free(text);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, random_invariants_agree, 0, (int)test_rounds(2));
    tcase_add_loop_test(tests, invariants_in_many_styles, 0, (int)test_rounds(1));
}
