#!/usr/bin/env bash
# The benchmark script reports counts, and notices a row that does not finish.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
bench=$SOURCE_DIR/scripts/bench.sh

expect_status 0 "$bench" --only 'TreeMap put 5 (LISSA|DRIVER)$' table
expect_text 5316
expect_text 'Geometric mean of 1'
expect_status 1 "$bench" --timeout 0.3 --only 'addParameter 2 DRIVER' baselines
expect_text 'MISS: timed out'
expect_status 2 "$bench" nothing
expect_text 'held_out'
