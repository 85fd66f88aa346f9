/* Which registers a call may still read. */
#pragma once

#include "machine/program/program.h"

typedef struct LiveRegisters LiveRegisters;

/* By register: whether some way from instruction `at` reads it before assigning it. The answers are
 * kept in `*known`, which starts as NULL. */
const bool *live_registers_at(LiveRegisters **known, const Function *function, uint32_t at);
void live_registers_free(LiveRegisters *known);
