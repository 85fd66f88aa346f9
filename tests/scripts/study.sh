#!/usr/bin/env bash
# One case study at a time: its summary, its row and its errors.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
study=$SOURCE_DIR/scripts/run_case_study.sh
export LAZYHEAP_RESULTS="$PWD/my résults"
rows=$LAZYHEAP_RESULTS/LinkedList-results.csv
header=Method,Technique,Scope,TotalTime,SolvingTime,ExecutedPaths,InvalidPaths,CacheHits
row='^remove, LISSA, 4, [0-9]+\.[0-9]{3}, [0-9]+\.[0-9]{3}, 9, 0, 0$'

expect_rows() {
    [[ $(head -n 1 "$rows") == "$header" && $(grep -cE "$row" "$rows") == "$1" &&
        $(wc -l <"$rows") == $(($1 + 1)) ]] || fail "not a header and $1 rows:"$'\n'"$(cat "$rows")"
}

# Runs at once share one header and lose no row.
for _ in 1 2 3 4 5 6; do "$study" linkedlist REMOVE 4 lissa >/dev/null & done
wait
expect_rows 6

# A file saved with no final newline keeps its last row apart.
truncate -s -1 "$rows"
expect_status 0 "$study" LinkedList remove 4 LISSA
for text in 'ExecutedPaths: 9' InvalidPaths TotalTime SolvingTime; do expect_text "$text"; done
expect_rows 7

# Failed, stopped and wrong runs append nothing.
expect_status 1 "$study" LinkedList removeBuggy 4 LISSA
expect_text 'repOK(list)'
expect_status 1 "$study" LinkedList removeBuggy 2 LISSA
expect_status 3 "$study" LinkedList remove 9000 LIHYBRID --timeout 0.3
expect_status 3 timeout --preserve-status -s INT 0.5 "$study" LinkedList remove 9000 LIHYBRID
expect_status 2 "$study" Linked remove 4 LISSA
expect_text 'LinkedList, TreeMap, TreeSet, HashMap, Schedule'
expect_status 2 "$study" LinkedList put 4 LISSA
expect_text 'add, remove, contains, removeBuggy'
expect_status 2 "$study" LinkedList remove 4 FAST
expect_text 'LISSA, LISSAM, LISSANOSB, LIHYBRID, IFREPOK, DRIVER'
expect_status 2 "$study" TreeMap put 129 LISSA
expect_text 'from 0 to 128'
expect_status 2 "$study" LinkedList remove 4
expect_rows 7

# A write that falls short is undone.
yes 'remove, LISSA, 4, 0.001, 0.000, 9, 0, 0' | head -n 16 >>"$rows" || true
expect_status 3 prlimit --fsize=$(($(stat -c %s "$rows") + 10)) "$study" LinkedList remove 4 LISSA
expect_rows 23

sed -i 's/,/;/g' "$rows"
expect_status 2 "$study" LinkedList remove 4 LISSA
expect_text 'no longer separated by commas'
rm "$rows"

expect_status 0 "$study" --list
[[ $(wc -l <stdout) == 28 ]] || fail 'not 28 methods'

expect_status 0 "$study" HashMap put 4 LISSAM --json
expect_json '.paths == 736 and .cache_hits > 0'

# Without symmetry breaking, each added node multiplies the candidates by ever more.
candidates() {
    "$study" LinkedList add "$1" "$2" --disable all --json | jq .candidates
}
for strategy in LISSA LISSANOSB; do
    for scope in 6 7 8; do candidates "$scope" "$strategy"; done | jq -s . >"$strategy.json"
done
expect_json '.[2] > 0 and .[2] < 2 * .[1]' LISSA.json
expect_json '.[1] > 4 * .[0] and .[2] / .[1] > .[1] / .[0]' LISSANOSB.json
