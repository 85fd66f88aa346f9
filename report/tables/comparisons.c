/* What the tables say: strategies, symmetry breaking and path solvers, each compared. */
#include "report/tables/evaluation.h"

#include <inttypes.h>
#include <string.h>

enum { SYMMETRY_ROWS = 3 };

static const char WITHOUT_SYMMETRY[] = "LISSANOSB", WITH_SYMMETRY[] = "LISSA";

static const Run *finished_at(Series series, uint64_t scope) {
    for (size_t i = 0; i < series.count; i++)
        if (series.runs[i].scope == scope && !series.runs[i].timed_out)
            return &series.runs[i];
    return NULL;
}

/* The highest scope that finished, or else the first that timed out. */
static uint64_t reach(Series series) {
    size_t last = series.count - 1;
    while (last > 0 && series.runs[last].timed_out)
        last--;
    return series.runs[last].scope;
}

/* What stands for a run that did not finish: a series ends at its first timeout. */
static const char *absence(Series series, uint64_t scope) {
    const char *text = "-";
    for (size_t i = 0; i < series.count && series.runs[i].scope <= scope; i++)
        text = series.runs[i].timed_out ? "TO" : "-";
    return text;
}

static void add_column(Table *table, const char *group, const char *name) {
    PUSH(table->columns, (TableColumn){group, name, false});
}

static Table study_table(const char *title, const char *caption) {
    Table table = {.title = title, .caption = caption};
    PUSH(table.columns, (TableColumn){"", "Class", true});
    PUSH(table.columns, (TableColumn){"", "Method", true});
    add_column(&table, "", "Scope");
    return table;
}

static void begin_study_row(Table *table, const Benchmark *benchmark, uint64_t scope) {
    table_add(table, "%s", benchmark->subject);
    table_add(table, "%s", benchmark->method);
    table_add(table, "%" PRIu64, scope);
}

static bool is_compared(const BenchmarkSet *set, size_t variant) {
    return strcmp(set->variants.items[variant], WITHOUT_SYMMETRY) != 0;
}

static void add_strategy_row(Table *table, const BenchmarkSet *set, const Benchmark *benchmark,
                             uint64_t scope) {
    begin_study_row(table, benchmark, scope);
    for (size_t i = 0; i < set->variants.count; i++) {
        const Run *run = finished_at(benchmark->series[i], scope);
        if (!is_compared(set, i))
            continue;
        if (run) {
            table_add(table, "%.*f (%.*f)", set->decimals, run->seconds, set->decimals,
                      run->solving_seconds);
            table_add(table, "%" PRIu64 " (%" PRIu64 ")", run->paths, run->invalid_paths);
        } else {
            table_add(table, "%s", absence(benchmark->series[i], scope));
            table_add(table, "-");
        }
    }
}

/* The least scope from `from` on that is some strategy's reach, or UINT64_MAX. */
static uint64_t next_reach(const BenchmarkSet *set, const Benchmark *benchmark, uint64_t from) {
    uint64_t next = UINT64_MAX;
    for (size_t i = 0; i < set->variants.count; i++) {
        uint64_t scope = benchmark->series[i].count && is_compared(set, i)
                             ? reach(benchmark->series[i])
                             : UINT64_MAX;
        if (scope >= from && scope < next)
            next = scope;
    }
    return next;
}

static Table strategy_table(const BenchmarkSet *set) {
    Table table = study_table("Table 1. Strategies",
                              "A row for the highest scope that each strategy reached. Time is in "
                              "seconds, with the solving time in parentheses; "
                              "paths have the spurious ones in parentheses. TO: timed out at this "
                              "scope or below. A dash: no run.");
    for (size_t i = 0; i < set->variants.count; i++)
        if (is_compared(set, i)) {
            add_column(&table, set->variants.items[i], "time");
            add_column(&table, set->variants.items[i], "paths");
        }
    FOR_EACH (benchmark, set->benchmarks)
        for (uint64_t scope = 0; (scope = next_reach(set, benchmark, scope)) != UINT64_MAX; scope++)
            add_strategy_row(&table, set, benchmark, scope);
    return table;
}

static Series series_named(const BenchmarkSet *set, const Benchmark *benchmark, const char *name) {
    for (size_t i = 0; i < set->variants.count; i++)
        if (strcmp(set->variants.items[i], name) == 0)
            return benchmark->series[i];
    return (Series){0};
}

