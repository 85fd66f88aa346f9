/* What the rewards so far add up to. A zeroed one has seen none. */
#pragma once

#include "support/stack.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t sample; /* From 1. */
    double reward;
} Observation;

typedef STACK(Observation) ObservationList;

typedef struct {
    uint64_t samples;
    double least, best;
    uint64_t best_count;
    double best_seconds;
    long double mean, squares;    /* The sum of the squared distances from the mean. */
    ObservationList improvements; /* Each reward that beat all before it. */
    ObservationList history;      /* Every 2^thinning-th sample, so at most a thousand. */
    unsigned thinning;
    struct Tally *tallies;
} Statistics;

typedef struct {
    double low, high; /* Whole numbers, both included. */
    uint64_t count;
} Bin;

typedef STACK(Bin) Histogram;

/* Returns whether the reward beats all before it. */
bool statistics_add(Statistics *statistics, double reward, double seconds);

double statistics_deviation(const Statistics *statistics);

/* Bins of one width from the least reward to the best. Free the result. */
Histogram statistics_histogram(const Statistics *statistics, unsigned max_bins);

void statistics_free(Statistics *statistics);
