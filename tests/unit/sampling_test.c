#include "analyses/sampling/sampler.h"
#include "finitizations/finitization.h"
#include "frontend/frontend.h"
#include "tests/support/suite.h"

#include <math.h>

typedef STACK(double) Rewards;

typedef struct {
    Sources sources;
    const char *path;
    Program *program;
    Finitization *finitization;
} Subject;

typedef struct {
    Rewards rewards;
    double best;
    uint64_t paths;
    bool is_exhausted;
} Outcome;

static void open_subject(Subject *subject, const char *name) {
    Error error = {0};
    subject->path = xformat(SOURCE_DIR "/%s.c", name);
    subject->sources = (Sources){&subject->path, 1};
    subject->program = frontend_compile(&subject->sources, &error);
    ck_assert_msg(subject->program, "%s", error.message);
    subject->finitization =
        finitization_load(subject->program, &subject->sources, &(FinitizationOptions){0}, &error);
    ck_assert_msg(subject->finitization, "%s", error.message);
}

static void close_subject(Subject *subject) {
    finitization_free(subject->finitization);
    program_free(subject->program);
    free((char *)subject->path);
}

static void keep_reward(void *rewards, const Sampler *sampler, double reward) {
    (void)sampler;
    PUSH(*(Rewards *)rewards, reward);
}

