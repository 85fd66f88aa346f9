#include "report/tables/evaluation.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* From the oldest baseline to the best, as the columns read. Other names follow. */
static const char *const variant_order[] = {"LIHYBRID", "DRIVER", "IFREPOK", "LISSANOSB",
                                            "LISSA",    "LISSAM", "PLI",     "smt",
                                            "o1",       "o2",     "default"};

static size_t variant_rank(const char *name) {
    size_t rank = 0;
    while (rank < COUNT_OF(variant_order) && strcasecmp(variant_order[rank], name) != 0)
        rank++;
    return rank;
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_variants(const void *a, const void *b) {
    const char *first = *(const char *const *)a, *second = *(const char *const *)b;
    int order = compare_numbers(variant_rank(first), variant_rank(second));
    return order ? order : strcasecmp(first, second);
}

static int compare_benchmarks(const Run *a, const Run *b) {
    int order = compare_numbers(a->is_scalar, b->is_scalar);
    order = order ? order : strcasecmp(a->subject, b->subject);
    return order ? order : strcasecmp(a->method, b->method);
}

static int compare_places(const Run *a, const Run *b) {
    int order = compare_benchmarks(a, b);
    order = order ? order : strcasecmp(a->variant, b->variant);
    return order ? order : compare_numbers(a->scope, b->scope);
}

/* Of the runs in one place, the one to keep comes first. */
static int compare_runs(const void *first, const void *second) {
    const Run *a = first, *b = second;
    int order = compare_places(a, b);
    order = order ? order : compare_numbers(a->timed_out, b->timed_out);
    return order ? order : compare_numbers(b->order, a->order);
}

static void sort_and_thin(Results *results) {
    Run *runs = results->runs.items;
    qsort(runs, results->runs.count, sizeof *runs, compare_runs);
    size_t kept = 1;
    for (size_t i = 1; i < results->runs.count; i++)
        if (compare_places(&runs[kept - 1], &runs[i]) != 0)
            runs[kept++] = runs[i];
    results->runs.count = kept;
}

static size_t variant_number(const BenchmarkSet *set, const char *name) {
    size_t number = 0;
    while (number < set->variants.count && strcasecmp(set->variants.items[number], name) != 0)
        number++;
    return number;
}

static bool arrange(const Run *runs, size_t count, BenchmarkSet *set, Error *error) {
    for (const Run *run = runs; run < runs + count; run++) {
        if (variant_number(set, run->variant) == set->variants.count)
            PUSH(set->variants, run->variant);
        if (set->variants.count > MAX_VARIANTS)
            return error_set(error, "the files name more than the limit of %d strategies",
                             MAX_VARIANTS);
        if (!run->timed_out && (run->seconds != floor(run->seconds) ||
                                run->solving_seconds != floor(run->solving_seconds)))
            set->decimals = 3;
    }
    if (count)
        qsort(set->variants.items, set->variants.count, sizeof(const char *), compare_variants);
    for (const Run *run = runs; run < runs + count; run++) {
        if (run == runs || compare_benchmarks(run - 1, run) != 0)
            PUSH(set->benchmarks, (Benchmark){.subject = run->subject, .method = run->method});
        if (set->benchmarks.count > MAX_BENCHMARKS)
            return error_set(error, "the files name more than the limit of %d methods or programs",
                             MAX_BENCHMARKS);
        Series *series = &TOP(set->benchmarks).series[variant_number(set, run->variant)];
        if (series->count++ == 0)
            series->runs = run;
    }
    return true;
}

bool evaluation_arrange(Results *results, Evaluation *evaluation, Error *error) {
    *evaluation = (Evaluation){0};
    if (results->runs.count == 0)
        return error_set(error, "the files hold no results");
    sort_and_thin(results);
    size_t studies = 0;
    FOR_EACH (run, results->runs)
        studies += !run->is_scalar;
    return arrange(results->runs.items, studies, &evaluation->studies, error) &&
           arrange(results->runs.items + studies, results->runs.count - studies,
                   &evaluation->scalars, error);
}

void evaluation_free(Evaluation *evaluation) {
    STACK_FREE(evaluation->studies.variants);
    STACK_FREE(evaluation->studies.benchmarks);
    STACK_FREE(evaluation->scalars.variants);
    STACK_FREE(evaluation->scalars.benchmarks);
}
