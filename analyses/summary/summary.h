/* What one function computes, as C expressions over its initial values. No solver and no bound is
 * involved: branches merge exactly, and loops and calls become uninterpreted symbols. */
#pragma once

#include "frontend/statements.h"

typedef struct {
    const char *value, *guard; /* The guard is "true" if there is only one case. */
} SummaryCase;

/* The guards exclude each other, and one of them holds wherever the state's condition does. */
typedef struct {
    const char *name;
    const SummaryCase *cases;
    size_t case_count;
} SummaryValue;

typedef struct {
    const char *condition;      /* NULL if no path gets here. */
    const SummaryValue *values; /* The variables in scope that have a value, and then the heap. */
    size_t value_count;
} SummaryState;

typedef struct {
    Position begin, end;
    SummaryState before, after; /* `after` leaves out the paths that jump out from within. */
} SummaryStatement;

typedef struct {
    const char *name;
    const char *kind; /* "parameter", "call", "loop-value"...: docs/summaries.md lists them. */
    const char *type; /* Of its value, as in a cast. */
    const char *meaning;
    const char *subject; /* The variable or function that it is about, or NULL. */
    uint32_t line;       /* Of its loop or declaration, or 0. */
    const char *const *parameters;
    size_t parameter_count;
    const char *definition; /* An expression that `meaning` explains, or NULL. */
} SummarySymbol;

typedef struct {
    Arena arena;
    Program *program;
    const Function *function;
    uint32_t last_line;
    STACK(SummaryStatement) statements; /* In source order. */
    const char *returns_if;             /* The path condition at the end. */
    const char *stops_if;               /* When it aborts or exits instead, or NULL if never. */
    SummaryValue result;                /* No cases if there is none. */
    SummaryValue heap;
    STACK(const char *) result_inputs; /* The parameters, and the heap, that the result uses. */
    STACK(SummarySymbol) symbols;      /* An abbreviation uses only earlier abbreviations. */
} Summary;

typedef struct {
    const char *function;
    const char *const *pure; /* The functions that leave the heap as it is. */
    size_t pure_count;
} SummaryOptions;

/* Compiles the sources, keeping each jump statement, and summarizes. NULL on error. */
Summary *summarize(const Sources *sources, const SummaryOptions *options, Error *error);
void summary_free(Summary *summary);

/* What every summary rests on. */
#define SUMMARY_ASSUMES "signed arithmetic wraps, and nothing else is undefined"
