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
    X(condition_weight, 32, 0, 1 << 20)

#define PATH_SOLVER_TUNING(X)

#define HEAP_SOLVER_TUNING(X) \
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
    /* Entries at which a table of answers is emptied; 16 bytes each, and half are kept free. */ \
    X(memo_entries, 1 << 21, 1, 1 << 30) \
    /* Values above which the size of an invariant's own block stays symbolic. */ \
    X(listed_sizes, 128, 1, 1 << 16) \
    /* Work after which --self-check passes over a query, and says so. */ \
    X(self_check_work, 1 << 24, 1, 1ULL << 60)

#define PARALLEL_TUNING(X)

#define TUNING(X) MACHINE_TUNING(X) PATH_SOLVER_TUNING(X) HEAP_SOLVER_TUNING(X) PARALLEL_TUNING(X)
/* clang-format on */

#define TUNING_FIELD(name, initial, least, most) uint64_t name;
typedef struct {
    TUNING(TUNING_FIELD)
} Tuning;

extern Tuning tuning;

/* Takes "NAME=VALUE". */
bool tuning_set(const char *assignment, Error *error);
