/* Stands in until the engine defines these. */
#include "cli/options.h"

__attribute__((weak)) const char *const strategy_names[STRATEGY_COUNT] = {
    "PLI", "LISSA", "LISSAM", "LISSANOSB", "LIHYBRID", "IFREPOK", "DRIVER"};
__attribute__((weak)) const char *const technique_names[TECHNIQUE_COUNT] = {
    "symmetry", "splitting", "lookahead", "witnesses", "index"};
