/* TransportStats under the published invariant. */
#include "../classes/transport_stats.h"

bool repOK(const struct transport_stats *stats) {
    const struct tree_map *reads = stats->reads;
    if (reads && reads == stats->writes)
        return false;
    lh_set seen = {0};
    if (reads && !tree_is_red_black(reads, &seen))
        return false;
    return !stats->writes || tree_is_red_black(stats->writes, &seen);
}

struct transport_stats *driver(void) {
    struct transport_stats *stats = stats_new();
    int calls = lh_choose(0, lh_scope());
    int reads = lh_choose(0, calls);
    for (int n = 0; n < reads; n++)
        stats_bytes_read(stats, lh_int("read"));
    for (int n = reads; n < calls; n++)
        stats_bytes_written(stats, lh_int("written"));
    return stats;
}

void check_bytesRead(struct transport_stats *stats, int bytes) {
    stats_bytes_read(stats, bytes);
}

void check_bytesWritten(struct transport_stats *stats, int bytes) {
    stats_bytes_written(stats, bytes);
}
