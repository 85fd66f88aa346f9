/* Asks Z3 about only those assumptions that share variables with the question, directly or through
 * one another, and remembers its answers. */
#pragma once

#include "solver/path/smt.h"
#include "solver/path/store.h"

typedef struct {
    Literal literal;
    size_t trail_height, fact_height; /* Before it. The first counts once it is posted. */
    bool is_implied;                  /* By the earlier ones; it is here only for its facts. */
} Assumption;

typedef STACK(Assumption) AssumptionList;

typedef struct Slicer Slicer;

Slicer *slicer_new(Store *store, bool remembers);
void slicer_free(Slicer *slicer);

/* On yes, the store's model satisfies the literal too. Sets the store's layer. */
Answer slicer_check(Slicer *slicer, const Assumption assumptions[], size_t count, Literal literal);
