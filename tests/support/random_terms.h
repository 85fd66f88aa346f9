/* Seeded random expressions, each built twice: as a term, and as its plain value under a few
 * assignments of the variables. */
#pragma once

#include "machine/terms/term.h"

enum { SAMPLE_COUNT = 12, MOST_RANDOM_VARIABLES = 6 };

typedef struct {
    Term term;
    unsigned width;
    uint64_t values[SAMPLE_COUNT];
} Expression;

typedef struct {
    Terms *terms;
    uint64_t state;
    bool is_tame; /* Leaves out products, quotients and shifts of two symbolic values. */
    Expression variables[MOST_RANDOM_VARIABLES];
    size_t variable_count;
} TermSource;

uint64_t draw_below(TermSource *source, uint64_t limit);

/* Favours small numbers and the places where arithmetic wraps. */
uint64_t draw_number(TermSource *source, unsigned width);

/* Adds a variable that is free or has a random domain. */
Term draw_variable(TermSource *source, unsigned width);

bool is_in_domain(const TermVariable *variable, uint64_t value);

Expression draw_expression(TermSource *source, unsigned width, unsigned depth);
Expression draw_condition(TermSource *source, unsigned depth);

/* How many rounds a random test runs: `usual`, times the variable LAZYHEAP_TEST_EFFORT. */
unsigned test_rounds(unsigned usual);

/* The variable LAZYHEAP_TEST_SEED, or 1. */
unsigned test_first_seed(void);
