/* A counter that starts at an input and wraps comes back to a state that it was in. */
// RUN: check %s --scope 1 --timeout 60 --json
// STATUS: 1
// JSON: failures.length = 4
// JSON: failures[0].kind = nontermination
// JSON: failures[1].kind = nontermination
// JSON: failures[2].kind = nontermination
// JSON: failures[3].kind = nontermination
// JSON: entries[4].verdict = holds
#include <assert.h>

void check_mask(unsigned start) {
    for (unsigned i = start & 3; i != 1; i = (i + 2) & 3)
        ;
}

void check_remainder(unsigned start) {
    for (unsigned i = start % 6; i != 1; i = (i + 3) % 6)
        ;
}

void check_narrow_type(unsigned char i) {
    while (i)
        i -= 64;
}

void check_in_memory(unsigned start) {
    for (unsigned i[1] = {start & 3}; *i != 1; *i = (*i + 2) & 3)
        ;
}

void check_values(unsigned start) {
    unsigned masked = start & 7, reduced = start % 7;
    for (unsigned round = 1; round < 5; round++) {
        masked = (masked - 3) & 7;
        reduced = (reduced + 5) % 7;
        assert(masked == ((start - 3 * round) & 7));
        assert(reduced == (start % 7 + 5 * round) % 7);
    }
}
