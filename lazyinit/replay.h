/* What a run with every variable fixed has come to. */
#pragma once

#include "lazyinit/completion.h"
#include "lazyinit/findings.h"
#include "lazyinit/reach.h"

uint64_t settled_bits(const Machine *machine, Value value);

/* These add the example's objects as they are now, the blocks and the globals; and the draws. */
void example_add_heap(Example *example, Machine *machine, const Reach *reach);
void example_add_draws(Example *example, const Machine *machine);

/* Leaves the failure as it is unless the machine has faulted or objects are lost. */
void failure_describe(Failure *failure, const Machine *machine, size_t lost_count);

/* Sets only its location and calls. */
void failure_place_at(Failure *failure, const Machine *machine);
