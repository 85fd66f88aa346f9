#!/usr/bin/env bash
# explore on several jobs, under limits, and in each form of report.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
# shellcheck source=tests/support/reproduce.sh
source "$SOURCE_DIR/tests/support/reproduce.sh"
programs=$SOURCE_DIR/tests/programs/sequences
studies=$SOURCE_DIR/casestudies/sequences

same_on_any_jobs() { # STATUS ARGUMENT...
    local jobs
    for jobs in 1 3; do
        expect_status "$1" "$LAZYHEAP" explore "${@:2}" --jobs $jobs --tune level_microseconds=0 --json
        jq '{verdict, closed, depth, failures, coverage} + if .closed then {states, paths} else {} end' stdout >$jobs.json
    done
    diff 1.json 3.json || fail "three jobs differ from one: ${*:2}"
}

# There are 426 AVL trees of up to 12 nodes.
same_on_any_jobs 0 "$studies/AvlTree.c" --scope 12
expect_json '.closed and .states == 426'
same_on_any_jobs 0 "$studies/Ring.c" --steps 12
expect_json '(.closed | not) and .depth == 12'
sed 's/ring.front = 0;/ring.front = room == 8;/' "$studies/Ring.c" >faulty.c
same_on_any_jobs 1 faulty.c
expect_json '.failures[0].steps == 6'

# With no bound the timeout is the normal end, and with one it is not.
printf '%s\n' '#include <lazyheap.h>' 'static long count;' 'LH_STEP void up(void) { count++; }' >counter.c
expect_status 0 "$LAZYHEAP" explore counter.c --timeout 2 --json
expect_json '(.closed | not) and .depth > 0 and .depth <= .states'
expect_status 3 "$LAZYHEAP" explore counter.c --scope 1 --timeout 1
expect_text 'incomplete: the timeout was reached'
expect_status 0 "$LAZYHEAP" explore counter.c --steps 0
expect_text 'up to 0 steps'

expect_status 1 "$LAZYHEAP" explore "$programs/members.c" --out out --junit junit.xml --sarif log.sarif --json
expect_text 'Shortest sequence (3 steps)' junit.xml
expect_text 'use(item1, table);' log.sarif
expect_json '.runs[0].results[0].ruleId == "use-after-free"' log.sarif
[[ $(grep -c '<svg' out/report.html) == 4 ]] || fail "the page lacks a picture for each call"
expect_text 'use(((struct item *)table->chains[1]->next), table);' out/*.c
reproduce_all stdout
expect_status 1 "$LAZYHEAP" explore "$programs/nodes.c" -DLOSES_FIRST --json
reproduce_all stdout -DLOSES_FIRST
expect_status 0 "$LAZYHEAP" explore "$programs/audit.c" -DSAYS=1 --audit --out audit
expect_text '<svg' audit/report.html
