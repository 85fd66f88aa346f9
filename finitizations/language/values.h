/* Sets of whole numbers, and the expressions that give them. */
#pragma once

#include "finitizations/language/syntax.h"
#include "machine/terms/term.h"

enum { MAX_LISTED_VALUES = 1 << 16 }; /* Where each value is a case of its own. */

typedef struct {
    Wide low, high;
} Interval;

/* Ascending, with gaps between them. A set never changes once it is made. */
typedef struct {
    const Interval *items;
    size_t count;
} Values;

typedef struct {
    const Document *document;
    Arena *arena;
    Error *error;
    int scope;
    const Wide *siblings;
    bool used_scope; /* Set by each evaluation that reads the scope. */
} Evaluator;

/* Whether the node is a number made of constants, the scope and, if allowed, siblings. */
bool check_number(const Document *document, const Node *node, bool allows_siblings, Error *error);

bool evaluate(Evaluator *evaluator, const Node *node, Wide *value);

/* Of a number, a range or a choice of these. */
bool evaluate_values(Evaluator *evaluator, const Node *node, Values *values);

/* As evaluate_values, for a field whose type has these `limits`. What lies outside them is left
 * out, but a negative constant converts to an unsigned type as in C. */
bool evaluate_domain(Evaluator *evaluator, const Node *node, Interval limits, Values *values);

Interval type_limits(const Type *type, unsigned bit_width);

/* Sorts and joins the intervals in place, and drops the empty ones. */
Values values_of(Interval *intervals, size_t count);
Values values_between(Wide low, Wide high, Arena *arena);
Values values_intersect(Values a, Values b, Arena *arena);
Values values_without(Values a, Values b, Arena *arena);
Wide values_count(Values values);
Wide values_at(Values values, Wide position);

/* As a .fin file would say it. */
const char *values_text(Values values, Arena *arena);

uint64_t float_bits(double real, unsigned bit_width);

/* The bits that stand for the value in a field of that type and width. */
uint64_t value_bits(Wide value, const Type *type, unsigned bit_width);

/* A new variable with this domain, which is not empty. */
Term values_variable(Values values, const Type *type, unsigned bit_width, Terms *terms);
