/* What the command line said. cli/option_table.c describes each field's option. */
#pragma once

#include "analyses/check/check.h"
#include "analyses/sampling/sampler.h"
#include "analyses/sequences/sequences.h"
#include "support/diagnostics.h"
#include "support/suggest.h"

/* The timeout of a check that is given neither a scope nor a timeout. */
enum { DEFAULT_DEEPENING_SECONDS = 10 };

/* An option that is not given leaves its default here, or else zero. */
typedef struct {
    NameList files; /* The operands. */
    NameList flags; /* For the compiler. */
    const char *build_directory, *built_with;
    FaultSet judged;
    bool is_cstar;

    const char *entry, *fin, *driver;
    NameList invariants;
    int scope; /* SCOPE_DEEPEN if not given. */

    Settings settings;
    bool shows_output;
    Diagnostics diagnostics;
    NameList tunings;

    double timeout; /* 0 for none. It is already running when the command starts. */
    uint64_t max_memory;
    int jobs;
    Shard shard;

    bool json;
    const char *out;

    /* check */
    bool keep_going, print_paths, prints_run_id;
    const char *tests, *junit, *sarif;
    bool shows_queries;

    /* explore */
    NameList starts, steps, teardowns;
    int sequence_length; /* UNBOUNDED if not given. */
    bool audits, skips_matching;

    /* generate, solve */
    bool only_counts;
    const char *partial;

    /* sample, complexity, summarize */
    SampleOptions sampling; /* cli/sampling.c completes it. */
    const char *inside, *sizes;
    double size_timeout, patience;
    NameList pure;

    /* study, sweep, run */
    bool lists_studies;
    const char *method;
    unsigned sweep_strategies; /* A bit for each Strategy. */

    bool wants_help;
    Arena arena;
} Options;
