/* Explores every path of the entries and gives the verdict. */
#pragma once

#include "finitizations/finitization.h"
#include "lazyinit/findings.h"
#include "lazyinit/settings.h"
#include "machine/program/remarks.h"
#include "parallel/parallelism.h"

typedef enum { VERDICT_HOLDS, VERDICT_FAILS, VERDICT_INCOMPLETE } Verdict;

extern const char *const verdict_names[3];

enum { DOCUMENT_FORMAT = 1 }; /* Of a result in JSON. */

typedef enum { LACKS_NOTHING, LACKS_INPUTS, LACKS_POOL_INPUTS } Lack;

typedef struct {
    const Function *entry;
    Verdict verdict;
    /* The scope that the verdict is about, and its bounds. While deepening: where it failed, or
     * else the last scope that finished. */
    const InputSpace *space;
    bool scope_is_irrelevant; /* It holds for inputs of every size. */
    int unfinished_scope;     /* At which deepening was stopped, or 0. */
    uint64_t rounds;          /* The bound on rounds, if it cut any run; otherwise 0. */
    Counters counters;
    uint64_t shard_seal; /* Those of all shards sum to 0 if they divided the work alike. */
    Lack lack;           /* At `lacking_scope`, and at every larger one that finished. */
    int lacking_scope;
    FailureList failures;
    RemarkList gaps;   /* Why it is incomplete. A failing entry can have some too. */
    RemarkList notes;  /* Such as where the invariant rejected candidates by faulting. */
    RemarkList bounds; /* Those that were met while running; the space has the others. */
} EntryResult;

typedef struct {
    Verdict verdict;
    STACK(EntryResult) entries;
    const EntryResult
        *refused;      /* If its last space had no valid input or no run, which is an error. */
    Counters counters; /* The sum. */
    Coverage coverage;
    bool is_shard;
    double seconds;
    const Program *program;
    Terms *terms;
    STACK(InputSpace *) spaces; /* Owns those that the entries and examples point at. */
} CheckResult;

enum { SCOPE_DEEPEN = -1 };

struct Explorer;

typedef struct {
    Settings settings;
    const char *entry; /* Or NULL for the default entries. */
    int scope;         /* Or SCOPE_DEEPEN: from 1 until stop_reason is set or it affects nothing. */
    /* If not 0, the watchdog's timeout is set to this once only endless loops are left to deepen.
     */
    double seconds_for_rounds;
    uint32_t max_pool_objects; /* In one input, or 0 for as many as the pools have. */
    uint64_t max_runs;         /* After which a pass is cut short, or 0. */
    bool keep_going;
    /* Unused if on_path, on_path_end or settings.on_output is set: they need the paths in order. */
    Parallelism parallelism;
    Shard shard; /* It needs a scope. "Holds" then speaks only of the shard's own paths. */
    /* If set, called with a valid input for each path that ends well. It keeps no pointer to it. */
    void (*on_path)(void *context, const Example *input);
    /* If set, called at the end of each path that some input may take, failing or not. */
    void (*on_path_end)(void *context, struct Explorer *explorer);
    /* If set, called a few times a second. */
    void (*on_progress)(void *context, const InputSpace *space, const Counters *counters);
    void *context;
} CheckOptions;

static inline bool needs_order(const CheckOptions *options) {
    return options->on_path || options->on_path_end || options->settings.on_output;
}

/* Returns false if the input is wrong. Free the result either way. */
bool check_program(const Program *program, const Finitization *finitization,
                   const CheckOptions *options, CheckResult *result, Error *error);
void check_result_free(CheckResult *result);
