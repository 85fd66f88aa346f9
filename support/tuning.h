/* Every constant that trades time against time or memory, in one table. None changes an answer, so
 * tests set them to extremes, with --tune NAME=VALUE, to make each technique fire on small inputs.
 * Limits, past which a run is incomplete, are not tuning: see docs/limits.md. */
#pragma once

#include "support/error.h"

#include <stdint.h>

/* X(name, default, least, most). Work is counted in about the time of one instruction. */
/* clang-format off */
#define MACHINE_TUNING(X) \
    /* Instructions with no link read before a run is suspected of looping. */ \
    X(first_probe, 4096, 16, 1 << 30) \
    /* The same, while every such suspicion has proved right. */ \
    X(eager_probe, 256, 16, 1 << 30) \
    /* What a condition, which may cost a solver query, counts for in that. */ \
    X(condition_weight, 32, 0, 1 << 20) \
    /* Values above which the size of a block stays symbolic, and an index into numbers. */ \
    X(listed_sizes, 128, 1, 1 << 16) \
    X(listed_indices, 16, 1, 1 << 16) \
    /* Named parts of a printed term, past which the first ones are left out. */ \
    X(printed_declarations, 16, 1, 1 << 30) \
    /* Operators past which an index that comes from one byte forks all the same. */ \
    X(listed_index_size, 32, 0, 1 << 16) \
    /* Elements that are inputs, up to which an index into them forks all the same. */ \
    X(listed_inputs, 64, 0, 1 << 16) \
    /* Lookups in short tables of constants that fork, on one path. */ \
    X(table_forks, 1, 0, 1 << 30) \
    /* Branches on bits that are decided one by one, on one path, before their sides are merged. */ \
    X(bit_forks, 4, 0, 1 << 30) \
    /* Amounts up to which a shift that picks bits out of an input forks, as an index does. */ \
    X(listed_shifts, 16, 0, 64) \
    /* Values up to which a factor or a divisor forks, under another tool's conventions. */ \
    X(listed_factors, 9, 1, 1 << 16) \
    /* Values up to which the first width, capacity or the like forks; each later one gets a quarter. And how many do. */ \
    X(dimension_values, 128, 0, 1 << 16) \
    X(dimension_values_with_pools, 16, 0, 1 << 16) \
    X(dimensions, 3, 0, 8) \
    /* Branches, and instructions of one run, for which the invariants are followed to find what they all demand. */ \
    X(premise_forks, 64, 0, 1 << 10) \
    X(premise_steps, 1 << 11, 1, 1 << 30) \
    /* Forks to one side of one branch, beyond twice the scope, before shorter paths go first. */ \
    X(streak_length, 32, 1, 1 << 20) \
    /* So many times as many, where neither side leaves a loop. */ \
    X(inner_streak_factor, 16, 1, 1 << 10) \
    /* A first pass of at most so many paths is tried with streaks so many times as long, for at most this time. */ \
    X(long_streak_paths, 512, 0, 1 << 30) \
    X(long_streak_factor, 16, 1, 1 << 20) \
    X(long_streak_milliseconds, 2000, 0, 1 << 30) \
    /* Where rounds cannot grow: the runs of each pass that picks their bound, and the most it picks if all holds. */ \
    X(trial_runs, 4096, 1, 1 << 30) \
    X(fixed_rounds, 8, 1, 1 << 20) \
    /* Looks for a loop's state among earlier ones: a base, and more for each that was found. */ \
    X(closing_looks, 512, 0, 1 << 30) \
    X(closing_looks_per_match, 16, 0, 1 << 20) \
    /* For trying all layouts, beyond the time that one took. Past it, the one is a listed bound. */ \
    X(layout_milliseconds, 2000, 0, 1 << 30)

