/* Floors in loops: see loop_floors.c. */
#pragma once

#include "solver/heap/floors.h"

/* As find_floor. Only a fault or DO_REJECT counts as a failure. */
Floor find_loop_floor(const Program *program, const Function *function, Arena *arena,
                      uint64_t *work);