static Outcome sample(const Subject *subject, int scope, SampleOptions options) {
    Error error = {0};
    FunctionList entries = {0};
    ck_assert(finitization_entries(subject->finitization, NULL, &entries, &error));
    Terms *terms = terms_new();
    InputSpace *space =
        finitization_space(subject->finitization, entries.items[0], scope, terms, &error);
    Outcome outcome = {0};
    options.parameters = (SearchTuning){sqrt(2), 0.5, 0.5};
    options.observers = &(Observer){.on_sample = keep_reward, .context = &outcome.rewards};
    options.observer_count = 1;
    Sampler *sampler = sampler_new(subject->program, space, terms, &options);
    sampler_run(sampler);
    ck_assert_uint_eq(sampler->findings.failures.count, 0);
    outcome.best = sampler->statistics.best;
    outcome.paths = sampler->paths;
    outcome.is_exhausted = sampler_is_exhausted(sampler);
    sampler_free(sampler);
    input_space_free(space);
    terms_free(terms);
    STACK_FREE(entries);
    return outcome;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void list_paths(Rewards *numbers, int digits, int number, int sum) {
    if (!digits && sum % 4)
        PUSH(*numbers, number);
    for (int digit = 1; digits && digit <= 3; digit++)
        if (digit != number % 10)
            list_paths(numbers, digits - 1, 10 * number + digit, sum + digit);
}

START_TEST(each_path_is_drawn_once) {
    Subject subject;
    open_subject(&subject, "tests/programs/sampling/dead_ends");
    Rewards expected = {0};
    list_paths(&expected, 9, 0, 0);
    for (uint64_t seed = 0; seed < 3; seed++) {
        Outcome outcome =
            sample(&subject, 9, (SampleOptions){.search = _i, .reward = REWARD_COST, .seed = seed});
        ck_assert(outcome.is_exhausted);
        ck_assert_uint_eq(outcome.rewards.count, expected.count);
        qsort(outcome.rewards.items, expected.count, sizeof(double), compare_doubles);
        ck_assert_mem_eq(outcome.rewards.items, expected.items, expected.count * sizeof(double));
        STACK_FREE(outcome.rewards);
    }
    STACK_FREE(expected);
    close_subject(&subject);
}
END_TEST

START_TEST(without_pruning_paths_recur) {
    Subject subject;
    open_subject(&subject, "tests/programs/sampling/dead_ends");
    Rewards expected = {0};
    list_paths(&expected, 5, 0, 0);
    Outcome outcome =
        sample(&subject, 5,
               (SampleOptions){.search = SEARCH_MC, .reward = REWARD_COST, .keeps_closed = true});
    ck_assert(outcome.is_exhausted);
    ck_assert_uint_eq(outcome.paths, expected.count);
    ck_assert_uint_gt(outcome.rewards.count, expected.count);
    FOR_EACH (reward, outcome.rewards)
        ck_assert(bsearch(reward, expected.items, expected.count, sizeof(double), compare_doubles));
    STACK_FREE(outcome.rewards);
    STACK_FREE(expected);
    close_subject(&subject);
}
END_TEST

START_TEST(the_seed_decides_the_run) {
    Subject subject;
    open_subject(&subject, "tests/programs/sampling/dead_ends");
    Outcome runs[3];
    for (int i = 0; i < 3; i++)
        runs[i] =
            sample(&subject, 9,
                   (SampleOptions){
                       .search = _i, .reward = REWARD_COST, .seed = i / 2, .max_samples = 300});
    ck_assert(!runs[0].is_exhausted);
    ck_assert_mem_eq(runs[0].rewards.items, runs[1].rewards.items, 300 * sizeof(double));
    ck_assert_mem_ne(runs[0].rewards.items, runs[2].rewards.items, 300 * sizeof(double));
    for (int i = 0; i < 3; i++)
        STACK_FREE(runs[i].rewards);
    close_subject(&subject);
}
END_TEST

/* With no closed form, a figure of 0 stands for what the exhaustive search finds. */
static const struct {
    const char *name, *inside;
    int size;
    double worst;
    uint64_t paths;
} benchmarks[] = {
    {"insertion_sort", NULL, 6, 15, 720},
    {"quicksort", NULL, 6, 15, 720},
    {"merge_sort", NULL, 6, 11, 720},
    {"heap_insert", NULL, 7, 10, 2 * 2 * 3 * 3 * 3 * 3},
    {"sorted_list_insert", NULL, 6, 6, 13},
    {"tree_search", "search", 4, 8, 24 * 9},
    {"red_black_search", "search", 4, 6, 24 * 9},
    {"dijkstra", NULL, 4},
    {"bellman_ford", NULL, 3},
    {"travelling_salesman", NULL, 3},
};

START_TEST(every_search_finds_the_worst_case) {
    Subject subject;
    char *name = xformat("casestudies/wise/%s", benchmarks[_i].name);
    open_subject(&subject, name);
    free(name);
    const Function *inside =
        benchmarks[_i].inside ? program_function(subject.program, benchmarks[_i].inside) : NULL;
    double worst = benchmarks[_i].worst;
    uint64_t paths = benchmarks[_i].paths;
    for (int search = SEARCH_EXHAUSTIVE; search >= 0; search--) {
        Outcome outcome = sample(&subject, benchmarks[_i].size,
                                 (SampleOptions){.search = search, .inside = inside});
        worst = worst ? worst : outcome.best;
        paths = paths ? paths : outcome.paths;
        ck_assert(outcome.is_exhausted && paths > 1);
        ck_assert_double_eq(outcome.best, worst);
        ck_assert_uint_eq(outcome.rewards.count, paths);
        STACK_FREE(outcome.rewards);
    }
    close_subject(&subject);
}
END_TEST

static double median_best(const Subject *subject, SearchKind search) {
    double best[5];
    for (uint64_t seed = 0; seed < 5; seed++) {
        Outcome outcome = sample(
            subject, 12, (SampleOptions){.search = search, .seed = seed, .max_samples = 3000});
        best[seed] = outcome.best;
        STACK_FREE(outcome.rewards);
    }
    qsort(best, 5, sizeof(double), compare_doubles);
    return best[2];
}

/* The `sampling` set of scripts/bench.sh does the same at full size. */
START_TEST(learning_beats_uniform_sampling) {
    Subject subject;
    open_subject(&subject, _i ? "casestudies/wise/quicksort" : "casestudies/wise/insertion_sort");
    double uniform = median_best(&subject, SEARCH_MC);
    ck_assert_double_gt(median_best(&subject, SEARCH_MCTS), uniform);
    ck_assert_double_gt(median_best(&subject, SEARCH_RL), uniform);
    close_subject(&subject);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_path_is_drawn_once, 0, SEARCH_COUNT);
    tcase_add_test(tests, without_pruning_paths_recur);
    tcase_add_loop_test(tests, the_seed_decides_the_run, 0, SEARCH_EXHAUSTIVE);
    tcase_add_loop_test(tests, every_search_finds_the_worst_case, 0, COUNT_OF(benchmarks));
    tcase_add_loop_test(tests, learning_beats_uniform_sampling, 0, 2);
}
