/* The heap solver against the plain algorithm and brute force, on random invariants, finitizations
 * and walks over partial inputs: in every mode, with random techniques off, and with the tuning
 * constants at random extremes, so that each technique fires on small inputs. */
#include "finitizations/finitization.h"
#include "lazyinit/findings.h"
#include "machine/input/input.h"
#include "solver/heap/heap_solver.h"
#include "solver/heap/tactic.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"
#include "support/tuning.h"
#include "tests/support/heap_walks.h"
#include "tests/support/random_invariants.h"
#include "tests/support/suite.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOLDER SOURCE_DIR "/tests/programs/heap_solver"

enum { RANDOM_INVARIANTS = 196, FINITIZATIONS_PER_STYLE = 3, SOLVERS_PER_WALK = 3 };

typedef struct {
    uint64_t seed;
    TermSource random;
    WalkCounts counts;
    Counters counters; /* Of all solvers. */
    Sources sources;
    Program *program;
    void *library;

    unsigned number;   /* Of the entry. */
    bool is_of_styles; /* Its invariant is in a style file. */
    const char *rules;
    const Layout *layout;
    uint32_t max_pool_objects;

    SolveMode mode;
    Settings settings;
    Findings findings;
    Input *input;
    HeapSolver *solver;
} Trial;

static void put_value(FILE *stream, const Layout *layout, const WalkStep *step, uint64_t value) {
    uint32_t object = step->term ? NO_OBJECT : layout_object_at(layout, value);
    if (object != NO_OBJECT)
        value -= layout->objects.items[object].address;
    if (object != NO_OBJECT)
        fprintf(stream, " %s#%u+%d", layout->objects.items[object].shape->name, object, (int)value);
    else
        fprintf(stream, " %d", (int)value);
}

static char *slot_name(const Layout *layout, uint32_t slot) {
    const Slot *place = &layout->slots.items[slot];
    return xformat("%s#%u.%s", layout->objects.items[place->holder].shape->name, place->holder,
                   place->field->name);
}

static VariableLabel variable_label(void *layout, Term variable) {
    return (VariableLabel){slot_name(layout, layout_variable_slot(layout, variable)), true};
}

static void put_subject(FILE *stream, const Layout *layout, uint32_t slot, Term term) {
    char *text = term ? term_format(layout->terms, term, variable_label, (void *)layout)
                      : slot_name(layout, slot);
    fprintf(stream, "  %s", text);
    free(text);
}

static void put_values(FILE *stream, const char *label, const Layout *layout, const WalkStep *step,
                       const ValueList *values) {
    fputs(label, stream);
    FOR_EACH (value, *values)
        put_value(stream, layout, step, *value);
}

