#!/usr/bin/env bash
# A few planted faults, against the native code on every valid input.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

expect_status 0 "$SOURCE_DIR/scripts/mutation_test.sh" 4
expect_no_text ", 0 with a fault"
grep -q '^[1-9][0-9]* rejections agree' stdout || fail "no rejection was compared: $(cat stdout)"
