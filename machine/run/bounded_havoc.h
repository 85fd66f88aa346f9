/* In a lookahead a havocked register may keep bounds, which are packed into its bits. Every run
 * that the lookahead stands for has a value within them there. Memory keeps none. */
#pragma once

#include "machine/program/bounds.h"
#include "machine/program/region.h"
#include "machine/run/machine.h"

static inline bool is_bounded_havoc(Value value) {
    return value.kind == VALUE_HAVOC && value.bits;
}

/* A number if they are exact, and else a havoc. */
Value value_within(Bounds bounds, unsigned width);

/* Neither operand is an open link, and one is a bounded havoc. */
Value apply_within_bounds(const Machine *machine, Operator op, unsigned width, Value a, Value b);
Value resize_within_bounds(Value value, unsigned from, unsigned to, bool is_signed);

/* Like machine_branch, and the bounded havocs that were compared keep what fits that side. */
void machine_branch_within_bounds(Machine *machine, bool side);

/* Goes past a branch on a bounded havoc whose sides only pick one of two numbers, as a maximum
 * does. Returns false, having done nothing, for any other. */
bool machine_skip_choice(Machine *machine, const Region *region);
