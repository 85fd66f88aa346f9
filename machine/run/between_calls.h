/* What a caller that makes one call after another does in between. All of it can be undone. */
#pragma once

#include "machine/run/machine.h"

/* As machine_start. The new call has the step limit to itself, and has seen no allocation fail. */
void machine_start_next(Machine *machine, const Function *function, const Value *arguments);

/* An unset heap block. Past a limit, it sets the event and returns false. */
bool machine_new_block(Machine *machine, uint64_t size, bool is_callers, Address *address);

void machine_write_field(Machine *machine, Address object, const Field *field, Value value);

/* Makes a live block the caller's. */
void machine_hand_over(Machine *machine, uint32_t number);

/* Puts a term in place of an equal one in the store. */
void machine_simplify(Machine *machine, uint32_t at, Term term);

/* Sets the option of that name. */
void machine_open_huge_sizes(Machine *machine, bool opens_huge_sizes);

/* Makes a block one that the library must not free. */
void machine_lend(Machine *machine, uint32_t number);