static void report_difference(const Trial *trial, const WalkStep *step, const ValueList *found) {
    const Layout *layout = trial->layout;
    fprintf(stderr,
            "%sAt scope %d with at most %d pool objects, in mode %d, with techniques %#x off",
            trial->rules, layout->space->scope, (int)trial->max_pool_objects, trial->mode,
            trial->settings.disabled);
#define PUT_TUNING(name, initial, least, most)                                                     \
    if (tuning.name != (initial))                                                                  \
        fprintf(stderr, ", " #name "=%llu", (unsigned long long)tuning.name);
    TUNING(PUT_TUNING)
    fputs(", after:\n", stderr);
    FOR_EACH (record, trial->input->log) {
        if (record->kind != RECORD_BIND && record->kind != RECORD_CONDITION)
            continue;
        bool is_link = record->kind == RECORD_BIND;
        put_subject(stderr, layout, record->slot, is_link ? 0 : (Term)record->value);
        put_value(stderr, layout, &(WalkStep){0}, is_link ? record->value : 1);
        fputc('\n', stderr);
    }
    fprintf(stderr, "Question of kind %d:", step->kind);
    if (step->kind >= STEP_FILTER_LINK)
        put_subject(stderr, layout, step->slot, step->term);
    put_values(stderr, "\nexpected:", layout, step, &step->valid);
    put_values(stderr, "\nfound:", layout, step, found);
    fputc('\n', stderr);
    ck_abort_msg("seed %llu, entry_%u: %s", (unsigned long long)trial->seed, trial->number,
                 trial->findings.gaps.count ? trial->findings.gaps.items[0].message
                                            : "a wrong answer");
}

static bool is_same_set(const ValueList *a, const ValueList *b) {
    size_t common = 0;
    FOR_EACH (x, *a)
        FOR_EACH (y, *b)
            common += *x == *y;
    return common == a->count && common == b->count;
}

static void ask_at_a_glance(Trial *trial, const WalkStep *step) {
    uint64_t value = 0;
    bool is_plain =
        step->kind == STEP_FILTER_LINK && heap_plain_link(trial->solver, step->slot, &value);
    if (step->kind == STEP_FILTER_TERM && term_node(trial->layout->terms, step->term)->width == 1) {
        Answer side = heap_plain_side(trial->solver, step->term);
        is_plain = side != ANSWER_UNKNOWN;
        value = side == ANSWER_YES;
    }
    ValueList found = {.items = &value, .count = 1};
    if (is_plain && !is_same_set(&found, &step->valid))
        report_difference(trial, step, &found);
}

static void ask(Trial *trial, const WalkStep *step) {
    if (trial->mode == SOLVE_EXACTLY)
        ask_at_a_glance(trial, step);
    ValueList found = {0};
    if (step->kind == STEP_FILTER_LINK) {
        input_alternatives(trial->input, step->slot, false, &found);
        heap_filter_link(trial->solver, step->slot, &found, 0);
    } else if (step->kind == STEP_FILTER_TERM) {
        FOR_EACH (value, step->offered)
            PUSH(found, *value);
        heap_filter_term(trial->solver, step->term, &found, 0);
    } else if (step->kind == STEP_TERM_VALUES) {
        heap_term_values(trial->solver, step->term, MAX_TERM_VALUES, &found);
    } else if ((step->kind == STEP_CHECK ? heap_check : heap_check_pools_used)(trial->solver) ==
               ANSWER_YES) {
        PUSH(found, 1);
    }
    if (!is_same_set(&found, &step->valid) || trial->findings.gaps.count)
        report_difference(trial, step, &found);
    STACK_FREE(found);
}

static void follow(Trial *trial, const HeapWalk *walk) {
    STACK(size_t) before = {0};
    FOR_EACH (step, *walk) {
        if (step->kind == STEP_BIND || step->kind == STEP_ASSUME)
            PUSH(before, trial->input->log.count);
        if (step->kind == STEP_BIND)
            input_bind(trial->input, step->slot, step->value);
        else if (step->kind == STEP_ASSUME)
            input_assume_value(trial->input, step->term, step->value);
        else if (step->kind == STEP_UNDO)
            input_undo(trial->input, before.items[before.count = step->value]);
        else
            ask(trial, step);
    }
    STACK_FREE(before);
}

/* The usual value, the least, or one of any magnitude between them. */
static uint64_t draw_constant(TermSource *random, uint64_t initial, uint64_t least) {
    uint64_t values[] = {initial, least, least + ((initial - least) >> draw_below(random, 16))};
    return values[draw_below(random, COUNT_OF(values))];
}

/* An index that is ready almost at once answers most of a walk. */
static void favour_index(void) {
    tuning.index_slice = 64;
    tuning.index_share_shapes = tuning.index_share_exact = 1024;
    tuning.index_bytes = tuning.index_bytes_if_easy = 1 << 18;
}

/* Another process goes first, and leaves the index at any stage, with a task in its hands. */
static void share_with_child(Trial *trial, HeapWalk walk) {
    favour_index();
    tuning.index_share_shapes = tuning.index_share_exact = 4U << trial->number % 7;
    tuning.listing_task_work = 16U << trial->number % 9;
    heap_solver_share(trial->solver);
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (!child) {
        walk.count >>= trial->number % 3;
        follow(trial, &walk);
        _exit(EXIT_SUCCESS);
    }
    int status;
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
    favour_index();
}

static void draw_settings(Trial *trial) {
    TermSource *random = &trial->random;
#define DRAW_TUNING(name, initial, least, most) tuning.name = draw_constant(random, initial, least);
    HEAP_SOLVER_TUNING(DRAW_TUNING)
    tuning.first_tactic = draw_below(random, 3) ? draw_below(random, TACTIC_COUNT) : TACTIC_AS_READ;
    tuning.forecast_allowance <<= 8 * draw_below(random, 2);

    if (draw_below(random, 3) == 0)
        favour_index();
    TechniqueSet all = (1U << TECHNIQUE_COUNT) - 1, some = (TechniqueSet)draw_below(random, all);
    TechniqueSet one = 1U << draw_below(random, TECHNIQUE_COUNT);
    TechniqueSet sets[] = {0, 0, 0, one, one, some, all & ~one};
    trial->settings.disabled = sets[draw_below(random, COUNT_OF(sets))];
}

/* An invariant that nearly fits a proof must meet that proof, whatever has been drawn. */
static void use_all_techniques_at_once(Trial *trial) {
#define RESET_TUNING(name, initial, least, most) tuning.name = initial;
    HEAP_SOLVER_TUNING(RESET_TUNING)
    tuning.survey_delay = 0;
    trial->settings.disabled = 0;
}

static void try_solver(Trial *trial, const HeapWalk *walk, bool is_shared) {
    Arena arena = {0};
    trial->findings = (Findings){0};
    HeapContext context =
        findings_context(&trial->findings, trial->layout, &trial->settings, &arena);
    trial->input = input_new(trial->layout, trial->max_pool_objects, false);
    trial->solver = heap_solver_new(&context, trial->input, trial->mode);
    if (is_shared)
        share_with_child(trial, *walk);
    follow(trial, walk);
    heap_solver_free(trial->solver);
    counters_add(&trial->counters, &trial->findings.counters);
    input_free(trial->input);
    findings_free(&trial->findings);
    arena_free(&arena);
}

static void try_layout(Trial *trial) {
    const InputSpace *space = trial->layout->space;
    ck_assert_uint_eq(space->invariants.count, 1);
    NativeInvariant native;
    *(void **)&native.invariant = dlsym(trial->library, space->invariants.items[0].function->name);
    *(void **)&native.start_run = dlsym(trial->library, "start_native_run");
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        trial->max_pool_objects = draw_below(&trial->random, 3)
                                      ? UINT32_MAX
                                      : 1 + (uint32_t)draw_below(&trial->random, 4);
        PlainSolver plain;
        plain_init(&plain, trial->layout, native, trial->max_pool_objects);
        Input *start = input_new(trial->layout, trial->max_pool_objects, false);
        FOR_EACH (record, start->log)
            if (record->kind == RECORD_BIND)
                plain_bind(&plain, record->slot, record->value);
        input_free(start);
        HeapWalk walk = heap_walk_draw(&plain, is_exact, &trial->random, &trial->counts);
        for (unsigned i = 0; i < SOLVERS_PER_WALK; i++) {
            trial->mode = is_exact ? SOLVE_EXACTLY : i ? SOLVE_SHAPES : SOLVE_SHAPES_CACHED;
            draw_settings(trial);
            try_solver(trial, &walk, is_exact && i == 0 && trial->number % 2);
        }
        if (is_exact && trial->is_of_styles) {
            use_all_techniques_at_once(trial);
            try_solver(trial, &walk, false);
        }
        heap_walk_free(&walk);
        plain_free(&plain);
    }
    native.start_run(NULL);
}

