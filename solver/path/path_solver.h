/* Is a condition feasible on this path? A path solver holds a stack of assumed conditions, which
 * are always satisfiable together, and decides new ones in layers, the last being Z3. */
#pragma once

#include "machine/terms/facts.h"

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN /* stopped, or Z3 gave up */ } Answer;

typedef enum {
    PATH_MODE_DEFAULT,
    PATH_MODE_O1,
    PATH_MODE_O2,
    PATH_MODE_SMT,
    /* The default, but a yes need only be true of some hash function: see path_realize. A no is
     * still a proof. It may come for both sides of a condition, if the assumptions turn out false.
     */
    PATH_MODE_ANY_HASH,
} PathMode;

typedef enum {
    LAYER_MODEL, /* A fact, or the model kept from earlier queries. */
    LAYER_VALUE_SETS,
    LAYER_ORDER,
    LAYER_CASES,
    LAYER_BOXES,
    LAYER_Z3,
    LAYER_COUNT
} PathLayer;

/* In lower case, with underscores: fit for JSON keys and CSV headers. */
extern const char *const path_layer_names[LAYER_COUNT];

typedef struct {
    uint64_t decided[LAYER_COUNT]; /* Queries, by the layer that answered. */
} PathStatistics;

typedef struct PathSolver PathSolver;
typedef size_t PathMark;

/* Cheap: Z3 starts at its first query. Several solvers may share the terms and the statistics. */
PathSolver *path_solver_new(Terms *terms, PathMode mode, PathStatistics *statistics);
void path_solver_free(PathSolver *solver);

/* Holds each assumed condition, each term t of an assumed `t == constant`, each value given to
 * path_fix, and the value left to a term that had two. They depend on the assumptions alone, never
 * on the mode or on earlier queries, so a replayed path meets the same ones. The address is stable.
 */
const Facts *path_facts(const PathSolver *solver);

/* A mark can be returned to any number of times. */
PathMark path_mark(PathSolver *solver);
void path_undo(PathSolver *solver, PathMark mark);

/* Can `condition` be true? */
Answer path_check(PathSolver *solver, Term condition);

/* Whether `condition` can be false (answers[0]) and true (answers[1]); cheaper than two checks. */
void path_check_both(PathSolver *solver, Term condition, Answer answers[2]);

/* Assumes that `term`, of any width, has a value that is known to be feasible. The work is put off
 * until the next query. */
void path_fix(PathSolver *solver, Term term, uint64_t value);

/* Records in the facts a value that the assumptions already imply.  */
void path_note(PathSolver *solver, Term term, uint64_t value);

/* Assumes `condition` if it can be true. */
Answer path_try(PathSolver *solver, Term condition);

/* Whether the assumptions plainly leave a variable one value. It sees more than the facts do, as in
 * `a == b + 1, b == 0`, but what it sees may depend on the mode and on earlier queries. */
bool path_pins(PathSolver *solver, Term variable, uint64_t *value);

/* Appends each feasible value of `term`, ascending. Unknown if there are more than `limit`. */
Answer path_values(PathSolver *solver, Term term, size_t limit, ValueList *values);

/* Whether `term` has more than `many` feasible values. If there is a `range`, they must also all
 * lie in it, and it is narrowed to the least and the greatest. */
bool path_has_many_values(PathSolver *solver, Term term, size_t many, Range *range);

/* Whether any question or assumption so far has had a hash in it. */
bool path_has_met_hashes(const PathSolver *solver);

/* Whether the assumptions can hold under the hash functions as they really are. */
Answer path_realize(PathSolver *solver);

/* The same, by a brief search and only where the mode leaves it in doubt. */
bool path_is_surely_real(PathSolver *solver);

/* Switches between the default mode and PATH_MODE_ANY_HASH. Returns whether it was the latter. */
bool path_assume_any_hash(PathSolver *solver, bool assumes);

/* Fixes a variable at a really feasible value that is easy to read: the nearest to zero, and of two
 * such the positive one. So the value depends only on what is feasible, unless a hash makes nearer
 * ones too hard to find. */
Answer path_fix_smallest(PathSolver *solver, Term variable, bool is_signed, uint64_t *value);

/* The values that a variable can take on this path, for people, as a malloc block. */
char *path_describe(PathSolver *solver, Term variable, bool is_signed);
