/* Runs, arranged for tables and plots: a benchmark has a series for each variant, and a series has
 * a run for each scope. Names are compared whatever their letter case. */
#pragma once

#include "report/tables/results.h"
#include "report/tables/table.h"

enum { MAX_BENCHMARKS = 2000, MAX_VARIANTS = 32 };

/* Of the runs at one scope only the last that finished is kept, or else the last timeout. */
typedef struct {
    const Run *runs; /* By ascending scope. */
    size_t count;
} Series;

/* One method of a class, or one scalar program. */
typedef struct {
    const char *subject, *method;
    Series series[MAX_VARIANTS]; /* By the variant's number. */
} Benchmark;

typedef struct {
    STACK(const char *) variants;
    STACK(Benchmark) benchmarks;
    int decimals; /* Of times: none, if all are whole seconds. */
} BenchmarkSet;

typedef struct {
    BenchmarkSet studies, scalars;
} Evaluation;

/* Sorts and thins out the results, and points into them. Free the evaluation either way. */
bool evaluation_arrange(Results *results, Evaluation *evaluation, Error *error);
void evaluation_free(Evaluation *evaluation);

typedef STACK(Table) TableList;

/* Appends those of the tables that have rows. */
void evaluation_tables(const Evaluation *evaluation, TableList *tables);

typedef STACK(char *) PathList;

/* Writes the tables, the plots and the page into a folder, and appends their paths. */
bool evaluation_write(const Evaluation *evaluation, const TableList *tables, const char *path,
                      PathList *written, Error *error);
