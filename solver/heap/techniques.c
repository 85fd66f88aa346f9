#include "solver/heap/techniques.h"

const char *const technique_names[TECHNIQUE_COUNT] = {
    [TECHNIQUE_SYMMETRY] = "symmetry",   [TECHNIQUE_SPLITTING] = "splitting",
    [TECHNIQUE_LOOKAHEAD] = "lookahead", [TECHNIQUE_WITNESSES] = "witnesses",
    [TECHNIQUE_INDEX] = "index",         [TECHNIQUE_FOCUS] = "focus",
    [TECHNIQUE_REJECTION] = "rejection", [TECHNIQUE_EXITS] = "exits",
    [TECHNIQUE_BOUNDS] = "bounds",       [TECHNIQUE_STACKS] = "stacks",
    [TECHNIQUE_SUBTREES] = "subtrees",   [TECHNIQUE_PROJECTION] = "projection",
};
