/* Totals and histograms of the sizes of a connection's reads and writes. */
#pragma once

#include "../containers/tree_map.h"

enum { GRANULARITY = 10 };

struct transport_stats {
    int total_read, total_written;
    struct tree_map *reads, *writes;
};

static inline struct transport_stats *stats_new(void) {
    struct transport_stats *stats = new_zeroed(sizeof *stats);
    stats->reads = tree_new();
    stats->writes = tree_new();
    return stats;
}

static inline enum status histogram_add(struct tree_map *histogram, int bytes) {
    int key = 0;
    if (bytes != 0)
        key = bytes / GRANULARITY + 1;
    int count = 0;
    if (tree_get(histogram, key, &count) == ERROR)
        return ERROR;
    return tree_put(histogram, key, wrapping_add(count, 1));
}

static inline enum status stats_bytes_read(struct transport_stats *stats, int bytes) {
    stats->total_read = wrapping_add(stats->total_read, bytes);
    return histogram_add(stats->reads, bytes);
}

static inline enum status stats_bytes_written(struct transport_stats *stats, int bytes) {
    stats->total_written = wrapping_add(stats->total_written, bytes);
    return histogram_add(stats->writes, bytes);
}