#define PATH_SOLVER_TUNING(X) \
    /* Steps along edges, in all and for each variable, before bounds count as creeping round a cycle. */ \
    X(spread_steps, 4096, 4096, 1 << 30) \
    X(spread_steps_per_variable, 64, 64, 1 << 20) \
    /* Rows whose variables' bounds are tightened after one constraint or case. */ \
    X(row_visits, 64, 0, 1 << 20) \
    /* Jumps over gaps in search of a member of a value set. */ \
    X(seek_rounds, 4096, 4096, 1 << 30) \
    /* Operators lowered for one literal, outside a split into cases and inside one. */ \
    X(lowering_steps, 256, 1, 1 << 12) \
    X(lowering_steps_in_case, 1024, 1, 1 << 12) \
    /* Cases for one query, and how deep they nest. */ \
    X(cases_per_query, 4096, 0, 1 << 30) \
    X(nested_cases, 512, 0, 1 << 12) \
    /* What a case counts for more in a large term with operators on bits. */ \
    X(twiddling_cost, 128, 0, 1 << 20) \
    /* Cases of one split. Of more, only a sample is tried, and failing proves nothing. */ \
    X(cases_per_split, 256, 2, 1 << 20) \
    X(sampled_cases, 3, 1, 1 << 20) \
    /* Values of one variable, and assignments of several, that are simply tried. */ \
    X(few_values, 64, 1, 1 << 16) \
    X(few_assignments, 32, 1, 1 << 16) \
    /* Assignments that are tried rather than lower a term of more than so many nodes. */ \
    X(few_keys, 1024, 1, 1 << 20) \
    X(small_term, 16, 0, 255) \
    /* Wrap-arounds of a sum that each get a case, and ends of runs in a mask that each get a remainder. */ \
    X(few_wraps, 4, 0, 1 << 10) \
    X(few_mask_changes, 4, 0, 64) \
    /* Cases of a sum that are tried, to post the only one, once a variable spans less than this part of its type. */ \
    X(wrap_cases, 8, 0, 1 << 10) \
    X(narrow_share, 8, 1, 1 << 10) \
    /* The size of a simplex tableau, and its pivots. */ \
    X(simplex_rows, 4096, 0, 1 << 20) \
    X(simplex_pivots, 2000, 0, 1 << 30) \
    /* Operators evaluated to try all assignments: before Z3, and where Z3 would multiply or divide. */ \
    X(trial_work, 1 << 19, 0, 1ULL << 40) \
    X(nonlinear_trial_work, 1 << 26, 0, 1ULL << 40) \
    /* Operators evaluated in a local search for a model: at first, and then if there are hashes. */ \
    X(search_work, 1 << 15, 0, 1ULL << 40) \
    X(hash_search_work, 1 << 23, 0, 1ULL << 40) \
    /* Values drawn of each of two hashes that should be equal, and the equal pairs that are tried. */ \
    X(collision_samples, 1 << 19, 0, 1 << 24) \
    X(collision_tries, 16, 1, 1 << 20) \
    /* Hashes on one path beyond which each answer gets real keys, so that a loop over hashes ends. */ \
    X(assumed_hashes, 64, 0, 1 << 20) \
    /* Searches for a smaller key that may fail before the key is left as it is. */ \
    X(shrinking_misses, 2, 0, 128) \
    /* Conditions on the bits of one variable beyond which it is cut into fields. */ \
    X(strides_before_cuts, 4, 0, 1 << 20) \
    /* The period up to which such a condition is cheap, and so leads to no cut. */ \
    X(period_before_cuts, 64, 0, 1ULL << 40) \
    /* A first turn of each last resort: steps on decision diagrams, and Z3's own units. 0 leaves it out. */ \
    X(diagram_steps, 1 << 19, 0, 1 << 30) \
    X(integer_effort, 1 << 15, 0, 1 << 30) \
    X(bit_vector_effort, 1 << 18, 1, 1 << 30) \
    /* The nodes of all diagrams, at about 40 bytes each. */ \
    X(diagram_nodes, 1 << 21, 16, 1 << 30) \
    /* Values of a factor or divisor up to which each gets a diagram of its own. */ \
    X(few_factors, 65, 1, 1 << 16) \
    /* The bytes of Z3's answers that are kept, and the queries after which its memory is given back. */ \
    X(remembered_bytes, 32 << 20, 0, 1ULL << 40) \
    X(z3_queries_per_context, 20000, 1, 1 << 30) \
    /* Values of a term above which the invariants are asked for theirs, not about each. */ \
    X(filtered_values, 64, 1, 1 << 16) \
    /* Half the assumptions of a path, at most, that --self-check evaluates for one yes. */ \
    X(self_check_window, 64, 8, 1 << 30) \
    /* Z3's effort, in its own units, to confirm one answer under --self-check. */ \
    X(self_check_effort, 1 << 21, 1, 1 << 30)

