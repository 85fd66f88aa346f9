#!/usr/bin/env bash
# Sweeps: what they cover, how they stop and how they resume.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
scripts=$SOURCE_DIR/scripts
export LAZYHEAP_RESULTS=$PWD/rows

# expect_distinct_rows COUNT FILE
expect_distinct_rows() {
    [[ $(tail -n +2 "$2" | wc -l) == "$1" && $(tail -n +2 "$2" | cut -d, -f1-3 | sort -u | wc -l) == "$1" ]] ||
        fail "not $1 distinct rows:"$'\n'"$(cat "$2")"
}

# Three methods, six strategies.
expect_status 0 "$scripts/run_linkedlist_experiments.sh" --scope 2 --json
expect_json '.finished == 36'
expect_text '[18/18] LinkedList contains 2 DRIVER: 6 paths' stderr
expect_status 0 "$scripts/run_linkedlist_experiments.sh" --scope 3 --jobs 2 --json
expect_json '.finished == 18 and .already_recorded == 36'
expect_distinct_rows 54 rows/LinkedList-results.csv

for shard in 1/2 2/2; do
    expect_status 0 "$scripts/run_treeset_experiments.sh" --scope 1 --shard "$shard" --json
    expect_json '.finished == 9 and .already_recorded == 0'
done
expect_distinct_rows 18 rows/TreeSet-results.csv

# This series has 20 million paths at scope 2.
endless=("$scripts/run_template_experiments.sh" --method addParameter --strategy DRIVER)
"${endless[@]}" >stdout 2>stderr &
until grep -qs 'addParameter, DRIVER, 1' rows/Template-results.csv; do
    kill -0 $! || fail "the sweep ended: $(cat stderr)"
    sleep 0.05
done
kill -TERM $!
status=0
wait $! || status=$?
((status == 3)) || fail "status $status after an interruption"
[[ ! -e rows/Template-timeouts.csv ]] || fail 'an interruption was recorded as a timeout'

expect_status 0 "${endless[@]}" --timeout 0.1 --json
expect_json '.already_recorded == 1 and .finished == 0 and .timed_out == 1'
expect_text 'addParameter, DRIVER, 2, 0.1' rows/Template-timeouts.csv
expect_status 0 "${endless[@]}" --timeout 0.1 --json
expect_json '.timed_out == 0'
expect_status 0 "${endless[@]}" --timeout 0.15 --json
expect_json '.timed_out == 1'
expect_distinct_rows 1 rows/Template-results.csv

expect_status 2 "$scripts/run_all.sh" Nothing
expect_text 'LinkedList, TreeMap'

# Each class has its script, and each script its class.
while read -r class; do
    expect_status 0 "$scripts/run_${class,,}_experiments.sh" --scope 1 --strategy LISSAM
    expect_text 'LISSAM, 1, ' "rows/$class-results.csv"
done < <("$LAZYHEAP" study --list | cut -d ' ' -f 1 | uniq)
expect_status 0 "$LAZYHEAP" report rows/*.csv --out report
