#pragma once

#include "machine/run/machine.h"

/* Before two values are gathered by &, | or +. Each that is a test with only one outcome, as far as
 * the machine's owner knows, becomes that number. */
void settle_flags(Machine *machine, Value *a, Value *b);
