#include "machine/program/fault.h"

const char *const fault_names[FAULT_KIND_COUNT] = {
    [FAULT_ASSERTION] = "assertion",         [FAULT_NULL_DEREFERENCE] = "null-dereference",
    [FAULT_OUT_OF_BOUNDS] = "out-of-bounds", [FAULT_USE_AFTER_FREE] = "use-after-free",
    [FAULT_INVALID_FREE] = "invalid-free",   [FAULT_LEAK] = "leak",
    [FAULT_UNINITIALIZED] = "uninitialized", [FAULT_DIVISION_BY_ZERO] = "division-by-zero",
    [FAULT_OVERFLOW] = "overflow",           [FAULT_NONTERMINATION] = "nontermination",
};
