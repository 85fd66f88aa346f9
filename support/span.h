/* Alternatives that a depth-first search has still to try, as places in a list. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t next, end;
} Span;

/* Two copies of a search divide the alternatives of its oldest fork, which likely hold the most
 * work. The later copy gets at least one, and drops all younger forks. The earlier one keeps those.
 */
static inline Span span_share(Span left, bool is_later) {
    size_t middle = (left.next + left.end) / 2;
    return is_later ? (Span){middle, left.end} : (Span){left.next, middle};
}
