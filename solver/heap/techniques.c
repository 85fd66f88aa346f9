#include "solver/heap/techniques.h"
#include "solver/heap/tactic.h"

const char *const technique_names[TECHNIQUE_COUNT] = {
    [TECHNIQUE_SYMMETRY] = "symmetry",   [TECHNIQUE_SPLITTING] = "splitting",
    [TECHNIQUE_LOOKAHEAD] = "lookahead", [TECHNIQUE_WITNESSES] = "witnesses",
    [TECHNIQUE_INDEX] = "index",         [TECHNIQUE_FOCUS] = "focus",
    [TECHNIQUE_REJECTION] = "rejection", [TECHNIQUE_EXITS] = "exits",
    [TECHNIQUE_BOUNDS] = "bounds",       [TECHNIQUE_STACKS] = "stacks",
    [TECHNIQUE_ALIASES] = "aliases",     [TECHNIQUE_TACTICS] = "tactics",
    [TECHNIQUE_SUBTREES] = "subtrees",   [TECHNIQUE_PROJECTION] = "projection",
    [TECHNIQUE_PHASES] = "phases",       [TECHNIQUE_FLOORS] = "floors",
    [TECHNIQUE_DEPTHS] = "depths",
};

const TacticTraits tactics[TACTIC_COUNT] = {
    [TACTIC_PLAIN] = {"plain", PASS_REAL, .forecasts = false},
    [TACTIC_AS_READ] = {"as read", PASS_REAL, .forecasts = true},
    [TACTIC_LEVELS] = {"levels", PASS_LEVEL, .forecasts = true},
    [TACTIC_SPINE] = {"spine", PASS_SPINE, .forecasts = true},
    [TACTIC_MIRROR] = {"mirror", PASS_LINK, .forecasts = true},
    [TACTIC_LATE_AS_READ] = {"as read, late", PASS_REAL, .forecasts = true, .is_late = true,
                             .early = TACTIC_AS_READ},
    [TACTIC_LATE_LEVELS] = {"levels, late", PASS_LEVEL, .forecasts = true, .is_late = true,
                            .early = TACTIC_LEVELS},
};
