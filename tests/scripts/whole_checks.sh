#!/usr/bin/env bash
# Random whole checks get the verdicts of native runs, and the comparison notices a wrong one.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

expect_status 0 "$SOURCE_DIR/scripts/compare_with_native.sh" 50 1
expect_text '50 judged, 0 differences'
expect_text ' holds'

expect_status 1 "$SOURCE_DIR/scripts/compare_with_native.sh" 25 1 --ignore leak
expect_text 'lazyheap says holds; natively'
expect_text 'nodes: leak'
