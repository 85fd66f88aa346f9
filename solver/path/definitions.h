/* Takes the variables that equations define out of a list of literals. */
#pragma once

#include "solver/path/smt.h"

typedef struct {
    Term variable, term;
} Definition;

typedef struct {
    LiteralList literals;   /* What is left, in the other variables. */
    STACK(Definition) list; /* Likewise. */
} Definitions;

/* False if that shows the literals to conflict. */
bool definitions_find(Definitions *definitions, Terms *terms, const LiteralList *literals);

/* Sets the values of the defined variables from those of the others. */
void definitions_apply(const Definitions *definitions, Terms *terms, const Term variables[],
                       uint64_t values[]);

void definitions_free(Definitions *definitions);
