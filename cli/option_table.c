#include "cli/tables.h"

/* The commands that compile, that have an input space, and that explore paths. */
#define COMPILING (BOUNDED | SUMMARIZE | DUMP)
#define BOUNDED (EXPLORING | EXPLORE | GENERATE | SOLVE | FINITIZE)
#define EXPLORING (CHECK | SAMPLE | COMPLEXITY)
#define SAMPLING (SAMPLE | COMPLEXITY)
#define STUDIES (STUDY | SWEEP | RUN)
#define SEARCHING (EXPLORING | EXPLORE | GENERATE | SOLVE | STUDIES)

/* A field's offset. It does not compile unless the field has that type. */
#define FIELD(T, field) _Generic(((Options *)NULL)->field, T : offsetof(Options, field))

#define SWITCH(field) .kind = OPTION_SWITCH, .offset = FIELD(bool, field)
#define TEXT(field) .kind = OPTION_TEXT, .offset = FIELD(const char *, field)
#define PATH(field) .kind = OPTION_PATH, .offset = FIELD(const char *, field)
#define LIST(field) .kind = OPTION_LIST, .offset = FIELD(NameList, field)
#define COMPILER_FLAG .kind = OPTION_COMPILER_FLAG, .offset = FIELD(NameList, flags)
#define INT(field, low, high)                                                                      \
    .kind = OPTION_INT, .offset = FIELD(int, field), .min = (low), .max = (high)
#define COUNT(field, low, high)                                                                    \
    .kind = OPTION_COUNT, .offset = FIELD(uint64_t, field), .min = (low), .max = (high)
#define REAL(field, low, high)                                                                     \
    .kind = OPTION_REAL, .offset = FIELD(double, field), .min = (low), .max = (high)
#define BYTES(field) .kind = OPTION_BYTES, .offset = FIELD(uint64_t, field)
#define SHARD(field) .kind = OPTION_SHARD, .offset = FIELD(Shard, field)
#define CHOICE(field, list)                                                                        \
    .kind = OPTION_CHOICE, .offset = FIELD(unsigned, field), .names = (list),                      \
    .name_count = COUNT_OF(list)
#define SET(field, list)                                                                           \
    .kind = OPTION_SET, .offset = FIELD(unsigned, field), .names = (list),                         \
    .name_count = COUNT_OF(list)

static const char *const path_mode_names[] = {
    [PATH_MODE_DEFAULT] = "default",
    [PATH_MODE_O1] = "o1",
    [PATH_MODE_O2] = "o2",
    [PATH_MODE_SMT] = "smt",
};