static void try_entry(Trial *trial) {
    Error error = {0};
    FinitizationOptions options = {.fin_path = "random.fin"};
    ck_assert(file_write(options.fin_path, trial->rules, strlen(trial->rules), &error));
    Finitization *finitization =
        finitization_load(trial->program, &trial->sources, &options, &error);
    ck_assert_msg(finitization, "%s%s", trial->rules, error.message);
    char *entry = xformat("entry_%u", trial->number);
    for (int scope = 2; scope <= 4; scope += 1 + (int)draw_below(&trial->random, 2)) {
        Terms *terms = terms_new();
        InputSpace *space = finitization_space(
            finitization, program_function(trial->program, entry), scope, terms, &error);
        ck_assert_msg(space, "%s%s", trial->rules, error.message);
        Layout *layout = layout_new(trial->program, space, terms);
        trial->layout = layout;
        try_layout(trial);
        layout_free(layout);
        input_space_free(space);
        terms_free(terms);
        if (scope > 2)
            break;
    }
    free(entry);
    finitization_free(finitization);
}

typedef STACK(char *) RuleTexts;

static const char *const style_files[] = {FOLDER "/styles.c", FOLDER "/worklists.c",
                                          FOLDER "/traced_writes.c"};

static void add_entries_for(const char *style_file, uint64_t seed, RuleTexts *rules, FILE *code) {
    Error error = {0};
    char *styles = file_read_text(style_file, &error);
    ck_assert(styles);
    for (const char *at = styles; (at = strstr(at, "\nINVARIANT("));) {
        at += strlen("\nINVARIANT(");
        char *name = xformat("invariant_%.*s", (int)strcspn(at, ")"), at);
        for (unsigned i = 0; i < FINITIZATIONS_PER_STYLE; i++) {
            char *text = random_invariant(seed, (unsigned)rules->count, name, code);
            PUSH(*rules, text);
        }
        free(name);
    }
    free(styles);
}

