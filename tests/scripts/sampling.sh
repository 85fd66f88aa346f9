#!/usr/bin/env bash
# The sample and complexity commands, and the files that they write.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
wise=$SOURCE_DIR/casestudies/wise
paper=$SOURCE_DIR/casestudies/paper

# The worst input is valid, and costs natively what was reported.
cat >sort.c <<'END'
#include <lazyheap.h>
#include <stdio.h>
int main(void) {
    int cells[8], size = lh_scope(), moves = 0;
    for (int i = 0; i < size; i++) {
        int value = lh_int("cell"), place = i;
        for (; place > 0 && cells[place - 1] > value; place--, moves++)
            cells[place] = cells[place - 1];
        cells[place] = value;
    }
    lh_cost(moves);
    printf("%d moves\n", moves);
    return 0;
}
END
expect_status 0 "$LAZYHEAP" sample sort.c --scope 6 --reward cost --json --out sorted
expect_json '.best_cost == 15 and .least_cost == 0 and .samples == 720 and .exhausted and .best_count == 1'
expect_json '(.mean_cost - 7.5 | fabs) < 1e-9 and (.deviation * .deviation - 85 / 12 | fabs) < 1e-9'
expect_json '(.histogram | map(.count) | add) == 720 and (.worst.conditions | length) > 0'
cc -w -I sorted "$(jq -r .worst.reproducer stdout)" -o worst
expect_status 0 ./worst
expect_text '15 moves'
for title in 'Reward over time' Histogram 'Search tree' 'Worst input'; do
    expect_text "$title" sorted/report.html
done

expect_status 0 "$LAZYHEAP" sample "$wise/quicksort.c" --scope 12 --samples 50
expect_text 'Not exhausted'
expect_no_text holds
expect_status 0 "$LAZYHEAP" sample "$wise/quicksort.c" --scope 12 --target 40 --json
expect_json '.stop == "target" and .best_cost >= 40 and .best_sample == .samples and (.exhausted | not)'
expect_status 0 "$LAZYHEAP" sample "$wise/quicksort.c" --scope 30 --timeout 1.5 --json
expect_json '.stop == "time" and .verdict == "incomplete" and .gaps == []'

expect_status 0 "$LAZYHEAP" sample "$paper/TreeMap.c" --entry check_remove --scope 5 --ignore overflow,leak \
    --reward instructions --json --out tree
expect_json '.exhausted and (.worst.input.objects | length) > 3'
expect_text '<svg' "$(jq -r .worst.picture stdout)"
paths=$(jq .samples stdout)
expect_status 0 "$LAZYHEAP" check "$paper/TreeMap.c" --entry check_remove --scope 5 --ignore overflow,leak --json
expect_json ".paths == $paths"

# The heap solver stalls at this scope, so the inputs are limited.
expect_status 0 "$LAZYHEAP" sample "$paper/TreeMap.c" --entry check_containsKey --scope 128 \
    --patience 0.5 --target 6 --json
expect_json '.best_cost >= 6 and (.exhausted | not) and (.worst.input.objects | length) > 4'
expect_status 2 "$LAZYHEAP" sample "$paper/TreeMap.c" --entry check_put --strategy driver
expect_text 'needs a driver'

for program in insertion_sort quicksort; do
    expect_status 0 "$LAZYHEAP" complexity "$wise/$program.c" --sizes 1..30 --samples 130 --json
    expect_json '.class == "n^2" and .fit == "0.5 n^2 - 0.5 n" and .points[29].cost == 435'
    expect_json '.points[4].exact and (.points[5].exact | not) and .runner_up.class != "n^2"'
done
expect_status 0 "$LAZYHEAP" complexity "$wise/heap_insert.c" --sizes 1..30 --samples 100 --json
expect_json '.class == "n log n" and .points[29].cost == 94'
expect_status 0 "$LAZYHEAP" complexity "$paper/LinkedList.c" --entry check_contains --sizes 1..30 --json
expect_json '.class == "n" and (.points | all(.exact))'
expect_status 0 "$LAZYHEAP" complexity "$paper/TreeMap.c" --entry check_containsKey --sizes 1..9 --json
expect_json '.class == "log n" and (.points | map(.cost)) == [2, 4, 4, 6, 6, 8, 8, 8, 8]'

expect_status 0 "$LAZYHEAP" complexity "$wise/tree_search.c" --inside search --sizes 2..20:6 --samples 60 --out curve
expect_text 'Growth: n, as 2 n'
expect_text '20,40,no,60,' curve/complexity.csv
expect_text 'lower bound' curve/complexity.svg
