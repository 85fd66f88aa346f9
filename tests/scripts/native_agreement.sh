#!/usr/bin/env bash
# What the tests of C and its library assert is true natively too, and output is the same.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

for program in "$SOURCE_DIR"/tests/programs/{c,libc}/*.c; do
    cc -w "$program" -o native -lm
    expect_status 0 ./native
done

for program in "$SOURCE_DIR"/tests/native/{output,library,wide_numbers}.c; do
    cc -w "$program" -o native -lm
    ./native >expected 2>/dev/null
    expect_status 0 "$LAZYHEAP" check "$program" --scope 1 --show-output
    head -n "$(wc -l <expected)" stdout | diff expected - || fail "the output of $program differs"
done