/* Entries for each invariant of the style files, and then the random ones. */
static RuleTexts write_program(const char *path, uint64_t seed, unsigned random_count) {
    RuleTexts rules = {0};
    FILE *code = fopen(path, "w");
    ck_assert(code);
    for (size_t i = 0; i < COUNT_OF(style_files); i++)
        fprintf(code, "#include \"%s\"\n", strrchr(style_files[i], '/') + 1);
    fputs(RANDOM_INVARIANTS_PRELUDE, code);
    for (size_t i = 0; i < COUNT_OF(style_files); i++)
        add_entries_for(style_files[i], seed, &rules, code);
    ck_assert_uint_gt(rules.count, 0);
    for (unsigned i = 0; i < random_count; i++) {
        char *text = random_invariant(seed, (unsigned)rules.count, NULL, code);
        PUSH(rules, text);
    }
    ck_assert_int_eq(fclose(code), 0);
    return rules;
}

static void *load_natively(const char *path) {
    const char *headers = FOLDER, *harness = SOURCE_DIR "/harness";
    const char *command[] = {"clang", "-w",    "-shared", "-fPIC", "-I",        headers,
                             "-I",    harness, path,      "-o",    "native.so", NULL};
    ProcessResult result;
    Error error = {0};
    ck_assert_msg(process_run(command, NULL, &result, &error), "%s", error.message);
    ck_assert_msg(result.status == 0, "%.2000s", result.errors);
    process_result_free(&result);
    void *library = dlopen("./native.so", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    return library;
}

/* A test that asked little would pass whatever the solver did. */
static void expect_coverage(const Trial *trial) {
    const WalkCounts *counts = &trial->counts;
    unsigned long answered = counts->yes + counts->no;
    printf("seed %llu: %lu yes, %lu no, %lu also by brute force, %lu too hard\n",
           (unsigned long long)trial->seed, counts->yes, counts->no, counts->by_brute_force,
           counts->too_hard);
    ck_assert_uint_gt(counts->yes, answered / 10);
    ck_assert_uint_gt(counts->no, answered / 10);
    ck_assert_uint_gt(counts->by_brute_force, answered / 20);
    ck_assert_uint_lt(counts->too_hard, answered / 20);
    for (Technique technique = 0; technique < TECHNIQUE_COUNT; technique++)
        ck_assert_msg(
            trial->counters.heap.techniques[technique].gain > 0 ||
                technique == TECHNIQUE_SUBTREES /* The explorer's. */,
            "the technique `%s` never gained anything, so it is untested: count its gain, "
            "let draw_settings make it fire, or add invariants that suit it",
            technique_names[technique]);
}

START_TEST(answers_are_the_plain_algorithms) {
    const char *path = "random.c";
    Trial trial = {.seed = (uint64_t)_i,
                   .sources = {.files = &path,
                               .file_count = 1,
                               .flags = (const char *[]){"-I" FOLDER, "-w"},
                               .flag_count = 2}};
    RuleTexts rules = write_program(path, trial.seed, RANDOM_INVARIANTS);
    Error error = {0};
    trial.program = frontend_compile(&trial.sources, &error);
    ck_assert_msg(trial.program, "%.2000s", error.message);
    trial.library = load_natively(path);
    for (; trial.number < rules.count; trial.number++) {
        trial.random = (TermSource){.state = trial.seed << 32 | trial.number};
        trial.rules = rules.items[trial.number];
        trial.is_of_styles = trial.number < rules.count - RANDOM_INVARIANTS;
        try_entry(&trial);
        free(rules.items[trial.number]);
    }
    expect_coverage(&trial);
    STACK_FREE(rules);
    dlclose(trial.library);
    program_free(trial.program);
}

void add_tests(TCase *tests) {
    int first = (int)test_first_seed();
    tcase_add_loop_test(tests, answers_are_the_plain_algorithms, first,
                        first + (int)test_rounds(1));
}
