/* The dataflow pass. It visits each instruction once, with the merged state of all that lead there.
 *
 * A state is an array of terms, one for each slot. Past the fixed slots come the source variables,
 * in order, and then the temporaries that outlive a straight run of code. 0 means undefined. */
#pragma once

#include "analyses/summary/flow.h"
#include "analyses/summary/summary.h"
#include "analyses/summary/values.h"

enum { SLOT_CONDITION, SLOT_HEAP, SLOT_RESULT, SLOT_VARIABLES, NOT_IN_STATE = 0 };

typedef Term *State;

typedef struct {
    uint32_t from, to;
    State state;
} Edge;

/* The one run of a loop's body, which starts with a true path condition. */
typedef struct {
    const Loop *loop;
    Term context;   /* What holds on entering it. */
    State repeated; /* At the end of an iteration, or NULL. */
    STACK(Edge) exits;
} Iteration;

/* Only the fixed slots and the variables. NULL where no path gets. */
typedef struct {
    State before, after;
} StatementStates;

typedef struct {
    const Program *program;
    const Function *function;
    const SummaryOptions *options;
    Error *error;
    Flow flow;
    Values values;
    const char **variable_names; /* Unique, unlike the source's. */
    uint32_t *slot_of;           /* For each register. */
    Term *temporaries;           /* The registers with no slot. */
    size_t slot_count;
    State *arriving; /* For each instruction, and then for the two ends below. */
    Iteration *iteration;
    StatementStates *statements;
    Term initial_heap;
} Pass;

static inline uint32_t end_by_return(const Pass *pass) {
    return pass->function->length;
}

static inline uint32_t end_by_stop(const Pass *pass) {
    return pass->function->length + 1;
}

/* pass.c. The program, the function, the options, the error and the flow must be set. */
bool pass_run(Pass *pass);
void pass_free(Pass *pass);
bool pass_run_instructions(Pass *pass, const InstructionOrder *order);
/* Sets the error for stop_reason, and returns false. */
bool summary_stopped(Error *error);
/* Takes over the state. */
void pass_follow(Pass *pass, Edge edge);

/* states.c */
State state_copy(const Pass *pass, const Term *state);
/* Takes over `state`. */
void state_merge(Pass *pass, State *into, State state);
/* Records the state for each statement that control leaves or enters between these two. */
void state_record(Pass *pass, uint32_t from, uint32_t to, const Term *state);

/* instructions.c. Takes over the state. */
bool execute_instruction(Pass *pass, uint32_t at, State state);
Term read_operand(Pass *pass, State state, Operand operand, unsigned width);
void write_register(Pass *pass, State state, int32_t index, Term value);
/* The variable that lives in the register, or NULL. */
const Variable *register_variable(const Pass *pass, int32_t index);

/* calls.c. Returns false if the callee never returns. */
bool execute_call(Pass *pass, const Instruction *instruction, State state);
bool call_changes_heap(const Pass *pass, const Instruction *instruction);

/* loops.c. Takes over the state. */
bool summarize_loop(Pass *pass, const Loop *loop, State entry);
