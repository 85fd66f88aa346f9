// clang-format off
// RUN: check %s --scope 2
// OUTPUT: main.count in 1 .. 3
// RUN: check %s --scope 2 -DLAST --json
// STATUS: 1
// JSON: failures[0].kind = assertion
// RUN: check %s --scope 1 -DLAST
// RUN: check %s --scope 2 -DPAST --json
// STATUS: 1
// JSON: failures[0].kind = null-dereference
// clang-format on
#include <assert.h>
#include <string.h>

static void check_range(int count) { /* A helper, since main calls it. */
    assert(count >= 1);
}

int main(int count, char *words[]) {
    check_range(count);
    assert(words[0] && !words[count]);
#ifdef LAST
    assert(count < 3 || strcmp(words[2], "-x") != 0);
#endif
#ifdef PAST
    return words[1][0] == '-';
#endif
    words[0] = "the strings are not ours, so this loses none";
    return 0;
}