#define HEAP_SOLVER_TUNING(X) \
    /* Work before queries get the invariants surveyed, and the steps that the survey may take. */ \
    X(survey_delay, 1 << 15, 0, 1 << 30) \
    X(survey_steps, 1 << 20, 0, 1 << 30) \
    /* Steps for the inductions about one argument of a recursion, or one loop. */ \
    X(induction_steps, 1 << 15, 0, 1 << 30) \
    /* Abstract steps for one forecast; and for all, a base and the search's work that earns one more. */ \
    X(forecast_steps, 1 << 14, 0, 1 << 30) \
    X(forecast_allowance, 1 << 14, 0, 1 << 30) \
    X(work_per_forecast_step, 64, 1, 1 << 30) \
    /* Times that a witness is solved in vain before the decision that rules it out is sought. */ \
    X(witness_misses, 2, 1, 1 << 15) \
    /* Work between two turns of the index. */ \
    X(index_slice, 1 << 15, 1, 1 << 30) \
    /* The index's work for each unit of the searches', with scalars free and with their conditions. */ \
    X(index_share_shapes, 3, 1, 1 << 20) \
    X(index_share_exact, 8, 1, 1 << 20) \
    /* The bytes at which it is given up, and at which it is if witnesses are easy to find. */ \
    X(index_bytes, 256 << 20, 0, 1ULL << 40) \
    X(index_bytes_if_easy, 32 << 20, 0, 1ULL << 40) \
    /* The work for each witness up to which they count as easy to find. */ \
    X(easy_witness_work, 16384, 0, 1 << 30) \
    /* Work before a query gets a focused search, and the growth of each later round. */ \
    X(focus_round, 1 << 13, 1, 1 << 30) \
    X(focus_growth, 8, 2, 1 << 10) \
    /* Fruitless looks after one kind of decision before they get rarer, and the most that are skipped. */ \
    X(lookahead_patience, 24, 0, 1 << 15) \
    X(lookahead_rest, 512, 0, 1 << 15) \
    /* Instructions in one look: a base, and more for each object met. */ \
    X(lookahead_steps, 1024, 1, 1 << 30) \
    X(lookahead_steps_per_object, 256, 0, 1 << 20) \
    /* Looks in one search before the later phases get machines of their own. */ \
    X(phase_delay, 32, 0, 1 << 30) \
    /* One look in so many is repeated on one machine, to see whether that finds more. */ \
    X(looks_per_audit, 64, 1, 1 << 30) \
    /* Values of a link up to which its aliases are not probed. */ \
    X(unprobed_values, 2, 0, 1 << 16) \
    /* The Tactic before any race. */ \
    X(first_tactic, 0, 0, 6) \
    /* The most work for a race of tactics, and how many times as much the real listing must take. */ \
    X(race_work, 1 << 26, 0, 1ULL << 40) \
    X(race_share, 8, 0, 1 << 10) \
    /* Work for a race up to which the real listing need only take as much; then ever more. */ \
    X(race_trifle, 1 << 19, 1, 1 << 30) \
    /* A tactic drops out past so many times the work of the best, and this much more. */ \
    X(race_lag, 2, 1, 1 << 10) \
    X(race_head_start, 1 << 15, 0, 1 << 30) \
    /* Work for each valid input, up to which a race has nothing to gain. */ \
    X(race_easy_work, 512, 0, 1 << 30) \
    /* Values of a term up to which a pass forks on them. */ \
    X(values_in_pass, 16, 1, 1 << 16) \
    /* Entries at which a table of answers is emptied; 16 bytes each, and half are kept free. */ \
    X(memo_entries, 1 << 21, 1, 1 << 30) \
    /* Work after which --self-check passes over a query, and says so. */ \
    X(self_check_work, 1 << 24, 1, 1ULL << 60)

