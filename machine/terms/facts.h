/* The terms whose values the path has settled. A path solver writes them and the machine reads
 * them, so a settled condition is no decision and a settled variable loads as a constant. */
#pragma once

#include "machine/terms/term.h"

typedef struct {
    uint64_t value;
    bool is_known;
    uint32_t depth; /* So many assumptions imply it. */
} Fact;

typedef struct {
    Fact *by_term;
    size_t count; /* Nothing is known of later terms. */
} Facts;

/* A negation has no fact of its own: ask about its operand. */
static inline const Fact *facts_find(const Facts *facts, Term term) {
    return term < facts->count && facts->by_term[term].is_known ? &facts->by_term[term] : NULL;
}
