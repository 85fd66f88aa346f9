/* The result files, in the folder that LAZYHEAP_RESULTS names or else in ./results. For each class,
 * CLASS-results.csv has the runs that finished and CLASS-timeouts.csv those that ran out of time.
 * Any number of processes may append at once. */
#pragma once

#include "cli/studies/catalog.h"

const char *records_folder(void);

/* Whether rows of the class could be appended. Better learnt before a long run than after. */
bool records_prepare(const StudyClass *subject, Error *error);

bool records_add_result(const Study *study, double seconds, const Counters *counters, Error *error);
bool records_add_timeout(const Study *study, double allowed_seconds, Error *error);

/* What is recorded of one method under one strategy, by scope. */
typedef struct {
    bool is_finished;
    double longest_timeout; /* 0 if it never timed out. */
} ScopeRecord;

typedef STACK(ScopeRecord) SeriesRecord;

/* Gives `series` one record for each scope from 0 to the study's. */
bool records_read(const Study *study, SeriesRecord *series, Error *error);
