/* The shape of a function's code: an order of execution, its loops, and its statements. */
#pragma once

#include "frontend/statements.h"

enum { MAX_SUMMARY_INSTRUCTIONS = 200000, MAX_LOOP_DEPTH = 200 };

/* Instructions, each after all that can precede it other than by a loop's way back. */
typedef STACK(uint32_t) InstructionOrder;

typedef struct Loop {
    uint32_t head;
    InstructionOrder members; /* With those of its inner loops. */
    uint32_t statement;       /* The innermost that holds them all. */
    const struct Loop *outer;
    unsigned depth;
} Loop;

typedef struct {
    Arena arena;
    const Function *function;
    const StatementList *statements;
    InstructionOrder order;
    Loop **loop_of;         /* For each instruction: the innermost, or NULL. */
    uint32_t *statement_of; /* likewise */
    uint32_t *predecessors; /* How many it has. */
} Flow;

/* Fails on a loop with two entries, and past the limits. Free it either way. */
bool flow_analyze(Flow *flow, const Function *function, const StatementList *statements,
                  Error *error);
void flow_free(Flow *flow);

/* False for the numbers past the last instruction. */
bool loop_holds(const Flow *flow, const Loop *loop, uint32_t at);

uint32_t statement_at(const StatementList *statements, Location location);
uint32_t common_statement(const StatementList *statements, uint32_t a, uint32_t b);

/* Sets an error, as incomplete, that says what at this place cannot be summarized. */
bool cannot_summarize(Error *error, Location location, const char *what);