const Option option_table[] = {
    /* The input space. */
    {"scope", "N", CHECK, INT(scope, 0, MAX_SCOPE),
     .help = "Objects in each pool. Without it, the scope grows from 1 until the timeout"},
    {"scope", "N", EXPLORE, INT(scope, 0, MAX_SCOPE),
     .help = "Do not go on from a state with more live blocks than this, beyond the start's"},
    {"scope", "N", BOUNDED & ~(CHECK | EXPLORE | COMPLEXITY), INT(scope, 0, MAX_SCOPE),
     .initial = "3", .help = "Objects in each pool"},
    {"entry", "FN", EXPLORING | FINITIZE, TEXT(entry),
     .help = "The function to run. Without it, the check_* functions, or else main"},
    {"entry", "FN", GENERATE | SOLVE, TEXT(entry),
     .help = "The function whose parameters are the roots. Without it, the invariant"},
    {"entry", "FN", SUMMARIZE, TEXT(entry), .help = "The function to summarize"},
    {"invariant", "FN", EXPLORE, LIST(invariants),
     .help = "Check this in each state, in place of repOK and repOK_*"},
    {"invariant", "FN", BOUNDED & ~EXPLORE, LIST(invariants),
     .help = "Assume this of the input, in place of repOK and repOK_*"},
    {"fin", "FILE", BOUNDED, PATH(fin),
     .help = "A finitization: pools and domains that differ from the defaults"},
    {"driver", "FN", EXPLORING | FINITIZE, TEXT(driver),
     .help = "The function that builds the input under DRIVER"},

    /* The compiler. */
    {"I", "DIR", COMPILING | RUN, COMPILER_FLAG, .help = "Look for headers here too"},
    {"D", "NAME[=VALUE]", COMPILING | RUN, COMPILER_FLAG, .help = "Define a macro"},
    {"p", "DIR", COMPILING, PATH(build_directory),
     .help = "Take each file's flags from DIR/compile_commands.json"},
    {"built-with", "TEXT", COMPILING, TEXT(built_with),
     .help = "Of the commands that -p finds, use only those that contain this"},
    {"cstar", NULL, COMPILING, SWITCH(is_cstar), .help = "The files are C*"},

    /* The engine. */
    {"strategy", "NAME", EXPLORING, CHOICE(settings.strategy, strategy_names), .initial = "PLI",
     .help = "How inputs are built"},
    {"ignore", "KIND", EXPLORING | EXPLORE | RUN, SET(settings.ignored, fault_names),
     .help = "Do not report failures of a kind"},
    {"judge", "KIND", EXPLORING | EXPLORE, SET(judged, fault_names),
     .help = "Report them even where another tool's conventions do not"},
    {"fail-allocations", NULL, EXPLORING | EXPLORE, SWITCH(settings.allocations_may_fail),
     .help = "Let every allocation fail too"},
    {"max-steps", "N", EXPLORING | EXPLORE | GENERATE | SOLVE | RUN,
     COUNT(settings.max_steps, 1, 1e15),
     .help = "Give up on a path, as incomplete, after this many instructions"},
    {"rounds", "N", EXPLORE, COUNT(settings.rounds, 1, 1e9),
     .help =
         "Rounds of a loop that its own draws keep going. Without it, the scope, and at least 3"},
    {"rounds", "N", CHECK, COUNT(settings.rounds, 1, 1e9),
     .help = "Rounds of a loop that values drawn inside it keep going. Without it, N grows"},
    {"show-output", NULL, EXPLORING | RUN, SWITCH(shows_output),
     .help = "Show what the program prints; with --json, on standard error"},
    {"path-solver", "NAME", SEARCHING, CHOICE(settings.path_mode, path_mode_names),
     .initial = "default",
     .help = "How conditions on scalars are decided. No choice changes an answer"},
    {"disable", "TECHNIQUE", SEARCHING & ~EXPLORE, SET(settings.disabled, technique_names),
     .all = ALL_PRUNING, .help = "Turn off a technique of the heap solver; all leaves symmetry on"},
    {"self-check", NULL, SEARCHING & ~EXPLORE, SWITCH(diagnostics.self_check),
     .help =
         "Answer each pruned query again by the plain search; a difference is an internal error"},
    {"trace", NULL, SEARCHING, SWITCH(diagnostics.trace),
     .help = "Print each step of the search on standard error"},
    {"tune", "NAME=VALUE", SEARCHING, LIST(tunings),
     .help = "Set a constant of the engine. No value changes an answer"},

    /* check */
    {"keep-going", NULL, EXPLORING | EXPLORE | RUN, SWITCH(keep_going),
     .help = "Report each distinct failure, not only the first"},
    {"tests", "DIR", CHECK, PATH(tests),
     .help = "Write a Check suite with one valid input for each path"},
    {"print-paths", NULL, CHECK, SWITCH(print_paths),
     .help = "Print each path's conditions, the values of its inputs and a witness"},
    {"statistics", NULL, CHECK | EXPLORE | MERGE | STUDY | RUN, SWITCH(shows_queries),
     .help =
         "Also print how many queries each solver answered, and each technique's work and gain"},
    {"junit", "FILE", CHECK | EXPLORE | MERGE, PATH(junit),
     .help = "Write the result as JUnit XML"},
    {"sarif", "FILE", CHECK | EXPLORE | MERGE, PATH(sarif), .help = "Write the result as SARIF"},

    /* explore */
    {"steps", "N", EXPLORE, INT(sequence_length, 0, 1e9),
     .help = "The longest sequence. Without it, they grow until no state is new"},
    {"init", "FN", EXPLORE, LIST(starts),
     .help = "This function starts a structure, in place of those marked LH_INIT"},
    {"step", "FN", EXPLORE, LIST(steps),
     .help = "This function is an operation, in place of those marked LH_STEP"},
    {"done", "FN", EXPLORE, LIST(teardowns),
     .help = "This function tears the structure down, in place of those marked LH_DONE"},
    {"audit", NULL, EXPLORE, SWITCH(audits),
     .help = "Show the smallest structure that the invariant accepts and no sequence builds"},
    {"no-matching", NULL, EXPLORE, SWITCH(skips_matching),
     .help = "Go on from every state, even one that was met before"},

    /* generate, solve */
    {"count", NULL, GENERATE, SWITCH(only_counts), .help = "Only count the structures"},
    {"partial", "HEAP.json", SOLVE, PATH(partial), .help = "The partial structure"},

    /* sample, complexity, summarize */
    {"sizes", "FIRST..LAST[:STEP]", COMPLEXITY, TEXT(sizes), .initial = "1..10",
     .help = "The scopes to measure"},
    {"search", "NAME", SAMPLING, CHOICE(sampling.search, search_names), .initial = "mcts",
     .help = "How paths are drawn"},
    {"reward", "NAME", SAMPLING, CHOICE(sampling.reward, reward_names), .initial = "decisions",
     .help = "What a path's cost counts"},
    {"inside", "FN", SAMPLING, TEXT(inside), .help = "Count only within calls of this function"},
    {"weighted", NULL, SAMPLING, SWITCH(sampling.is_weighted),
     .help = "Multiply each path's cost by its number of inputs"},
    {"samples", "N", SAMPLE, COUNT(sampling.max_samples, 1, 1e15),
     .help = "Stop after this many. With no limit at all, a random search stops after 10 seconds"},
    {"samples", "N", COMPLEXITY, COUNT(sampling.max_samples, 1, 1e15),
     .help = "Samples at each size. Without it, 1000, or all for an exhaustive search"},
    {"size-timeout", "SECONDS", COMPLEXITY, REAL(size_timeout, 0.001, 1e9),
     .help = "Time for each size. Without it, 10 seconds, or no limit for an exhaustive search"},
    {"target", "REWARD", SAMPLE, REAL(sampling.target, 1e-9, 1e300),
     .help = "Stop once a path's reward is at least this"},
    {"patience", "SECONDS", SAMPLING, REAL(patience, 0.05, 1e9), .initial = "3",
     .help = "If no sample of a heap input ends for this long, draw inputs with fewer objects"},
    {"seed", "N", SAMPLING, COUNT(sampling.seed, 0, 1e15), .initial = "1",
     .help = "The same seed gives the same run"},
    {"no-prune", NULL, SAMPLING, SWITCH(sampling.keeps_closed),
     .help = "Let a path be drawn more than once"},
    {"exploration", "C", SAMPLING, REAL(sampling.parameters.exploration, 0, 1e300),
     .initial = "1.4142135624", .help = "How much mcts favours what it has tried least"},
    {"epsilon", "E", SAMPLING, REAL(sampling.parameters.epsilon, 0, 1), .initial = "0.5",
     .help = "The share that rl gives out by quality, and not to the best choice alone"},
    {"history", "H", SAMPLING, REAL(sampling.parameters.history, 0, 1), .initial = "0.5",
     .help = "The share of a probability that rl keeps in each round"},
    {"pure", "FN", SUMMARIZE, LIST(pure), .help = "Calls of this function leave the heap as it is"},

    /* study, sweep, run */
    {"list", NULL, STUDY, SWITCH(lists_studies), .help = "Print the classes and their methods"},
    {"method", "NAME", SWEEP, TEXT(method), .help = "Only this method"},
    {"strategy", "NAME", SWEEP, SET(sweep_strategies, strategy_names),
     .help = "Only these strategies. Without it, the paper's six"},
    {"scope", "N", SWEEP, INT(scope, 1, MAX_SCOPE), .initial = "50", .help = "The highest scope"},
    {"jobs", "N", SWEEP, INT(jobs, 1, MAX_JOBS), .initial = "1", .help = "Series to run at once"},
    {"shard", "I/N", SWEEP, SHARD(shard), .help = "Only every Nth series, from the Ith"},

    /* Cores and machines. */
    {"jobs", "N", CHECK | EXPLORE | GENERATE | RUN, INT(jobs, 1, MAX_JOBS),
     .help = "Processes at once. Without it, one for each core once a run has lasted 0.2 s"},
    {"shard", "I/N", CHECK, SHARD(shard),
     .help = "Check only the Ith of N parts of the paths, for merge to join"},
    {"run-id", NULL, CHECK, SWITCH(prints_run_id),
     .help = "Only print the hash that all shards of this check carry"},

    /* Limits and output. */
    {"timeout", "SECONDS", CHECK, REAL(timeout, 0.001, 1e9),
     .help = "Stop after this long. Without it, 10 seconds, or no limit if --scope is given"},
    {"timeout", "SECONDS", EXPLORE, REAL(timeout, 0.001, 1e9),
     .help = "Stop after this long. Without it, 10 seconds, or no limit with --steps or --scope"},
    {"timeout", "SECONDS", (COMPILING & ~(CHECK | EXPLORE)) | STUDY | RUN,
     REAL(timeout, 0.001, 1e9), .help = "Stop after this long"},
    {"timeout", "SECONDS", SWEEP, REAL(timeout, 0.001, 1e9), .initial = "7200",
     .help = "End a series at its first run that takes longer"},
    {"max-memory", "SIZE", COMPILING | STUDIES, BYTES(max_memory),
     .help = "Stop past this many megabytes, or a size such as 2G. Without it, half of the memory"},
    {"out", "DIR", EXPLORING | EXPLORE | MERGE | GENERATE | SOLVE | SUMMARIZE | STUDY | RUN,
     PATH(out), .help = "Write reports, pictures and reproducers here"},
    {"out", "DIR", REPORT, PATH(out), .initial = "lazyheap-out",
     .help = "Write the tables, plots and page here"},
    {"json", NULL, BOUNDED | MERGE | SUMMARIZE | STUDIES | REPORT, SWITCH(json),
     .help = "Print one JSON object and nothing else"},
    {"help", NULL, ~0U, SWITCH(wants_help), .help = "Describe the command"},
};

const size_t option_count = COUNT_OF(option_table);