#define SUBTREE_TUNING(X) \
    /* The least size up to which calls are tabled, so that a height can be told from a count. */ \
    X(least_horizon, 24, 1, 1 << 10) \
    /* Values above which a result of a skipped call may stay symbolic. */ \
    X(wide_result_values, 12, 1, 1 << 20) \
    /* Values up to which a symbolic result is tabled value by value. */ \
    X(listed_results, 4, 2, 1 << 10) \
    /* Levels below its subtree's root that one call may read. */ \
    X(fringe_depth, 3, 1, 4) \
    /* Decisions, more for each pair of nodes, and entries, after which a function is not tabled. */ \
    X(tabling_decisions, 1 << 17, 1, 1ULL << 40) \
    X(tabling_decisions_per_pair, 1 << 10, 0, 1 << 20) \
    X(tabling_entries, 1 << 13, 1, 1 << 20) \
    /* How far the invariants are run to see which results signal errors. */ \
    X(error_survey_nodes, 3, 1, 16) \
    X(error_survey_decisions, 1 << 12, 0, 1 << 30) \
    /* Dead ends in unfolding one path after which nothing is skipped. */ \
    X(unfolding_dead_ends, 1 << 16, 1, 1ULL << 40) \
    /* How far every shard first runs, to see whether calls are skipped and which links are read. */ \
    X(shard_trial_objects, 4, 1, 1 << 10) \
    X(shard_trial_runs, 2000, 1, 1 << 30) \
    /* The objects in each pool while trying to show that size does not matter. */ \
    X(every_size_scope, 16, 1, 1 << 10) \
    /* Decisions, in one table and on the paths, after which that is given up. */ \
    X(every_size_decisions, 1 << 16, 1, 1ULL << 40) \
    /* The largest scope at which --self-check runs a check again with nothing skipped. */ \
    X(self_check_scope, 6, 0, 1 << 10) \
    /* How far inputs are listed, after a timeout, to see whether they are trees. */ \
    X(surveyed_scope, 4, 2, 1 << 10) \
    X(surveyed_inputs, 10000, 1, 1 << 30) \
    X(survey_milliseconds, 100, 1, 1 << 20)

#define PARALLEL_TUNING(X) \
    /* How long a level of sequences runs alone, once the search is old enough for workers. */ \
    X(level_microseconds, 5000, 0, 1 << 30) \
    /* Milliseconds before a search gets workers, which cost a few each; and the same under --jobs. */ \
    X(worker_delay, 200, 0, 1 << 20) \
    X(asked_worker_delay, 10, 0, 1 << 20) \
    /* A worker goes on for this many times as long as a fork took, before it forks again. */ \
    X(work_per_fork, 3, 0, 1 << 10) \
    /* Work on a part of the index after which a worker hands in what it has, and offers some of the rest. */ \
    X(listing_task_work, 1 << 20, 0, 1ULL << 40) \
    /* Work on the index within one path, after which idle cores help with it. */ \
    X(helper_work, 1 << 22, 0, 1ULL << 40) \
    /* More make a deal between shards fairer, but each shard pays for all. Shards must agree on it. */ \
    X(subtrees_per_deal, 512, 1, 1 << 20) \
    /* Shards divide the inputs if these have so many objects more than there are halvings of the shards. */ \
    X(division_spare_objects, 6, 0, 1 << 20) \
    /* For each so many objects in the pools, the halvings come one turn of an outline later. */ \
    X(objects_per_turn, 4, 1, 1 << 20) \
    /* Work for each listing of small inputs that a division is based on. */ \
    X(division_work, 1 << 22, 1, 1ULL << 40) \
    /* Work in `generate` between two offers to share it. */ \
    X(enumeration_slice, 1 << 14, 1, 1 << 30) \
    X(progress_milliseconds, 200, 1, 1 << 20)

#define ANALYSIS_TUNING(X) \
    /* The part of an equal share of the timeout, in percent, that is kept for each entry. */ \
    X(reserved_share, 50, 0, 100) \
    /* Pieces of one guide's advice that `complexity` tries the other way at each size. */ \
    X(guide_trials, 48, 0, 1 << 20) \
    /* Routes up to which it draws them all, unless --samples is given. */ \
    X(listed_routes, 200000, 1, 1 << 30) \
    /* Splits of a variable's range after which --weighted counts a condition's inputs another way. */ \
    X(counting_splits, 600, 1, 1 << 20) \
    /* Instructions in a program past which coverage looks only into macros that make functions. */ \
    X(macro_coverage_instructions, 10000, 0, 1 << 30) \
    /* Steps for simplifying one guard of a summary. */ \
    X(summary_proposition_steps, 2000, 1, 1 << 30) \
    /* Stores that a summary's read looks through, and cases of an operand that it keeps apart. */ \
    X(summary_look_back, 500, 0, 1 << 20) \
    X(summary_operand_cases, 8, 1, 1 << 10)

#define TUNING(X) MACHINE_TUNING(X) PATH_SOLVER_TUNING(X) HEAP_SOLVER_TUNING(X) PARALLEL_TUNING(X) \
    SUBTREE_TUNING(X) ANALYSIS_TUNING(X)
/* clang-format on */

#define TUNING_FIELD(name, initial, least, most) uint64_t name;
typedef struct {
    TUNING(TUNING_FIELD)
} Tuning;

extern Tuning tuning;

/* Takes "NAME=VALUE". */
bool tuning_set(const char *assignment, Error *error);
