/* Each method of TransportStats preserves the full invariant. */
#include "../classes/transport_stats.h"

#include <assert.h>

static bool is_histogram(const struct tree_map *map, lh_set *owned) {
    return !map || (lh_set_add(owned, map) && tree_is_valid(map, owned));
}

bool repOK(const struct transport_stats *stats) {
    lh_set owned = {0};
    return is_histogram(stats->reads, &owned) && is_histogram(stats->writes, &owned);
}

void check_bytesRead(struct transport_stats *stats, int bytes) {
    stats_bytes_read(stats, bytes);
    assert(repOK(stats));
}

void check_bytesWritten(struct transport_stats *stats, int bytes) {
    stats_bytes_written(stats, bytes);
    assert(repOK(stats));
}
