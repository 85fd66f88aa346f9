/* The published tool cannot hash a symbolic string, so each map operation may pick any bucket. */
#pragma once

static int name_hash(int name) {
    (void)name;
    return lh_choose(0, NAME_BUCKETS - 1);
}
