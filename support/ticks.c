#include "support/ticks.h"

Ticks ticks;

void ticks_count(void) {
    ticks.in_z3 += ticks.is_in_z3;
    ticks.total++;
}
