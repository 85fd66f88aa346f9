/* Lists every valid input of an entry once, up to isomorphism. */
#pragma once

#include "lazyinit/findings.h"
#include "parallel/parallelism.h"

typedef struct {
    Settings settings;
    /* Gets each structure, and keeps no pointer to it. Returning false ends the listing. If NULL,
     * they are only counted. */
    bool (*on_structure)(void *context, const Example *structure);
    void *context;
    /* For counting only. The search adapts to what it has met, so workers would list the
     * structures in another order. */
    Parallelism parallelism;
} StructureOptions;

/* Returns how many there are. If the findings then have a gap, there may be more. */
uint64_t list_structures(const Program *program, const InputSpace *space, Terms *terms,
                         const StructureOptions *options, Findings *findings);