static const Run *add_time(Table *table, const BenchmarkSet *set, Series series, uint64_t scope) {
    const Run *run = finished_at(series, scope);
    if (run)
        table_add(table, "%.*f", set->decimals, run->seconds);
    else
        table_add(table, "%s", absence(series, scope));
    return run;
}

static void add_symmetry_rows(Table *table, const BenchmarkSet *set, const Benchmark *benchmark) {
    Series off = series_named(set, benchmark, WITHOUT_SYMMETRY),
           on = series_named(set, benchmark, WITH_SYMMETRY);
    for (size_t i = off.count > SYMMETRY_ROWS ? off.count - SYMMETRY_ROWS : 0; i < off.count; i++) {
        uint64_t scope = off.runs[i].scope;
        begin_study_row(table, benchmark, scope);
        const Run *slow = add_time(table, set, off, scope), *fast = add_time(table, set, on, scope);
        if (slow && fast && fast->seconds > 0)
            table_add(table, "%.1f", slow->seconds / fast->seconds);
        else
            table_add(table, "-");
    }
}

static Table symmetry_table(const BenchmarkSet *set) {
    Table table = study_table("Table 2. Symmetry breaking",
                              "Seconds with symmetry breaking off (LISSANOSB) and on (LISSA), at "
                              "the last three scopes that were tried with it off.");
    add_column(&table, "", WITHOUT_SYMMETRY);
    add_column(&table, "", WITH_SYMMETRY);
    add_column(&table, "", "Speed-up");
    FOR_EACH (benchmark, set->benchmarks)
        add_symmetry_rows(&table, set, benchmark);
    return table;
}

/* No path solver may change an answer, so counts that differ must show. */
static void add_path_count(Table *table, const BenchmarkSet *set, const Benchmark *benchmark) {
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t i = 0; i < set->variants.count; i++) {
        const Run *run = finished_at(benchmark->series[i], 0);
        least = run && run->paths < least ? run->paths : least;
        most = run && run->paths > most ? run->paths : most;
    }
    if (least > most)
        table_add(table, "-");
    else if (least == most)
        table_add(table, "%" PRIu64, most);
    else
        table_add(table, "differ: %" PRIu64 " to %" PRIu64, least, most);
}

static Table path_solver_table(const BenchmarkSet *set) {
    Table table = {.title = "Path solvers",
                   .caption = "Seconds for the scalar benchmarks under each path solver, and how "
                              "many queries went to Z3. TO: timed out."};
    PUSH(table.columns, (TableColumn){"", "Program", true});
    add_column(&table, "", "Paths");
    FOR_EACH (variant, set->variants) {
        add_column(&table, *variant, "time");
        add_column(&table, *variant, "Z3");
    }
    FOR_EACH (benchmark, set->benchmarks) {
        table_add(&table, "%s", benchmark->subject);
        add_path_count(&table, set, benchmark);
        for (size_t i = 0; i < set->variants.count; i++) {
            const Run *run = add_time(&table, set, benchmark->series[i], 0);
            if (run)
                table_add(&table, "%" PRIu64, run->decided[RESULT_LAYER_Z3]);
            else
                table_add(&table, "-");
        }
    }
    return table;
}

static Table layer_table(const BenchmarkSet *set) {
    static const char *const layers[RESULT_LAYER_COUNT] = {"Model", "Value sets", "Order",
                                                           "Cases", "Boxes",      "Z3"};
    Table table = {.title = "Layers",
                   .caption = "The queries that each layer of the path solver decided."};
    PUSH(table.columns, (TableColumn){"", "Program", true});
    add_column(&table, "", "Path solver");
    for (size_t layer = 0; layer < RESULT_LAYER_COUNT; layer++)
        add_column(&table, "", layers[layer]);
    FOR_EACH (benchmark, set->benchmarks)
        for (size_t i = 0; i < set->variants.count; i++) {
            const Run *run = finished_at(benchmark->series[i], 0);
            if (!run)
                continue;
            table_add(&table, "%s", benchmark->subject);
            table_add(&table, "%s", set->variants.items[i]);
            for (size_t layer = 0; layer < RESULT_LAYER_COUNT; layer++)
                table_add(&table, "%" PRIu64, run->decided[layer]);
        }
    return table;
}

void evaluation_tables(const Evaluation *evaluation, TableList *tables) {
    Table all[] = {strategy_table(&evaluation->studies), symmetry_table(&evaluation->studies),
                   path_solver_table(&evaluation->scalars), layer_table(&evaluation->scalars)};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (table_row_count(&all[i]))
            PUSH(*tables, all[i]);
        else
            table_free(&all[i]);
}
