/* The solver behind path_solver.h, for the files that implement it. */
#pragma once

#include "solver/path/slice.h"

struct PathSolver {
    Store store;
    AssumptionList assumptions;
    /* The first assumption for which no model was found, or SIZE_MAX. While it stands, every
     * answer is unknown. */
    size_t unsolved;
    size_t start; /* The trail's height before the literal in hand. */
    PathMode mode;
    PathStatistics *statistics;
    Slicer *slicer;
    STACK(Arc) unexplored; /* Scratch for path_values. */
};

/* On yes, the model satisfies the literal, or a fact does. */
Answer check_literal(PathSolver *solver, Literal literal);
